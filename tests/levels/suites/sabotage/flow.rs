//! Faults in a flow, its gates and its panels.

use serde_json::json;

use super::{Fault, first, node, shift};
use crate::read::Level;
use crate::read::model::Node;
use crate::read::sidecar::{Corridor, Door};
use crate::space::scale;
use crate::spec::{Flow, Look, PropRule, Spec, Split, Step};
use crate::suites::{flows::PLOT, sound};

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    ("gates", "of the kind", |l| gate(l, "lock").kind = "open".into()),
    ("gates", "of the kind", |l| gate(l, "secret").kind = "hidden".into()),
    ("gates", "has the kind", |l| { let name = gate(l, "secret").node.clone(); node(l, &name).extras["kind"] = json!("open") }),
    ("gates", "second gate", |l| { let door = far_door(l, "one_way"); door.kind = "secret".into(); let name = door.node.clone(); node(l, &name).extras["kind"] = json!("secret") }),
    ("gates", "keys are called", |l| l.sidecar.keys[0].name = "blue".into()),
    ("gates", "key_0 is called", |l| node(l, "key_0").extras["key_name"] = json!("blue")),
    ("flow played", "can't be finished", |l| l.sidecar.keys[0].room = room(l, "boss")),
    ("flow played", "needs a secret", |l| l.sidecar.keys[0].room = room(l, "vault")),
    ("flow played", "stuck", |l| { far_door(l, "secret").kind = "one_way".into(); gate(l, "secret").kind = "open".into() }),
    // Only a player who has left the key is stuck.
    ("flow played", "stuck", |l| { let [shop, vault] = ["shop", "vault"].map(|role| room(l, role)); let door = gate(l, "secret"); (door.kind, door.key) = ("lock".into(), 0); join(l, [shop, vault]); let door = Door { room: vault, corridor: l.sidecar.corridors.len() - 1, ..gate(l, "one_way").clone() }; l.sidecar.doors.push(door) }),
    ("flow played", "never entered", |l| gate(l, "secret").kind = "one_way".into()),
    ("flow played", "lies behind 1", |l| { let boss = room(l, "boss"); l.sidecar.rooms[boss].locks_before = 0 }),
    ("flow played", "doesn't need", |l| { l.sidecar.keys[0].name.clear(); (gate(l, "lock").key, gate(l, "lock").kind) = (-1, "open".into()); l.sidecar.rooms.iter_mut().for_each(|room| room.locks_before = 0) }),
    ("flow traced", "2 rooms are called shop", |l| { let normal = room(l, "normal"); l.sidecar.rooms[normal].role = "shop".into() }),
    ("flow traced", "of main", |l| l.spec.flow.as_mut().unwrap().0[0].1[2] = Step::Rooms([5, 9])),
    ("flow traced", "of main", |l| l.sidecar.main_path.swap(2, 3)),
    ("flow traced", "of main", |l| { let far = far_door(l, "lock"); far.key = 0; far.kind = "lock".into(); let id = far.id; l.sidecar.doors.iter_mut().filter(|door| door.key == 0 && door.id != id).for_each(|door| (door.key, door.kind) = (-1, "open".into())) }),
    ("flow traced", "of home", |l| { let near = gate(l, "one_way").id; far_door(l, "one_way").kind = "one_way".into(); l.sidecar.doors[near].kind = "open".into() }),
    ("flow traced", "of wing", |l| l.sidecar.keys[0].room = room(l, "vault")),
    ("flow traced", "of stash", |l| gate(l, "secret").kind = "open".into()),
    ("flow traced", "named room has the link", |l| { let rooms = [room(l, "exit"), l.sidecar.main_path[2]]; join(l, rooms) }),
    ("flow traced", "gate unasked", |l| { let leaf = leftover(l); l.sidecar.doors.iter_mut().find(|door| door.room == leaf).unwrap().kind = "secret".into() }),
    ("flow traced", "way round", |l| { let path = l.sidecar.main_path.clone(); join(l, [path[2], path[path.len() - 3]]) }),
    ("flow traced", "way round", |l| { let rooms = [l.sidecar.main_path[2], l.sidecar.keys[0].room]; join(l, rooms) }),
    ("flow traced", "cuts the way", |l| { let path = l.sidecar.main_path.clone(); join(l, [path[2], path[4]]) }),
    ("flow traced", "of no other path", |l| { let (leaf, door) = (leftover(l), gate(l, "secret").clone()); gate(l, "secret").room = leaf; l.sidecar.corridors[door.corridor].rooms = [leaf, room(l, "vault")] }),
    ("graph", "distance", |l| gate(l, "one_way").kind = "open".into()),
    ("main path", "on the storeys", |l| { let exit = room(l, "exit"); l.sidecar.rooms[exit].storey = 1 }),
    ("metrics", "key_distance", |l| l.sidecar.metrics.key_distance += 1),
    ("nodes", "there is no node", |l| gate(l, "open").kind = "secret".into()),
    ("nodes", "nothing calls for", |l| gate(l, "secret").kind = "open".into()),
    ("collision", "hint", |l| panel(l, "").hint.clear()),
    ("panels", "covers", |l| _ = panel(l, "").triangles.remove(0)),
    ("panels", "covers", |l| _ = panel(l, "").triangles.remove(3)),
    ("panels", "wound", |l| panel(l, "").triangles[0].corners.swap(0, 1)),
    ("panels", "sticks out", |l| { let by = scale(gate(l, "secret").forward.point(), 0.01); shift(panel(l, ""), by) }),
    ("panels", "isn't flush", |l| { let by = scale(gate(l, "secret").forward.point(), -0.01); let mut front = Node { triangles: panel(l, "").triangles.drain(..2).collect(), ..Node::default() }; shift(&mut front, by); panel(l, "").triangles.extend(front.triangles) }),
    ("panels", "another material", |l| panel(l, "").triangles[0].material = first(l, "room_0_floor").material),
    ("panels", "texture is", |l| panel(l, "").triangles.iter_mut().flat_map(|t| t.uvs.iter_mut().flatten()).for_each(|uv| uv[0] += 0.01)),
    ("panels", "texture is", |l| panel(l, "_trim").triangles.iter_mut().flat_map(|t| t.uvs.iter_mut().flatten()).for_each(|uv| uv[1] += 0.01)),
    ("panels", "smooth", |l| { let room = gate(l, "secret").room; l.sidecar.rooms[room].shape = "cave".into() }),
    ("trim", "a frame", |l| { let door = gate(l, "open").node.clone(); l.sidecar.doors.iter_mut().find(|own| own.node == door).unwrap().kind = "secret".into() }),
    ("prop counts", "sign", |l| l.spec.props[0].place = "secret"),
    ("prop counts", "glint", |l| l.spec.props[1].key = Some("blue".into())),
    ("plan", "no label \"red\"", |l| l.plan = l.plan.take().map(|svg| svg.replace(">red<", "><"))),
    ("plan", "secret", |l| l.plan = l.plan.take().map(|svg| svg.replace("class=\"secret\"", ""))),
    ("plan", "arrow", |l| { let forward = &mut gate(l, "one_way").forward; (forward.x, forward.z) = (-forward.x, -forward.z) }),
];

