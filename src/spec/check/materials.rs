//! The user's materials over the built-ins, and the lists that name them.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::file;
use crate::{
    diagnostic::{Diagnostic, Key, Result, closest},
    ids::MaterialId,
    spec::{
        BUILT_IN_MATERIALS, Color, Material, Picture, form,
        merged::Merged,
        table::Table,
        values::{List, Text},
    },
};

/// Sorted by name.
pub(super) struct Materials(Vec<Material>);

impl Materials {
    pub fn new(tables: &BTreeMap<String, Table<form::Material>>, merged: &Merged) -> Result<Self> {
        let tables = tables.iter().filter_map(|(name, table)| Some((name, table.0.as_ref()?)));
        tables.map(|(name, table)| material(name, table, merged)).collect::<Result<_>>().map(Self)
    }

    pub fn ids(&self, names: &List<Text>, key: Key) -> Result<Vec<MaterialId>> {
        let id = |(index, Text(name)): (usize, &Text)| {
            let exact = self.0.binary_search_by(|material| material.name.cmp(name)).ok();
            let found = exact.or_else(|| self.0.iter().position(|material| material.name.nfc().eq(name.nfc())));
            found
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
                BUILT_IN_MATERIALS.join(", ")
            ),
        };
        Diagnostic::error(format!("unknown material `{name}` in `{key}`")).help(help)
    }

    /// Refuses a table that was meant to adjust a built-in and, by a slip in its name, adjusts nothing.
    pub fn finish(self) -> Result<Vec<Material>> {
        let blank = self.0.iter().filter(|m| m.texture.is_none() && m.normal.is_none() && m.color == Color::WHITE);
        for material in blank {
            let is_slip = |built_in: &&str| strsim::damerau_levenshtein(built_in, &material.name.to_lowercase()) <= 1;
            if let Some(built_in) = BUILT_IN_MATERIALS.into_iter().find(is_slip) {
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
    let built_in = BUILT_IN_MATERIALS.iter().position(|&built_in| built_in == name).map(Picture::BuiltIn);
    Ok(Material {
        name: name.to_owned(),
        texture: picture(&table.texture, "texture")?.or(built_in),
        normal: picture(&table.normal, "normal")?,
        color: table.color,
        roughness: table.roughness.0,
        metallic: table.metallic.0,
        tile_size: table.tile_size.0,
        filter: table.filter,
    })
}
