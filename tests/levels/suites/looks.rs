//! Looks never move the layout.

use super::each;
use crate::random::{self, Dice};
use crate::read::Level;
use crate::read::sidecar::Sidecar;
use crate::spec::{Corridors, Spec};

/// The sidecar without what looks are meant to change.
fn layout(spec: &Spec) -> impl PartialEq + std::fmt::Debug + use<> {
    let Sidecar { partition, mut rooms, corridors, mut doors, spawn, stairs, keys, main_path, seed, .. } =
        Level::of(spec).sidecar;
    for room in &mut rooms {
        room.material.clear();
    }
    for door in &mut doors {
        (door.height, door.thickness) = (0.0, 0.0);
    }
    (partition, rooms, corridors, doors, spawn, stairs, keys, main_path, seed)
}

#[test]
fn materials_walls_ceilings_navmesh_and_engine_leave_rooms_and_doors_alone() {
    each(50, |number| {
        let spec = random::plotted(number);
        let bare = Spec { walls: None, ceilings: None, navmesh: None, engine: "generic", ..spec.clone() };
        let mut other = spec.clone();
        random::restyle(&mut Dice(!number), &mut other);
        random::enclose(&mut Dice(!number), &mut other);
        let expected = layout(&bare);
        assert_eq!(layout(&spec), expected, "{spec}");
        assert_eq!(layout(&other), expected, "{other}");
    });
}

#[test]
fn corridors_only_ever_grow_rooms() {
    each(60, |number| {
        let spec = Spec { walls: None, ceilings: None, navmesh: None, ..random::connected(number) };
        let (after, before) = (Level::of(&spec).sidecar, Level::of(&Spec { corridors: None, ..spec.clone() }).sidecar);
        assert_eq!(after.partition, before.partition, "{spec}");
        for (after, before) in after.rooms.iter().zip(&before.rooms) {
            assert!(after.rect.holds(before.rect) && after.material == before.material, "{after:?}\n{spec}");
        }
    });
}

#[test]
fn corridors_move_no_room_on_default_maps() {
    each(50, |seed| {
        let rects = |corridors| {
            let level = Level::of(&Spec { corridors, ..Spec::default().seeded(seed) });
            Vec::from_iter(level.sidecar.rooms.iter().map(|room| room.rect))
        };
        assert_eq!(rects(Some(Corridors { loops: 30, ..Corridors::default() })), rects(None), "seed {seed}");
    });
}
