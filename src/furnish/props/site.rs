//! One space, as a place to put props: its floor, its walls, and what must be kept clear.

use super::{
    block::{Block, BlockKind, Heights, WAY},
    headroom::Headroom,
    seating::Fronts,
    zones::{Backing, Curve, Zone},
};
use crate::{
    furnish::{FRAME, Furnished, Space, SpaceId, SpaceShape, spots::Floor},
    geom::{Area, Heading, Metres, Nearby, Segment, Subcells, X, Z, dot, sin_cos, stepped, turned},
    ids::{CorridorId, RoomId},
    spec::{RoomShape, Spec},
};

/// Metres. A slanted wall blocks the way as a row of boxes, each over this much of it.
const WALL_PIECE: f64 = 0.25;
/// The cosine of 60°. Where a wall turns more sharply, a prop can't lie across the turn.
const GENTLE_TURN: f64 = 0.5;
/// Metres that a corner prop may slide along the wall of a cave.
const CAVE_CORNER: f64 = 1.5;

pub(super) struct Site {
    pub space: SpaceId,
    pub center: [f64; 2],
    /// A room's bounds, or each leg of a corridor with its bends.
    pub floors: Vec<Area>,
    /// A room's `rect`, which a grid is laid out in whatever its shape.
    pub rect: Area,
    /// The outline, where `floors` go beyond it.
    edges: Option<Nearby<Segment<Metres>>>,
    /// Metres between the two walls that are nearest to each other.
    narrowest: f64,
    pub headroom: Headroom,
    /// A kit's walls.
    pub fronts: Option<Fronts>,
    pub walls: Vec<Zone>,
    pub curves: Vec<Curve>,
    /// Each corner twice: with a prop's back to one wall, and to the other.
    pub corners: Vec<Zone>,
    /// Gaps in the walls, and the way out through each.
    pub doorways: Vec<(Area, Heading)>,
    pub blocks: Nearby<Block>,
    /// The floor that is kept clear round each flight, and in front of it and of each door.
    pub clear_floor: Vec<Area>,
    pub flights: Vec<Area>,
    /// Whether there is a way through it even when it is empty.
    pub is_wide: bool,
    pub is_handmade: bool,
}

impl Site {
    pub fn new(level: &Furnished, space: &Space) -> Self {
        let cell = level.spec.map.cell_size;
        let site = match space.id {
            SpaceId::Room(id) => Self {
                rect: level.layout.rooms[id].rect.scaled(cell),
                ..Self::room(space, cell)
                    .with_flights(level, id)
                    .with_frames(&level.spec, space)
                    .with_plan(&level.spec, space)
            },
            SpaceId::Corridor(id) => Self::corridor(level, space, id),
        };
        Self { headroom: Headroom::new(&level.spec, space), fronts: Fronts::new(level, space), ..site }
            .with_reliefs(space)
    }

    fn with_reliefs(mut self, space: &Space) -> Self {
        let Some(lining) = &space.lining else { return self };
        for relief in &lining.reliefs {
            self.add(Block { facing: relief.facing, ..Block::new(relief.area, Heights::ALL, BlockKind::Relief) });
        }
        self.is_wide &= self.narrowest - 2.0 * lining.corner >= WAY;
        self
    }

    pub fn room(space: &Space, cell: f64) -> Self {
        let bounds = space.outline.bounds();
        let mut site = Self::bare(space, cell, vec![bounds.scaled(cell)]);
        // Where a wall that winds happens to lie along an axis, it is still the same wall.
        let winds = !space.is_on_cells && matches!(space.shape, SpaceShape::Room(RoomShape::Round | RoomShape::Cave));
        let is_straight = |edge: &Segment<Subcells>| {
            edge.axis().is_some() && (!winds || space.sockets.iter().any(|socket| socket.is_on(edge)))
        };
        for ring in space.outline.rings() {
            let mut edges: Vec<_> =
                Segment::<Subcells>::round(ring).map(|edge| (edge.scaled(cell), is_straight(&edge))).collect();
            let first = edges.iter().position(|&(_, is_straight)| is_straight).unwrap_or(0);
            edges.rotate_left(first);
            site.add_walls(&edges);
        }
        if winds || !space.is_on_cells && space.shape == SpaceShape::Room(RoomShape::Octagon) {
            site.corners = site.bends(space.is_rock());
        }
        site.edges = (!space.outline.is_rect() || space.handmade.is_some()).then(|| space.outline.filed(cell));
        for socket in &space.sockets {
            site.doorways.push((socket.span.scaled(cell), socket.inward.back()));
            site.keep_apron(socket.span.scaled(cell), socket.inward);
        }
        site
    }

