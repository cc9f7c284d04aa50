//! Faults in stairs, locks, roles and rules.

use serde_json::json;

use super::{Fault, copy, first, node, shift, split_every_edge};
use crate::player::Player;
use crate::read::Level;
use crate::read::sidecar::{Corridor, Door, Room};
use crate::space::{X, Y, Z, winding};
use crate::spec::{Role, Rule, Spec, Split, Storeys};
use crate::suites::sound;

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    ("sidecar form", "names nothing", |l| l.sidecar.keys[0].room = 99),
    ("sidecar header", "storeys", |l| l.sidecar.map.storey_height = 5.0),
    ("sidecar header", "seed", |l| l.sidecar.seed = format!("{}#1001", l.spec.seed)),
    ("stairs placed", "one storey", |l| l.sidecar.stairs[0].rooms.reverse()),
    ("stairs placed", "cells wide", |l| l.spec.corridors.as_mut().unwrap().width = 1),
    ("stairs placed", "doesn't end at", |l| l.sidecar.stairs[0].top.y -= 0.1),
    ("stairs placed", "no clear cell", |l| { let s = l.sidecar.stairs[0].clone(); l.sidecar.rooms[s.rooms[1]].rect.x = s.rect.x }),
    ("stairs placed", "too near", |l| { let mut twin = l.sidecar.stairs[0].clone(); twin.id = 1; l.sidecar.stairs.push(twin) }),
    ("stairs placed", "flights, not 2", |l| l.spec.storeys.as_mut().unwrap().stairs = 2),
    ("nodes", "extras of stairs_0", |l| node(l, "stairs_0").extras["storey"] = json!(1)),
    ("nodes", "at the key", |l| node(l, "key_0").origin[X] += 0.1),
    ("nodes", "extras of key_1", |l| node(l, "key_1").extras["id"] = json!(0)),
    ("nodes", "extras of door", |l| lock(l).key = -1),
    ("nodes", "extras of room", |l| room(l, "exit").locks_before = 0),
    ("nodes", "extras of room", |l| room(l, "boss").extras["loot"] = json!(8)),
    ("collision", "hint", |l| node(l, "stairs_0_steps").hint = "col".into()),
    ("collision", "hint", |l| node(l, "stairs_0_ramp").hint = "col".into()),
    ("winding", "stairs_0_steps", |l| first(l, "stairs_0_steps").corners.swap(0, 1)),
    ("overlap", "overlaps", |l| copy(l, "stairs_0_steps", "stairs_0_walls", [0.0; 3])),
    ("materials", "not of [\"dirt\"]", |l| l.spec.roles[0].materials = Some(vec!["dirt"])),
    ("materials", "stairs_0_steps", |l| first(l, "stairs_0_steps").material = first(l, "stairs_0_walls").material),
    ("floors", "has a hole", |l| l.sidecar.stairs.clear()),
    ("floors", "leaves", |l| lid(l, 1, "floor", 4.0)),
    ("ceilings", "leaves", |l| lid(l, 0, "ceiling", 3.0)),
    ("split lines", "no line", |l| node(l, "split_lines").lines.iter_mut().flatten().for_each(|end| end[Y] = 0.0)),
    ("graph", "neighbours", |l| l.sidecar.stairs.clear()),
    ("graph", "distance", |l| l.sidecar.main_path.reverse()),
    ("graph", "leaves its storey", |l| l.sidecar.corridors[0].storey = 1),
    ("main path", "unasked", |l| l.spec.locks = None),
    ("main path", "one exit", |l| room(l, "normal").role = "exit".into()),
    ("main path", "can't be walked", |l| _ = l.sidecar.main_path.remove(1)),
    ("main path", "shorter way", |l| { let path = l.sidecar.main_path.clone(); join(l, [path[0], path[2]]) }),
    ("main path", "on the storeys", |l| end_at(l, [0, 1])),
    ("main path", "near the start", |l| { let foot = l.sidecar.main_path.iter().position(|&r| r == l.sidecar.stairs[0].rooms[0]).unwrap(); end_at(l, [foot, foot + 1]) }),
    ("locks", "keys for 3 locks", |l| l.spec.locks = Some(3)),
    ("locks", "can't be finished", |l| l.sidecar.keys[1].room = room(l, "exit").id),
    ("locks", "can't be finished", |l| l.sidecar.doors.iter_mut().filter(|door| door.key >= 0).for_each(|door| door.key = 1 - door.key)),
    ("locks", "doesn't need", |l| l.sidecar.doors.iter_mut().filter(|door| door.key == 1).for_each(|door| door.key = -1)),
    ("locks", "doesn't need", |l| { let ends = [room(l, "start").id, room(l, "exit").id]; join(l, ends) }),
    ("locks", "walked round", |l| { let start = room(l, "start").id; join(l, [start, start]); let mut door = lock(l).clone(); (door.room, door.corridor) = (start, l.sidecar.corridors.len() - 1); l.sidecar.doors.push(door) }),
    ("locks", "where a player arrives", |l| { let door = lock(l).clone(); lock(l).room = l.sidecar.corridors[door.corridor].rooms.iter().sum::<usize>() - door.room }),
    ("locks", "lies behind 2", |l| room(l, "exit").locks_before = 1),
    ("roles", "unknown role", |l| room(l, "normal").role = "Boss".into()),
    ("roles", "extras", |l| room(l, "boss").extras.clear()),
    ("roles", "hall has 0", |l| room(l, "hall").role = "normal".into()),
    ("roles", "hall has 2", |l| room(l, "normal").role = "hall".into()),
    ("roles", "far from the exit", |l| l.sidecar.main_path.push(*l.sidecar.main_path.last().unwrap())),
    ("roles", "too small", |l| l.spec.roles[0].min_size = Some(60)),
    ("roles", "no place", |l| l.spec.roles[0].place = "dead_end"),
    ("roles", "no place", |l| l.spec.roles[0].place = "off_path"),
    ("roles", "no place", |l| l.spec.roles[2].place = "main_path"),
    ("roles", "no place", |l| l.spec.roles[2].place = "before_exit"),
    ("roles", "free and better", |l| room(l, "hall").rect.width = 1),
    ("roles", "free and better", |l| room(l, "boss").distance = 0),
    ("rules", "breaks", |l| l.spec.require.push(Rule::at_most("rooms", 15.0))),
    ("rules", "breaks", |l| l.spec.require.push(Rule::at_least("floor_area", l.sidecar.metrics.floor_area + 0.01))),
    ("steps", "a gap", |l| shift(node(l, "stairs_0_steps"), [0.01, 0.0, 0.01])),
    ("steps", "too steep", |l| shift(node(l, "stairs_0_steps"), [0.0, 0.05, 0.0])),
    ("steps", "not flush", |l| node(l, "stairs_0_steps").triangles.iter_mut().flat_map(|t| &mut t.corners).for_each(|corner| corner[Y] *= 0.99)),
    ("steps", "leaves its rectangle", |l| copy(l, "stairs_0_steps", "stairs_0_steps", [3.0, 0.0, 3.0])),
    ("steps welded", "without sharing", |l| split_every_edge(node(l, "stairs_0_steps"))),
    ("steps welded", "shares only", |l| shift(node(l, "stairs_0_steps"), [0.0, -0.01, 0.0])),
    ("headroom", "ceiling is less", |l| lid(l, 0, "ceiling", 3.0)),
    ("headroom", "ceiling is less", |l| { let name = format!("room_{}_ceiling", l.sidecar.stairs[0].rooms[1]); shift(node(l, &name), [0.0, -0.91, 0.0]) }),
    ("shaft", "is open", |l| l.spec.walls.as_mut().unwrap().thickness = Some(0.3)),
    ("shaft", "beyond", |l| copy(l, "stairs_0_walls", "stairs_0_walls", [0.0, 0.5, 0.0])),
    ("rays", "gets out", |l| node(l, "stairs_0_walls").triangles.clear()),
    ("ramp", "sticks out", |l| shift(node(l, "stairs_0_ramp"), [0.0, 0.01, 0.0])),
    ("ramp", "doesn't slope", |l| node(l, "stairs_0_ramp").triangles.iter_mut().flat_map(|t| &mut t.corners).for_each(|corner| corner[Y] *= 0.99)),
    ("navmesh whole", "no walk", |l| node(l, "navmesh").triangles.retain(|t| t.corners.iter().all(|corner| corner[Y] == t.corners[0][Y]))),
    ("navmesh whole", "faces down", |l| node(l, "navmesh").triangles.last_mut().unwrap().corners.swap(0, 1)),
    ("navmesh clear", "flat across", |l| node(l, "navmesh").triangles.iter_mut().filter(|t| winding(&t.corners)[X] != 0.0 || winding(&t.corners)[Z] != 0.0).flat_map(|t| &mut t.corners).for_each(|corner| corner[Y] = 0.0)),
    ("navmesh ramps", "all of stairs_0", |l| { let all = &mut node(l, "navmesh").triangles; all.remove(all.iter().rposition(|t| t.corners[0][Y] != t.corners[1][Y] || t.corners[0][Y] != t.corners[2][Y]).unwrap()); }),
    ("navmesh ramps", "on no flight", |l| first(l, "navmesh").corners[0][Y] += 0.5),
    ("navmesh reach", "leaves out", |l| l.sidecar.stairs.clear()),
    ("navmesh reach", "reach key_0", |l| l.sidecar.keys[0].position.x = 0.0),
    ("places", "key_0 is off the floor", |l| l.sidecar.keys[0].position.y += 0.5),
    ("places", "key_0 is not on a free spot", |l| { let s = l.sidecar.stairs[0].clone(); (l.sidecar.keys[0].room, l.sidecar.keys[0].position) = (s.rooms[1], s.top) }),
    ("metrics", "loops", |l| l.sidecar.stairs.push(l.sidecar.stairs[0].clone())),
    ("metrics", "main_path_rooms", |l| l.sidecar.metrics.main_path_rooms -= 1),
    ("plan", "stairs_0 is not drawn", |l| l.sidecar.stairs[0].rect.x += 1),
    ("plan", "arrow", |l| { let s = &mut l.sidecar.stairs[0]; (s.bottom, s.top) = (s.top, s.bottom) }),
    ("plan", "key_0 is not drawn", |l| l.sidecar.keys[0].position.x += 0.1),
    ("plan", "the spawn is not drawn", |l| l.sidecar.spawn.z += 0.1),
    ("plan", "no label", |l| lock(l).key = 1 - lock(l).key),
    ("plan", "key_0 has two colours", |l| l.plan = l.plan.take().map(|svg| svg.replace("z\" fill=\"#e", "z\" fill=\"#0"))),
    ("plan", "two colours", |l| room(l, "boss").role = "normal".into()),
    ("plan", "no label \"boss\"", |l| l.plan = l.plan.take().map(|svg| svg.replace(">boss<", "><"))),
    ("plan", "main path", |l| _ = l.sidecar.main_path.remove(1)),
    ("plan", "hidden", |l| l.plan = l.plan.take().map(|svg| svg.replace("translate(68", "translate(60"))),
    ("plan", "caption", |l| l.sidecar.metrics.triangles += 1),
];

