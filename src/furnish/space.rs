//! Rooms and corridors as one kind of thing: an outline, a height, and the sockets where others join it.
//!
//! Floors and ceilings fill the outline. Walls, wall props and the navmesh follow its runs.

use std::{ops::Index, sync::Arc};

use super::{Handmade, Lining, Roof};
use crate::{
    geom::{Heading, Polygon, Rect, Segment, Subcells, X, Z, tidy},
    ids::{CorridorId, DoorId, MaterialId, PieceId, RoomId, StyleId, TiVec},
    layout::{Door, Layout},
    rng::Rng,
    spec::{CorridorShape, RoomShape, Spec},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SpaceId {
    Room(RoomId),
    Corridor(CorridorId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SpaceShape {
    Room(RoomShape),
    Corridor(CorridorShape),
    Template,
}

#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub id: SpaceId,
    pub storey: usize,
    /// The strongest of its styles.
    pub style: Option<StyleId>,
    pub shape: SpaceShape,
    /// The edge of its floor. A hole is solid from floor to ceiling, as a pillar is.
    pub outline: Polygon<Subcells>,
    /// Subcells between the two walls that are nearest to each other, necks and nooks aside.
    pub narrowest: i32,
    pub sockets: Vec<Socket>,
    /// Where its node is, in metres.
    pub anchor: [f64; 2],
    /// The nearest point to that with floor all round it.
    pub center: [f64; 2],
    /// Metres from its floor to the top of its walls; 0 without walls.
    pub height: f64,
    pub roof: Roof,
    pub finish: Finish,
    /// A kit makes it follow whole cells, and it has no rock.
    pub is_on_cells: bool,
    /// Its kit's walls, pillars and doorways.
    pub lining: Option<Box<Lining>>,
    pub handmade: Option<Arc<Handmade>>,
}

/// An opening in an outline, where a door leads to another space.
///
/// A built room's socket lies within one edge, with wall on both sides, and that wall frames it. A cave's is a whole
/// edge. So is a corridor's, and the corridor's walls stop at the room's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Socket {
    pub door: DoorId,
    /// A line.
    pub span: Rect<Subcells>,
    /// Into this space.
    pub inward: Heading,
    /// Metres: the opening that a player passes through.
    pub width: f64,
    pub height: f64,
    pub thickness: f64,
    /// Metres to the top of the hole in the wall, which a doorway may fill.
    pub frame: f64,
    /// Metres behind the room's edge, where the corridor's walls begin.
    pub meeting: f64,
    /// A block is a cell deep, and the corridor's relief or pillars stand out of its side from `meeting` on.
    pub ends_at_meeting: bool,
    pub doorway: Option<PieceId>,
    /// For each end of its line: a handmade room's wall turns inward right there, so no wall stands beside the door.
    pub is_flush: [bool; 2],
}

/// The materials of one room or corridor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finish {
    pub floor: MaterialId,
    pub walls: Option<MaterialId>,
    pub ceiling: Option<MaterialId>,
    pub trim: Option<MaterialId>,
}

/// A straight part of an outline that is all wall, or all one socket.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub line: Segment<Subcells>,
    pub socket: Option<Socket>,
    /// 0 for the outer ring, and then each hole.
    pub ring: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Spaces {
    pub rooms: TiVec<RoomId, Space>,
    pub corridors: TiVec<CorridorId, Space>,
}

impl Index<SpaceId> for Spaces {
    type Output = Space;

    fn index(&self, id: SpaceId) -> &Space {
        match id {
            SpaceId::Room(id) => &self.rooms[id],
            SpaceId::Corridor(id) => &self.corridors[id],
        }
    }
}

impl Spaces {
    pub fn replace(&mut self, space: Space) {
        match space.id {
            SpaceId::Room(id) => self.rooms[id] = space,
            SpaceId::Corridor(id) => self.corridors[id] = space,
        }
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Space> + Clone {
        self.rooms.iter().chain(&self.corridors)
    }
}

impl From<SpaceShape> for &str {
    fn from(shape: SpaceShape) -> Self {
        match shape {
            SpaceShape::Room(shape) => shape.into(),
            SpaceShape::Corridor(shape) => shape.into(),
            SpaceShape::Template => "template",
        }
    }
}

impl SpaceId {
    /// What it is furnished from.
    pub fn seed(self, layout: &Layout) -> &str {
        match self {
            Self::Room(id) => layout.seed_of(&[id]),
            Self::Corridor(id) => layout.seed_of(&layout.corridors[id].rooms),
        }
    }

    /// A random stream of its own.
    pub fn stream(self, layout: &Layout, name: &str) -> Rng {
        Rng::new(self.seed(layout), name, self.stream_index())
    }

    /// For a random stream that is the space's own.
    pub fn stream_index(self) -> [usize; 2] {
        match self {
            Self::Room(id) => [0, id.index()],
            Self::Corridor(id) => [1, id.index()],
        }
    }

    pub fn room(self) -> Option<RoomId> {
        match self {
            Self::Room(id) => Some(id),
            Self::Corridor(_) => None,
        }
    }

