//! Locks and roles: what no seed could ever give is refused before the search.

use std::collections::BTreeMap;

use super::{building::needs, extras, fit::largest_room, materials::Materials, sizes, styles};
use crate::{
    diagnostic::{Diagnostic, Key, Result, counted, grouped},
    spec::{CountRange, Role, RolePlace, RoleRule, Spec, form, table::Table},
};

/// In the order of their ids.
pub(super) const BUILT_IN_ROLES: [&str; 3] = ["normal", "start", "exit"];
/// The keys that we write in a room's extras.
const RESERVED: [&str; 6] = ["id", "role", "storey", "distance", "locks_before", "main_path"];

pub(super) fn locks(table: &form::Progression, spec: &Spec) -> Result<usize> {
    needs("progression", "corridors", &spec.corridors, "without corridors there is no way to the exit")?;
    let (locks, rooms) = (table.locks.0, spec.room_count());
    if rooms < 2 {
        return Err(Diagnostic::error("[progression] needs two rooms, for the start and the exit")
            .help("use rooms = 2 or more under [split]")
            .at("progression"));
    }
    // Each lock takes a corridor of the main path, which at best passes through every room.
    let most = rooms - spec.storey_count();
    if locks > most {
        return Err(Diagnostic::error(format!("{} can't hold {}", counted(rooms, "room"), counted(locks, "lock")))
            .label(format!("each lock needs a corridor on the main path, which can't have more than {}", grouped(most)))
            .help(format!("use locks = {}, or more rooms", most.isqrt()))
            .at("progression.locks"));
    }
    Ok(locks)
}

pub(super) fn roles(
    tables: &BTreeMap<String, Table<form::Role>>,
    spec: &Spec,
    materials: &Materials,
) -> Result<Vec<Role>> {
    let plain = |name: &str| Role {
        name: name.into(),
        rule: None,
        sizing: None,
        materials: None,
        style: None,
        extras: Default::default(),
    };
    let mut roles: Vec<_> = BUILT_IN_ROLES.map(plain).into();
    for (name, table) in super::named("roles", tables)? {
        let key = Key::from(["roles", name]);
        let built_in = roles[..3].iter().position(|role| role.name == *name);
        let style =
            |name| styles::id(name, &key.join("style"), &spec.styles).map_err(|error| error.at(key.join("style")));
        let role = Role {
            name: name.clone(),
            rule: role_rule(name, table, built_in.is_some(), spec)?,
            sizing: sizes::sizing(name, table, spec)?,
            materials: table.materials.as_ref().map(|names| materials.ids(names, key.join("materials"))).transpose()?,
            style: table.style.as_ref().map(style).transpose()?,
            extras: extras(&table.extras, &key.join("extras"), &RESERVED)?,
        };
        match built_in {
            Some(index) => roles[index] = role,
            None => roles.push(role),
        }
    }
    let least = |role: &Role| role.rule.map_or(0, |rule| rule.count.least as u64);
    let (wanted, ends) = (roles.iter().map(least).sum::<u64>(), if spec.locks.is_some() { 2 } else { 0 });
    if let Some(largest) =
        roles.iter().max_by_key(|role| least(role)).filter(|_| wanted + ends > spec.room_count() as u64)
    {
        let ends_note = if ends > 0 { ", with the start and the exit" } else { "" };
        return Err(Diagnostic::error(format!("there are more roles than the {}", counted(spec.room_count(), "room")))
            .label(format!("a room has one role, and {} are asked for{ends_note}", grouped(wanted + ends)))
            .help(format!(
                "lower the counts, or use rooms = {} under [split]",
                (wanted + ends).div_ceil(spec.storey_count() as u64)
            ))
            .at(["roles", &largest.name, "count"]));
    }
    Ok(roles)
}

fn role_rule(name: &str, table: &form::Role, is_built_in: bool, spec: &Spec) -> Result<Option<RoleRule>> {
    let key = Key::from(["roles", name]);
    let refuse = |message: String, help: &str, key: Key| Err(Diagnostic::error(message).help(help).at(key));
    if matches!(name, "corridor" | "stairs") {
        return refuse(
            format!("a role can't be called `{name}`"),
            "give it another name: that one marks groups that aren't rooms",
            key,
        );
    }
    if is_built_in {
        let given = [
            ("count", table.count.is_some()),
            ("place", table.place.is_some()),
            ("min_size", table.min_size.is_some()),
        ];
        if let Some((given, _)) = given.into_iter().find(|(_, is_given)| *is_given) {
            let sizing = if name == "normal" { "" } else { "`size` or `templates`, " };
            let help = format!("remove it: [{key}] takes only {sizing}`materials`, `style` and `extras`");
            return refuse(format!("the role `{name}` takes no `{given}`"), &help, key.join(given));
        }
        if name != "normal" {
            needs(&key.to_string(), "progression", &spec.locks, "it is what picks the start and the exit")?;
        }
        return Ok(None);
    }
    let place = table.place.unwrap_or(RolePlace::Any);
    let missing = match place {
        RolePlace::Any | RolePlace::Largest => None,
        RolePlace::DeadEnd => spec.corridors.is_none().then_some("corridors"),
        _ => spec.locks.is_none().then_some("progression"),
    };
    if let Some(missing) = missing {
        let help = format!("add a line with [{missing}], or use place = \"any\"");
        return refuse(format!("this place needs [{missing}]"), &help, key.join("place"));
    }
    let (min_size, [_, most]) = (table.min_size.map_or(0, |cells| cells.0), largest_room(spec));
    if min_size > most {
        let help = format!("use a min_size well under {most}, fewer rooms, or a larger map");
        return refuse(format!("no room can be {min_size} × {min_size} cells"), &help, key.join("min_size"));
    }
    let [least, most] = table.count.map_or([1; 2], |count| count.0.map(|n| n.0));
    Ok(Some(RoleRule { count: CountRange { least, most }, place, min_size }))
}
