//! `[templates.*]`: plans drawn as text. A fault in one is shown at its line and column.

mod doorways;
mod drawing;
mod legend;

use std::collections::BTreeSet;

use drawing::{Drawing, no_floor};
use legend::Legend;

use super::{building::finest, file, materials::Materials, named, position_of};
use crate::{
    diagnostic::{Diagnostic, Key, Result, closest, is_unseen},
    geom::{Cells, Grid, Rect, X, Z, tidy},
    ids::{TemplateId, TiSlice, TiVec},
    spec::{
        STAIR_HEADROOM, Spec, Template,
        form::{self, Form},
        merged::Merged,
        values::{List, Text},
    },
};

/// Those that a role has. The others are read, but not held against this level's corridors and props.
pub(super) fn templates(
    form: &Form,
    spec: &Spec,
    materials: &Materials,
    merged: &Merged,
) -> Result<TiVec<TemplateId, Template>> {
    let Some(tables) = &form.templates.0 else { return Ok(TiVec::new()) };
    let tables = named("templates", tables)?;
    let names: Vec<_> = tables.iter().map(|(name, _)| name.as_str()).collect();
    let mut used = BTreeSet::new();
    for (role, table) in form.roles.0.iter().flatten() {
        if let Some(list) = table.0.as_ref().and_then(|table| table.templates.as_ref()) {
            used.extend(positions(list, &["roles", role, "templates"].into(), &names)?);
        }
    }
    let props = form.props.0.iter().flatten().filter(|(_, table)| table.0.is_some());
    let (props, mut all): (Vec<_>, _) = (props.map(|(name, _)| name.as_str()).collect(), TiVec::new());
    for (index, (name, table)) in tables.into_iter().enumerate() {
        let is_used = used.contains(&index);
        let mut template = template(name, table, is_used.then_some(&props), materials, merged)?;
        if is_used {
            template.doorways = doorways::doorways(&template, spec)?;
            can_be_closed(&template, spec)?;
            all.push(template);
        }
    }
    Ok(all)
}

pub(super) fn ids(list: &List<Text>, key: &Key, templates: &TiSlice<TemplateId, Template>) -> Result<Vec<TemplateId>> {
    let names: Vec<_> = templates.iter().map(|template| template.name.as_str()).collect();
    Ok(positions(list, key, &names)?.into_iter().map(TemplateId::new).collect())
}

/// `names` are sorted.
fn positions(list: &List<Text>, key: &Key, names: &[&str]) -> Result<Vec<usize>> {
    let position = |(index, Text(name)): (usize, &Text)| {
        position_of(name, names, |own| own).ok_or_else(|| {
            let help = match closest(name, names.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("draw it under [{}]", Key::from(["templates", name])),
            };
            let error = Diagnostic::error(format!("unknown template `{name}` in `{key}`")).help(help);
            error.at(key.join(&index.to_string())).at(key.clone())
        })
    };
    list.0.iter().enumerate().map(position).collect()
}

/// It has no doorways yet.
fn template(
    name: &str,
    table: &form::Template,
    props: Option<&[&str]>,
    materials: &Materials,
    merged: &Merged,
) -> Result<Template> {
    let key = Key::from(["templates", name]);
    let plan = table.plan.as_ref().ok_or_else(|| no_floor(&key.join("plan")))?;
    let Drawing { characters, mut text } = Drawing::read(&plan.0, &key.join("plan"), merged)?;
    let Legend { marks, indices } = legend::legend(table, &key.join("legend"), props, materials)?;
    let is_known = |character: &char| matches!(character, '#' | ' ' | '+') || indices.contains_key(character);
    if let Some((at, character)) = characters.iter().find(|(_, character)| !is_known(character)) {
        return Err(text.point(Rect::cell(at), unknown(character, &key)));
    }
    let can_be_floor = |index: &u16| !marks[usize::from(*index)].is_wall || marks[usize::from(*index)].chance < 1.0;
    let drawn = characters.map(|character| indices.get(&character).copied().filter(can_be_floor));
    let floor = drawn.iter().filter(|(_, mark)| mark.is_some()).map(|(at, _)| Rect::<Cells>::cell(at));
    let rect = floor.reduce(|all, cell| all.union(&cell)).ok_or_else(|| no_floor(&key.join("plan")))?;
    text.origin = rect.min;
    let pluses = characters.iter().filter(|&(_, character)| character == '+');
    let pluses: Vec<_> = pluses.map(|(at, _)| [X, Z].map(|axis| at[axis] - rect.min[axis])).collect();
    let mut template = Template {
        name: name.to_owned(),
        cells: Grid::new([X, Z].map(|axis| rect.side(axis)), |at| drawn.at(Rect::cell(at).moved(rect.min).min)),
        marks,
        sockets: Vec::new(),
        doorways: Vec::new(),
        may_turn: table.turn.0,
        is_furnished: table.furnish.0,
        model: table.model.as_ref().map(|model| file(model, key.join("model"), merged)).transpose()?,
        text,
    };
    is_whole(&template)?;
    template.sockets = doorways::sockets(&template, &pluses)?;
    Ok(template)
}