    fn with_flights(mut self, level: &Furnished, id: RoomId) -> Self {
        let (cell, thickness) = (level.spec.map.cell_size, level.spec.wall_thickness());
        for (flight, end) in level.layout.flights_of(id) {
            let steps = flight.rect.scaled(cell);
            self.flights.push(steps);
            self.add(Block::new(steps, Heights::ALL, BlockKind::Flight));
            // The walls of its shaft.
            self.add(Block::new(steps.grown(thickness), Heights::ALL, BlockKind::Body));
            self.add(Block::no_solid_props(steps.grown(WAY)));
            self.clear_floor.push(steps.grown(WAY));
            self.keep_apron(flight.threshold(end).scaled(cell), flight.way_off(end));
        }
        self
    }

    /// Only a legend's props stand in a pit, or beyond one.
    fn with_plan(mut self, spec: &Spec, space: &Space) -> Self {
        let Some(room) = &space.handmade else { return self };
        for cells in &room.barred {
            self.add(Block::new(cells.scaled(spec.map.cell_size), Heights::ALL, BlockKind::Drawn));
        }
        // A nook may be as narrow as it likes, as the plan was checked for a way as wide as a metre or a corridor.
        self.narrowest = self.narrowest.max(2.0 * WAY);
        let is_large = self.floors[0].side(X).min(self.floors[0].side(Z)) >= WAY;
        self.is_wide = is_large && (spec.corridors.is_none() || spec.corridor_metres() >= WAY);
        self.is_handmade = true;
        self
    }

    /// Props on the wall keep off the frames of its doors.
    fn with_frames(mut self, spec: &Spec, space: &Space) -> Self {
        let scale = spec.ornament_scale();
        for socket in space.sockets.iter().filter(|_| space.finish.trim.is_some()) {
            let door = socket.line().scaled(spec.map.cell_size);
            let heights = Heights { high: socket.frame + FRAME * scale.up, ..Heights::ALL };
            for (end, away) in [(door.from, -1.0), (door.to, 1.0)] {
                let post = Area::spanning(end, stepped(end, door.direction(), away * FRAME * scale.across));
                self.add(Block::new(post, heights, BlockKind::Body));
            }
        }
        self
    }

    fn corridor(level: &Furnished, space: &Space, id: CorridorId) -> Self {
        let (spec, width) = (&level.spec, level.layout.corridor_width);
        let cell = spec.map.cell_size;
        let legs = level.layout.corridors[id].route.legs_with_bends(width).map(|leg| leg.scaled(cell)).collect();
        let mut site = Self::bare(space, cell, legs);
        // A wall's zone reaches to the wall across from it. They go leg by leg, the left before the right.
        let sides: Vec<_> = wall_edges(space).collect();
        let zone = |edge: &Segment<Subcells>| {
            let (line, inward) = (edge.bounds(), edge.heading()?.left());
            let across = line.moved(inward.step([0; 2], width * Subcells::PER_CELL));
            Some(Zone::along_wall(line.union(&across).scaled(cell), inward))
        };
        let (right, left) = sides.split_at(sides.len() / 2);
        site.walls = left.iter().rev().zip(right).flat_map(|(left, right)| [left, right]).filter_map(zone).collect();
        for socket in &space.sockets {
            let gap = socket.span.scaled(cell);
            let mouth = |depth: f64| gap.union(&gap.moved(socket.inward.step([0.0; 2], depth)));
            if socket.doorway.is_some() || socket.meeting < socket.thickness {
                site.add(Block::new(mouth(socket.thickness), Heights::ALL, BlockKind::Body));
            } else if socket.height < space.height {
                // The room's lintel reaches out over the corridor's end.
                let lintel = Heights { low: socket.height, ..Heights::ALL };
                site.add(Block::new(mouth(spec.wall_thickness()), lintel, BlockKind::Body));
            }
            // A game sends its agents to a doorway, and swings its doors there.
            site.add(Block::no_solid_props(mouth(WAY / 2.0)));
        }
        site
    }

