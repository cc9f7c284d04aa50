//! Shapes, heights, ceiling forms, trim and styles, within the limits that the manual states.

use super::{Dice, materials};
use crate::proof::top;
use crate::spec::{Look, Spec, promised_eaves};

const SHAPES: [&str; 10] = ["rect", "l", "t", "cross", "octagon", "round", "ring", "hall", "cave", "cave"];

pub fn dress(dice: &mut Dice, spec: &mut Spec) {
    let look = look(dice, spec, 65);
    spec.look = Look {
        room_shapes: look.room_shapes,
        corridor_shapes: look.corridor_shapes.filter(|_| spec.corridors.is_some()),
        height: look.height.filter(|_| spec.walls.is_some()),
        trim: look.trim.filter(|_| spec.walls.is_some()),
        forms: look.forms.filter(|_| spec.ceilings.is_some()),
        ..Look::default()
    };
    if dice.chance(55) {
        add_styles(dice, spec);
    }
    keep_agent_and_props_under_ceilings(spec);
}

fn some_of(dice: &mut Dice, names: &[&'static str], most: i64) -> Vec<&'static str> {
    (0..dice.between(1, most)).map(|_| dice.pick(names)).collect()
}

/// Each key is set with that chance.
fn look(dice: &mut Dice, spec: &mut Spec, percent: i64) -> Look {
    let mut list = |dice: &mut Dice, percent: i64| dice.chance(percent).then(|| materials(dice, spec));
    let [floors, corridor_floors, walls, ceilings] = [0; 4].map(|_| list(dice, percent / 2));
    let trim = list(dice, percent).map(|names| if dice.chance(20) { Vec::new() } else { names });
    let shapes = |dice: &mut Dice| if dice.chance(25) { SHAPES[1..8].into() } else { some_of(dice, &SHAPES, 3) };
    Look {
        room_shapes: dice.chance(percent + 25).then(|| shapes(dice)),
        height: dice.chance(percent).then(|| heights(dice, spec)),
        corridor_shapes: dice.chance(percent).then(|| some_of(dice, &["plain", "tunnel", "tunnel"], 2)),
        forms: dice.chance(percent + 15).then(|| some_of(dice, &["flat", "beams", "vault", "vault"], 3)),
        floors,
        corridor_floors,
        trim,
        walls,
        ceilings,
    }
}

/// Often just as high as the doors or the walls, or a hair from them.
fn heights(dice: &mut Dice, spec: &Spec) -> [f64; 2] {
    let (wall, door) =
        (spec.walls.as_ref().map_or(3.0, |walls| walls.height), spec.walls.as_ref().and_then(|w| w.door_height));
    let storey = spec.storeys.filter(|storeys| storeys.count > 1).map(|storeys| storeys.height);
    let least = door.unwrap_or(0.0).max(if storey.is_some() { 2.1 } else { 0.0 });
    let most = storey.map_or(f64::MAX, |storey| storey * 0.995);
    let options = [1.5, 2.0, 2.45, 2.5, wall - 1e-6, wall, wall + 1e-6, wall + 0.3, least + 0.1, 3.5, 4.5, 6.0, 20.0];
    let [a, b] = [0; 2].map(|_| (dice.pick(&options).clamp(least.max(1.0), most) * 1e6).round() / 1e6);
    if dice.chance(35) { [a; 2] } else { [a.min(b), a.max(b)] }
}

fn add_styles(dice: &mut Dice, spec: &mut Spec) {
    let names = &["mine", "옛 <temple>", "prison", "spare"][..dice.between(1, 4) as usize];
    for &name in names {
        let look = look(dice, spec, 45);
        spec.styles.push((name, look));
    }
    spec.stage_styles = (spec.locks.is_some() && dice.chance(70)).then(|| some_of(dice, names, 4));
    spec.storey_styles = (spec.storeys.is_some() && dice.chance(70)).then(|| some_of(dice, names, 3));
    for role in &mut spec.roles {
        role.style = dice.chance(50).then(|| dice.pick(names));
    }
    // A total was drawn for all the rooms.
    for rule in spec.props.iter_mut().filter(|rule| rule.total.is_none()) {
        rule.styles = dice.chance(20).then(|| some_of(dice, names, 2));
    }
}

fn keep_agent_and_props_under_ceilings(spec: &mut Spec) {
    let (lowest, hangs) = (spec.lowest_crown(), spec.ceilings.is_some());
    if let Some(agent) = spec.navmesh.as_mut().filter(|_| spec.walls.is_some()) {
        agent.height = agent.height.min((if hangs { promised_eaves(lowest) } else { lowest } * 1e3).floor() / 1e3);
    }
    let Some(sure) = spec.room_heights().map(|[_, high]| high.min(spec.wall_height())).reduce(f64::min) else { return };
    let highest = spec.room_heights().map(|[_, high]| high).fold(spec.wall_height(), f64::max);
    for rule in &mut spec.props {
        let is_needed = rule.least() > 0 || rule.is_exempt() || rule.total.is_some() || rule.count_at_exit.is_some();
        let over = top(rule) - if is_needed { sure } else { highest };
        rule.elevation = ((rule.elevation - over.max(0.0)) * 1e3 + 1e-6).floor() / 1e3;
    }
}
