//! A level's sidecar as a set of facts, each of one kind. A kind has changed if the two sides' facts of it differ.
//!
//! A fact holds nothing of another kind. So a room that moves keeps its role, and a prop is known by its place alone.

use rustc_hash::FxHashSet;

use super::Kind;
use crate::{
    export::{
        plan::Highlight,
        sidecar::types::{Outline, Point, Rect, Sidecar},
    },
    geom::Area,
};

/// Cells from a point to the edge of its mark.
const MARK: f64 = 0.9;

/// A number's bits, which can be hashed.
type Bits = u64;

#[derive(PartialEq, Eq, Hash)]
enum Fact<'a> {
    Map {
        cells: [i32; 2],
        cell_size: Bits,
    },
    Room {
        id: usize,
        storey: usize,
        rect: [i32; 4],
    },
    Corridor {
        rooms: [usize; 2],
        rects: Vec<[i32; 4]>,
    },
    Flight {
        rooms: [usize; 2],
        rect: [i32; 4],
        foot: [Bits; 2],
    },
    Role {
        room: usize,
        role: &'a str,
    },
    Key {
        id: usize,
        room: usize,
        name: String,
    },
    Gate {
        room: usize,
        between: [usize; 2],
        kind: &'a str,
        key: i64,
    },
    Prop {
        name: &'a str,
        model: &'a str,
        position: [Bits; 3],
        forward: [Bits; 3],
    },
    RoomLook {
        id: usize,
        shape: &'a str,
        style: &'a str,
        material: &'a str,
        template: &'a str,
        height: Bits,
        outlines: Vec<[Bits; 2]>,
    },
    CorridorLook {
        id: usize,
        shape: &'a str,
        style: &'a str,
    },
}

impl Fact<'_> {
    fn kind(&self) -> Kind {
        match self {
            Self::Map { .. } | Self::Room { .. } | Self::Corridor { .. } | Self::Flight { .. } => Kind::Layout,
            Self::Role { .. } | Self::Key { .. } | Self::Gate { .. } => Kind::Progression,
            Self::Prop { .. } => Kind::Props,
            Self::RoomLook { .. } | Self::CorridorLook { .. } => Kind::Looks,
        }
    }
}

/// Each fact, with where the plan shows it.
pub(super) struct Facts<'a>(Vec<(Fact<'a>, Vec<Highlight>)>);

impl<'a> Facts<'a> {
    pub fn of(level: &Sidecar<'a>) -> Self {
        let mut facts = Self(Vec::new());
        facts.add_spaces(level);
        facts.add_points(level);
        facts
    }

    /// The kind and the places of each fact that `other` lacks.
    pub fn not_in<'s>(&'s self, other: &'s Self) -> impl Iterator<Item = (Kind, &'s [Highlight])> {
        let others: FxHashSet<_> = other.0.iter().map(|(fact, _)| fact).collect();
        self.0.iter().filter(move |(fact, _)| !others.contains(fact)).map(|(fact, places)| (fact.kind(), &places[..]))
    }

    fn add_spaces(&mut self, level: &Sidecar<'a>) {
        let (facts, map) = (&mut self.0, &level.map);
        facts.push((Fact::Map { cells: [map.width, map.depth], cell_size: map.cell_size.to_bits() }, Vec::new()));
        for room in &level.rooms {
            let (id, place) = (room.id, vec![over(room.storey, &room.rect)]);
            facts.push((Fact::Room { id, storey: room.storey, rect: cells(&room.rect) }, place.clone()));
            if room.role != "normal" {
                facts.push((Fact::Role { room: id, role: room.role }, place.clone()));
            }

            facts.push((
                Fact::RoomLook {
                    id,
                    shape: room.shape,
                    style: room.style,
                    material: room.material,
                    template: room.template,
                    height: room.height.to_bits(),
                    outlines: corners(&room.outlines),
                },
                place,
            ));
        }
        for corridor in &level.corridors {
            let places: Vec<_> = corridor.rects.iter().map(|rect| over(corridor.storey, rect)).collect();
            let rects = corridor.rects.iter().map(cells).collect();
            facts.push((Fact::Corridor { rooms: corridor.rooms, rects }, places.clone()));
            facts.push((Fact::CorridorLook { id: corridor.id, shape: corridor.shape, style: corridor.style }, places));
        }
        for flight in &level.stairs {
            let places = flight.rooms.map(|room| over(level.rooms[room].storey, &flight.rect)).into();
            let foot = [flight.bottom.x, flight.bottom.z].map(f64::to_bits);
            facts.push((Fact::Flight { rooms: flight.rooms, rect: cells(&flight.rect), foot }, places));
        }
    }

    fn add_points(&mut self, level: &Sidecar<'a>) {
        let facts = &mut self.0;
        let round = |storey: usize, point: &Point, reach: f64| {
            let area = Area::point([point.x, point.z].map(|metres| metres / level.map.cell_size)).grown(reach);
            vec![Highlight { storey, area }]
        };
        for key in &level.keys {
            let place = round(level.rooms[key.room].storey, &key.position, 2.0 * MARK);
            facts.push((Fact::Key { id: key.id, room: key.room, name: key.name.clone() }, place));
        }
        for door in level.doors.iter().filter(|door| door.kind != "open") {
            let mut between = level.corridors[door.corridor].rooms;
            between.sort_unstable();
            let gate = Fact::Gate { room: door.room, between, kind: door.kind, key: door.key };
            facts.push((gate, round(level.rooms[door.room].storey, &door.position, 2.0 * MARK)));
        }
        for prop in &level.props {
            let storey = match usize::try_from(prop.room) {
                Ok(room) => level.rooms[room].storey,
                Err(_) => level.corridors[prop.corridor as usize].storey,
            };
            let [position, forward] = [&prop.position, &prop.forward].map(|at| [at.x, at.y, at.z].map(f64::to_bits));
            let fact = Fact::Prop { name: prop.name, model: prop.model, position, forward };
            facts.push((fact, round(storey, &prop.position, MARK)));
        }
    }
}

fn cells(rect: &Rect) -> [i32; 4] {
    [rect.x, rect.z, rect.width, rect.depth]
}

fn over(storey: usize, rect: &Rect) -> Highlight {
    let [min, max] = [[rect.x, rect.z], [rect.x + rect.width, rect.z + rect.depth]].map(|at| at.map(f64::from));
    Highlight { storey, area: Area { min, max } }
}

fn corners(outlines: &[Outline]) -> Vec<[Bits; 2]> {
    outlines.iter().flat_map(|outline| &outline.points).map(|at| [at.x, at.z].map(f64::to_bits)).collect()
}
