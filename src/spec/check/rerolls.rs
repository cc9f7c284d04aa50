//! `[reroll.NAME]`: whether its rooms can make a wing, whatever the seed.

use std::collections::BTreeMap;

use super::named;
use crate::{
    diagnostic::{Diagnostic, Key, Result, counted, grouped},
    ids::RoomId,
    spec::{Reroll, Spec, form, table::Table, values::Seed},
};

/// The level is furnished again for each.
const MAX_REROLLS: usize = 256;

pub(super) fn rerolls(tables: &BTreeMap<String, Table<form::Reroll>>, spec: &Spec) -> Result<Vec<Reroll>> {
    if let Some((name, _)) = tables.iter().filter(|(_, table)| table.0.is_some()).nth(MAX_REROLLS) {
        return Err(Diagnostic::error(format!("[reroll] has more tables than the limit of {MAX_REROLLS}"))
            .help("list the rooms of neighbouring wings in one table")
            .at(["reroll", name]));
    }
    named("reroll", tables)?.into_iter().map(|(name, table)| reroll(name, table, spec)).collect()
}

fn reroll(name: &str, table: &form::Reroll, spec: &Spec) -> Result<Reroll> {
    let key = Key::from(["reroll", name, "rooms"]);
    let Some(listed) = &table.rooms else {
        return Err(Diagnostic::error(format!("[{}] names no rooms", key.table()))
            .help("list those to draw again, as in rooms = [8, 9]: a plan shows each room's id")
            .at(key.table()));
    };
    let (ids, count) = (Vec::from_iter(listed.0.iter().map(|id| id.0)), spec.room_count());
    if let Some(id) = ids.iter().find(|&&id| id >= count) {
        return Err(Diagnostic::error(format!("there is no room {id} to draw again"))
            .label(format!("the level has {}, with ids from 0 to {}", counted(count, "room"), grouped(count - 1)))
            .help("use the ids that its plan shows, in `undercroft preview` or with --plan")
            .at(key));
    }
    let storey_of = |id: usize| id / spec.split.leaves.count();
    let first = ids[0];
    if let Some(&other) = ids.iter().find(|&&id| storey_of(id) != storey_of(first)) {
        return Err(Diagnostic::error(format!("the rooms of [{}] are on two storeys", key.table()))
            .label(format!(
                "room {first} is on storey {}, and room {other} on storey {}",
                storey_of(first),
                storey_of(other)
            ))
            .help("give each storey's rooms a [reroll] table of their own")
            .at(key));
    }
    let seed = table.seed.clone().unwrap_or_else(|| Seed::new(name)).0;
    Ok(Reroll { name: name.to_owned(), rooms: ids.into_iter().map(RoomId::new).collect(), seed })
}
