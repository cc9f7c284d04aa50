//! Faults in sized and handmade rooms.

use super::props::carry;
use super::{Fault, node, shift};
use crate::read::Level;
use crate::read::model::Node;
use crate::read::sidecar::Room;
use crate::space::{Y, sub, winding};
use crate::spec::{Mark, PropRule, Role, Spec, Split, Template};
use crate::suites::sound;

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    ("sizes", "not 9 × 7", |l| room(l, "hall").rect.width += 1),
    ("sizes", "not one of", |l| room(l, "shrine").template = "other".into()),
    ("sizes", "its shape is", |l| room(l, "shrine").shape = "rect".into()),
    ("sizes", "pits and no template", |l| room(l, "hall").pits = room(l, "shrine").pits.clone()),
    ("as drawn", "is not its plan's", |l| _ = l.spec.templates[0].rows.pop()),
    ("as drawn", "not of one piece", |l| _ = part(l, "floor_0").triangles.pop()),
    ("as drawn", "wall: true", |l| l.spec.templates[0].rows[1][1] = '#'),
    ("as drawn", "is None", |l| l.spec.templates[0].rows[2][2] = '.'),
    ("as drawn", "pit: Some(0.7)", |l| mark(l, '~').pit = Some(0.7)),
    ("as drawn", "floor: Some(\"dirt\")", |l| mark(l, '=').floor = Some("dirt")),
    ("as drawn", "at no socket", |l| l.spec.templates[0].rows.iter_mut().flatten().filter(|c| **c == '+').skip(1).for_each(|c| *c = '#')),
    ("as drawn", "lacks its", |l| carry(l, "altar", [0.05, 0.0, 0.0])),
    ("as drawn", "lacks its", |l| mark(l, 'A').facing = Some("west")),
    ("as drawn", "not where its plan has it", |l| l.spec.templates[0].rows[4][7] = '.'),
    ("pits", "is listed as", |l| room(l, "shrine").pits[0].depth += 0.1),
    ("pits", "is listed as []", |l| room(l, "shrine").pits.clear()),
    ("pits", "none is there", |l| room(l, "shrine").pits[0].rect.width += 1),
    ("pits", "open side", |l| _ = part(l, "pit_0").triangles.pop()),
    ("pits", "no top", |l| part(l, "walls").triangles.retain(|t| winding(&t.corners)[Y] <= 0.0)),
    ("props off pits", "over a pit", |l| { let by = sub(pit(l), position(l, "rat")); carry(l, "rat", by) }),
    ("plan ways", "no way 1 m wide", |l| { let shrine = room(l, "shrine"); shrine.pits[0].rect.z = shrine.rect.z; shrine.pits[0].rect.depth = shrine.rect.depth }),
    ("navmesh clear", "not cut round", |l| room(l, "shrine").pits[0].rect.width += 1),
    ("centres", "in a pit", |l| { let [x, _, z] = pit(l); let centre = &mut room(l, "shrine").center; (centre.x, centre.z) = (x, z) }),
    ("floor seams", "without sharing it", |l| shift(part(l, "floor_0"), [0.25, 0.0, 0.0])),
    ("plan", "a pit of", |l| room(l, "shrine").pits[0].rect.width += 1),
];

const PLAN: &str = "
    ##########
    #........#
    #.#.~~...#
    +...~~...+
    +..==..A.+
    #........#
    ##########";

/// The shrine is on the way from the start to the exit, so both of its sockets are used.
pub fn victim() -> Level {
    let legend = [
        ('~', Mark { pit: Some(0.6), floor: Some("water"), ..Mark::default() }),
        ('=', Mark { floor: Some("marble"), ..Mark::default() }),
        ('A', Mark { props: vec!["altar"], facing: Some("east"), ..Mark::default() }),
    ];
    let roles = vec![
        Role { size: Some([9, 7]), ..Role::new("hall", "any", [1, 1]) },
        Role { templates: Some(vec!["shrine"]), ..Role::new("shrine", "main_path", [1, 1]) },
    ];
    let props = vec![
        PropRule { scale: 0.5, ..PropRule::new("altar", "plan", &["crate.glb"]) },
        PropRule { roles: Some(vec!["shrine"]), ..PropRule::new("rat", "floor", &["key.glb"]) },
    ];
    let templates = vec![Template { turn: false, ..Template::new("shrine", PLAN, &legend) }];
    sound(&Spec {
        roles,
        props,
        templates,
        split: Split::Rooms(6),
        map: [44, 40],
        locks: Some(0),
        plan: true,
        ..Spec::enclosed()
    })
}

fn room<'a>(level: &'a mut Level, role: &str) -> &'a mut Room {
    level.sidecar.rooms.iter_mut().find(|room| room.role == role).unwrap()
}

fn part<'a>(level: &'a mut Level, part: &str) -> &'a mut Node {
    let name = format!("{}_{part}", room(level, "shrine").node);
    node(level, &name)
}

fn mark(level: &mut Level, character: char) -> &mut Mark {
    &mut level.spec.templates[0].legend.iter_mut().find(|(own, _)| *own == character).unwrap().1
}

/// Its middle.
fn pit(level: &mut Level) -> [f64; 3] {
    let rect = room(level, "shrine").pits[0].rect;
    [rect.x as f64 + 1.0, 0.0, rect.z as f64 + 1.0]
}

fn position(level: &Level, rule: &str) -> [f64; 3] {
    level.sidecar.props.iter().find(|prop| prop.name == rule).unwrap().position.point()
}
