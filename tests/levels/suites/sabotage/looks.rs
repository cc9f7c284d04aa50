//! Faults in shapes, rock, heights, ceilings, trim and styles, and in what stands among them.

use super::props::{carry, rule, under};
use super::{Fault, copy, first, node, shift};
use crate::read::Level;
use crate::read::model::{Node, Triangle};
use crate::read::sidecar::{Room, Xyz};
use crate::space::{Block, Point, X, Y, Z, distance, scale, step, sub, winding};
use crate::spec::{Corridors, Look, PropRule, Role, Spec, Split};
use crate::suites::sound;

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    ("styles", "has the style", |l| room(l, "ring").style.clear()),
    ("styles", "corridor_0 has the style", |l| l.sidecar.corridors[0].style = "ring".into()),
    ("styles", "not \"mine\"", |l| l.spec.roles.iter_mut().for_each(|role| role.style = None)),
    ("shapes listed", "not one of", |l| room(l, "ring").shape = "hall".into()),
    ("shapes listed", "not one of", |l| room(l, "cave").shape = "rect".into()),
    ("shapes listed", "not one of", |l| l.sidecar.corridors[0].shape = "plain".into()),
    ("materials", "not of [\"dirt\"]", |l| style(l, "ring").walls = Some(vec!["dirt"])),
    ("materials", "trim is of marble", |l| style(l, "ring").trim = Some(vec!["dirt"])),
    ("nodes", "nothing calls for", |l| style(l, "ring").trim = Some(Vec::new())),
    ("nodes", "no node", |l| part(l, "ring", "trim").name.push('s')),
    ("collision", "hint", |l| part(l, "ring", "trim").hint = "col".into()),
    ("winding", "wound against", |l| part(l, "round", "ceiling").triangles.last_mut().unwrap().corners.swap(0, 1)),
    ("overlap", "overlaps", |l| { let (cave, trim) = (name(l, "cave", "walls"), name(l, "l", "trim")); copy(l, &cave, &trim, [0.0; 3]) }),
    ("uvs", "of texture", |l| part(l, "cave", "ceiling").triangles[0].uvs.iter_mut().flatten().for_each(|uv| uv[1] *= 1.01)),
    ("outlines", "with 0 outlines", |l| room(l, "l").outlines.clear()),
    ("outlines", "outlines, not", |l| _ = room(l, "hall").outlines.pop()),
    ("outlines", "follows outline 0", |l| room(l, "cave").outlines[0].points[3].x += 0.001),
    ("outlines", "follows outline 0", |l| room(l, "octagon").outlines[0].points.reverse()),
    ("outlines", "follows outline 0", |l| _ = part(l, "t", "floor").triangles.pop()),
    ("outlines", "mislabelled", |l| room(l, "ring").outlines[1].hole = false),
    ("outlines", "leaves its rect", |l| room(l, "cross").rect.width -= 1),
    ("outlines", "wrong way", |l| part(l, "cross", "floor").triangles[0].corners.swap(0, 1)),
    ("outlines hold", "not on its outline", |l| shift(part(l, "round", "floor"), [0.01, 0.0, 0.01])),
    ("shapes", "less 2 corners", |l| room(l, "l").shape = "t".into()),
    ("shapes", "unequal", |l| { let x = room(l, "cross").outlines[0].points[1].x; bend(l, "cross", |at| at[X] == x, 0.25) }),
    ("shapes", "a circle", |l| room(l, "octagon").shape = "round".into()),
    ("shapes", "an octagon", |l| shift(part(l, "octagon", "floor"), [0.4, 0.0, 0.0])),
    ("shapes", "slanted", |l| room(l, "l").shape = "round".into()),
    ("shapes", "not in its middle", |l| move_holes(l, "ring", 0.25)),
    ("shapes", "uneven", |l| move_holes(l, "hall", 0.125)),
    ("shapes", "in the line of", |l| { let hall = room(l, "hall").clone(); let at = hall.outlines[1].points[0]; let door = l.sidecar.doors.iter_mut().find(|door| door.room == hall.id).unwrap(); if door.forward.x == 0.0 { door.position.x = at.x } else { door.position.z = at.z } }),
    ("shapes keep ways", "no way 2 cells wide", |l| narrow_a_neck(l)),
    ("centres", "not its middle", |l| room(l, "cave").center.z += 0.5),
    ("centres", "off its floor", |l| { let ring = room(l, "ring"); ring.center = middle(ring) }),
    ("centres", "a better centre", |l| { let ring = room(l, "ring"); ring.center = Xyz { x: ring.rect.x as f64 + 1.0, z: ring.rect.z as f64 + 1.0, y: 0.0 } }),
    ("heights", "not 4 to 5", |l| room(l, "l").height = 5.1),
    ("heights", "steps of 0.1", |l| room(l, "l").height = 4.55),
    ("heights", "walls reaches", |l| shift(part(l, "cave", "walls"), [0.0, 0.01, 0.0])),
    ("heights", "ceiling reaches", |l| shift(part(l, "cave", "ceiling"), [0.0, -0.01, 0.0])),
    ("walls solid", "an inner face", |l| lose(part(l, "round", "walls"), |normal| normal[X] != 0.0 && normal[Z] != 0.0)),
    ("walls solid", "a top", |l| lose(part(l, "ring", "walls"), |normal| normal[Y] > 0.0)),
    ("walls clear", "over the floor", |l| { let to = middle(room(l, "cave")).point(); pull(part(l, "cave", "walls"), to) }),
    ("walls clear", "leans", |l| { let t = &mut part(l, "round", "walls").triangles[0]; t.corners[2] = step(t.corners[2], winding(&t.corners), -0.001) }),
    ("doorways open", "trim is in door", |l| shift(part(l, "l", "trim"), [0.05, 0.0, 0.05])),
    ("rock", "is smooth", |l| node(l, "corridor_0_walls").triangles.retain(|t| winding(&t.corners)[Y] == 0.0)),
    ("ceilings", "open above", |l| _ = part(l, "cave", "ceiling").triangles.pop()),
    ("ceilings", "open above", |l| _ = node(l, "corridor_0_ceiling").triangles.pop()),
    ("ceilings", "edge in the open", |l| first(l, "corridor_0_ceiling").corners.iter_mut().for_each(|at| at[Y] += 0.001)),
    ("ceiling forms", "has vault", |l| style(l, "round").forms = Some(vec!["beams"])),
    ("ceiling forms", "has beams", |l| style(l, "hall").forms = Some(vec!["flat"])),
    ("ceiling forms", "leaves its room", |l| shift(part(l, "hall", "ceiling"), [0.1, 0.0, 0.1])),
    ("eaves", "comes down to", |l| shift(part(l, "cave", "ceiling"), [0.0, -1.5, 0.0])),
    ("eaves", "under 2.9", |l| l.spec.navmesh.as_mut().unwrap().height = 2.9),
    ("trim", "leaves its room", |l| shift(part(l, "t", "trim"), [0.01, 0.0, 0.0])),
    ("trim", "off the wall", |l| part(l, "octagon", "trim").triangles[0].corners[0] = middle(room(l, "octagon")).point()),
    ("trim", "no skirting", |l| part(l, "t", "trim").triangles.retain(|t| Block::around(&t.corners).max[Y] > 1.0)),
    ("trim", "no cornice", |l| part(l, "t", "trim").triangles.retain(|t| Block::around(&t.corners).min[Y] < 1.0)),
    ("trim", "no frame", |l| part(l, "t", "trim").triangles.retain(|t| Block::around(&t.corners).length(Y) < 1.0)),
    ("joints", "ends in the air", |l| _ = part(l, "cave", "walls").triangles.swap_remove(5)),
    ("joints", "ends in the air", |l| _ = part(l, "round", "walls").triangles.pop()),
    ("joints", "ends in the air", |l| shift(node(l, "corridor_0_ceiling"), [0.0, -0.001, 0.0])),
    ("joints", "trim ends in the air", |l| shift(part(l, "t", "trim"), [0.0, -0.001, 0.0])),
    ("rays", "gets out", |l| part(l, "cave", "ceiling").triangles.clear()),
    ("rays", "back of", |l| part(l, "cave", "walls").triangles.iter_mut().for_each(|t| t.corners.swap(0, 1))),
    ("rays from outside", "sees the back", |l| l.model.nodes.iter_mut().filter(|n| n.name.ends_with("walls")).for_each(|n| n.triangles.retain(|t| winding(&t.corners)[Y] <= 0.0))),
    ("prop counts", "shouldn't", |l| rule(l, "torch").styles = Some(vec!["unused"])),
    ("prop places", "back to a wall", |l| { let ahead = under(l, "torch", "prop").forward; carry(l, "torch", scale(ahead, 0.002)) }),
    ("prop corners", "no diagonal", |l| { let by = sub(middle(room(l, "round")).point(), under(l, "urn", "prop").origin); carry(l, "urn", by) }),
    ("props hung", "hangs in the air", |l| { let from = middle(room(l, "cave")).point(); part(l, "cave", "walls").triangles.iter_mut().flat_map(|t| &mut t.corners).for_each(|at| *at = step(*at, sub(*at, from), 0.01)) }),
    ("props inside", "leaves the floor", |l| { let at = room(l, "hall").outlines[1].points[0]; let by = sub([at.x, 0.0, at.z], under(l, "crate", "prop").origin); carry(l, "crate", by) }),
    ("props inside", "cuts into", |l| { let down = 0.3 - room(l, "hall").height; shift(part(l, "hall", "ceiling"), [0.0, down, 0.0]) }),
    ("way", "no way 1 m wide", |l| { let hall = room(l, "hall").id; let door = l.sidecar.doors.iter().find(|door| door.room == hall).unwrap().position.point(); let by = sub(door, under(l, "crate", "prop").origin); carry(l, "crate", by) }),
    ("navmesh slivers", "a sliver", |l| { let [a, b, c] = &mut first(l, "navmesh").corners; *c = step(step(*a, sub(*b, *a), 0.5), sub(*c, *a), 1e-8) }),
    ("navmesh clear", "comes within", |l| { let to = middle(room(l, "cave")).point(); part(l, "cave", "floor").triangles.iter_mut().flat_map(|t| &mut t.corners).for_each(|at| *at = step(*at, sub(to, *at), 0.001)) }),
    ("navmesh reach", "leaves out [", |l| { let at = middle(room(l, "cave")).point(); node(l, "navmesh").triangles.retain(|t| !Block::around(&t.corners).touches(&Block::around(&[at]))) }),
    ("metrics", "draw_calls", |l| part(l, "l", "trim").primitives += 1),
    ("layout kept", "moved its layout", |l| l.sidecar.doors[0].position.x += 1.0),
    ("plan", "is not drawn", |l| room(l, "cave").outlines[0].points[3].x += 0.1),
    ("plan", "is not drawn", |l| _ = room(l, "hall").outlines.pop()),
];