    pub fn corridor(self) -> Option<CorridorId> {
        match self {
            Self::Room(_) => None,
            Self::Corridor(id) => Some(id),
        }
    }
}

impl std::fmt::Display for SpaceId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Room(id) => write!(f, "room {id}"),
            Self::Corridor(id) => write!(f, "corridor {id}"),
        }
    }
}

impl Socket {
    /// As in a generated wall.
    pub(super) fn new(door: &Door, inward: Heading, spec: &Spec) -> Self {
        let (height, thickness) = (spec.door_height(), spec.wall_thickness());
        let width = tidy(f64::from(door.gap.side(inward.axis.other())) * spec.map.cell_size);
        Self {
            door: door.id,
            span: door.gap.in_subcells(),
            inward,
            width,
            height,
            thickness,
            frame: height,
            meeting: thickness,
            ends_at_meeting: false,
            doorway: None,
            is_flush: [false; 2],
        }
    }

    /// Metres behind the room's edge for which it has its whole `width`.
    pub fn clear_depth(&self) -> f64 {
        if self.ends_at_meeting { tidy(self.meeting) } else { self.thickness }
    }

    /// With the floor on its left, as an outline's edges have it.
    pub fn line(&self) -> Segment<Subcells> {
        let Rect { min, max } = self.span;
        if self.inward.right().forward { Segment { from: min, to: max } } else { Segment { from: max, to: min } }
    }

    /// The ends of its line that are flush, each with the way along that line away from the opening.
    pub fn flush_ends(&self) -> impl Iterator<Item = ([i32; 2], Heading)> + use<> {
        let (line, along) = (self.line(), self.inward.right());
        [(line.from, along.back()), (line.to, along)]
            .into_iter()
            .zip(self.is_flush)
            .filter_map(|(end, is)| is.then_some(end))
    }

    pub fn is_on(&self, edge: &Segment<Subcells>) -> bool {
        let bounds = edge.bounds();
        edge.heading() == Some(self.inward.right()) && bounds.contains(self.span.min) && bounds.contains(self.span.max)
    }
}

impl Space {
    pub fn socket_of(&self, door: DoorId) -> &Socket {
        self.sockets.iter().find(|socket| socket.door == door).expect("it is one of this space's doors")
    }

    #[cfg(test)]
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        put_runs(&self.outline, &self.sockets, &mut runs);
        runs
    }

    /// What trim and a vault follow. They differ from its own runs only where two walls of a plan touch by a corner.
    pub fn moulded_runs(&self) -> Vec<Run> {
        let (inner, mut runs) = (self.handmade.as_ref().map(|room| room.inner_outline()), Vec::new());
        put_runs(inner.as_ref().unwrap_or(&self.outline), &self.sockets, &mut runs);
        runs
    }

    /// A cave or a tunnel.
    pub fn is_rock(&self) -> bool {
        !self.is_on_cells
            && matches!(self.shape, SpaceShape::Room(RoomShape::Cave) | SpaceShape::Corridor(CorridorShape::Tunnel))
    }

    /// A round room, an octagon or a cave that a kit has redrawn along cells.
    pub fn is_stepped(&self) -> bool {
        self.is_on_cells
            && matches!(self.shape, SpaceShape::Room(RoomShape::Round | RoomShape::Octagon | RoomShape::Cave))
    }

    /// A kit's pieces stand in place of its generated walls.
    pub fn has_kit_walls(&self) -> bool {
        self.lining.as_ref().is_some_and(|lining| lining.has_walls)
    }

    /// Metres to the top of its highest door: of the hole in a room's wall, or of the way out of a corridor.
    pub fn door_height(&self, spec: &Spec) -> f64 {
        let top = |socket: &Socket| if self.id.room().is_some() { socket.frame } else { socket.height };
        self.sockets.iter().map(top).reduce(f64::max).unwrap_or(spec.door_height())
    }
}

/// An outline's edges in order, each divided at its sockets, in place of what `runs` held.
pub(crate) fn put_runs(outline: &Polygon<Subcells>, sockets: &[Socket], runs: &mut Vec<Run>) {
    let first_on = |edge: Segment<Subcells>| {
        let away = |socket: &&Socket| [X, Z].map(|axis| (socket.span.min[axis] - edge.from[axis]).abs());
        sockets.iter().filter(|socket| socket.is_on(&edge)).min_by_key(away)
    };
    runs.clear();
    for (ring, points) in outline.rings().enumerate() {
        for edge in Segment::<Subcells>::round(points) {
            let mut from = edge.from;
            while let Some(&socket) = first_on(Segment { from, to: edge.to }) {
                let line = socket.line();
                if from != line.from {
                    runs.push(Run { line: Segment { from, to: line.from }, socket: None, ring });
                }
                runs.push(Run { line, socket: Some(socket), ring });
                from = line.to;
            }
            if from != edge.to {
                runs.push(Run { line: Segment { from, to: edge.to }, socket: None, ring });
            }
        }
    }
}