    /// With the blocks of its walls and nothing else.
    fn bare(space: &Space, cell: f64, floors: Vec<Area>) -> Self {
        let narrowest = Subcells::metres(space.narrowest, cell);
        let mut site = Self {
            space: space.id,
            center: space.center,
            is_wide: floors.iter().all(|floor| floor.side(X).min(floor.side(Z)) >= WAY)
                && (space.id.corridor().is_some() || space.outline.is_rect() || narrowest >= WAY),
            is_handmade: false,
            rect: floors[0],
            floors,
            edges: None,
            narrowest,
            headroom: Headroom::open(),
            fronts: None,
            walls: Vec::new(),
            curves: Vec::new(),
            corners: Vec::new(),
            doorways: Vec::new(),
            blocks: Nearby::new(),
            clear_floor: Vec::new(),
            flights: Vec::new(),
        };
        for edge in wall_edges(space).map(|edge| edge.scaled(cell)) {
            let pieces = if edge.axis().is_some() { 1.0 } else { (edge.length() / WALL_PIECE).ceil().min(64.0) };
            let at = |piece: u32| if f64::from(piece) == pieces { edge.to } else { edge.at(f64::from(piece) / pieces) };
            for piece in 0..pieces as u32 {
                site.add(Block::new(Area::spanning(at(piece), at(piece + 1)), Heights::ALL, BlockKind::Wall));
            }
        }
        site
    }

    /// The zones along one ring of a room. Each edge comes with whether it is a straight wall of its own.
    fn add_walls(&mut self, edges: &[(Segment<Metres>, bool)]) {
        let count = edges.len();
        let mut chain: Vec<Segment<Metres>> = Vec::new();
        for (index, (edge, is_straight)) in edges.iter().enumerate() {
            let (before, after) = (&edges[(index + count - 1) % count].0, &edges[(index + 1) % count].0);
            if *is_straight || dot(before.direction(), edge.direction()) < GENTLE_TURN {
                self.add_curve(&std::mem::take(&mut chain));
            }
            let Some(heading) = edge.heading().filter(|_| *is_straight) else {
                chain.push(*edge);
                continue;
            };
            let (inward, far) = (heading.left(), self.floors[0].edge(heading.left()));
            let line = edge.bounds();
            let zone = Zone::along_wall(line.union(&line.with_span(inward.axis, far, far)), inward);
            self.walls.push(zone);
            // Round a corner of the room, the outline turns left.
            if before.heading() == Some(heading.right()) {
                self.corners.push(Zone { backing: Backing::Corner(heading.back()), ..zone });
            }
            if after.heading() == Some(heading.left()) {
                self.corners.push(Zone { backing: Backing::Corner(heading), ..zone });
            }
        }
        self.add_curve(&chain);
    }

    fn add_curve(&mut self, edges: &[Segment<Metres>]) {
        if !edges.is_empty() {
            let (curve, floor) = (Curve::new(edges), self.floors[0]);
            let area = Area { min: [0.0; 2], max: [curve.length(), floor.side(X).max(floor.side(Z))] };
            self.walls.push(Zone { curve: Some(self.curves.len()), ..Zone::along_wall(area, Heading::ALL[0]) });
            self.curves.push(curve);
        }
    }

    /// What stand in for corners: the wall that is furthest along each diagonal.
    fn bends(&self, is_cave: bool) -> Vec<Zone> {
        // A straight wall is that of a neck, unless a cave has had to fill its rect there.
        let counts = |piece: Segment<Metres>| is_cave || piece.axis().is_none();
        let play = if is_cave { CAVE_CORNER } else { 0.0 };
        let bend = |corner: [f64; 2]| {
            let curved =
                self.walls.iter().filter_map(|wall| Some((wall, self.curves[wall.curve?].furthest(corner, counts)?)));
            let (wall, (_, along)) = curved.max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
            Some(Zone { backing: Backing::Bend { corner, along, play }, ..*wall })
        };
        Area::point([0.0; 2]).grown(1.0).corners().into_iter().filter_map(bend).collect()
    }