fn unknown(character: char, key: &Key) -> Diagnostic {
    let error = |what: String| Diagnostic::error(format!("{what} in `{}`", key.join("plan")));
    match character {
        '\t' => error("there is a tab".into())
            .label("a character is a cell, and editors differ on how wide this is")
            .help("use spaces, in the indentation too"),
        _ if character.is_whitespace() || is_unseen(character) => {
            error(format!("there is an unseen character, U+{:04X},", u32::from(character))).help("use a plain space")
        }
        _ => error(format!("unknown character '{character}'")).help(format!(
            "use . for floor, # for wall and + for a door's place,\n\
             or say what it is under [{}], as in {} = {{ wall = true }}",
            key.join("legend"),
            Key::from([character.to_string().as_str()])
        )),
    }
}

/// The floor must be in one piece when every wall that may stand does.
fn is_whole(template: &Template) -> Result<()> {
    let floor = |walls_stand: bool| {
        let is_floor = |index: &u16| !(walls_stand && template.marks[usize::from(*index)].may_be_wall());
        template.cells.map(|index| index.filter(is_floor).map(drop))
    };
    for walls_stand in [false, true] {
        let (grid, name) = (floor(walls_stand), &template.name);
        let (_, pieces) = grid.components();
        let Some(least) = pieces.iter().rev().min_by_key(|piece| piece.cells) else {
            return Err(no_floor(&template.key("plan")).label("each of its cells may be a wall"));
        };
        if pieces.len() > 1 {
            let when = if walls_stand { " if the walls that have a `chance` stand" } else { "" };
            let error =
                Diagnostic::error(format!("the floor of the template `{name}` is in {} pieces{when}", pieces.len()))
                    .label("this one is cut off: cells that touch only at a corner are apart")
                    .help("join it to the rest with . or fill it with #");
            return Err(template.text.point(Rect::cell(least.first), error));
        }
    }
    Ok(())
}

/// A model has an opening at each socket, which we fill with the level's own walls.
fn can_be_closed(template: &Template, spec: &Spec) -> Result<()> {
    let (name, key) = (&template.name, template.key("model"));
    if template.model.is_some() && spec.corridors.is_some() && template.sockets.is_empty() {
        return Err(Diagnostic::error(format!("the template `{name}` has a model, and no + in its plan"))
            .label("no door can be cut into a model")
            .help("draw + beside the floor wherever the model has an opening")
            .at(key));
    }
    if template.model.is_some() && spec.walls.is_none() && !template.sockets.is_empty() {
        return Err(Diagnostic::error(format!("`{key}` needs [walls]"))
            .label("its unused openings are walled up")
            .help("add a line with [walls], or remove `model`")
            .at(key));
    }
    Ok(())
}

/// Call it once the rooms' heights are settled. A pit must stay over the storey below, and have sides that 32-bit
/// floats hold.
pub(super) fn pits(spec: &Spec) -> Result<()> {
    let highest = spec.walls.as_ref().map_or(STAIR_HEADROOM, |walls| walls.highest_room);
    let deepest = if spec.storey_count() > 1 { spec.floor_of(1) - highest - spec.least_face() } else { f64::MAX };
    for template in &spec.templates {
        for (at, depth) in template.cells.iter().filter_map(|(at, _)| Some((at, template.mark_at(at)?.pit?))) {
            let error = if depth > deepest {
                let fits = (deepest * 100.0).floor() / 100.0;
                let shallower = if fits > 0.0 { format!("pit = {fits} in its legend, or ") } else { String::new() };
                Diagnostic::error(format!("a pit of {depth} m would reach into the storey below"))
                    .label(format!("its rooms take {highest} m of the {} m from floor to floor", spec.floor_of(1)))
                    .help(format!("use {shallower}height = {} under [storeys]", tidy(highest + depth + 0.1)))
            } else if depth < finest(spec.top()) {
                Diagnostic::error(format!("a pit of {depth} m is too shallow for 32-bit floats"))
                    .help(format!("use pit = {} or more in its legend", finest(spec.top())))
            } else {
                continue;
            };
            return Err(template.text.point(Rect::cell(at), error));
        }
    }
    Ok(())
}
