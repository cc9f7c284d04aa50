//! Turns prop rules into sets, grids, totals and counts that move, here and there.

use super::Dice;
use crate::kit::KIT;
use crate::proof::reach;
use crate::space::Y;
use crate::spec::{Member, PropRule, Spec, Total};

pub fn arrange(dice: &mut Dice, spec: &mut Spec) {
    for index in 0..spec.props.len() {
        let mut rule = spec.props[index].clone();
        rule.has_drops = dice.chance(15);
        if dice.chance(20) {
            add_set(dice, spec, &mut rule);
        }
        if rule.place == "floor" && !rule.suits("corridor") && dice.chance(30) {
            lay_grid(dice, spec, &mut rule);
        } else if rule.spacing.is_none() {
            if spec.locks.is_some() && dice.chance(25) {
                let most =
                    if matches!(rule.place, "floor" | "wall") { dice.pick(&[0, 2, 5, 9]) } else { dice.pick(&[0, 1]) };
                rule.count_at_exit = Some([rule.count[0].min(most), most]);
                rule.count[0] = dice.pick(&[0, rule.count[0]]);
            }
            if dice.chance(25) {
                give_total(dice, spec, &mut rule);
            }
        }
        spec.props[index] = rule;
    }
}

/// Metres that the smallest room has beside a door. A flight may fill any room.
fn free_side(spec: &Spec) -> f64 {
    let door = spec.corridors.as_ref().map_or(0, |corridors| corridors.width);
    if spec.storey_count() > 1 { 0.0 } else { (spec.min_size - door) as f64 * spec.cell_size }
}

fn add_set(dice: &mut Dice, spec: &Spec, rule: &mut PropRule) {
    let member = |dice: &mut Dice| Member {
        scale: dice.pick(&[1.0, 1.0, 0.5]),
        elevation: dice.pick(&[0.0, 0.0, 0.2]),
        rotation: dice.pick(&[0.0, 180.0, 90.0, -35.0]),
        ..Member::new(
            dice.pick(&[0, 1, 2, 3, 4].map(|i| KIT[i].file)),
            dice.pick(&[[0.0, 0.0, 0.6], [-0.5, 0.1, 0.0], [0.0; 3]]),
        )
    };
    let mut set = PropRule { with: (0..dice.between(1, 3)).map(|_| member(dice)).collect(), ..rule.clone() };
    let top = set.all_bounds().iter().map(|bounds| bounds.max[Y] * set.scale).fold(0.0, f64::max) + set.offset[Y];
    let overhead = spec.walls.as_ref().map(|walls| walls.height).or(spec.storeys.map(|storeys| storeys.height));
    set.elevation = set.elevation.min(((overhead.unwrap_or(3.0) - top) * 1e3).floor() / 1e3);
    // It is larger than what the rule was sure to have space for, and on a door it takes the space of others.
    if free_side(spec) < 10.0 || set.suits("corridor") {
        set.optional = !set.is_exempt();
        set.count[0] = if set.is_exempt() { 0 } else { set.count[0] };
    }
    *rule = set;
}

fn lay_grid(dice: &mut Dice, spec: &Spec, rule: &mut PropRule) {
    let sparse = spec.map[0].max(spec.map[1]) as f64 * spec.cell_size / 20.0;
    let least = ((2.0 * reach(rule)).max(sparse) * 100.0).ceil() / 100.0;
    let spacing = [0; 2].map(|_| dice.pick(&[0.5, 2.0, 3.0, 4.5f64]).max(least));
    if spacing.iter().all(|&metres| metres <= 1000.0) {
        let is_sure =
            free_side(spec) >= 4.0 * spacing[0].max(spacing[1]) && spec.props.iter().all(|p| p.grid.is_none());
        (rule.place, rule.grid, rule.optional) = ("grid", Some(spacing), rule.optional || !is_sure);
    }
}

fn give_total(dice: &mut Dice, spec: &Spec, rule: &mut PropRule) {
    let rooms = spec.split.rooms() * spec.storey_count() as i64;
    // A rule that was required of every room has space for one in each.
    let sure = match rule.place {
        _ if rule.count[0] == 0 || rule.roles.is_some() || rule.count_at_exit.is_some() => 0,
        "lock" | "key" => spec.locks.unwrap_or(0) as i64,
        "door" => spec.split.rooms() - 1,
        _ => rooms,
    };
    let most = dice.edgy(0, if rule.is_exempt() { sure } else { 3 * rooms });
    let least = dice.edgy(0, if rule.optional { most } else { sure.min(most) });
    let is_capped = rule.count_at_exit.is_some() || dice.chance(40);
    rule.total = Some(Total { range: [least as usize, most as usize], is_capped });
}
