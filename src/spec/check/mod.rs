//! From the typed form to the trusted [`Spec`]: the rules that involve more than one value.

mod building;
mod fit;
mod flow;
mod heights;
mod kit;
mod materials;
mod props;
mod requirements;
mod rerolls;
mod roles;
mod sizes;
mod storeys;
mod styles;
mod templates;

use std::{collections::BTreeMap, sync::Arc};

use unicode_normalization::UnicodeNormalization;

use super::{
    Collision, Direction, Engine, Export, Extras, FileRef, Leaves, Map, PropPlace, Rooms, Spec, Split,
    form::{self, Form},
    merged::Merged,
    table::Table,
    values::{Colliding, Count, Iterations, PropCount, Seed, Span, StyleNames, Text, Thickness},
};
use crate::{
    diagnostic::{Diagnostic, Key, Result},
    geom::Share,
    ids::TiVec,
};
pub(super) use building::finest;
use materials::Materials;

/// `name` is the file's stem.
pub(super) fn trust(merged: &Merged, name: &str) -> Result<Spec> {
    assemble(completed(merged.read()?), merged, name).map_err(|error| merged.locate(error))
}

/// Fills in the tables that are always on, and the defaults that depend on other keys.
pub(super) fn completed(mut form: Form) -> Form {
    form.map.or_default();
    form.rooms.or_default();
    materials::complete(form.materials.or_default());
    if form.flow.0.is_some() {
        form.progression.or_default();
    }
    let split = form.split.or_default();
    if split.rooms.is_none() {
        split.iterations.get_or_insert(Iterations(4));
    }
    for (name, role) in form.roles.or_default() {
        if let Some(role) = role.0.as_mut().filter(|_| !roles::BUILT_IN_ROLES.contains(&name.as_str())) {
            role.count.get_or_insert(Span([Count(1); 2]));
        }
    }
    let props = form.props.or_default().values_mut().flat_map(|table| &mut table.0);
    for prop in
        props.filter(|prop| prop.spacing.is_none() && prop.total.is_none() && prop.place != Some(PropPlace::Plan))
    {
        prop.count.get_or_insert(Span([PropCount(1); 2]));
    }
    if let Some(walls) = &mut form.walls.0 {
        walls.thickness.get_or_insert(Thickness(form.map.or_default().cell_size.0 / 4.0));
    }
    form
}

/// The map, its rooms and their looks, with every feature still off.
fn bare_spec(form: &mut Form, materials: &Materials, merged: &Merged, name: &str) -> Result<Spec> {
    let (look, styles) = (styles::top_look(form, materials, merged)?, styles::styles(form, materials, merged)?);
    let listed = |names: Option<&StyleNames>, key: &str| styles::ids(names, &key.into(), &styles);
    let stage_styles =
        listed(form.progression.0.as_ref().and_then(|table| table.styles.as_ref()), "progression.styles")?;
    let storey_styles = listed(form.storeys.0.as_ref().and_then(|table| table.styles.as_ref()), "storeys.styles")?;
    let mut roles = form.roles.or_default().values().flat_map(|table| &table.0);
    let has_sized_rooms = roles.any(|role| role.size.is_some() || role.templates.is_some());
    let (map, rooms) = (form.map.or_default(), form.rooms.or_default());
    Ok(Spec {
        seed: form.seed.take().unwrap_or_else(|| Seed::new(name)).0,
        salt: form.salt.take().map(|salt| salt.0),
        extras: extras(&form.extras, &"extras".into(), &["name", "seed"])?,
        map: Map { size: [map.width.0, map.depth.0], cell_size: map.cell_size.0 },
        split: split(form.split.or_default())?,
        rooms: Rooms {
            offset: rooms.offset.0.map(|cells| cells.0),
            corner_weight: Share::new(rooms.corner_weight.0),
            size_weight: Share::new(rooms.size_weight.0),
            min_size: rooms.min_size.0,
        },
        export: export(form.export.or_default()),
        materials: TiVec::new(),
        corridors: None,
        walls: None,
        has_ceilings: form.ceilings.0.is_some(),
        look,
        styles,
        stage_styles,
        storey_styles,
        agent: None,
        storeys: None,
        locks: None,
        direction: form.progression.0.as_ref().map_or(Direction::Up, |table| table.direction),
        flow: None,
        roles: TiVec::new(),
        has_sized_rooms,
        templates: TiVec::new(),
        props: TiVec::new(),
        requirements: Vec::new(),
        rerolls: Vec::new(),
        attempts: form.attempts.0,
        retry: form.retry.0,
    })
}

