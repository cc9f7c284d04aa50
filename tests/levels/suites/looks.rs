//! Looks never move the layout.

use super::each;
use crate::checks::styles;
use crate::random::{self, Dice};
use crate::read::sidecar::Sidecar;
use crate::read::{Level, sidecar_of};
use crate::spec::{Corridors, Look, Spec, Split, Storeys};

/// The sidecar without what looks are meant to change.
fn layout(spec: &Spec) -> impl PartialEq + std::fmt::Debug + use<> {
    let Sidecar { partition, mut rooms, corridors, mut doors, spawn, stairs, keys, main_path, seed, .. } =
        Level::of(spec).sidecar;
    for room in &mut rooms {
        room.material.clear();
        room.height = 0.0;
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
fn no_look_key_moves_a_room_or_a_door() {
    let names = |names: &[&'static str]| Some(names.to_vec());
    let keys = [
        Look {
            room_shapes: names(&["l", "t", "cross", "octagon", "round", "ring", "hall", "cave"]),
            ..Look::default()
        },
        Look { height: Some([2.4, 3.9]), ..Look::default() },
        Look { corridor_shapes: names(&["tunnel"]), ..Look::default() },
        Look { trim: names(&["marble"]), ..Look::default() },
        Look { forms: names(&["beams", "vault"]), ..Look::default() },
    ];
    each(4, |seed| {
        let (storeys, split) = (Some(Storeys::default()), Split::Rooms(5));
        let bare = Spec { storeys, split, map: [40, 40], locks: Some(2), ..Spec::enclosed().seeded(seed) };
        let expected = styles::layout(&sidecar_of(&bare).unwrap());
        for look in keys.clone() {
            let styled = Spec { styles: vec![("late", look.clone())], stage_styles: names(&["late"]), ..bare.clone() };
            for spec in [styled, Spec { look, ..bare.clone() }] {
                assert_eq!(styles::layout(&sidecar_of(&spec).unwrap()), expected, "{spec}");
            }
        }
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
