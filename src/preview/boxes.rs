//! The space that props take, for the 3D view. A level's files have no shape for a marker, or for a prop's `size`.

use serde::Serialize;

use crate::{
    export::plan::prop_color,
    furnish::{Furnished, Prop},
    geom::{Point, X, Z, sin_cos, tidy, turned},
};

/// In metres. `page/types.d.ts` has the same shape.
#[derive(Serialize)]
struct PropBox {
    storey: usize,
    /// The middle of its underside.
    foot: Point,
    /// In the prop's own frame. A bare marker has no width or depth.
    size: Point,
    degrees: f64,
    color: &'static str,
    /// No model shows it: it is a marker's, or a `size`.
    is_unseen: bool,
    stops_walker: bool,
}

pub(super) fn json(level: &Furnished) -> String {
    let boxes = level.contents.props.iter().map(|prop| prop_box(level, prop));
    let needed: Vec<_> = boxes.filter(|one| one.is_unseen || one.stops_walker).collect();
    serde_json::to_string(&needed).expect("boxes are plain data")
}

fn prop_box(level: &Furnished, prop: &Prop) -> PropBox {
    let (rule, shape) = (&level.spec.props[prop.rule], level.contents.shape_of(prop));
    let [x, z] = turned(
        [X, Z].map(|axis| shape.footprint.center()[axis] * prop.stretch[axis.in_space()]),
        sin_cos(prop.degrees),
    );
    let [low, high] = shape.heights.map(|y| y * prop.stretch[1]);
    PropBox {
        storey: level.spaces[prop.space].storey,
        foot: [prop.position[0] + x, prop.position[1] + low, prop.position[2] + z].map(tidy),
        size: [shape.footprint.side(X) * prop.stretch[0], high - low, shape.footprint.side(Z) * prop.stretch[2]]
            .map(tidy),
        degrees: prop.degrees,
        color: prop_color(rule, prop),
        is_unseen: rule.is_marker() || rule.size.is_some(),
        // A game opens what stands in a doorway.
        stops_walker: rule.solid && prop.door.is_none(),
    }
}