const SHAPES: [&str; 8] = ["l", "t", "cross", "octagon", "round", "ring", "hall", "cave"];

/// One room of each shape, which has a role and a style of that name, and tunnels between them.
pub fn victim() -> Level {
    let look = |shape| Look {
        room_shapes: Some(vec![shape]),
        forms: Some(vec![match shape {
            "round" => "vault",
            "hall" => "beams",
            _ => "flat",
        }]),
        ..Look::default()
    };
    let mine = Look { corridor_shapes: Some(vec!["tunnel"]), ..Look::default() };
    let styled = |styles: &[&'static str], rule: PropRule| PropRule { styles: Some(styles.into()), ..rule };
    let spec = Spec {
        map: [51, 51],
        min_size: 14,
        split: Split::Rooms(9),
        corridors: Some(Corridors { loops: 0, ..Corridors::default() }),
        look: Look { height: Some([4.0, 5.0]), trim: Some(vec!["marble"]), ..Look::default() },
        styles: SHAPES.map(|shape| (shape, look(shape))).into_iter().chain([("mine", mine)]).collect(),
        storeys: Some(crate::spec::Storeys { count: 1, ..Default::default() }),
        storey_styles: Some(vec!["mine"]),
        roles: SHAPES.map(|shape| Role { style: Some(shape), ..Role::new(shape, "any", [1, 1]) }).into(),
        props: vec![
            styled(&["cave"], PropRule { elevation: 1.5, ..PropRule::new("torch", "wall", &["key.glb"]) }),
            styled(&["round"], PropRule::new("urn", "corner", &["crate.glb"])),
            styled(&["hall"], PropRule { solid: true, ..PropRule::new("crate", "floor", &["crate.glb"]) }),
        ],
        engine: "godot",
        plan: true,
        ..Spec::enclosed()
    };
    let is_varied = |spec: &Spec| {
        let level = crate::read::sidecar_of(spec).unwrap();
        let has = |shape: &str, doors: usize| {
            level.rooms.iter().any(|room| room.shape == shape && room.neighbors.len() >= doors)
        };
        SHAPES.iter().all(|shape| has(shape, 1)) && has("hall", 2) && has("octagon", 2)
    };
    sound(&(0..400).map(|seed| spec.seeded(seed)).find(is_varied).expect("no seed has every shape"))
}

fn room<'a>(level: &'a mut Level, shape: &str) -> &'a mut Room {
    level.sidecar.rooms.iter_mut().find(|room| room.role == shape).expect("no such room")
}

