//! Outlines and rectangles moved in or out by the agent's radius.
//!
//! All are worked out from subcells and rounded to the float grid last. So a line comes out the same whichever way it
//! is reached, and the patches on the two sides of a door meet exactly.

use crate::{
    furnish::Space,
    geom::{self, Area, Heading, Metres, Rect, Segment, Steps, Subcells, dot, stepped},
    mesh::grid::FloatGrid,
};

/// Steps. Lines that are no farther apart differ only by rounding, and a way between them is no way.
pub(super) const HAIR: i32 = 3;

#[derive(Clone, Copy)]
pub(in crate::mesh) struct Clearance {
    /// In subcells.
    radius: f64,
    /// Metres a subcell.
    subcell: f64,
    grid: FloatGrid,
}

/// How an outline goes round a wall that juts into its floor.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::mesh) enum Corners {
    Mitred,
    /// Along four tangents of the agent's own circle.
    Round,
}

/// An edge, and how far it moves in.
#[derive(Clone, Copy)]
struct Moving {
    line: Segment<Metres>,
    by: f64,
}

impl Clearance {
    pub fn new(radius: f64, cell_size: f64, grid: FloatGrid) -> Self {
        let subcell = cell_size / f64::from(Subcells::PER_CELL);
        // An agent that is a hair from a whole number of cells wide would leave slivers between walls and flights.
        let cells = (2.0 * radius / cell_size).round();
        let is_whole = (2.0 * radius - cells * cell_size).abs() <= f64::from(HAIR) * grid.step();
        let radius = if is_whole { cells * f64::from(Subcells::PER_CELL) / 2.0 } else { radius / subcell };
        Self { radius, subcell, grid }
    }

    /// In metres.
    pub fn radius(&self) -> f64 {
        self.radius * self.subcell
    }

    fn steps(&self, subcells: f64) -> i32 {
        self.grid.steps(subcells * self.subcell)
    }

    /// What an agent's middle can't be in, if `rect` is solid.
    pub fn grown(&self, rect: Rect<Subcells>) -> Rect<Steps> {
        exact(rect).grown(self.radius).map(|n| self.steps(n))
    }

    /// The same for an area in metres. It goes by way of subcells, so that it lines up with the walls and the lanes.
    pub fn round(&self, area: Area) -> Rect<Steps> {
        let subcells = area.map::<Metres>(|metres| metres / self.subcell).grown(-1e-6);
        self.grown(Rect { min: subcells.min.map(|n| n.floor() as i32), max: subcells.max.map(|n| n.ceil() as i32) })
    }

    /// What is left of `rect` for an agent that walks along `way`, with a wall on both sides.
    pub fn lane(&self, rect: Rect<Subcells>, way: Heading) -> Rect<Steps> {
        exact(rect).inset(way.turned().step([0.0; 2], self.radius)).map(|n| self.steps(n))
    }

    /// The lane through an opening, from its line to a radius beyond.
    pub fn threshold(&self, line: Rect<Subcells>, beyond: Heading) -> Rect<Steps> {
        let near = self.lane(line, beyond);
        let far = self.steps(f64::from(line.edge(beyond)) + beyond.sign() * self.radius);
        near.union(&near.with_span(beyond.axis, far, far))
    }

    /// The far end of that: a line on the edge of the room's patch.
    pub fn passage(&self, line: Rect<Subcells>, beyond: Heading) -> Rect<Steps> {
        self.threshold(line, beyond).side_facing(beyond)
    }

    /// The rings of a space's outline, moved in; but a corridor's ends move out, into its rooms. Where the floor is too
    /// narrow a ring turns inside out, and goes round that ground the wrong way.
    pub fn inset(&self, space: &Space, corners: Corners) -> Vec<Vec<[i32; 2]>> {
        let moving = |edge: Segment<Subcells>| {
            let is_open = space.id.corridor().is_some() && space.sockets.iter().any(|socket| socket.line() == edge);
            Moving { line: edge.map(f64::from), by: if is_open { -self.radius } else { self.radius } }
        };
        let inset_ring = |ring: &[[i32; 2]]| {
            let edges: Vec<_> = Segment::round(ring).map(moving).collect();
            let mut points = Vec::with_capacity(edges.len());
            for (index, after) in edges.iter().enumerate() {
                let before = &edges[(index + edges.len() - 1) % edges.len()];
                corner(before, after, corners, space.id.corridor().is_some(), |point| {
                    points.push(point.map(|n| self.steps(n)))
                });
            }
            points
        };
        space.outline.rings().map(inset_ring).collect()
    }
}

/// Still in subcells, but with fractions.
fn exact(rect: Rect<Subcells>) -> Area {
    rect.map(f64::from)
}

/// Gives the points that the corner between two edges becomes.
fn corner(before: &Moving, after: &Moving, corners: Corners, is_corridor: bool, mut add: impl FnMut([f64; 2])) {
    let (at, [a, b]) = (after.line.from, [before.line.inward(), after.line.inward()]);
    let [end, start] = [stepped(at, a, before.by), stepped(at, b, after.by)];
    let (cos, turns_left) = (dot(a, b), dot(a, after.line.direction()) > 0.0);
    // Only right angles have edges that move by different amounts.
    let mitre = if cos == 0.0 {
        stepped(end, b, after.by)
    } else {
        stepped(at, stepped(a, b, 1.0), after.by / (1.0 + cos).max(1e-9))
    };
    let taken = dot(stepped(mitre, start, -1.0), after.line.direction());
    // A corridor is wider than the agent, so none of its edges vanishes, however short.
    if turns_left && !is_corridor && 2.0 * taken > before.line.length().min(after.line.length()) {
        // The mitre would swallow an edge. Going back through the corner makes a loop that takes away just enough.
        [end, at, start].into_iter().for_each(add);
    } else if !turns_left && cos < 0.9 && corners == Corners::Round {
        let halfway =
            |a: [f64; 2], b: [f64; 2]| Segment::<Metres> { from: [0.0; 2], to: stepped(a, b, 1.0) }.direction();
        let middle = halfway(a, b);
        let ways = [a, halfway(a, middle), middle, halfway(middle, b), b];
        ways.windows(2).for_each(|pair| add(stepped(at, geom::mitre(pair[0], pair[1]), after.by)));
    } else if !turns_left && cos < 0.0 {
        // The mitre of a sharp wall would reach far into the room.
        add(stepped(end, before.line.direction(), before.by));
        add(stepped(start, after.line.direction(), -after.by));
    } else {
        add(mitre);
    }
}
