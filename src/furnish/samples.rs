//! Outlines that are simple enough to measure by hand, for the tests of all that is made from them.

use super::{Finish, Roof, Socket, Space, SpaceId, SpaceShape};
use crate::{
    geom::{Heading, Polygon, Rect, Segment, Subcells},
    ids::{DoorId, MaterialId, RoomId},
    spec::RoomShape,
};

/// A room 3 m high, with a door 2 cells wide and 2.4 m high at x = 1 to 3 in its wall at z = 0.
fn room(outer: &[[i32; 2]], hole: &[[i32; 2]]) -> Space {
    let subcells = |point: &[i32; 2]| point.map(|cells| cells * Subcells::PER_CELL);
    let mut outline = Polygon::new(outer.iter().map(subcells));
    if !hole.is_empty() {
        outline.add_hole(hole.iter().map(subcells));
    }
    let span = Rect { min: subcells(&[1, 0]), max: subcells(&[3, 0]) };
    let socket = Socket {
        door: DoorId::new(0),
        span,
        inward: Heading::ALL[0],
        width: 2.0,
        height: 2.4,
        thickness: 0.25,
        frame: 2.4,
        meeting: 0.25,
        ends_at_meeting: false,
        doorway: None,
        is_flush: [false; 2],
    };
    let material = MaterialId::new(0);
    let finish = Finish { floor: material, walls: Some(material), ceiling: Some(material), trim: None };
    let id = SpaceId::Room(RoomId::new(0));
    Space {
        id,
        storey: 0,
        style: None,
        shape: SpaceShape::Room(RoomShape::L),
        outline,
        narrowest: 3 * Subcells::PER_CELL,
        sockets: vec![socket],
        anchor: [2.0, 2.0],
        center: [2.0, 2.0],
        height: 3.0,
        roof: Roof::Flat,
        finish,
        is_on_cells: false,
        lining: None,
        handmade: None,
    }
}

/// 10 × 10 less a corner of 6 × 6.
pub fn l() -> Space {
    room(&[[0, 0], [0, 10], [4, 10], [4, 4], [10, 4], [10, 0]], &[])
}

/// 10 × 10 round a core of 4 × 4.
pub fn ring() -> Space {
    room(&[[0, 0], [0, 10], [10, 10], [10, 0]], &[[3, 3], [7, 3], [7, 7], [3, 7]])
}

/// 10 × 10, with the corner cut off from (2, 10) to (10, 4).
pub fn slanted() -> Space {
    room(&[[0, 0], [0, 10], [2, 10], [10, 4], [10, 0]], &[])
}

#[test]
fn runs_go_round_each_ring_and_break_at_the_door() {
    for (space, runs) in [(l(), 8), (ring(), 10), (slanted(), 7)] {
        let all = space.runs();
        assert_eq!(all.len(), runs);
        for ring in all.chunk_by(|a, b| a.ring == b.ring) {
            assert!((0..ring.len()).all(|index| ring[index].line.to == ring[(index + 1) % ring.len()].line.from));
        }
        let doors: Vec<_> = all.iter().filter(|run| run.socket.is_some()).map(|run| run.line).collect();
        assert_eq!(doors, [Segment { from: [768, 0], to: [256, 0] }]);
    }
}
