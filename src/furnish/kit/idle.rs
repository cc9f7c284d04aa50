//! Trim and tunnels that a spec asks for, and that a kit leaves no place for.

use std::collections::BTreeSet;

use crate::{
    diagnostic::{Diagnostic, Key},
    ids::{RoleId, StyleId},
    spec::{CorridorShape, Kit, Look, PieceRef, Spec, Styling},
};

/// Each mix of styles that a space may have, with the role that it has if that has a style.
pub(super) fn stylings(spec: &Spec) -> impl Iterator<Item = (Option<RoleId>, Styling<'_>)> {
    // The first index of each style, and 0 if there is none.
    let firsts = |styles: &[StyleId], count: usize| {
        let mut seen = BTreeSet::new();
        Vec::from_iter((0..styles.len().clamp(1, count)).filter(|&index| seen.insert(styles.get(index).copied())))
    };
    let (stages, storeys) = (firsts(&spec.stage_styles, usize::MAX), firsts(&spec.storey_styles, spec.storey_count()));
    let places = Vec::from_iter(stages.iter().flat_map(|&stage| storeys.iter().map(move |&storey| (stage, storey))));
    let mut seen = BTreeSet::new();
    let roles = spec.roles.iter_enumerated().filter(move |(_, role)| role.style.is_some_and(|id| seen.insert(id)));
    [None].into_iter().chain(roles.map(|(id, _)| Some(id))).flat_map(move |role| {
        places.clone().into_iter().map(move |(stage, storey)| (role, spec.styling(role, stage, storey)))
    })
}

/// The tables that give a key to some space, and only to spaces where it is lost. The top of the spec has no name.
fn idle_tables<'a, T: 'a>(
    spec: &'a Spec,
    stylings: impl Iterator<Item = Styling<'a>>,
    key: fn(&Look) -> &Option<T>,
    is_asked: fn(&T) -> bool,
    is_lost: impl Fn(&Styling) -> bool,
) -> Vec<Key> {
    let (mut lost, mut kept) = (BTreeSet::new(), BTreeSet::new());
    for styling in stylings.filter(|styling| styling.get(key).is_some_and(is_asked)) {
        if is_lost(&styling) { &mut lost } else { &mut kept }.insert(styling.giver(key));
    }
    let table = |giver: &Option<StyleId>| match giver.map(|id| &spec.styles[id]) {
        Some(style) => style.is_used.then(|| Key::from(["styles", &style.name])),
        None => Some(Key::default()),
    };
    lost.difference(&kept).filter_map(table).collect()
}

fn has(styling: &Styling, part: fn(&Kit) -> &Option<Vec<PieceRef>>) -> bool {
    styling.get(|look| part(&look.kit)).is_some_and(|pieces| !pieces.is_empty())
}

pub(super) fn warnings(spec: &Spec) -> Vec<Diagnostic> {
    let has_walls = |styling: &Styling| has(styling, |kit| &kit.sides);
    let is_square = |styling: &Styling| {
        has_walls(styling) || has(styling, |kit| &kit.pillar) || spec.has_ceilings && has(styling, |kit| &kit.ceiling)
    };
    let spaces = stylings(spec).map(|(_, styling)| styling);
    let corridors = stylings(spec).take_while(|(role, _)| role.is_none()).map(|(_, styling)| styling);
    let trims = idle_tables(spec, spaces, |look| &look.trim, |trim| !trim.is_empty(), has_walls);
    let tunnels =
        idle_tables(spec, corridors, |look| &look.corridor_shapes, |odds| odds.has(CorridorShape::Tunnel), is_square);
    let warning = |table: &Key, key: Key, lost: &str, cause: &str| {
        let help = match table.0.is_empty() {
            true => "remove it, or give some rooms and corridors a style with kit = false".into(),
            false => format!("remove it, or use kit = false under [{table}]"),
        };
        Diagnostic::warning(format!("`{key}` gives no {lost} beside the kit")).label(cause).help(help).at(key)
    };
    let trims = trims.iter().map(|table| {
        warning(table, table.join("walls").join("trim"), "trim", "a kit's walls have their own plinths and cornices")
    });
    let tunnels = tunnels.iter().map(|table| {
        warning(
            table,
            table.join("corridors").join("shapes"),
            "tunnels",
            "a corridor of a kit's pieces is always plain",
        )
    });
    trims.chain(tunnels).collect()
}
