//! What to tell a user whose sized room no attempt could place.

use super::Trouble;
use crate::{
    diagnostic::Key,
    ids::RoleId,
    spec::{Role, RolePlace, Sizing, Spec},
};

pub(in crate::layout) fn key(spec: &Spec, role: RoleId, trouble: Trouble) -> Key {
    let has_place = spec.roles[role].rule.is_some_and(|rule| rule.place != RolePlace::Any);
    let sizing = spec.sizing_key(role);
    if trouble == Trouble::Misplaced && has_place { sizing.table().join("place") } else { sizing }
}

/// What was seen, and what to change.
pub(in crate::layout) fn advice(spec: &Spec, role: RoleId, trouble: Trouble) -> (String, String) {
    // Half as large again, and on a small map by enough for a corridor on each side.
    let [width, depth] = spec.map.size.map(|side| side + (side / 2).max(2 * (spec.corridor_width() + 1)));
    let table = &spec.roles[role];
    let (name, larger) = (&table.name, format!("use width = {width} and depth = {depth} under [map]"));
    let place = table.rule.map(|rule| rule.place).filter(|&place| place != RolePlace::Any);
    let has_many = table.rule.is_some_and(|rule| rule.count.least > 1);
    let fewer = if has_many { ", or lower its `count`" } else { "" };
    let sockets = match table.sizing {
        Some(Sizing::Templates(_)) => ", or draw + on more sides of its plan",
        _ => "",
    };
    match (trouble, place) {
        (Trouble::NoSpace, _) => (format!("the map had no space for the `{name}` room"), format!("{larger}{fewer}")),
        (Trouble::Unjoined, _) => {
            let more = if spec.split.leaves.count() < 8 { " with more `split.rooms`" } else { "" };
            let seen = format!("no corridor could reach the `{name}` room, or the rooms beyond it");
            // No way may lead through such a room, so it can cut any other off.
            let is_in_the_way = |own: &&Role| {
                own.sizing.is_some()
                    && own.rule.is_some_and(|rule| matches!(rule.place, RolePlace::DeadEnd | RolePlace::OffPath))
            };
            let freed = spec.roles.iter().find(is_in_the_way).map_or(String::new(), |own| {
                format!(",\nor use place = \"any\" under [{}]", Key::from(["roles", &own.name]))
            });
            (seen, format!("{larger}{more}{fewer}{sockets}{freed}"))
        }
        (Trouble::Misplaced, Some(place)) => (
            format!("the `{name}` room couldn't be at {:?}", <&str>::from(place)),
            format!("use place = \"any\" under [{}]{fewer}, or raise `split.rooms`", Key::from(["roles", name])),
        ),
        (Trouble::Misplaced, None) => {
            (format!("the `{name}` room left no room for the start or the exit"), format!("raise `split.rooms`{fewer}"))
        }
    }
}
