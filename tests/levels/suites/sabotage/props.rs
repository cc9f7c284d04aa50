//! Faults in props, their lights and the way between them.

use serde_json::json;

use super::{Fault, node, shift};
use crate::read::Level;
use crate::read::model::{Light, Node};
use crate::read::sidecar::{Prop, Xyz};
use crate::space::{Block, Point, Y, scale, step, sub};
use crate::spec::{PropRule, Spec, Split, Storeys};
use crate::suites::furnishing::furnished;
use crate::suites::sound;

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    ("props listed", "no rule", |l| prop(l, "crate").name = "crates".into()),
    ("props listed", "no rule", |l| prop(l, "crate").corridor = 0),
    ("props listed", "its model", |l| prop(l, "crate").model = "rug.glb".into()),
    ("props listed", "unlike its rule", |l| prop(l, "crate").solid = false),
    ("props listed", "unlike its rule", |l| prop(l, "skeleton").extras.clear()),
    ("props listed", "extras", |l| under(l, "skeleton", "prop").extras["loot"] = json!(0)),
    ("props listed", "extras", |l| under(l, "gate", "prop").extras["door"] = json!(-1)),
    ("props listed", "is at", |l| prop(l, "crate").position.x += 0.001),
    ("props listed", "faces", |l| prop(l, "crate").forward = Xyz { x: 0.0, y: 1.0, z: 0.0 }),
    ("nodes", "is named", |l| prop(l, "crate").room += 1),
    ("nodes", "nothing calls for", |l| under(l, "torch", "light").name += "s"),
    ("collision", "hint", |l| under(l, "crate", "body").hint.clear()),
    ("collision", "extras", |l| under(l, "skeleton", "prop").extras["solid"] = json!(true)),
    ("prop counts", "has 0 of statue", |l| l.sidecar.props.retain(|prop| prop.name != "statue")),
    ("prop counts", "has 0 of torch", |l| l.sidecar.props.retain(|prop| prop.corridor < 0)),
    ("prop counts", "has 0 of gate", |l| rule(l, "gate").place = "door"),
    ("prop counts", "of crate", |l| rule(l, "crate").count = [0, 1]),
    ("prop counts", "shouldn't", |l| rule(l, "torch").roles = None),
    ("prop counts", "shouldn't", |l| rule(l, "skeleton").roles = Some(vec!["exit"])),
    ("prop models", "other vertices", |l| rule(l, "crate").scale = 1.001),
    ("prop models", "other vertices", |l| shift(under(l, "chest", "lid_part"), [0.0, -0.4, 0.0])),
    ("prop models", "where the model has it", |l| under(l, "chest", "lid_part").parent = under(l, "chest", "body_part").parent),
    ("prop models", "0 parts", |l| under(l, "crate", "part").name += "s"),
    ("prop models", "its looks", |l| under(l, "crate", "part").triangles[0].material = node(l, "room_0_floor").triangles[0].material),
    ("stored once", "model crate.glb", |l| under(l, "crate", "part").mesh = Some(0)),
    ("stored once", "never used", |l| l.model.meshes += 1),
    ("stored once", "an image", |l| l.model.images.push(l.model.images[0].clone())),
    ("lights", "lights, not", |l| under(l, "torch", "light").light = None),
    ("lights", "declared", |l| l.model.used_extensions.clear()),
    ("lights", "is at", |l| under(l, "torch", "light").origin[Y] += 0.01),
    ("lights", "range", |l| light(l).range = None),
    ("lights", "kind", |l| light(l).is_point = false),
    ("lights", "colour", |l| light(l).color = [0.5, 0.25, 0.125]),
    ("lights", "brightness", |l| light(l).intensity *= 2.0),
    ("lights", "brightness", |l| l.model.nodes.iter_mut().flat_map(|node| &mut node.light).for_each(|light| light.intensity = 0.0)),
    ("prop colliders", "1 colliders", |l| rule(l, "crate").solid = false),
    ("prop colliders", "0 colliders", |l| rule(l, "skeleton").solid = true),
    ("prop colliders", "not over", |l| rule(l, "crate").size = Some([0.5, 0.5])),
    ("prop places", "elevation", |l| carry(l, "crate", [0.0, 0.001, 0.0])),
    ("prop places", "leans", |l| under(l, "crate", "prop").forward[Y] = 0.1),
    ("prop places", "back to a wall", |l| { let ahead = prop(l, "torch").forward.point(); carry(l, "torch", scale(ahead, 0.001)) }),
    ("prop places", "back to a wall", |l| { let ahead = prop(l, "torch").forward.point(); carry(l, "torch", scale(ahead, -0.001)) }),
    ("prop places", "back to a wall", |l| rule(l, "torch").rotation = Some(180.0)),
    ("prop places", "back to a wall", |l| rule(l, "gate").place = "wall"),
    ("prop places", "off its point", |l| rule(l, "statue").offset = [0.001, 0.0, 0.0]),
    ("prop places", "off its point", |l| carry(l, "gate", [0.001, 0.0, 0.0])),
    ("prop places", "off its point", |l| carry(l, "key", [0.0, 0.0, 0.001])),
    ("prop places", "faces", |l| rule(l, "gate").rotation = Some(180.0)),
    ("prop places", "faces", |l| rule(l, "statue").rotation = Some(-30.0)),
    ("prop corners", "no corner", |l| rule(l, "crate").place = "corner"),
    ("prop corners", "shares", |l| twin(l, "chest")),
    ("prop spacing", "less than 6.01", |l| rule(l, "torch").spacing = Some(6.01)),
    ("props inside", "ceiling", |l| carry(l, "crate", [0.0, 2.401, 0.0])),
    ("props inside", "leaves", |l| { let ahead = prop(l, "torch").forward.point(); carry(l, "torch", scale(ahead, -0.001)) }),
    ("props inside", "is on stairs_0", |l| { let s = l.sidecar.stairs[0].clone(); put(l, "crate", s.rooms[1], s.top.point()) }),
    ("props inside", "cuts into", |l| { let part = under(l, "crate", "part").triangles.clone(); node(l, "room_0_walls").triangles.extend(part.into_iter().map(|mut t| { t.corners.iter_mut().for_each(|corner| corner[Y] -= 0.1); t })) }),
    ("props apart", "is in", |l| twin(l, "crate")),
    ("props apart", "is in", |l| { let chest = prop(l, "chest").clone(); put(l, "crate", chest.room as usize, step(chest.position.point(), [0.0, 0.5, 0.0], 1.0)) }),
    ("way", "to door_0", |l| block(l, 0.0)),
    ("way", "stairs_0", |l| { let s = l.sidecar.stairs[0].clone(); put(l, "crate", s.rooms[0], s.bottom.point()) }),
    ("way", "the spawn", |l| put(l, "crate", l.sidecar.start(), step(l.sidecar.spawn.point(), [0.7, 0.0, 0.0], 1.0))),
    ("way", "key_0", |l| { let key = l.sidecar.keys[0].clone(); put(l, "crate", key.room, key.position.point()) }),
    ("way", "in corridor_0", |l| block(l, -1.0)),
    ("way", "door", |l| rule(l, "gate").place = "floor"),
    ("navmesh clear", "not cut round", |l| rule(l, "skeleton").solid = true),
    ("navmesh clear", "not cut round", |l| rule(l, "key").place = "floor"),
    ("navmesh reach", "leaves out", |l| rule(l, "statue").solid = false),
    ("navmesh past props", "doesn't lead", |l| { let door = Block::around(&[l.sidecar.doors[0].position.point()]).grown(1.0); node(l, "navmesh").triangles.retain(|t| !Block::around(&t.corners).touches(&door)) }),
    ("places", "bounds", |l| carry(l, "crate", [0.0, -0.1, 0.0])),
    ("places", "the spawn is not on a free spot", |l| put(l, "crate", l.sidecar.start(), l.sidecar.spawn.point())),
    ("metrics", "lights", |l| l.sidecar.metrics.lights += 1),
    ("metrics", "triangles", |l| _ = under(l, "crate", "part").triangles.pop()),
    ("plan", "crate_0_prop is not drawn", |l| carry(l, "crate", [0.05, 0.0, 0.0])),
    ("plan", "not in the sidecar", |l| drop(l.sidecar.props.pop())),
];

