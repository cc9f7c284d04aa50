//! Which of a rule's props in one room or corridor carry its light, when `light.most` allows only some.
//!
//! The props are cut in two across their longer side, and each part again, until there is one group for each light.
//! The prop nearest to a group's middle gets it.

use super::Prop;
use crate::geom::{Area, X, Z, under};

pub(super) fn spread(props: &mut [Prop], most: usize) {
    if props.len() > most {
        props.iter_mut().for_each(|prop| prop.is_lit = false);
        light(&mut props.iter_mut().collect::<Vec<_>>(), most);
    }
}

/// There are no more `lights` than props.
fn light(group: &mut [&mut Prop], lights: usize) {
    let area = Area::around(group.iter().map(|prop| under(prop.position)));
    match lights {
        0 => {}
        1 => {
            let mean =
                [X, Z].map(|axis| group.iter().map(|p| under(p.position)[axis]).sum::<f64>() / group.len() as f64);
            let away = |prop: &Prop| [X, Z].map(|axis| under(prop.position)[axis] - mean[axis]).map(|n| n * n);
            let away = |prop: &Prop| away(prop)[X] + away(prop)[Z];
            if let Some(nearest) = group.iter_mut().min_by(|a, b| away(a).total_cmp(&away(b))) {
                nearest.is_lit = true;
            }
        }
        _ => {
            let axis = if area.side(X) >= area.side(Z) { X } else { Z };
            group.sort_by(|a, b| under(a.position)[axis].total_cmp(&under(b.position)[axis]));
            let low_lights = lights / 2;
            let low_props = group.len() as u64 * low_lights as u64 / lights as u64;
            let (low, high) = group.split_at_mut(low_props as usize);
            light(low, low_lights);
            light(high, lights - low_lights);
        }
    }
}
