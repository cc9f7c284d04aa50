//! The look keys: those at the top of a spec, and `[styles.*]` with the keys that name them.

use super::{kit::kit, materials::Materials, position_of};
use crate::{
    diagnostic::{Diagnostic, Key, Result, closest},
    ids::{StyleId, TiSlice, TiVec},
    spec::{
        Kit, Look, Odds, Spec, Style,
        form::{self, Form},
        merged::Merged,
        table::Table,
        values::{List, RoomShape, StyleNames, Text, Trim},
    },
};

const MAX_STYLES: usize = 256;

/// The top of the spec is read as one more style.
pub(super) fn top_look(form: &Form, materials: &Materials, merged: &Merged) -> Result<Look> {
    let rooms = |table: &form::Rooms| form::RoomLook {
        shapes: Some(table.shapes.clone()),
        height: table.height,
        materials: Some(table.materials.clone()),
    };
    let corridors = |table: &form::Corridors| form::CorridorLook {
        shapes: Some(table.shapes.clone()),
        materials: Some(table.materials.clone()),
    };
    let walls =
        |table: &form::Walls| form::WallLook { trim: table.trim.clone(), materials: Some(table.materials.clone()) };
    let ceilings = |table: &form::Ceilings| form::CeilingLook {
        forms: Some(table.forms.clone()),
        materials: Some(table.materials.clone()),
    };
    let style = form::Style {
        rooms: Table(form.rooms.0.as_ref().map(rooms)),
        corridors: Table(form.corridors.0.as_ref().map(corridors)),
        walls: Table(form.walls.0.as_ref().map(walls)),
        ceilings: Table(form.ceilings.0.as_ref().map(ceilings)),
        kit: Table(None),
    };
    look(&style, &Key::default(), kit(form.kit.0.as_ref(), &"kit".into(), None, merged)?, materials)
}

pub(super) fn styles(form: &Form, materials: &Materials, merged: &Merged) -> Result<TiVec<StyleId, Style>> {
    let tables = form.styles.0.as_ref().map_or(Ok(Vec::new()), |tables| super::named("styles", tables))?;
    if let Some((name, _)) = tables.get(MAX_STYLES) {
        return Err(Diagnostic::error(format!("[styles] has more tables than the limit of {MAX_STYLES}"))
            .help("merge some of them")
            .at(["styles", name]));
    }
    let style = |(name, table): (&String, &form::Style)| {
        let at = Key::from(["styles", name]);
        let kit = kit(table.kit.0.as_ref(), &at.join("kit"), form.kit.0.as_ref(), merged)?;
        Ok(Style { name: name.clone(), look: look(table, &at, kit, materials)?, is_used: false })
    };
    tables.into_iter().map(style).collect()
}

fn look(style: &form::Style, at: &Key, kit: Kit, materials: &Materials) -> Result<Look> {
    let ids = |names: Option<&List<Text>>, table: &str, key: &str| {
        names.map(|names| materials.ids(names, at.join(table).join(key))).transpose()
    };
    let (rooms, corridors) = (style.rooms.0.as_ref(), style.corridors.0.as_ref());
    let (walls, ceilings) = (style.walls.0.as_ref(), style.ceilings.0.as_ref());
    Ok(Look {
        room_shapes: rooms.and_then(|rooms| rooms.shapes.as_ref()).map(|shapes| shape_odds(&shapes.0)),
        room_height: rooms.and_then(|rooms| rooms.height).map(|span| span.0.map(|metres| metres.0)),
        room_floors: ids(rooms.and_then(|rooms| rooms.materials.as_ref()), "rooms", "materials")?,
        corridor_shapes: corridors.and_then(|corridors| corridors.shapes.as_ref()).map(|shapes| Odds::new(&shapes.0)),
        corridor_floors: ids(corridors.and_then(|corridors| corridors.materials.as_ref()), "corridors", "materials")?,
        walls: ids(walls.and_then(|walls| walls.materials.as_ref()), "walls", "materials")?,
        trim: match walls.and_then(|walls| walls.trim.as_ref()) {
            None => None,
            Some(Trim::Off(_)) => Some(Vec::new()),
            Some(Trim::Materials(names)) => ids(Some(names), "walls", "trim")?,
        },
        ceilings: ids(ceilings.and_then(|ceilings| ceilings.materials.as_ref()), "ceilings", "materials")?,
        forms: ceilings.and_then(|ceilings| ceilings.forms.as_ref()).map(|forms| Odds::new(&forms.0)),
        kit,
    })
}

