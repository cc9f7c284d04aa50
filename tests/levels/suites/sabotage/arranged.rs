//! Faults in sets, grids, totals, counts that move and nested extras.

use serde_json::json;

use super::props::{carry, rule, twin, under};
use super::{Fault, shift};
use crate::read::Level;
use crate::read::sidecar::Prop;
use crate::space::{Point, distance};
use crate::spec::{Member, PropRule, Spec, Split, Total};
use crate::suites::sound;

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    ("members", "has 2 members", |l| _ = rule(l, "table").with.pop()),
    ("members", "not under it", |l| under(l, "table", "1_member").parent = under(l, "table", "0_crate_piece").parent),
    ("members", "where the model has it", |l| under(l, "table", "lid_piece").parent = under(l, "table", "body_piece").parent),
    ("members", "lacks a part", |l| under(l, "table", "lid_piece").name += "s"),
    ("members", "other vertices", |l| shift(under(l, "table", "lid_piece"), [0.001, 0.0, 0.0])),
    ("members", "other vertices", |l| rule(l, "table").with[1].rotation = 0.0),
    ("members", "stored twice", |l| under(l, "table", "0_crate_piece").mesh = Some(0)),
    ("prop colliders", "not over", |l| _ = rule(l, "table").with.pop()),
    ("props inside", "leaves", |l| shift(under(l, "table", "lid_piece"), [30.0, 0.0, 0.0])),
    ("props listed", "unlike its rule", |l| all(l, "table").for_each(|prop| prop.extras["drops"][0]["weight"] = json!(5.0))),
    ("sidecar form", "null", |l| l.json["props"][0]["extras"] = json!({ "drops": [[null]] })),
    ("prop counts", "of rat", |l| rule(l, "rat").count_at_exit = Some([5, 5])),
    ("prop counts", "of rat", |l| rule(l, "rat").count_at_exit = None),
    ("totals", "has 6 of coin", |l| rule(l, "coin").total.as_mut().unwrap().range = [7, 9]),
    ("totals", "has 7 of coin", |l| twin(l, "coin")),
    ("totals", "has 0 of coin", |l| { rule(l, "coin").optional = true; l.sidecar.props.retain(|prop| prop.name != "coin") }),
    ("totals", "past its count", |l| rule(l, "coin").count = [1, 1]),
    ("totals", "rooms have {0, 3}", |l| { rule(l, "coin").count = [3, 3]; all(l, "coin").enumerate().for_each(|(index, prop)| prop.room = index as i64 % 2) }),
    ("grid points", "off its lines", |l| carry(l, "post", [0.001, 0.0, 0.0])),
    ("grid points", "off its lines", |l| carry(l, "post", [0.0, 0.0, 1.5])),
    ("grid points", "half a spacing", |l| carry(l, "post", [-40.0, 0.0, 0.0])),
    ("grid points", "shares its point", |l| twin(l, "post")),
    ("grid filled", "free and empty", |l| l.sidecar.props.retain(|prop| prop.name != "post")),
    ("grid filled", "not symmetric", |l| { let door = l.sidecar.doors[0].clone(); lose_nearest_post(l, door.room, door.position.point()) }),
];

pub fn victim() -> Level {
    let with = vec![
        Member::new("crate.glb", [0.0, 0.0, 0.7]),
        Member { rotation: 90.0, scale: 0.5, ..Member::new("old chest.glb", [0.8, 0.0, 0.0]) },
    ];
    let table = PropRule::new("table", "center", &["crate.glb"]);
    let total = Some(Total { range: [6, 6], is_capped: true });
    let props = vec![
        PropRule { with, solid: true, scale: 0.8, has_drops: true, ..table },
        PropRule { grid: Some([2.0, 3.0]), optional: true, ..PropRule::new("post", "grid", &["key.glb"]) },
        PropRule { count_at_exit: Some([3, 3]), ..PropRule::new("rat", "wall", &[]) },
        PropRule { total, count: [2, 2], ..PropRule::new("coin", "wall", &[]) },
    ];
    let split = Split::Rooms(4);
    sound(&Spec { props, split, map: [56, 56], min_size: 24, locks: Some(0), engine: "godot", ..Spec::enclosed() })
}

fn all<'a>(level: &'a mut Level, name: &'a str) -> impl Iterator<Item = &'a mut Prop> {
    level.sidecar.props.iter_mut().filter(move |prop| prop.name == name)
}

fn lose_nearest_post(level: &mut Level, room: usize, to: Point) {
    let away = |prop: &Prop| distance(prop.position.point(), to);
    let posts = all(level, "post").filter(|prop| prop.room == room as i64);
    let nearest = posts.min_by(|a, b| away(a).total_cmp(&away(b))).expect("the room has posts").id;
    level.sidecar.props.retain(|prop| prop.id != nearest);
}
