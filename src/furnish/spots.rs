//! Points in a room: its centre, and a free spot for the spawn or a key.

use crate::geom::{Area, Axis, Metres, Nearby, Polygon, Segment, Subcells, X, Z, dot, stepped, tidy};

/// Metres clear all round that are as good as any more.
const PLENTY: f64 = 1.0;
const LATTICE: u8 = 16;

/// The nearest point to `middle` with half a metre of floor all round, or with less if the room has none such.
pub(super) fn center(outline: &Polygon<Subcells>, middle: [f64; 2], cell_size: f64) -> [f64; 2] {
    let (walls, apart) = (outline.filed(cell_size), |from, to| Segment::<Metres> { from, to }.length());
    let with_margin = |margin: f64| {
        let is_clear = |point: &[f64; 2]| {
            let is_near = |wall: &Segment<Metres>| apart(*point, wall.nearest_to(*point)) < margin * (1.0 - 1e-9);
            walls.find(Area::point(*point).grown(margin), is_near).is_none() && walls.surround(*point)
        };
        if is_clear(&middle) {
            return Some(middle);
        }
        // Straight out from a wall, or from its end towards the middle.
        let off_a_wall = outline.edges().map(|edge| edge.scaled(cell_size)).flat_map(|wall| {
            let foot = wall.nearest_to(middle);
            let ways = [
                Some(wall.inward()),
                (foot != middle).then(|| Segment::<Metres> { from: foot, to: middle }.direction()),
            ];
            ways.into_iter().flatten().map(move |way| stepped(foot, way, margin))
        });
        let nearer = |a: &[f64; 2], b: &[f64; 2]| tidy(apart(*a, middle)).total_cmp(&tidy(apart(*b, middle)));
        let best = off_a_wall.filter(is_clear).min_by(nearer);
        // Where the ways are narrower than that, only their junctions have the space.
        let mut wedged = Vec::new();
        let reach = best.map_or(f64::MAX, |best| apart(best, middle) + margin);
        for wall in outline.edges().map(|edge| edge.scaled(cell_size)) {
            if apart(wall.nearest_to(middle), middle) < reach {
                walls.for_each(wall.bounds().grown(2.0 * margin), |other| between(&wall, other, margin, &mut wedged));
            }
        }
        wedged.sort_by(nearer);
        best.into_iter().chain(wedged.into_iter().find(is_clear)).min_by(nearer)
    };
    std::iter::successors(Some(0.5), |margin| Some(margin / 2.0)).take(16).find_map(with_margin).unwrap_or(middle)
}

/// Adds the points that are `margin` from the face or the start of one wall, and as far from those of the other.
fn between(a: &Segment<Metres>, b: &Segment<Metres>, margin: f64, points: &mut Vec<[f64; 2]>) {
    let (off_a, along) = (stepped(a.from, a.inward(), margin), a.direction());
    let (to_b, slant) = (stepped(b.from, off_a, -1.0), dot(along, b.inward()));
    if slant.abs() > 1e-9 {
        points.push(stepped(off_a, along, (dot(to_b, b.inward()) + margin) / slant));
    }
    let mut on_chord = |middle: [f64; 2], way: [f64; 2], from_corner: f64| {
        if from_corner.abs() <= margin {
            let half = (margin * margin - from_corner * from_corner).sqrt();
            points.extend([-half, half].map(|by| stepped(middle, way, by)));
        }
    };
    on_chord(stepped(off_a, along, dot(to_b, along)), along, dot(to_b, a.inward()));
    if a.from != b.from {
        let gap = Segment::<Metres> { from: a.from, to: b.from };
        on_chord(gap.at(0.5), gap.inward(), gap.length() / 2.0);
    }
}

/// The floor of a room: its bounds, and its walls if it isn't a rect.
pub(super) struct Floor<'a> {
    pub bounds: Area,
    pub walls: Option<&'a Nearby<Segment<Metres>>>,
    /// Metres between the two walls that are nearest to each other.
    pub narrowest: f64,
}

impl Floor<'_> {
    /// Half the side of a square round `point` that is all floor; negative in a wall.
    fn space_round(&self, point: [f64; 2]) -> f64 {
        let Some(walls) = self.walls else { return -self.bounds.gap_to(point) };
        let mut halves = (0..=8).rev().map(|eighths| PLENTY.min(self.narrowest / 2.0) * f64::from(eighths) / 8.0);
        halves.find(|half| walls.enclose(Area::point(point).grown(half * (1.0 - 1e-9)))).unwrap_or(-1e9)
    }
}

/// The point nearest to `wish` among those with the most space round them, and that space.
/// `hints` are further points to try: ones that are known to be fairly free.
pub(super) fn free_spot(floor: &Floor, obstacles: &[Area], wish: [f64; 2], hints: &[[f64; 2]]) -> ([f64; 2], f64) {
    let room = floor.bounds;
    let space = |point: [f64; 2]| {
        let others = obstacles.iter().map(|obstacle| obstacle.gap_to(point));
        tidy(others.fold(floor.space_round(point), f64::min).min(PLENTY))
    };
    let mut best = (wish, space(wish));
    if best.1 == PLENTY {
        return best;
    }
    let away = |point: [f64; 2]| tidy((point[X] - wish[X]).abs() + (point[Z] - wish[Z]).abs());
    let line = |axis: Axis| {
        (1..LATTICE).map(move |step| room.min[axis] + room.side(axis) * f64::from(step) / f64::from(LATTICE))
    };
    for point in line(X).flat_map(|x| line(Z).map(move |z| [x, z])).chain(hints.iter().copied()) {
        let space = space(point);
        if space > best.1 || space == best.1 && away(point) < away(best.0) {
            best = (point, space);
        }
    }
    best
}
