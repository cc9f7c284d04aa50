//! Faults in what `light.most`, `stretch`, `optional` and `retry` promise.

use super::props::{carry, rule, under};
use super::{Fault, shift};
use crate::read::Level;
use crate::space::Point;
use crate::spec::{Lamp, PropRule, Spec, Split};
use crate::suites::sound;

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    ("most lights", "2 lights of torch, not 1", |l| rule(l, "torch").light.as_mut().unwrap().most = Some(1)),
    ("most lights", "2 lights of torch, not 3", |l| rule(l, "torch").light.as_mut().unwrap().most = Some(3)),
    ("most lights", "2 lights of torch, not 0", |l| rule(l, "torch").light = None),
    ("most lights", "0 lights of table, not 1", |l| under(l, "table", "light").light = None),
    ("stretched", "model is not from side to side", |l| l.sidecar.doors.iter_mut().for_each(|door| door.width += 0.01)),
    ("stretched", "model is not from side to side", |l| carry(l, "gate", SIDEWAYS)),
    ("stretched", "model is not from the floor", |l| l.sidecar.doors.iter_mut().for_each(|door| door.height -= 0.01)),
    ("stretched", "model is not from the floor", |l| carry(l, "gate", [0.0, 0.01, 0.0])),
    ("stretched", "collider is not from side to side", |l| shift(under(l, "gate", "_0_body"), SIDEWAYS)),
    ("optional", "has 0 of table", |l| l.sidecar.props.retain(|prop| prop.name != "table")),
    ("retried seed", "another level", |l| l.sidecar.seed += "#2"),
    ("retried seed", "another level", |l| l.sidecar.props[0].position.x += 0.001),
    ("retried seed", "is refused", |l| rule(l, "torch").size = Some([90.0, 1.0])),
];

/// Whichever way a door faces.
const SIDEWAYS: Point = [0.05, 0.0, 0.05];

pub fn victim() -> Level {
    let light = Some(Lamp { most: Some(2), ..Lamp::default() });
    let props = vec![
        PropRule { count: [3, 3], light, ..PropRule::new("torch", "wall", &[]) },
        PropRule { optional: true, light, ..PropRule::new("table", "floor", &["crate.glb"]) },
        PropRule { stretch: true, solid: true, ..PropRule::new("gate", "door", &["banner.glb"]) },
    ];
    let split = Split::Rooms(2);
    sound(&Spec { props, split, map: [40, 20], min_size: 14, retry: true, engine: "godot", ..Spec::enclosed() })
}