pub fn victim() -> Level {
    let glint = PropRule { key: Some("red".into()), ..PropRule::new("glint", "key", &[]) };
    let spec = Spec {
        flow: Some(Flow::parse(&PLOT.replace("[2, 4]", "3"))),
        split: Split::Rooms(22),
        locks: Some(0),
        look: Look { trim: Some(vec!["marble"]), ..Look::default() },
        props: vec![PropRule::new("sign", "one_way", &[]), glint],
        engine: "godot",
        plan: true,
        ..Spec::enclosed()
    };
    sound(&spec)
}

/// The first with a role.
fn room(level: &Level, role: &str) -> usize {
    level.sidecar.rooms.iter().position(|room| room.role == role).expect("no such role")
}

/// A dead end that the flow has no part in.
fn leftover(level: &Level) -> usize {
    let (sidecar, key) = (&level.sidecar, level.sidecar.keys[0].room);
    sidecar.rooms.iter().position(|room| room.role == "normal" && room.neighbors.len() == 1 && room.id != key).unwrap()
}

fn gate<'a>(level: &'a mut Level, kind: &str) -> &'a mut Door {
    level.sidecar.doors.iter_mut().find(|door| door.kind == kind).expect("no such gate")
}

/// At the other end of a gate's corridor.
fn far_door<'a>(level: &'a mut Level, kind: &str) -> &'a mut Door {
    let near = gate(level, kind).clone();
    level.sidecar.doors.iter_mut().find(|door| door.corridor == near.corridor && door.id != near.id).unwrap()
}

fn panel<'a>(level: &'a mut Level, part: &str) -> &'a mut Node {
    let name = format!("{}_panel{part}", gate(level, "secret").node);
    node(level, &name)
}

/// Adds a corridor with no door.
fn join(level: &mut Level, rooms: [usize; 2]) {
    let corridors = &mut level.sidecar.corridors;
    corridors.push(Corridor { id: corridors.len(), rooms, ..corridors[0].clone() });
}