pub fn victim() -> Level {
    let (storeys, split) = (Some(Storeys::default()), Split::Iterations(2));
    sound(&Spec { storeys, split, map: [40, 40], engine: "godot", plan: true, ..furnished() })
}

/// The first of a rule's props.
fn prop<'a>(level: &'a mut Level, name: &str) -> &'a mut Prop {
    level.sidecar.props.iter_mut().find(|prop| prop.name == name).expect("no such prop")
}

pub fn rule<'a>(level: &'a mut Level, name: &str) -> &'a mut PropRule {
    level.spec.props.iter_mut().find(|rule| rule.name == name).expect("no such rule")
}

/// That prop's node and those under it.
fn nodes<'a>(level: &'a mut Level, name: &str) -> impl Iterator<Item = &'a mut Node> + use<'a> {
    let stem = prop(level, name).node.trim_end_matches("prop").to_owned();
    level.model.nodes.iter_mut().filter(move |node| node.name.starts_with(&stem))
}

pub fn under<'a>(level: &'a mut Level, name: &str, ending: &str) -> &'a mut Node {
    nodes(level, name).find(|node| node.name.ends_with(ending)).expect("no such node")
}

fn light(level: &mut Level) -> &mut Light {
    under(level, "torch", "light").light.as_mut().unwrap()
}

pub fn carry(level: &mut Level, name: &str, by: Point) {
    for node in nodes(level, name) {
        node.origin = step(node.origin, by, 1.0);
        shift(node, by);
    }
}

fn put(level: &mut Level, name: &str, room: usize, at: Point) {
    let from = prop(level, name).position.point();
    carry(level, name, sub(at, from));
    prop(level, name).room = room as i64;
}

/// Lists a prop a second time.
pub fn twin(level: &mut Level, name: &str) {
    let twin = Prop { id: level.sidecar.props.len(), ..prop(level, name).clone() };
    level.sidecar.props.push(twin);
}

/// Stands a crate on the middle line of the first door, some metres into its room: neither side leaves 1 m.
fn block(level: &mut Level, metres: f64) {
    let door = level.sidecar.doors[0].clone();
    put(level, "crate", door.room, step(door.position.point(), door.forward.point(), metres));
}
