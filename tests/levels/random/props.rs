//! Prop rules that nearly always fit: in cramped levels their counts start at 0.

use super::Dice;
use crate::kit::{self, KIT};
use crate::space::Y;
use crate::spec::{Lamp, PropRule, Spec};

pub fn furnish(dice: &mut Dice, spec: &mut Spec) {
    let names = ["torch", "water_wheel", "Barrel_2", "통 & <co>", "skeleton"];
    let first = dice.between(0, 4) as usize;
    for index in 0..dice.between(1, 4) as usize {
        let rule = rule(dice, spec, names[(first + index) % names.len()]);
        spec.props.push(rule);
    }
    // The way that solid props leave is 1 m wide.
    if let Some(agent) = spec.navmesh.as_mut().filter(|_| spec.props.iter().any(PropRule::is_obstacle)) {
        agent.radius = agent.radius.min(dice.pick(&[0.25, 0.4, 0.4, 0.49]));
    }
}

/// Turns on `retry`, `optional`, `light.most` and `stretch` here and there.
pub fn add_options(dice: &mut Dice, spec: &mut Spec) {
    spec.retry = dice.chance(15);
    for rule in &mut spec.props {
        if dice.chance(25) {
            // It needs no space, so it may ask for all that it could draw.
            rule.optional = true;
            rule.count[0] = dice.edgy(0, rule.count[1] as i64) as usize;
        }
        if let Some(lamp) = rule.light.as_mut().filter(|_| dice.chance(60)) {
            lamp.most = Some(dice.pick(&[0, 1, 1, 2, 3, 8]));
        }
        let has_size = !rule.models.is_empty() || rule.size.is_some() || rule.solid;
        if matches!(rule.place, "door" | "lock") && has_size && dice.chance(60) {
            rule.stretch = true;
            rule.rotation = Some(dice.pick(&[0.0, 0.0, 90.0, 180.0, -90.0]));
        }
    }
}

fn rule(dice: &mut Dice, spec: &Spec, name: &'static str) -> PropRule {
    let mut places = vec!["floor", "floor", "floor", "wall", "wall", "wall", "corner", "center"];
    places.extend(spec.corridors.as_ref().map(|_| "door"));
    places.extend(spec.locks.iter().flat_map(|_| ["lock", "key"]));
    let models: Vec<_> = (0..dice.pick(&[0, 1, 1, 1, 2, 3])).map(|_| dice.pick(&[0, 0, 1, 1, 2, 3, 4])).collect();
    let mut rule = PropRule::new(name, dice.pick(&places), &Vec::from_iter(models.iter().map(|&i| KIT[i].file)));
    // Past this, floats are too coarse for a navmesh to show a way 1 m wide.
    let is_vast = spec.navmesh.is_some() && spec.map[0].max(spec.map[1]) as f64 * spec.cell_size > 20_000.0;
    rule.solid = dice.chance(55) && !is_vast;
    rule.size = dice.chance(25).then(|| [0; 2].map(|_| dice.pick(&[0.2, 0.5, 1.0, 1.3])));
    rule.loot = dice.chance(30).then(|| dice.between(-5, 500));
    rule.light = dice.chance(25).then(|| Lamp {
        brightness: dice.pick(&[0.3, 1.0, 2.5]),
        range: dice.pick(&[0.5, 8.0, 20.0]),
        offset: dice.pick(&[[0.0; 3], [0.0, 0.5, 0.3], [-0.2, 0.1, 0.0]]),
        most: None,
    });
    pose(dice, spec, &mut rule);
    if dice.chance(50) {
        let mut roles = vec!["normal"];
        roles.extend(spec.locks.iter().flat_map(|_| ["start", "exit"]));
        roles.extend(spec.roles.iter().filter(|role| !role.is_built_in()).map(|role| role.name));
        roles.retain(|_| dice.chance(70));
        let in_corridors = spec.corridors.is_some() && matches!(rule.place, "floor" | "wall" | "center");
        roles.extend((in_corridors && dice.chance(80)).then_some("corridor"));
        rule.roles = Some(roles).filter(|roles| !roles.is_empty());
    }
    quantity(dice, spec, &mut rule);
    rule
}

fn pose(dice: &mut Dice, spec: &Spec, rule: &mut PropRule) {
    rule.scale = dice.pick(&[1.0, 1.0, 0.5, 1.25]);
    if dice.chance(50) {
        rule.rotation = dice.pick(&[None, None, None, Some(90.0), Some(180.0), Some(-30.0), Some(412.5)]);
    }
    if dice.chance(25) && (rule.rotation == Some(0.0) || !rule.is_at_a_wall()) {
        rule.offset = dice.pick(&[[0.0, 0.0, 0.2], [0.15, 0.1, 0.0], [-0.3, 0.0, 0.1]]);
    }
    let tops = rule.models.iter().filter_map(|file| kit::piece(file)).map(|piece| piece.bounds().max[Y]);
    let top = tops.fold(0.0, f64::max) * rule.scale + rule.offset[Y];
    let overhead = spec.walls.as_ref().map(|walls| walls.height).or(spec.storeys.map(|storeys| storeys.height));
    let spare = ((overhead.unwrap_or(3.0) - top) * 1e3).floor() / 1e3;
    rule.elevation = dice.pick(&[0.0, 0.0, 0.0, 0.0, 0.15, 1.7, spare]).min(spare);
}

fn quantity(dice: &mut Dice, spec: &Spec, rule: &mut PropRule) {
    // Space for four rules of one prop each, between doors. A flight and the clear cell round it may fill a room.
    let door = spec.corridors.as_ref().map_or(0, |corridors| corridors.width);
    let is_roomy = (spec.min_size - door) as f64 * spec.cell_size >= if spec.storey_count() > 1 { 10.0 } else { 6.0 }
        && !(rule.solid && spec.storey_count() > 1)
        && !rule.suits("corridor")
        // Doors may come within a cell of every corner.
        && (rule.place != "corner" || door == 0 || spec.cell_size >= 3.0);
    let is_first = spec.props.iter().all(|other| other.place != rule.place);
    let is_sure = rule.is_exempt() || is_roomy && (is_first || matches!(rule.place, "floor" | "wall"));
    let least = usize::from(is_sure && dice.chance(80));
    rule.count = match rule.place {
        "floor" | "wall" => [least, dice.pick(&[1, 2, 3, 3, 6, 14])],
        "corner" => [least, dice.between(1, 4) as usize],
        _ => [least, 1],
    };
    // A prop on a door may fill a room of a metre or two.
    let is_small = rule.size.is_none()
        && spec.min_size as f64 * spec.cell_size >= 3.0
        && !rule.solid
        && rule.offset == [0.0; 3]
        && (rule.models.is_empty() || spec.cell_size >= 3.0);
    if rule.place == "wall" && (is_sure || is_small && is_first) && dice.chance(70) {
        let sparse = spec.map[0].max(spec.map[1]) as f64 * spec.cell_size / 16.0;
        rule.spacing =
            Some(dice.pick(&[2.5, 4.0, 6.0, 50.0f64]).max(sparse.round())).filter(|&spacing| spacing <= 1000.0);
    }
}
