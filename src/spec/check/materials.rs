//! The user's materials over the built-ins, and the lists that name them.

use std::collections::BTreeMap;

use super::{file, position_of};
use crate::{
    diagnostic::{Diagnostic, Key, Result, closest},
    ids::MaterialId,
    spec::{
        BuiltIn, Color, Material, Origin, Picture, Spec, form,
        merged::Merged,
        table::Table,
        values::{Fraction, List, Text},
    },
};

impl BuiltIn {
    pub const ALL: [(&str, Self); 8] = [
        ("brick", Self::Brick),
        ("cobblestone", Self::Cobblestone),
        ("dirt", Self::Dirt),
        ("flagstone", Self::Flagstone),
        ("marble", Self::Marble),
        ("planks", Self::Planks),
        ("rock", Self::Rock),
        ("water", Self::Water),
    ];

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(own, _)| *own == name).map(|(_, built_in)| built_in)
    }

    /// Whether a table of its name adjusts it. Stored specs have a `rock` and a `water` of their own, which must not
    /// gain a texture.
    fn is_reserved(self) -> bool {
        !matches!(self, Self::Rock | Self::Water)
    }

    fn reserved() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.into_iter().filter(|(_, built_in)| built_in.is_reserved())
    }
}

/// Adds the tables that every spec has, and the numbers that a pack can move from.
pub(super) fn complete(tables: &mut BTreeMap<String, Table<form::Material>>) {
    for (name, built_in) in BuiltIn::reserved() {
        tables.entry(name.into()).or_default().or_default().base.get_or_insert(built_in);
    }
    for table in tables.values_mut().flat_map(|table| &mut table.0) {
        (table.roughness, table.metallic) = (Some(roughness(table)), Some(metallic(table)));
    }
}

/// glTF multiplies `orm` by this and by `metallic`, so beside it both are 1.
fn roughness(table: &form::Material) -> Fraction {
    table.roughness.unwrap_or(match (&table.orm, table.base) {
        (Some(_), _) => Fraction(1.0),
        (None, Some(BuiltIn::Water)) => Fraction(0.15),
        (None, _) => Fraction(0.9),
    })
}

fn metallic(table: &form::Material) -> Fraction {
    table.metallic.unwrap_or(Fraction(if table.orm.is_some() { 1.0 } else { 0.0 }))
}

/// Sorted by name.
pub(super) struct Materials(Vec<Material>);

impl Materials {
    pub fn new(tables: &BTreeMap<String, Table<form::Material>>, merged: &Merged) -> Result<Self> {
        let tables = tables.iter().filter_map(|(name, table)| Some((name, table.0.as_ref()?)));
        let mut all = tables.map(|(name, table)| material(name, table, merged)).collect::<Result<Vec<_>>>()?;
        for (name, built_in) in BuiltIn::ALL {
            if let Err(place) = all.binary_search_by(|material| material.name.as_str().cmp(name)) {
                let table = form::Material { base: Some(built_in), ..Default::default() };
                all.insert(place, Material { origin: Origin::Fallback, ..material(name, &table, merged)? });
            }
        }
        Ok(Self(all))
    }

    pub fn ids(&self, names: &List<Text>, key: Key) -> Result<Vec<MaterialId>> {
        let id = |(index, Text(name)): (usize, &Text)| {
            position_of(name, &self.0, |material| &material.name)
                .map(MaterialId::new)
                .ok_or_else(|| self.unknown(name, &key).at(key.join(&index.to_string())).at(key.clone()))
        };
        names.0.iter().enumerate().map(id).collect()
    }

    fn unknown(&self, name: &str, key: &Key) -> Diagnostic {
        let help = match closest(name, self.0.iter().map(|material| material.name.as_str())) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                "define it under [{}], or use a built-in: {}",
                Key::from(["materials", name]),
                BuiltIn::ALL.map(|(name, _)| name).join(", ")
            ),
        };
        Diagnostic::error(format!("unknown material `{name}` in `{key}`")).help(help)
    }

    /// Refuses a table that was meant to adjust a built-in and, by a slip in its name, adjusts nothing.
    pub fn finish(self) -> Result<Vec<Material>> {
        let blank =
            self.0.iter().filter(|m| m.pictures().next().is_none() && m.color == Color::WHITE && m.emissive.is_none());
        for material in blank {
            let is_slip = |built_in: &&str| strsim::damerau_levenshtein(built_in, &material.name.to_lowercase()) <= 1;
            if let Some(built_in) = BuiltIn::reserved().map(|(name, _)| name).find(is_slip) {
                return Err(Diagnostic::error(format!("material `{}` has no texture and no colour", material.name))
                    .help(format!("did you mean [materials.{built_in}], to adjust that built-in?"))
                    .at(["materials", &material.name]));
            }
        }
        Ok(self.0)
    }
}

fn material(name: &str, table: &form::Material, merged: &Merged) -> Result<Material> {
    let picture = |path: &Option<Text>, key: &str| {
        path.as_ref().map(|path| file(path, ["materials", name, key].into(), merged).map(Picture::File)).transpose()
    };
    let is_blank = table.base.is_none() && table.texture.is_none() && table.color.or(table.emissive).is_none();
    Ok(Material {
        name: name.to_owned(),
        texture: picture(&table.texture, "texture")?.or(table.base.map(Picture::BuiltIn)),
        normal: picture(&table.normal, "normal")?,
        orm: picture(&table.orm, "orm")?,
        color: table.color.unwrap_or(Color::WHITE),
        emissive: table.emissive,
        roughness: roughness(table).0,
        metallic: metallic(table).0,
        tile_size: table.tile_size.0,
        filter: table.filter,
        origin: if is_blank && BuiltIn::named(name).is_some() { Origin::BlankReplacement } else { Origin::Table },
    })
}

impl Spec {
    pub fn material_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let blank = self.materials.iter().filter(|material| material.origin == Origin::BlankReplacement);
        blank.map(|Material { name, .. }| {
            Diagnostic::warning(format!("material `{name}` has no texture and no colour"))
                .label(format!("this table replaces the built-in `{name}`, and is plain white"))
                .help(format!("to adjust the built-in, add `base = \"{name}\"`"))
                .at(["materials", name])
        })
    }
}