/// A cross or a hall suits only about one room in four, so each counts double, or it would be rare.
fn shape_odds(shapes: &[RoomShape]) -> Odds<RoomShape> {
    let choosy = shapes.iter().filter(|shape| matches!(shape, RoomShape::Cross | RoomShape::Hall));
    Odds::new(&Vec::from_iter(shapes.iter().chain(choosy).copied()))
}

pub(super) fn ids(names: Option<&StyleNames>, key: &Key, styles: &TiSlice<StyleId, Style>) -> Result<Vec<StyleId>> {
    let names = names.iter().flat_map(|names| names.0.iter().enumerate());
    names.map(|(index, name)| id(name, key, styles).map_err(|error| error.at(key.join(&index.to_string())))).collect()
}

/// The caller says where the error points.
pub(super) fn id(Text(name): &Text, key: &Key, styles: &TiSlice<StyleId, Style>) -> Result<StyleId> {
    position_of(name, &styles.raw, |style| &style.name).map(StyleId::new).ok_or_else(|| {
        let help = match closest(name, styles.iter().map(|style| style.name.as_str())) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("define it under [{}]", Key::from(["styles", name])),
        };
        Diagnostic::error(format!("unknown style `{name}` in `{key}`")).help(help)
    })
}

/// Marks the styles that a room can have, and refuses a look for something that the level lacks.
pub(super) fn put_to_use(spec: &mut Spec, merged: &Merged) -> Result<()> {
    let by_role = spec.roles.iter().filter_map(|role| role.style.as_ref());
    let by_stage = spec.stage_styles.iter().take(spec.most_locks() + 1);
    let used: Vec<_> = by_role.chain(by_stage).chain(spec.storey_styles.iter().take(spec.storey_count())).collect();
    used.into_iter().for_each(|&id| spec.styles[id].is_used = true);

    let (has_walls, has_corridors) = (spec.walls.is_some(), spec.corridors.is_some());
    for (at, look) in keyed_looks(spec) {
        let needs = [
            ("rooms.height", look.room_height.is_some(), "walls", has_walls),
            ("corridors", look.corridor_shapes.is_some() || look.corridor_floors.is_some(), "corridors", has_corridors),
            ("walls", look.walls.is_some() || look.trim.is_some(), "walls", has_walls),
            ("ceilings", look.ceilings.is_some() || look.forms.is_some(), "ceilings", spec.has_ceilings),
        ];
        // `ceilings = false` over a base is meant for its styles as much as for its own table.
        let unmet =
            needs.into_iter().find(|&(_, is_set, table, is_on)| is_set && !is_on && !merged.is_off(&table.into()));
        if let Some((key, _, table, _)) = unmet {
            let key = key.split('.').fold(at, |key, name| key.join(name));
            let lines = match table {
                "ceilings" if !has_walls => "lines with [walls] and [ceilings]".into(),
                _ => format!("a line with [{table}]"),
            };
            return Err(Diagnostic::error(format!("`{key}` needs [{table}]"))
                .label(format!("the level has no {table}"))
                .help(format!("add {lines}, or remove this"))
                .at(key));
        }
    }
    Ok(())
}

/// The looks in use, each with the table that its keys are under.
pub(super) fn keyed_looks(spec: &Spec) -> impl Iterator<Item = (Key, &Look)> {
    let styles = spec.styles.iter().filter(|style| style.is_used);
    [(Key::default(), &spec.look)].into_iter().chain(styles.map(|style| (["styles", &style.name].into(), &style.look)))
}
