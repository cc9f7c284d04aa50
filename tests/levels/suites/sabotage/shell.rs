//! Faults in one storey: its rooms, corridors, walls and navmesh.

use serde_json::{Value, json};

use super::{Fault, copy, first, node, shift, split_every_edge};
use crate::read::Level;
use crate::read::model::Triangle;
use crate::read::sidecar::Rect;
use crate::space::{X, Y, Z, step};
use crate::spec::Spec;
use crate::suites::sound;

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    ("sidecar form", "null", |l| l.json["spawn"] = Value::Null),
    ("sidecar form", "array in an array", |l| l.json["main_path"] = json!([[0]])),
    ("sidecar form", "free key", |l| l.json["metrics"]["room_3"] = json!(1)),
    ("sidecar form", "another id", |l| l.json["doors"][1]["id"] = json!(0)),
    ("sidecar form", "names nothing", |l| l.sidecar.doors[0].room = 99),
    ("sidecar header", "seed", |l| l.sidecar.seed.push('0')),
    ("sidecar form", "names nothing", |l| l.sidecar.doors[0].key = 0),
    ("partition", "tile", |l| l.sidecar.partition.last_mut().unwrap().rect.x += 1),
    ("partition", "tile", |l| l.sidecar.partition[0].children.reverse()),
    ("partition", "would do", |l| l.spec.ratio = [50, 50]),
    ("partition", "not the map", |l| l.spec.map[0] += 1),
    ("rooms", "breadth-first", |l| l.sidecar.rooms.swap(0, 1)),
    ("rooms", "leaves", |l| l.spec.offset = [1, 2]),
    ("rooms", "side under", |l| l.sidecar.rooms[0].rect.width = 3),
    ("rooms", "starts past", |l| l.spec.corner_weight = 10),
    ("rooms", "ends past", |l| { l.spec.corridors = None; l.sidecar.rooms[0].rect = l.sidecar.partition[l.sidecar.rooms[0].leaf].rect.grown([-1, -1]) }),
    ("nodes", "no node", |l| node(l, "room_2_floor").name.push('s')),
    ("nodes", "two nodes", |l| node(l, "room_2").name = "room_1".into()),
    ("nodes", "change the name", |l| node(l, "room_2").name = "room.2".into()),
    ("nodes", "extras", |l| node(l, "room_2").extras["id"] = json!(3)),
    ("nodes", "centre", |l| node(l, "room_2").origin[X] += 0.5),
    ("nodes", "at the door", |l| node(l, "door_0").origin[Y] += 1.0),
    ("nodes", "nothing calls for", |l| l.spec.ceilings = None),
    ("collision", "hint", |l| node(l, "room_0_walls").hint.clear()),
    ("collision", "hint", |l| l.spec.engine = "unity"),
    ("collision", "extras", |l| node(l, "door_0").extras = json!({ "solid": true })),
    ("winding", "wound against", |l| first(l, "room_0_walls").corners.swap(0, 1)),
    ("winding", "no area", |l| { let t = first(l, "room_0_floor"); t.corners[0] = t.corners[1] }),
    ("overlap", "overlaps", |l| copy(l, "room_0_walls", "corridor_0_walls", [0.0; 3])),
    ("overlap", "overlaps", |l| copy(l, "room_0_floor", "room_1_floor", [0.01, 1e-6, 0.01])),
    ("materials", "mixes", |l| first(l, "room_0_floor").material = None),
    ("materials", "unlike the sidecar", |l| l.sidecar.rooms[0].material = "marble".into()),
    ("materials", "texture", |l| l.model.materials[0].texture = None),
    ("materials", "ORM image", |l| l.model.materials.iter_mut().for_each(|m| m.rough_and_metal = None)),
    ("materials", "occlusion", |l| l.model.materials.iter_mut().for_each(|m| m.occlusion = None)),
    ("materials", "other factors", |l| l.model.materials.iter_mut().for_each(|m| m.metallic = 0.0)),
    ("materials", "glows", |l| l.model.materials.iter_mut().for_each(|m| m.emissive = [0.0; 3])),
    ("uvs", "a UV is", |l| first(l, "room_0_floor").uvs.iter_mut().flatten().for_each(|uv| uv[0] += 0.5)),
    ("uvs", "of texture", |l| first(l, "room_0_walls").uvs.iter_mut().flatten().for_each(|uv| uv[1] *= 1.01)),
    ("uvs", "upright", |l| node(l, "room_0_walls").triangles.iter_mut().flat_map(|t| t.uvs.iter_mut().flatten()).for_each(|uv| uv.reverse())),
    ("tangents", "no tangents", |l| first(l, "room_0_floor").tangents = None),
    ("tangents", "follow u", |l| first(l, "room_0_floor").tangents = Some([([0.0, 0.0, 1.0], 1.0); 3])),
    ("tangents", "handedness", |l| first(l, "room_0_floor").tangents = Some([([1.0, 0.0, 0.0], -1.0); 3])),
    ("floors", "hole", |l| _ = node(l, "corridor_0_floor").triangles.pop()),
    ("floors", "leaves", |l| l.sidecar.rooms[0].rect.width -= 1),
    ("floors", "height", |l| shift(node(l, "room_0_floor"), [0.0, 0.01, 0.0])),
    ("floors", "one quad", |l| l.spec.corridors = None),
    ("split lines", "no line", |l| node(l, "split_lines").lines.truncate(14)),
    ("split lines", "is no cut", |l| node(l, "split_lines").lines.push([[0.0; 3], [1.0; 3]])),
    ("clearance", "leaves the map", |l| l.sidecar.corridors[0].rects[0].x = -1),
    ("clearance", "too near", |l| { let rect = l.sidecar.corridors[1].rects[0]; l.sidecar.corridors[0].rects[0] = Rect { x: rect.high()[0], ..rect } }),
    ("doors", "has doors into", |l| drop(l.sidecar.doors.pop())),
    ("doors", "has doors into", |l| l.sidecar.doors.push(l.sidecar.doors[0].clone())),
    ("doors", "facing in", |l| { let f = &mut l.sidecar.doors[0].forward; (f.x, f.z) = (-f.x, -f.z) }),
    ("doors", "corner", |l| { let door = l.sidecar.doors[0].clone(); let rect = &mut l.sidecar.rooms[door.room].rect; if door.forward.x == 0.0 { rect.x = door.position.x as i64 - 1 } else { rect.z = door.position.z as i64 - 1 } }),
    ("doors", "height", |l| l.sidecar.doors[0].height = 3.0),
    ("full width", "too narrow", |l| { let rect = &mut l.sidecar.corridors[0].rects[0]; (rect.width, rect.depth) = (rect.width - 1, rect.depth - 1) }),
    ("full width", "even width", |l| l.sidecar.corridors[0].rects.push(Rect::between([0, 0], [1, 1]))),
    ("floor seams", "without sharing", |l| split_every_edge(node(l, "corridor_0_floor"))),
    ("floor seams", "without sharing", |l| shift(node(l, "corridor_0_floor"), [4e-6, 0.0, 4e-6])),
    ("walk", "no walk", |l| shift(node(l, "room_3_floor"), [4e-6, 0.0, 4e-6])),
    ("walk", "at no door", |l| drop(l.sidecar.doors.pop())),
    ("walk", "meet along", |l| l.sidecar.doors[0].width = 1.0),
    ("graph", "neighbours", |l| l.sidecar.rooms[0].neighbors.clear()),
    ("graph", "distance", |l| l.sidecar.rooms[5].distance += 1),
    ("graph", "allowed", |l| l.spec.corridors.as_mut().unwrap().loops = 0),
    ("walls solid", "inner face", |l| l.spec.walls.as_mut().unwrap().height += 0.01),
    ("walls solid", "a top", |l| node(l, "corridor_0_walls").triangles.retain(|t| t.normals.unwrap()[0][Y] <= 0.0)),
    ("walls solid", "a lintel", |l| node(l, "room_0_walls").triangles.retain(|t| t.normals.unwrap()[0][Y] >= 0.0)),
    ("walls clear", "over the floor", |l| brick_up(l, 1.0)),
    ("walls clear", "over the floor", |l| brick_up(l, -1.0)),
    ("walls clear", "over the floor", |l| l.sidecar.doors.iter_mut().for_each(|door| door.height = 2.5)),
    ("walls clear", "farther", |l| l.spec.walls.as_mut().unwrap().thickness = Some(0.2)),
    ("walls merged", "quads", |l| split_every_edge(node(l, "room_0_walls"))),
    ("ceilings", "open above", |l| _ = node(l, "room_0_ceiling").triangles.pop()),
    ("ceilings", "height", |l| shift(node(l, "room_0_ceiling"), [0.0, 0.01, 0.0])),
    ("rays", "gets out", |l| l.model.nodes.iter_mut().filter(|n| n.name.ends_with("ceiling")).for_each(|n| n.triangles.clear())),
    ("rays", "gets out", |l| l.model.nodes.iter_mut().filter(|n| n.name.ends_with("walls")).flat_map(|n| &mut n.triangles).for_each(|t| t.corners.swap(0, 1))),
    ("navmesh whole", "faces down", |l| first(l, "navmesh").corners.swap(0, 1)),
    ("navmesh whole", "overlaps", |l| copy(l, "navmesh", "navmesh", [0.0; 3])),
    ("navmesh whole", "no walk", |l| copy(l, "navmesh", "navmesh", [100.0, 0.0, 0.0])),
    ("navmesh whole", "without sharing", |l| { let nav = node(l, "navmesh"); let rest = nav.triangles.split_off(1); split_every_edge(nav); nav.triangles.extend(rest) }),
    ("navmesh clear", "comes within", |l| l.spec.navmesh.as_mut().unwrap().radius += 0.001),
    ("navmesh clear", "off the floor", |l| shift(node(l, "navmesh"), [0.0, 0.5, 0.0])),
    ("navmesh reach", "leaves out", |l| l.spec.navmesh.as_mut().unwrap().radius -= 0.001),
    ("navmesh reach", "reach door_0", |l| l.sidecar.doors[0].position.x = 0.0),
    ("places", "bounds", |l| l.sidecar.bounds.max.y = 0.0),
    ("centres", "not its middle", |l| l.sidecar.rooms[0].center.z += 0.5),
    ("places", "spawn", |l| l.sidecar.spawn = l.sidecar.rooms[1].center),
    ("metrics", "triangles", |l| l.sidecar.metrics.triangles += 1),
    ("metrics", "dead_ends", |l| l.sidecar.metrics.dead_ends += 1),
    ("metrics", "longest_corridor", |l| l.sidecar.metrics.longest_corridor += 1.0),
    ("metrics", "floor_area", |l| l.sidecar.metrics.floor_area += 1.0),
    ("plan", "room_0 is not drawn", |l| l.sidecar.rooms[0].rect.z += 1),
    ("plan", "not in the sidecar", |l| drop(l.sidecar.corridors.pop())),
    ("plan", "door_0 is not drawn", |l| l.sidecar.doors[0].position.x += 1.0),
    ("plan", "no label", |l| l.plan = l.plan.take().map(|svg| svg.replace(">3<", ">4<"))),
    ("plan", "not XML", |l| l.plan = l.plan.take().map(|svg| svg.replace("level", "a & b"))),
];

pub fn victim() -> Level {
    let (floors, tile_sizes) = (vec!["bumpy"], vec![("bumpy", 2.0), ("molten", 1.0)]);
    let ceilings = Some(vec!["molten"]);
    sound(&Spec { floors, tile_sizes, ceilings, engine: "godot", plan: true, split_lines: true, ..Spec::enclosed() })
}

/// Stands a small triangle in the first doorway, facing one way or the other.
fn brick_up(level: &mut Level, side: f64) {
    let door = level.sidecar.doors[0].clone();
    let (foot, forward) = (door.position.point(), door.forward.point());
    let corners = [foot, step(foot, [forward[Z], 0.0, -forward[X]], 0.1 * side), step(foot, [0.0, 0.1, 0.0], 1.0)];
    let triangle = Triangle { corners, ..first(level, "room_0_walls").clone() };
    node(level, "room_0_walls").triangles.push(triangle);
}
