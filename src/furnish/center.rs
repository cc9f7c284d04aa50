//! A room's centre: the nearest point to its middle with half a metre of floor all round.
//!
//! If that isn't the middle itself, the disc round it touches one wall, or is wedged between two. Those points are few,
//! and each is tried.

use crate::geom::{Area, Metres, Nearby, Polygon, Segment, Subcells, dot, stepped, tidy};

/// With less than half a metre if the room has no such point.
pub(super) fn center(outline: &Polygon<Subcells>, middle: [f64; 2], cell_size: f64) -> [f64; 2] {
    let edges = Vec::from_iter(outline.edges().map(|edge| edge.scaled(cell_size)));
    let (walls, bounds) = (outline.filed(cell_size), outline.bounds().scaled(cell_size));
    let with_margin = |margin| Search { edges: &edges, walls: &walls, bounds, middle, margin }.nearest();
    std::iter::successors(Some(0.5), |margin| Some(margin / 2.0)).take(16).find_map(with_margin).unwrap_or(middle)
}

struct Search<'a> {
    edges: &'a [Segment<Metres>],
    /// The same edges, by place.
    walls: &'a Nearby<Segment<Metres>>,
    bounds: Area,
    middle: [f64; 2],
    /// Metres of floor all round.
    margin: f64,
}

impl Search<'_> {
    fn nearest(&self) -> Option<[f64; 2]> {
        let Self { middle, margin, .. } = *self;
        if self.is_clear(middle) {
            return Some(middle);
        }
        let mut best = None;
        for wall in self.edges {
            // Straight out from the wall, or from its end towards the middle.
            let foot = wall.nearest_to(middle);
            self.try_point(stepped(foot, wall.inward(), margin), &mut best);
            if foot != middle {
                let way = Segment::<Metres> { from: foot, to: middle }.direction();
                self.try_point(stepped(foot, way, margin), &mut best);
            }
        }
        // In a miniature hall every pillar is near every other, and trying all the pairs in vain would take seconds.
        if best.is_none() && !self.may_have_space(self.bounds) {
            return None;
        }
        let mut wedged = Vec::new();
        for wall in self.edges {
            if best.is_none_or(|best| apart(wall.nearest_to(middle), middle) < apart(best, middle) + margin) {
                self.walls
                    .for_each(wall.bounds().grown(2.0 * margin), |other| between(wall, other, margin, &mut wedged));
                wedged.drain(..).for_each(|point| self.try_point(point, &mut best));
            }
        }
        best
    }

    fn try_point(&self, point: [f64; 2], best: &mut Option<[f64; 2]>) {
        let distance = |point| tidy(apart(point, self.middle));
        if best.is_none_or(|best| distance(point) < distance(best)) && self.is_clear(point) {
            *best = Some(point);
        }
    }

    fn is_clear(&self, point: [f64; 2]) -> bool {
        !self.has_wall_within(point, self.margin * (1.0 - 1e-9)) && self.walls.surround(point)
    }

    fn has_wall_within(&self, point: [f64; 2], reach: f64) -> bool {
        let is_near = |wall: &Segment<Metres>| apart(point, wall.nearest_to(point)) < reach;
        self.walls.find(Area::point(point).grown(reach), is_near).is_some()
    }

    /// False only if no point of `area` is clear. It is cut into quarters until each is ruled out, or one is very small.
    fn may_have_space(&self, area: Area) -> bool {
        let (point, reach) = (area.center(), apart(area.min, area.max) / 2.0);
        if reach < self.margin && self.has_wall_within(point, (self.margin - reach) * (1.0 - 1e-6)) {
            return false;
        }
        if !self.has_wall_within(point, reach) && !self.walls.surround(point) {
            return false;
        }
        let quarters = area.corners().map(|corner| Area::spanning(point, corner));
        reach < self.margin / 32.0 || quarters.into_iter().any(|quarter| self.may_have_space(quarter))
    }
}

fn apart(from: [f64; 2], to: [f64; 2]) -> f64 {
    Segment::<Metres> { from, to }.length()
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