    /// It is a room that may not fill its bounds.
    pub fn is_carved(&self) -> bool {
        self.edges.is_some()
    }

    pub fn floor(&self) -> Floor<'_> {
        Floor { bounds: self.floors[0], walls: self.edges.as_ref(), narrowest: self.narrowest, reach: None }
    }

    fn add(&mut self, block: Block) {
        self.blocks.insert(block.area, block);
    }

    /// Keeps the floor in front of an opening clear, out to the way's width in both directions.
    fn keep_apron(&mut self, line: Area, into: Heading) {
        // A narrow door may be nearer to a corner than half the way.
        let (axis, inside) = (into.axis.other(), self.floors[0].grown(-WAY / 2.0));
        let at = line.center()[axis].min(inside.max[axis]).max(inside.min[axis]);
        let middle = Area::point(line.center()).with_span(axis, at, at);
        let wide = line.union(&middle.inset(into.turned().step([0.0; 2], -WAY / 2.0)));
        let apron = wide.union(&middle.moved(into.step([0.0; 2], self.apron_depth(middle.center(), into))));
        self.clear_floor.push(apron);
        self.add(Block::way(apron));
    }

    /// Solid props never cut off a square as wide as the way, so an apron must hold one. Behind a narrow door, a neck or
    /// the flare of a cave has no space for it, and the apron runs on to where there is.
    fn apron_depth(&self, opening: [f64; 2], into: Heading) -> f64 {
        let has_space = |&depth: &f64| {
            let square = Area::point(into.step(opening, depth - WAY / 2.0)).grown(WAY / 2.0 - 1e-6);
            !self.is_carved() || self.blocks.find(square, |block| block.kind == BlockKind::Wall).is_none()
        };
        (8..=32).map(|eighths| WAY * f64::from(eighths) / 8.0).find(has_space).unwrap_or(WAY)
    }

    /// Whether a box that lies within `floors` is on the floor. The box is `body` in a frame that is turned by `degrees`
    /// and has its origin at `origin`.
    pub fn holds(&self, body: Area, origin: [f64; 2], degrees: f64) -> bool {
        /// Metres that a box may be in a wall, so that one that touches it isn't refused for rounding.
        const TOUCH: f64 = 1e-6;
        let Some(edges) = &self.edges else { return true };
        let (there, back) = (sin_cos(degrees), sin_cos(-degrees));
        let in_world = |point| stepped(origin, turned(point, there), 1.0);
        let local = |point| turned(stepped(point, origin, -1.0), back);
        let inner = body.grown(-TOUCH);
        let is_flat = inner.side(X) <= 0.0 || inner.side(Z) <= 0.0;
        let crosses = |edge: &Segment<Metres>| {
            !is_flat && Segment { from: local(edge.from), to: local(edge.to) }.within(&inner).is_some()
        };
        if edges.find(Area::around(body.corners().map(in_world)), crosses).is_some() {
            return false;
        }
        // A bare marker on a wall's face counts as in front of it.
        edges.surround(in_world(stepped(body.center(), [0.0, 1.0], if is_flat { TOUCH } else { 0.0 })))
    }

    /// Whether it is a corridor with no leg as long as this.
    pub fn is_shorter_than(&self, metres: f64) -> bool {
        self.space.corridor().is_some() && self.walls.iter().all(|wall| wall.freedom() < metres)
    }

    /// The walls that take a spaced row. A corridor is lit from one side: a row on each would stand in facing pairs.
    pub fn rows(&self) -> impl Iterator<Item = &Zone> {
        let (every, first) = match self.space {
            SpaceId::Room(_) => (1, 0),
            SpaceId::Corridor(id) => (2, id.index() % 2),
        };
        self.walls.iter().skip(first).step_by(every)
    }

    pub fn open_floor(&self) -> Vec<Zone> {
        self.floors.iter().map(|&area| Zone::open(area)).collect()
    }
}

/// The outline's edges, but for a corridor's two ends.
fn wall_edges(space: &Space) -> impl Iterator<Item = Segment<Subcells>> {
    space
        .outline
        .edges()
        .filter(|edge| space.id.room().is_some() || space.sockets.iter().all(|socket| socket.line() != *edge))
}
