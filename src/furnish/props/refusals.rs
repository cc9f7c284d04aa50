//! The errors for props that can't be placed.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    Prop, count_in,
    headroom::HAIR,
    search::{grid_lines, in_a_row},
    shape::Shape,
    site::Site,
    stream, totals,
};
use crate::{
    diagnostic::{Diagnostic, Key, Result, grouped},
    furnish::{Furnished, Space, SpaceId, design::styling},
    geom::{X, Z, round_to_cm, tidy},
    ids::{RuleId, TiSlice, TiVec, ti_vec},
    miss::{Miss, Remedy},
    spec::{CountRange, MAX_PROPS, PropPlace, PropRule, Quantity},
};

/// Adds up what each rule asks of each space, so that far too many are refused before any is placed.
pub(super) fn within_limit<'a>(
    level: &Furnished,
    pairs: impl Iterator<Item = (&'a Space, RuleId)> + Clone,
) -> Result<usize> {
    add_up(level, pairs.clone(), true).or_else(|_| add_up(level, pairs, false))
}

fn add_up<'a>(level: &Furnished, pairs: impl Iterator<Item = (&'a Space, RuleId)>, is_rough: bool) -> Result<usize> {
    let (mut total, mut by_rule): (usize, TiVec<RuleId, usize>) = (0, ti_vec![0; level.spec.props.len()]);
    let (mut site, cell): (Option<Site>, _) = (None, level.spec.map.cell_size);
    for (id, rule) in level.spec.props.iter_enumerated() {
        by_rule[id] = totals::drawn(level, rule).unwrap_or(0);
        total += by_rule[id];
    }
    for (space, id) in pairs {
        let rule = &level.spec.props[id];
        let CountRange { least, most } = count_in(level, rule, space.id).unwrap_or_default();
        let asked = match (rule.quantity, space.id) {
            // Far from the limit, a bound will do.
            (Quantity::Spacing(gap), _) if is_rough => space
                .outline
                .edges()
                .map(|edge| (edge.scaled(cell).length() / gap) as usize)
                .fold(space.outline.points().len(), usize::saturating_add),
            (Quantity::Spacing(gap), _) => {
                site.take_if(|site| site.space != space.id);
                let rows = site.get_or_insert_with(|| Site::new(level, space)).rows();
                rows.map(|wall| in_a_row(wall, gap)).fold(0, usize::saturating_add)
            }
            (Quantity::Grid(spacing), _) => {
                let [columns, rows] = grid_lines(space.outline.bounds().scaled(cell), spacing);
                columns.saturating_mul(rows)
            }
            (Quantity::Total { .. }, _) => 0,
            (Quantity::Count(_), SpaceId::Room(room)) if rule.place == PropPlace::Door => {
                least * level.layout.doors_of(room).count()
            }
            (Quantity::Count(_), _) if rule.place.is_exempt() => 0,
            (Quantity::Count(_), _) => least + stream(level, rule, space.id).below(most - least + 1),
        };
        (total, by_rule[id]) = (total.saturating_add(asked), by_rule[id].saturating_add(asked));
        if total > MAX_PROPS {
            let worst = by_rule.keys().max_by_key(|&id| by_rule[id]).unwrap_or(id);
            return Err(too_many(&level.spec.props[worst]));
        }
    }
    Ok(total.min(MAX_PROPS))
}

pub(super) fn too_many(rule: &PropRule) -> Diagnostic {
    let (key, change) = match rule.quantity {
        Quantity::Count(counts) if counts.at_exit.most > counts.at_start.most => {
            ("count_at_exit", "lower its `count_at_exit`")
        }
        Quantity::Count(_) => ("count", "lower its `count`"),
        Quantity::Spacing(_) | Quantity::Grid(_) => ("spacing", "raise its `spacing`"),
        Quantity::Total { .. } => ("total", "lower its `total`"),
    };
    let others = if rule.has_total() { "" } else { ", give it to fewer `roles`, or use fewer rooms" };
    Diagnostic::error(format!("[{}] takes the level past the limit of {} props", rule.table(), grouped(MAX_PROPS)))
        .help(format!("{change}{others}"))
        .at(rule.key(key))
}

/// The room or corridor that a prop doesn't fit in, in words.
struct Host {
    name: String,
    measures: String,
    /// The key that gives it more space, and that key's value.
    size_key: &'static str,
    cells: i32,
}

