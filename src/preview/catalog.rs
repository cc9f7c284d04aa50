//! What the page is told of specs and levels. `page/types.d.ts` has the same shapes.

use serde_json::json;

use std::{collections::BTreeSet, sync::Arc};

use serde::Serialize;

use super::{boxes, draft::Draft};
use crate::{
    build::LoadedSpec,
    cancel::Cancel,
    diagnostic::{Diagnostic, Result, Severity, shown},
    export::{
        File, Output, light_scale,
        plan::{plan, role_color},
    },
    furnish::Furnished,
    layout::Gate,
    metrics::Metrics,
    pipeline::Level,
    spec::Extras,
};

#[derive(Serialize)]
pub(super) struct Catalog<'a> {
    /// Rises with each change to a live page.
    pub revision: u64,
    /// Levels are still being generated.
    pub busy: bool,
    pub problems: Vec<Problem>,
    pub specs: Vec<SpecEntry<'a>>,
}

#[derive(Serialize)]
pub(super) struct SpecEntry<'a> {
    pub path: &'a str,
    pub failed: bool,
    /// How many slots it has. The page drops any level past them.
    pub slots: usize,
    /// Slots that a live page is to empty: their other seeds gave no level.
    pub gaps: &'a BTreeSet<usize>,
    /// For a live page, only those that have changed since it last asked.
    pub levels: Vec<&'a Entry>,
}

#[derive(Serialize)]
pub(super) struct Problem {
    is_error: bool,
    /// As a terminal gets it, with its colour codes.
    text: String,
}

/// Each once: a bad flag gives the same error for every spec.
pub(super) fn problems<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    let problem = |diagnostic: &Diagnostic| Problem {
        is_error: diagnostic.details().severity == Severity::Error,
        text: diagnostic.render(true),
    };
    diagnostics.into_iter().map(problem).filter(|problem| seen.insert(problem.text.clone())).collect()
}

#[derive(PartialEq, Serialize)]
pub(super) struct Entry {
    slot: usize,
    /// A hash of the level's files and plan, by which the page asks for them.
    pub id: String,
    name: String,
    /// In a pack, from 1.
    number: Option<u32>,
    /// The stop of its pack's ramps that it is moving towards, or is at.
    next_stop: Option<usize>,
    seed: String,
    /// Only for another seed than the spec's own, or a draft.
    keep: Option<Keep>,
    metrics: Metrics,
    /// Names and colours of the roles that its rooms have.
    roles: Vec<(String, &'static str)>,
    /// What its plan has, by the names in `page/legend.js`.
    marks: Vec<&'static str>,
    /// Turns the intensities of its lights, which are in its engine's unit, into three.js's.
    light_scale: f64,
    extras: Extras,
    /// Paths from the output folder: the model, the sidecar, then the others.
    files: Vec<String>,
}

/// How to make a level from another seed the spec's own.
#[derive(PartialEq, Serialize)]
struct Keep {
    /// As it is typed.
    seed: String,
    lines: String,
    place: String,
    /// The flag that would replace the pasted seed, if the build were given it too.
    without: Option<&'static str>,
}

/// The place of one level among a spec's: each of its own levels is followed by `seeds` from other seeds.
#[derive(Clone)]
pub(super) struct Slot {
    pub spec: Arc<LoadedSpec>,
    pub seeds: usize,
    pub slot: usize,
    /// In place of that level.
    pub draft: Option<Draft>,
}

impl Slot {
    pub fn all(spec: &Arc<LoadedSpec>, seeds: usize) -> impl Iterator<Item = Self> {
        (0..spec.pack.level_count() * (seeds + 1)).map(move |slot| Self {
            spec: spec.clone(),
            seeds,
            slot,
            draft: None,
        })
    }

    /// Of its level in the pack.
    pub fn index(&self) -> usize {
        self.slot / (self.seeds + 1)
    }

    /// Whether `build` makes this level.
    pub fn is_own(&self) -> bool {
        self.slot.is_multiple_of(self.seeds + 1)
    }

    fn generate(&self, cancel: &Cancel) -> Result<(Level, Option<Keep>)> {
        let (pack, index) = (&self.spec.pack, self.index());
        if self.is_own() && self.draft.is_none() {
            return Ok((pack.generate_unless(index, cancel)?, None));
        }
        let (document, spec) = (pack.document(), pack.document().spec(index)?);
        let other = (!self.is_own()).then(|| document.other_seed(index, &spec, self.slot % (self.seeds + 1)));
        let (keep, seed) = match other {
            Some([typed, drawn]) => (Some(self.keep(&typed)), drawn),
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
        let export = level.export_at(self.spec.source.depth())?;
        let own = export
            .files
            .into_iter()
            .map(Output::into_file)
            .map(|file| File { path: self.spec.source.output_path(&file.path), ..file });
        let shared =
            export.textures.iter().map(|image| File { path: image.shared_path(), bytes: image.bytes.to_vec() });
        Ok(own.chain(shared).collect())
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
            slot: self.slot,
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
