//! A cave's floor: a blob round the room's middle, pushed out wherever a way must pass.
//!
//! Rays go from the middle to points all round the rect, about a pace apart and one at each end of each door. The outline
//! has a corner on each ray, some share of the way out. So it can't cross itself, and every part of it is in sight of the
//! middle, which the walls and the dome rely on.

use super::{Blank, CELL};
use crate::{
    furnish::space::put_runs,
    geom::{Area, Metres, Polygon, Rect, Segment, Subcells, X, Z, dot, stepped},
    rng::Rng,
};

/// The most rays to one side of the rect, doors aside.
const MOST_RAYS: i32 = 24;
/// Rays from one bay to the next.
const BAY: f64 = 3.5;

/// How much of its rect a cave takes.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::furnish) enum Roominess {
    Natural,
    /// Nearly all, for props that don't fit otherwise.
    Full,
}

struct Ray {
    /// Its end on the rect, in subcells from the middle.
    end: [f64; 2],
    /// How far along it the wall is.
    share: f64,
}

pub(super) fn cave(blank: &Blank, roominess: Roominess, rng: &mut Rng) -> Polygon<Subcells> {
    let middle = blank.middle().map(f64::from);
    let half = [X, Z].map(|axis| f64::from(blank.rect.side(axis)) / 2.0);
    let mut rays = rays(blank, middle);
    let bays: Vec<_> = (0..(rays.len() as f64 / BAY).ceil() as usize).map(|_| rng.within(0.0, 1.0)).collect();
    let count = rays.len() as f64;
    for (index, ray) in rays.iter_mut().enumerate() {
        let along = index as f64 / count * bays.len() as f64;
        let (from, to) = (bays[along as usize], bays[(along as usize + 1) % bays.len()]);
        let (bay, jitter) = (from + (to - from) * along.fract(), rng.within(0.0, 1.0));
        // Between an ellipse and the rect.
        let [u, v] = [X, Z].map(|axis| (ray.end[axis] / half[axis]) * (ray.end[axis] / half[axis]));
        let blob = 1.0 / (u * u + v * v).sqrt().sqrt();
        let share = match roominess {
            Roominess::Natural => blob * (0.95 - 0.27 * bay - 0.1 * jitter),
            Roominess::Full => 0.99 - 0.03 * jitter,
        };
        ray.share = ray.share.max(share);
    }
    for line in way_edges(blank) {
        make_way(
            &mut rays,
            Segment { from: stepped(line.from, middle, -1.0), to: stepped(line.to, middle, -1.0) },
            half,
        );
    }
    blunt(&mut rays);
    Polygon::new(rays.iter().map(|ray| stepped(middle, ray.end, ray.share).map(|subcells| subcells.round() as i32)))
}

/// Those to a door go all the way.
fn rays(blank: &Blank, middle: [f64; 2]) -> Vec<Ray> {
    let (mut runs, mut rays) = (Vec::new(), Vec::<Ray>::new());
    put_runs(&Polygon::of_rect(blank.rect), blank.sockets, &mut runs);
    let mut is_after_door = false;
    for run in runs {
        let axis = run.line.axis().expect("a rect is square");
        let step = blank.pace.min(blank.rect.side(axis) / 5).max(blank.rect.side(axis) / MOST_RAYS).max(CELL / 2);
        let parts = if run.socket.is_some() { 1 } else { (run.line.bounds().side(axis) / step).max(1) };
        for part in 0..parts {
            let end = run.line.map::<Metres>(f64::from).at(f64::from(part) / f64::from(parts));
            let is_door = part == 0 && (is_after_door || run.socket.is_some());
            rays.push(Ray { end: stepped(end, middle, -1.0), share: if is_door { 1.0 } else { 0.0 } });
        }
        is_after_door = run.socket.is_some();
    }
    rays
}

/// The edges of the floor that must stay: a square that slides from each door and each flight to the middle.
fn way_edges(blank: &Blank) -> Vec<Segment<Metres>> {
    let rect = blank.rect.map::<Metres>(f64::from);
    // Wider than it need be, as the navmesh and solid props both keep a little too far from a slanted wall.
    let metre = f64::from(CELL) / blank.cell_size;
    let half_way = (f64::from(blank.width) * 1.25).max(metre * 1.5) / 2.0;
    let square = |middle: [f64; 2]| {
        let half = [X, Z].map(|axis| half_way.min(rect.side(axis) / 2.0));
        let inside = rect.inset(half);
        Area::point([X, Z].map(|axis| middle[axis].max(inside.min[axis]).min(inside.max[axis]))).inset(half.map(|n| -n))
    };
    let (hub, mut edges) = (square(rect.center()), Vec::new());
    let mut join = |area: Area| {
        edges.extend(Segment::round(&area.corners()));
        edges.extend(area.corners().into_iter().zip(hub.corners()).map(|(from, to)| Segment { from, to }));
    };
    join(hub);
    blank
        .flights
        .iter()
        .for_each(|flight| join(flight.map::<Metres>(f64::from).grown(2.0 * half_way).intersection(&rect)));
    let mut flares = Vec::new();
    for socket in blank.sockets {
        let door: Area = socket.span.map(f64::from);
        let porch = square(socket.inward.step(door.center(), half_way + f64::from(CELL) / 2.0));
        let Rect { min, max } = porch.side_facing(socket.inward.back());
        flares.extend([Segment { from: door.min, to: min }, Segment { from: door.max, to: max }]);
        join(porch);
    }
    edges.append(&mut flares);
    edges
}

/// Moves the wall out until `line` is on the floor. `half` is half the rect's size.
fn make_way(rays: &mut [Ray], line: Segment<Metres>, half: [f64; 2]) {
    let cross = |a: [f64; 2], b: [f64; 2]| a[Z] * b[X] - a[X] * b[Z];
    let share_of = |point: [f64; 2]| (point[X].abs() / half[X]).max(point[Z].abs() / half[Z]).min(1.0);
    for index in 0..rays.len() {
        let (next, end) = ((index + 1) % rays.len(), rays[index].end);
        let [from, to] = [line.from, line.to].map(|point| cross(end, point));
        if from * to <= 0.0 && from != to {
            let crossing = line.at(from / (from - to));
            if dot(crossing, end) > 0.0 {
                rays[index].share = rays[index].share.max(share_of(crossing));
            }
        }
        // An end that lies between two rays moves both.
        for (point, side) in [(line.from, from), (line.to, to)] {
            if side > 0.0 && cross(rays[next].end, point) < 0.0 {
                [index, next].into_iter().for_each(|ray| rays[ray].share = rays[ray].share.max(share_of(point)));
            }
        }
    }
}

/// Moves the wall out beside each deep bay, so that no blade of rock is left between two.
fn blunt(rays: &mut [Ray]) {
    let count = rays.len();
    let forth = (0..2 * count).map(|index| (index % count, (index + 1) % count));
    for (from, to) in forth.clone().chain(forth.rev().map(|(from, to)| (to, from))) {
        let apart = Segment::<Metres> { from: rays[from].end, to: rays[to].end }.length();
        let length = Segment::<Metres> { from: [0.0; 2], to: rays[to].end }.length();
        rays[to].share = rays[to].share.max(rays[from].share - apart / length);
    }
}