pub fn victim() -> Level {
    let boss = Role { materials: Some(vec!["marble"]), loot: Some(7), ..Role::new("boss", "before_exit", [1, 1]) };
    let roles = vec![boss, Role::new("hall", "largest", [1, 1]), Role::new("secret", "off_path", [1, 1])];
    let (storeys, split) = (Some(Storeys::default()), Split::Iterations(3));
    let spec = Spec {
        storeys,
        split,
        locks: Some(2),
        roles,
        engine: "godot",
        plan: true,
        split_lines: true,
        ..Spec::enclosed()
    };
    sound(&spec)
}

/// The first room with a role.
fn room<'a>(level: &'a mut Level, role: &str) -> &'a mut Room {
    level.sidecar.rooms.iter_mut().find(|room| room.role == role).expect("no such role")
}

fn lock(level: &mut Level) -> &mut Door {
    level.sidecar.doors.iter_mut().find(|door| door.key >= 0).expect("no lock")
}

/// Adds a corridor with no door.
fn join(level: &mut Level, rooms: [usize; 2]) {
    let corridors = &mut level.sidecar.corridors;
    corridors.push(Corridor { id: corridors.len(), rooms, ..corridors[0].clone() });
}

/// Cuts the main path down to two of its steps, and moves the start and the exit there.
fn end_at(level: &mut Level, steps: [usize; 2]) {
    level.sidecar.main_path = steps.map(|step| level.sidecar.main_path[step]).into();
    assert!(Player::new(&level.sidecar).neighbors(level.sidecar.main_path[0]).contains(&level.sidecar.main_path[1]));
    for (role, id) in ["start", "exit"].into_iter().zip(level.sidecar.main_path.clone()) {
        room(level, role).role = "normal".into();
        level.sidecar.rooms[id].role = role.into();
    }
}

/// Lays a triangle over the first flight, as part of the floor or ceiling of the room at one of its ends.
fn lid(level: &mut Level, end: usize, part: &str, y: f64) {
    let stairs = level.sidecar.stairs[0].clone();
    let name = format!("room_{}_{part}", stairs.rooms[end]);
    let [[x0, z0], [x1, z1]] = [stairs.rect.low(), stairs.rect.high()].map(|corner| corner.map(|cells| cells as f64));
    let mut lid = first(level, &name).clone();
    lid.corners = [[x0, y, z0], [x1, y, z0], [x1, y, z1]];
    lid.corners.swap(0, end);
    node(level, &name).triangles.push(lid);
}
