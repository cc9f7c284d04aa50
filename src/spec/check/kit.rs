//! `[kit]`, at the top and in styles. What hangs on the pieces' sizes is checked once they are measured.

use super::{file, styles::keyed_looks};
use crate::{
    diagnostic::{Diagnostic, Key, Result},
    geom::tidy,
    spec::{
        Kit, LeafRef, PieceKind, PieceRef, Spec, form,
        merged::Merged,
        values::{Entries, Entry},
    },
};

const MAX_ENTRIES: usize = 256;
/// Metres between the top of a wall and the floor above, for the thickness of tiles and the caps of pillars.
const LEAST_GAP: f64 = 0.05;

/// `at` is the kit's own key, and `top` the level's kit if this is a style's.
pub(super) fn kit(own: Option<&form::Kit>, at: &Key, top: Option<&form::Kit>, merged: &Merged) -> Result<Kit> {
    let Some(own) = own else {
        let off = || merged.is_off(at).then(Vec::new);
        return Ok(Kit { sides: off(), pillar: off(), floor: off(), ceiling: off(), doorway: off(), stairs: off() });
    };
    let has = |entries: &Option<Entries>| entries.as_ref().is_some_and(|entries| !entries.0.is_empty());
    if let Some(thin) =
        [("wall", &own.wall), ("pillar", &own.pillar)].into_iter().find(|(_, list)| has(list) && has(&own.block))
    {
        return Err(Diagnostic::error(format!("[{at}] has both a `{}` and a `block`", thin.0))
            .label("blocks stand in place of thin walls and their pillars")
            .help("remove one of them")
            .at(at.join("block")));
    }
    let (top_key, lists) =
        (Key::from("kit"), [&own.wall, &own.block, &own.pillar, &own.floor, &own.ceiling, &own.doorway, &own.stairs]);
    // A style with only a `scale` or a `leaf` has the level's pieces, with those.
    let borrowed =
        top.filter(|_| lists.iter().all(|list| list.is_none()) && (own.scale.is_some() || own.leaf.is_some()));
    let (source, source_key) = borrowed.map_or((own, at), |top| (top, &top_key));
    let scale = own.scale.or(top.and_then(|top| top.scale)).map_or(1.0, |scale| scale.0);
    let leaf = |kit: &form::Kit, at: &Key, is_required| {
        Some(LeafRef { name: kit.leaf.clone()?.0, key: at.join("leaf"), is_required })
    };
    let leaf = leaf(own, at, true).or_else(|| leaf(top?, &top_key, false));
    let pieces = |kind: PieceKind, entries: &Option<Entries>, key: &Key| {
        let (Some(Entries(entries)), key) = (entries, key.join(kind.word())) else { return Ok(None) };
        if entries.len() > MAX_ENTRIES {
            let message = format!("`{key}` has more pieces than the limit of {MAX_ENTRIES}");
            return Err(Diagnostic::error(message).help("list fewer").at(key));
        }
        let piece = |(index, entry): (usize, &Entry)| {
            Ok(PieceRef {
                kind,
                file: file(
                    &entry.model,
                    if entries.len() == 1 { key.clone() } else { key.join(&index.to_string()) },
                    merged,
                )?,
                turns: (entry.rotation / 90.0).rem_euclid(4.0) as u8,
                offset: entry.offset.0,
                scale,
                scale_key: at.join("scale"),
                leaf: leaf.clone().filter(|_| kind == PieceKind::Doorway),
            })
        };
        entries.iter().enumerate().map(piece).collect::<Result<_>>().map(Some)
    };
    let doorway = match (&source.doorway, top.filter(|_| own.leaf.is_some())) {
        (None, Some(top)) => pieces(PieceKind::Doorway, &top.doorway, &top_key)?,
        (doorway, _) => pieces(PieceKind::Doorway, doorway, source_key)?,
    };
    if own.leaf.is_some() && doorway.is_none() {
        return Err(Diagnostic::error(format!("[{at}] has a `leaf` and no `doorway`"))
            .label("the leaf is a node of the doorway's model")
            .help("add a `doorway`, or remove this")
            .at(at.join("leaf")));
    }
    let sides = match has(&source.block) || source.wall.is_none() {
        true => pieces(PieceKind::Block, &source.block, source_key)?,
        false => pieces(PieceKind::Wall, &source.wall, source_key)?,
    };
    Ok(Kit {
        sides,
        pillar: pieces(PieceKind::Pillar, &source.pillar, source_key)?,
        floor: pieces(PieceKind::Floor, &source.floor, source_key)?,
        ceiling: pieces(PieceKind::Ceiling, &source.ceiling, source_key)?,
        doorway,
        stairs: pieces(PieceKind::Stairs, &source.stairs, source_key)?,
    })
}

/// What the kits in use need of the rest of the spec.
pub(super) fn fits(spec: &Spec, merged: &Merged) -> Result<()> {
    let lacks = |key: Key, table: &str| {
        let error = Diagnostic::error(format!("`{key}` needs [{table}]")).label(format!("the level has no {table}"));
        Err(error.help(format!("add a line with [{table}], or remove this")).at(key))
    };
    let has = |pieces: &Option<Vec<PieceRef>>| pieces.as_ref().is_some_and(|pieces| !pieces.is_empty());
    for (at, look) in keyed_looks(spec).filter(|(_, look)| look.kit.pieces().next().is_some()) {
        let Some(walls) = &spec.walls else { return lacks(at.join("kit"), "walls") };
        if has(&look.kit.ceiling) && !spec.has_ceilings && !merged.is_off(&"ceilings".into()) {
            return lacks(at.join("kit").join("ceiling"), "ceilings");
        }
        if has(&look.kit.sides) && look.trim.as_ref().is_some_and(|trim| !trim.is_empty()) {
            return Err(Diagnostic::error("trim can't be drawn on a kit's walls")
                .label("it would cut through their own plinths and cornices")
                .help(format!("use trim = false under [{}]", at.join("walls")))
                .at(at.join("walls").join("trim")));
        }
        if spec.storey_count() > 1 && spec.floor_of(1) - walls.highest_room < LEAST_GAP - 1e-9 {
            return Err(Diagnostic::error(format!(
                "a storey of {} m leaves no space over a kit's walls",
                spec.floor_of(1)
            ))
            .label(format!("they are {} m high, and would show through the floor above", walls.highest_room))
            .help(format!("use height = {} under [storeys]", tidy(walls.highest_room + 0.5)))
            .at("storeys.height")
            .at("walls.height"));
        }
    }
    Ok(())
}