impl Host {
    fn of(level: &Furnished, site: &Site) -> Self {
        let (spec, layout) = (&level.spec, &level.layout);
        match site.space {
            SpaceId::Room(room) => {
                let [width, depth] = [X, Z].map(|axis| round_to_cm(site.floors[0].side(axis)));
                let stairs = if layout.flights_of(room).next().is_some() { " with stairs in it" } else { "" };
                Self {
                    name: format!("room {room} ({})", spec.roles[layout.roles[room]].name),
                    measures: format!("the room is {width} × {depth} m{stairs}"),
                    size_key: "rooms.min_size",
                    cells: spec.rooms.min_size,
                }
            }
            SpaceId::Corridor(corridor) => {
                let width = round_to_cm(f64::from(layout.corridor_width) * spec.map.cell_size);
                Self {
                    name: format!("corridor {corridor}"),
                    measures: format!("the corridor is {width} m wide"),
                    size_key: "corridors.width",
                    cells: layout.corridor_width,
                }
            }
        }
    }
}

fn is_tall(shape: &Shape, site: &Site) -> bool {
    shape.top > site.headroom.eaves + HAIR
}

/// All that may be why a prop doesn't fit. `others` are the names of the props that are there already.
fn facts(host: &Host, site: &Site, rule: &PropRule, shape: &Shape, others: &[String]) -> String {
    let floor = site.floors[0];
    // Doors may be a cell from the corners of any room, however large.
    let is_small = shape.footprint.side(X).max(shape.footprint.side(Z)) < floor.side(X).min(floor.side(Z)) / 2.0;
    let is_by_a_door = rule.place == PropPlace::Corner && is_small && !site.doorways.is_empty();
    let facts = [
        Some(host.measures.clone()),
        (!shape.is_point()).then(|| format!("the prop takes {}", shape.measures())),
        is_tall(shape, site).then(|| {
            let [top, eaves] = [shape.top, site.headroom.eaves].map(round_to_cm);
            format!("it reaches up {top} m, and the ceiling comes down to {eaves} m")
        }),
        (site.is_carved() && !site.is_handmade).then(|| "its shape doesn't fill that".into()),
        site.is_handmade.then(|| "it has a template".into()),
        (!others.is_empty()).then(|| format!("it shares the space with {}", others.join(", "))),
        is_by_a_door.then(|| "a corner next to a door may be too short for it".into()),
        (rule.place == PropPlace::Grid).then(|| "no point of its grid is free".into()),
        rule.solid.then(|| "solid props leave a way 1 m wide".into()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// `props` are the level's so far.
pub(super) fn no_space(
    level: &Furnished,
    site: &Site,
    id: RuleId,
    level_shapes: &TiSlice<RuleId, Vec<Shape>>,
    props: &[Prop],
) -> Miss {
    let shapes = &level_shapes[id];
    let here = props.iter().rev().take_while(|prop| prop.space == site.space);
    let (placed, others): (Vec<_>, Vec<_>) =
        here.filter(|prop| !prop.is_planned || prop.rule != id).map(|prop| prop.rule).partition(|&rule| rule == id);
    let (placed, others) = (placed.len(), BTreeSet::from_iter(others));
    let is_central = |id: &RuleId| level.spec.props[*id].place == PropPlace::Center && !level_shapes[*id][0].is_point();
    let rival = others.iter().copied().find(is_central).filter(|_| is_central(&id));
    let others: Vec<_> = others.iter().take(3).map(|&rule| format!("`{}`", level.spec.props[rule].name)).collect();
    let (rule, host) = (&level.spec.props[id], Host::of(level, site));
    let least = count_in(level, rule, site.space).map_or(1, |count| count.least);
    let message = match least {
        0 | 1 => format!("the prop `{}` doesn't fit in {}", rule.name, host.name),
        _ => format!("only {} of {} `{}` props fit in {}", grouped(placed), grouped(least), rule.name, host.name),
    };
    let error = match rival {
        Some(rival) => {
            let rival = &level.spec.props[rival].name;
            Diagnostic::error(format!("the props `{rival}` and `{}` both want the centre of {}", rule.name, host.name))
                .label("the centre holds one prop")
                .help("give them different `roles`")
                .at(rule.key("place"))
        }
        None => Diagnostic::error(message).label(facts(&host, site, rule, &shapes[0], &others)),
    };
    let rises = matches!(rule.quantity, Quantity::Count(counts) if least > counts.at_start.least);
    let keys = rises.then_some("count_at_exit").into_iter().chain(["count", "spacing", "size", "scale", "place"]);
    let error = keys.fold(error, |error, key| error.at(rule.key(key)));
    let mut remedies = remedies(rule, &shapes[0], &host);
    if let Some(stamp) = site.space.room().and_then(|room| level.layout.rooms[room].stamp()) {
        remedies.push(trial(level.spec.templates[stamp.template].key("furnish"), vec![false.into()]));
    }
    remedies.extend(is_tall(&shapes[0], site).then(|| higher(level, site.space, shapes[0].top)));
    Miss { rule: rule.table(), error, limit: None, remedies }
}

/// Raises a space's ceiling over `top`, by the key that it takes its height from.
fn higher(level: &Furnished, space: SpaceId, top: f64) -> Remedy {
    let style = styling(&level.spec, &level.layout, space).giver(|look| &look.room_height);
    let key = match (space, style) {
        (SpaceId::Corridor(_), _) => "walls.height".into(),
        (SpaceId::Room(_), Some(style)) => ["styles", &level.spec.styles[style].name, "rooms", "height"].into(),
        (SpaceId::Room(_), None) => "rooms.height".into(),
    };
    // Rock comes down from its crown whatever stands under it.
    trial(key, [1.0, 1.4].map(|times| (tidy(top * times * 10.0 - 0.001).ceil() / 10.0).into()).into())
}

/// `placed` are those that fit, and `places` those that the rule's `place`, `roles` and `count` allow.
pub(super) fn short_of_total(level: &Furnished, id: RuleId, placed: usize, places: usize) -> Miss {
    let rule = &level.spec.props[id];
    let least = rule.quantity.fewest();
    let cap = if let Quantity::Total { cap, .. } = rule.quantity { cap } else { None };
    let label = match (places, cap) {
        _ if placed < places => "each room that it suits is full".into(),
        (0, _) => "no room of this level has a place for it".into(),
        (_, Some(_)) => format!("its `place`, `roles` and `count` allow {}", grouped(places)),
        (_, None) => format!("its `place` and `roles` allow {}", grouped(places)),
    };
    let message = format!("only {} of {} `{}` props fit in the level", grouped(placed), grouped(least), rule.name);
    let mut remedies = vec![leave_out(rule)];
    // Another total is dealt differently, so a full level may not take just as many again.
    let fewer = [placed, placed * 9 / 10, placed / 2].into_iter().filter(|&total| total > 0);
    remedies.push(trial(rule.key("total"), fewer.map(Value::from).collect()));
    if let Some(cap) = cap {
        let most = cap.at_start.most;
        remedies.push(trial(rule.key("count"), [most + 1, 2 * most + 2, least].map(Value::from).into()));
    }
    if rule.place != PropPlace::Floor && !rule.place.is_exempt() {
        remedies.push(trial(rule.key("place"), vec!["floor".into()]));
    }
    Miss {
        rule: rule.table(),
        error: Diagnostic::error(message).label(label).at(rule.key("total")),
        limit: None,
        remedies,
    }
}

fn trial(key: Key, values: Vec<Value>) -> Remedy {
    Remedy { key, values, effect: "", is_sure: false }
}

pub(super) fn leave_out(rule: &PropRule) -> Remedy {
    let effect = " to leave out those that don't fit";
    Remedy { key: rule.key("optional"), values: vec![true.into()], effect, is_sure: true }
}

fn remedies(rule: &PropRule, shape: &Shape, host: &Host) -> Vec<Remedy> {
    let shares = [0.75, 0.5, 0.25].into_iter();
    let mut remedies = vec![leave_out(rule)];
    if rule.size.is_some() || rule.is_marker() && rule.solid {
        let size = |share: f64| [X, Z].map(|axis| round_to_cm(shape.footprint.side(axis) * share)).to_vec().into();
        remedies.push(trial(rule.key("size"), shares.map(size).collect()));
    } else if !rule.is_marker() {
        remedies.push(trial(rule.key("scale"), shares.map(|share| tidy(rule.scale * share).into()).collect()));
    }
    match rule.place {
        PropPlace::Corner => remedies.push(trial(rule.key("place"), vec!["wall".into()])),
        PropPlace::Center => remedies.push(trial(rule.key("place"), vec!["floor".into()])),
        _ => {}
    }
    remedies.push(trial(host.size_key.into(), [1, 2, 4].map(|more| (host.cells + more).into()).into()));
    remedies
}
