//! One level of the page: generating it, and what the server answers about it.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::json;

use super::{
    boxes,
    catalog::{Entry, Keep},
    draft::Draft,
};
use crate::{
    build::LoadedSpec,
    cancel::Cancel,
    diagnostic::{Result, shown},
    export::{
        File, light_scale,
        plan::{plan, role_color},
    },
    furnish::Furnished,
    layout::Gate,
    pipeline::Level,
};

/// The place of one level among a spec's: each of its own levels is followed by `seeds` from other seeds.
#[derive(Clone)]
pub(super) struct Slot {
    pub spec: Arc<LoadedSpec>,
    pub seeds: usize,
    pub number: usize,
    /// In place of that level.
    pub draft: Option<Draft>,
}

impl Slot {
    pub fn all(spec: &Arc<LoadedSpec>, seeds: usize) -> impl Iterator<Item = Self> {
        (0..spec.pack.level_count() * (seeds + 1)).map(move |number| Self {
            spec: spec.clone(),
            seeds,
            number,
            draft: None,
        })
    }

    /// Of its level in the pack.
    pub fn index(&self) -> usize {
        self.number / (self.seeds + 1)
    }

    /// Whether `build` makes this level.
    pub fn is_own(&self) -> bool {
        self.number.is_multiple_of(self.seeds + 1)
    }

    fn generate(&self, cancel: &Cancel) -> Result<(Level, Option<Keep>)> {
        let (pack, index) = (&self.spec.pack, self.index());
        if self.is_own() && self.draft.is_none() {
            return Ok((pack.generate_unless(index, cancel)?, None));
        }
        let (document, spec) = (pack.document(), pack.document().spec(index)?);
        let other = (!self.is_own()).then(|| document.other_seed(index, &spec, self.number % (self.seeds + 1)));
        let (keep, seed) = match other {
            Some(other) => (Some(self.keep(&other.typed)), other.drawn),
            None => (None, document.seed(index, &spec)),
        };
        let Some(draft) = &self.draft else { return Ok((pack.generate_from(&seed, index, spec, cancel)?, keep)) };
        let too = if keep.is_some() { ", and keep this level's seed too" } else { "" };
        let keep = Some(Keep {
            seed: String::new(),
            lines: draft.lines(&spec, pack.pack_number(index)),
            place: format!("at the end of {}{too}", shown(&self.spec.source.path)),
            without: keep.and_then(|keep| keep.without),
        });
        let drafted = document.spec_with(index, &Draft::key(&spec), draft.table())?;
        Ok((pack.generate_from(&seed, index, drafted, cancel)?, keep))
    }

    fn keep(&self, seed: &str) -> Keep {
        let (pack, path) = (&self.spec.pack, shown(&self.spec.source.path));
        let line = format!("seed = {}", toml::Value::from(seed));
        let (lines, place) = match pack.pack_number(self.index()) {
            None => (line, format!("at the top of {path}, in place of any seed")),
            Some(n) if pack.document().has_own_table(self.index()) => {
                (line, format!("under [pack.level.{n}] in {path}, in place of any seed"))
            }
            Some(n) => (format!("[pack.level.{n}]\n{line}"), format!("at the end of {path}")),
        };
        let without = pack.document().seed_flag(self.index());
        let without = without.map(|flag| if flag == "--seed" { "--seed" } else { "the --set of its seed" });
        Keep { seed: seed.to_owned(), lines, place, without }
    }

    pub fn plan(&self) -> Result<String> {
        self.generate(&Cancel::never()).map(|(level, _)| plan(level.furnished(), level.metrics()))
    }

    /// As JSON.
    pub fn boxes(&self) -> Result<String> {
        self.generate(&Cancel::never()).map(|(level, _)| boxes::json(level.furnished()))
    }

    /// What `build` would write for this level, by path from the output folder.
    pub fn files(&self) -> Result<Vec<File>> {
        let (level, _) = self.generate(&Cancel::never())?;
        Ok(level.export_at(self.spec.source.depth())?.into_files(|path| self.spec.source.output_path(path)))
    }

    /// As JSON: its entry, or the error that it would give.
    pub fn entry(&self) -> String {
        let answer = match self.describe(&Cancel::never()) {
            Ok((entry, _)) => json!({ "entry": entry }),
            Err(error) => json!({ "refusal": ([Some(error.message()), error.label_text(), error.help_text()]) }),
        };
        answer.to_string()
    }

    /// With its plan. The level is exported too, so that what `build` would refuse is refused here.
    pub fn describe(&self, cancel: &Cancel) -> Result<(Entry, String)> {
        let (level, keep) = self.generate(cancel)?;
        let files = level.export_at(self.spec.source.depth())?.files;
        let (furnished, metrics) = (level.furnished(), *level.metrics());
        let plan = plan(furnished, &metrics);
        let paths: Vec<_> = files.iter().map(|file| self.spec.source.output_path(&file.path)).collect();
        let mut hash = blake3::Hasher::new();
        for (path, file) in paths.iter().zip(&files) {
            hash.update(path.as_bytes()).update(file.hash().as_bytes());
        }
        let roles = BTreeSet::from_iter(furnished.layout.roles.iter().copied());
        let entry = Entry {
            slot: self.number,
            id: hash.update(plan.as_bytes()).finalize().to_hex()[..16].to_owned(),
            name: furnished.name.clone(),
            number: self.spec.pack.pack_number(self.index()),
            next_stop: self.spec.pack.document().next_stop(self.index()),
            seed: level.seed().to_owned(),
            keep,
            metrics,
            roles: roles.into_iter().map(|id| (furnished.spec.roles[id].name.clone(), role_color(id))).collect(),
            marks: marks(furnished),
            light_scale: light_scale(furnished.spec.export.engine),
            extras: furnished.spec.extras.clone(),
            files: paths,
        };
        Ok((entry, plan))
    }
}

fn marks(Furnished { layout, spec, spaces, contents, .. }: &Furnished) -> Vec<&'static str> {
    let has_prop = |is_kind: fn(bool, bool) -> bool| {
        contents.props.iter().any(|prop| is_kind(prop.is_lit, spec.props[prop.rule].solid))
    };
    let has_gate = |gate| layout.graph.links.iter().any(|link| link.gate == gate);
    let groups: [(bool, &[&str]); _] = [
        (true, &["spawn", "cut"]),
        (!layout.corridors.is_empty(), &["corridor", "door"]),
        (!layout.main_path.is_empty(), &["path"]),
        (!layout.flights.is_empty(), &["up", "down"]),
        (!layout.keys.is_empty(), &["key", "lock"]),
        (spaces.rooms.iter().flat_map(|room| &room.handmade).any(|room| room.pits().next().is_some()), &["pit"]),
        (has_gate(Gate::Secret), &["secret"]),
        (has_gate(Gate::OneWay), &["one_way"]),
        (has_prop(|is_lit, _| is_lit), &["light"]),
        (has_prop(|is_lit, is_solid| !is_lit && is_solid), &["solid"]),
        (has_prop(|is_lit, is_solid| !is_lit && !is_solid), &["prop"]),
    ];
    groups.into_iter().filter(|(is_drawn, _)| *is_drawn).flat_map(|(_, names)| names).copied().collect()
}
