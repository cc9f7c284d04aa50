//! One room or corridor, as a place to put props: its floor, its walls, and what must be kept clear.

use super::Host;
use crate::{
    furnish::Level,
    geom::{Area, Heading, Rect, X, Z, under},
};

/// Metres: the way that solid props leave. It is fixed, so that the navmesh's agent moves no prop.
pub(super) const WAY: f64 = 1.0;
/// What is lower can be stepped over, and what is higher walked under.
pub(super) const IN_THE_WAY: [f64; 2] = [0.1, 2.1];
/// Metres by which a panel may miss its spacing: a model is measured in 32 bits.
pub(super) const PLAY: f64 = 0.002;
const ANY_HEIGHT: [f64; 2] = [-1e30, 1e30];

/// A box that a prop has to mind. Heights are from the floor.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub area: Area,
    pub heights: [f64; 2],
    pub kind: Kind,
    pub panel: Option<Panel>,
}

/// One of a row of props that touch end to end.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub rule: usize,
    pub facing: Heading,
    /// It is at most a quarter as deep as it is wide.
    pub is_thin: bool,
}

impl Block {
    pub fn new(area: Area, heights: [f64; 2], kind: Kind) -> Self {
        Self { area, heights, kind, panel: None }
    }

    /// Panels of one rule touch along a wall, and thin ones cross in a corner, as panelling does.
    pub fn may_touch(&self, other: &Self) -> bool {
        self.panel.zip(other.panel).is_some_and(|(a, b)| {
            let is_corner = a.facing.axis != b.facing.axis && a.is_thin && b.is_thin;
            a.rule == b.rule && (a.facing == b.facing || is_corner || !self.area.grown(-PLAY).overlaps(&other.area))
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Nothing may be inside it.
    Body,
    /// Nor can a player pass: a solid prop, or a flight.
    Solid,
    Flight,
    /// A line that a player can't cross.
    Wall,
    /// Floor that no solid prop may be over, and no other within its heights.
    Way,
}

/// A part of the floor that a prop may stand in.
#[derive(Clone, Copy)]
pub(super) struct Berth {
    pub area: Area,
    pub facing: Heading,
    /// The sides that the prop must touch: the one behind it, and in a corner one beside it.
    pub against: [Option<Heading>; 2],
}

pub(super) struct Site {
    pub host: Host,
    pub center: [f64; 2],
    /// The whole room, or each leg of a corridor with its bends.
    pub floors: Vec<Area>,
    pub walls: Vec<Berth>,
    /// Gaps in the walls, and the sides that they are on.
    pub doorways: Vec<(Area, Heading)>,
    pub blocks: Vec<Block>,
}

/// The floor in front of an opening, out to the way's width in both directions.
fn apron(line: Area, into: Heading, room: Area) -> Block {
    // A narrow door may be nearer to a corner than half the way.
    let (axis, inside) = (1 - into.axis, room.grown(-WAY / 2.0));
    let at = line.center()[axis].min(inside.max[axis]).max(inside.min[axis]);
    let middle = Area::point(line.center()).with_span(axis, at, at);
    let wide = line.union(&middle.inset(into.turned().step([0.0; 2], -WAY / 2.0)));
    Block::new(wide.union(&middle.moved(into.step([0.0; 2], WAY))), IN_THE_WAY, Kind::Way)
}

impl Site {
    pub fn new(level: &Level, host: Host) -> Self {
        let mut site = match host {
            Host::Room(id) => Self::room(level, id),
            Host::Corridor(id) => Self::corridor(level, id),
        };
        let lines = site.walls.iter().map(|wall| wall.area.side_facing(wall.facing.back()));
        site.blocks.extend(lines.map(|area| Block::new(area, ANY_HEIGHT, Kind::Wall)));
        site
    }

    fn room(level: &Level, id: usize) -> Self {
        let (area, cell) = (level.room_area(id), level.spec.map.cell_size);
        let doorways: Vec<_> =
            level.layout.doors_of(id).map(|door| (door.gap.scaled(cell), door.inward.back())).collect();
        let mut blocks = Vec::with_capacity(doorways.len() + 6);
        blocks.extend(doorways.iter().map(|&(gap, side)| apron(gap, side.back(), area)));
        for (flight, end) in level.layout.flights_of(id) {
            let (steps, (line, off)) = (flight.rect.scaled(cell), flight.end(end));
            let shaft = steps.grown(level.spec.walls.as_ref().map_or(0.0, |walls| walls.thickness));
            blocks.extend([
                Block::new(steps, ANY_HEIGHT, Kind::Flight),
                Block::new(shaft, ANY_HEIGHT, Kind::Body),
                Block::new(steps.grown(WAY), [ANY_HEIGHT[1]; 2], Kind::Way),
                apron(line.scaled(cell), off, area),
            ]);
        }
        let walls = Heading::ALL.map(|side| Berth::along(area, side)).into();
        Self { host: Host::Room(id), center: area.center(), floors: vec![area], walls, doorways, blocks }
    }

    fn corridor(level: &Level, id: usize) -> Self {
        let (layout, cell) = (&level.layout, level.spec.map.cell_size);
        let (route, half) = (layout.corridors[id].route.points(), layout.corridor_width);
        let headings: Vec<_> = route.windows(2).map(|leg| Heading::between(leg[0], leg[1])).collect();
        let (mut floors, mut walls) = (Vec::new(), Vec::new());
        for (leg, &heading) in headings.iter().enumerate() {
            // At each end, the side that the corridor turns off to, where the wall stops short.
            let turns = [leg.checked_sub(1).map(|before| headings[before].back()), headings.get(leg + 1).copied()];
            let stretch = |side: Option<Heading>| {
                let past = turns.map(|turn| turn.map_or(0, |turn| if Some(turn) == side { -half } else { half }));
                let (from, to) = (heading.step(route[leg], -past[0]), heading.step(route[leg + 1], past[1]));
                let across = heading.turned();
                Rect::spanning(across.step(from, -half), across.step(to, half)).scaled(cell / 2.0)
            };
            floors.push(stretch(None));
            walls.extend([heading.left(), heading.left().back()].map(|side| Berth::along(stretch(Some(side)), side)));
        }
        let ends = |depth: f64| {
            [2 * id, 2 * id + 1].map(|id| layout.door(id)).map(|door| {
                let gap = door.gap.scaled(cell);
                gap.union(&gap.moved(door.inward.step([0.0; 2], -depth)))
            })
        };
        // The rooms' lintels reach out over its ends.
        let lintel = level.spec.walls.as_ref().and_then(|walls| Some((walls.door_height?, walls.thickness)));
        let blocks = lintel.into_iter().flat_map(|(height, thickness)| {
            ends(thickness).map(|area| Block::new(area, [height, ANY_HEIGHT[1]], Kind::Body))
        });
        // Nothing solid stands in a doorway, where a game sends its agents and swings its doors.
        let doorways = ends(WAY / 2.0).map(|area| Block::new(area, [ANY_HEIGHT[1]; 2], Kind::Way));
        let (center, blocks) = (under(level.corridor_center(id)), blocks.chain(doorways).collect());
        Self { host: Host::Corridor(id), center, floors, walls, doorways: Vec::new(), blocks }
    }

    /// Whether there is a way through it even when it is empty.
    pub fn is_wide(&self) -> bool {
        self.floors.iter().all(|floor| floor.side(X).min(floor.side(Z)) >= WAY)
    }

    /// Whether it is a corridor with no leg as long as this.
    pub fn is_shorter_than(&self, metres: f64) -> bool {
        let length = |wall: &Berth| wall.area.side(1 - wall.facing.axis);
        matches!(self.host, Host::Corridor(_)) && self.walls.iter().all(|wall| length(wall) < metres)
    }

    /// The walls that take a spaced row. A corridor is lit from one side: a row on each would stand in facing pairs.
    pub fn rows(&self) -> impl Iterator<Item = &Berth> {
        let (walls, first) = match self.host {
            Host::Room(_) => (1, 0),
            Host::Corridor(id) => (2, id % 2),
        };
        self.walls.iter().skip(first).step_by(walls)
    }

    pub fn open_floor(&self) -> Vec<Berth> {
        self.floors.iter().map(|&area| Berth { area, facing: Heading::ALL[0], against: [None; 2] }).collect()
    }

    /// Each corner twice: with its back to one wall, and to the other.
    pub fn corners(&self) -> Vec<Berth> {
        let both = |wall: &Berth| {
            [wall.facing.left(), wall.facing.left().back()]
                .map(|side| Berth { against: [wall.against[0], Some(side)], ..*wall })
        };
        self.walls.iter().flat_map(both).collect()
    }
}

impl Berth {
    fn along(area: Area, side: Heading) -> Self {
        Self { area, facing: side.back(), against: [Some(side), None] }
    }
}