fn style<'a>(level: &'a mut Level, name: &str) -> &'a mut Look {
    &mut level.spec.styles.iter_mut().find(|style| style.0 == name).expect("no such style").1
}

fn name(level: &mut Level, shape: &str, part: &str) -> String {
    format!("{}_{part}", room(level, shape).node)
}

fn part<'a>(level: &'a mut Level, shape: &str, part: &str) -> &'a mut Node {
    let name = name(level, shape, part);
    node(level, &name)
}

fn middle(room: &Room) -> Xyz {
    let [x, z] = [0, 1].map(|axis| (room.rect.low()[axis] + room.rect.high()[axis]) as f64 / 2.0);
    Xyz { x, y: 0.0, z }
}

/// Takes away the first triangle that faces that way.
fn lose(node: &mut Node, faces: impl Fn(Point) -> bool) {
    let is_it = |triangle: &Triangle| faces(winding(&triangle.corners));
    node.triangles.remove(node.triangles.iter().position(is_it).expect("no such triangle"));
}

/// Moves a corner of the first triangle half way to a point.
fn pull(node: &mut Node, to: Point) {
    let corner = &mut node.triangles[0].corners[0];
    *corner = step(*corner, sub(to, *corner), 0.5);
}

/// Moves some corners of a room's floor along x.
fn bend(level: &mut Level, shape: &str, is_moved: impl Fn(Point) -> bool, by: f64) {
    let corners = part(level, shape, "floor").triangles.iter_mut().flat_map(|triangle| &mut triangle.corners);
    corners.filter(|corner| is_moved(**corner)).for_each(|corner| corner[X] += by);
}

fn move_holes(level: &mut Level, shape: &str, by: f64) {
    let holes = room(level, shape).outlines[1..].to_vec();
    bend(
        level,
        shape,
        |at| holes.iter().flat_map(|hole| &hole.points).any(|p| distance([p.x, 0.0, p.z], at) < 1e-5),
        by,
    );
}

/// Pinches the octagon's floor, where the neck of its first door meets its body.
fn narrow_a_neck(level: &mut Level) {
    let id = room(level, "octagon").id;
    let door = level.sidecar.doors.iter().find(|door| door.room == id).expect("it has a door").clone();
    let (at, axis) = (door.position.point(), if door.forward.x == 0.0 { X } else { Z });
    for corner in part(level, "octagon", "floor").triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
        if (corner[axis] - at[axis]).abs() < 1.5 && distance(*corner, at) < 7.0 {
            corner[axis] += (at[axis] - corner[axis]) * 0.4;
        }
    }
}