fn assemble(mut form: Form, merged: &Merged, name: &str) -> Result<Spec> {
    let materials = Materials::new(form.materials.or_default(), merged)?;
    let mut spec = bare_spec(&mut form, &materials, merged, name)?;
    fit::check(&spec)?;
    // Each feature is checked against those before it.
    spec.corridors = form.corridors.0.take().map(|table| building::corridors(&table, &spec)).transpose()?;
    spec.walls = form.walls.0.take().map(|table| building::walls(&table, &spec)).transpose()?;
    if spec.has_ceilings {
        building::needs("ceilings", "walls", &spec.walls, "a ceiling lies at the walls' height")?;
    }
    spec.storeys = form.storeys.0.take().map(|table| storeys::storeys(&table, &spec)).transpose()?;
    spec.flow =
        form.flow.0.take().map(|table| flow::flow(&table, form.roles.or_default(), &spec, merged)).transpose()?;
    spec.locks = form.progression.0.take().map(|table| roles::locks(&table, &spec)).transpose()?;
    flow::numbered_locks(&spec)?;
    spec.templates = templates::templates(&form, &spec, &materials, merged)?;
    spec.roles = roles::roles(form.roles.or_default(), &spec, &materials)?.into();
    sizes::check(&spec)?;
    flow::take_over_roles(&mut spec)?;
    styles::put_to_use(&mut spec, merged)?;
    heights::settle(&mut spec)?;
    templates::pits(&spec)?;
    kit::fits(&spec, merged)?;
    building::occluders(form.export.or_default().occluders.0, &spec)?;
    building::heights(&spec)?;
    spec.agent = form.navmesh.0.map(|table| building::agent(&table, &spec)).transpose()?;
    spec.props = props::rules(form.props.or_default(), &spec, merged)?.into();
    spec.requirements = requirements::requirements(form.require.or_default(), &spec)?;
    requirements::attempts(&spec)?;
    spec.rerolls = rerolls::rerolls(form.reroll.or_default(), &spec)?;
    spec.materials = materials.finish()?.into();
    Ok(spec)
}

fn export(export: &form::Export) -> Export {
    Export {
        format: export.format,
        textures: export.textures,
        engine: export.engine,
        collision: match (export.collision != Colliding::Off, export.engine) {
            (false, _) => Collision::Unmarked,
            (true, Engine::Godot) => Collision::Colliders,
            (true, _) => Collision::Extras,
        },
        has_collision_file: export.collision == Colliding::File,
        merge: export.merge.0,
        occluders: export.occluders.0 && export.engine == Engine::Godot,
        plan: export.plan.0,
        split_lines: export.split_lines.0,
    }
}

fn split(split: &form::Split) -> Result<Split> {
    let leaves = match (split.iterations, split.rooms) {
        (Some(cuts), None) => Leaves::Depth(cuts.0),
        (None, Some(count)) => Leaves::Count(count.0),
        _ => {
            return Err(Diagnostic::error("`split.iterations` and `split.rooms` both set the number of rooms")
                .help("remove one: iterations = n gives 2^n rooms, and rooms = n exactly n")
                .at("split.rooms"));
        }
    };
    Ok(Split { leaves, ratio: split.ratio.0.map(|cut| Share::new(cut.0)) })
}

/// The tables `[kind.NAME]` that are on. Each is weighed against every room, hence the limit.
fn named<'a, T>(kind: &str, tables: &'a BTreeMap<String, Table<T>>) -> Result<Vec<(&'a String, &'a T)>> {
    const MAX_TABLES: usize = 1000;
    let tables: Vec<_> = tables.iter().filter_map(|(name, table)| Some((name, table.0.as_ref()?))).collect();
    match (tables.first(), tables.get(MAX_TABLES)) {
        (Some((name, _)), _) if name.is_empty() => {
            Err(Diagnostic::error(format!("a table of [{kind}] has no name")).help("give it one").at([kind, name]))
        }
        (_, Some((name, _))) => Err(Diagnostic::error(format!("[{kind}] has more tables than the limit of 1,000"))
            .help("merge some of them")
            .at([kind, name])),
        _ => Ok(tables),
    }
}

/// `reserved` are the keys that we write on the same node.
fn extras(table: &form::Extras, key: &Key, reserved: &[&str]) -> Result<Extras> {
    let entries = table.0.iter().flatten();
    if let Some((name, _)) = entries.clone().find(|(name, _)| reserved.contains(&name.as_str())) {
        return Err(Diagnostic::error(format!("`{}` would replace the node's own `{name}`", key.join(name)))
            .help(format!("give it another name, such as `my_{name}`"))
            .at(key.join(name)));
    }
    Ok(Arc::new(entries.map(|(name, value)| (name.clone(), value.0.clone())).collect()))
}

/// A backslash separates folders on every platform, so that a spec typed on Windows builds anywhere.
pub(super) fn portable(written: &str, key: &Key) -> Result<String> {
    if written.contains(char::is_control) {
        return Err(Diagnostic::error(format!("the path in `{key}` has a control character"))
            .label("inside \"double quotes\", \\t, \\n and the like are escapes")
            .help("write paths with /, or in 'single quotes'")
            .at(key.clone()));
    }
    Ok(written.replace('\\', "/"))
}

fn file(written: &Text, key: Key, merged: &Merged) -> Result<FileRef> {
    let written = portable(&written.0, &key)?;
    Ok(FileRef { path: merged.resolve(&key, &written), written, key })
}

/// Where `name` is among `sorted`. Editors differ in how they store an accent, so another form of it will do.
fn position_of<T>(name: &str, sorted: &[T], name_of: impl Fn(&T) -> &str) -> Option<usize> {
    let exact = sorted.binary_search_by(|item| name_of(item).cmp(name)).ok();
    exact.or_else(|| sorted.iter().position(|item| name_of(item).nfc().eq(name.nfc())))
}
