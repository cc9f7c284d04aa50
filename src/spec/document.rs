//! A spec with its bases, its `[pack]` and the flags: the source of each level's trusted [`Spec`].

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Override, Spec,
    bases::with_bases,
    check,
    merged::Merged,
    pack::Pack,
    pasted,
    sources::{Sources, read_spec},
    tree::{Entry, Item, Tree},
    values::Seed,
};
use crate::{
    diagnostic::{Diagnostic, Key, Result},
    files::Files,
};

#[derive(Debug)]
pub(crate) struct Document {
    /// The file's stem.
    name: String,
    /// The bases and the file, without `[pack]`.
    files: Merged,
    flags: Vec<Tree>,
    pack: Option<Pack>,
    /// For every level past the last ramp that has no table of its own. Any other is worked out when
    /// it is asked for, so that memory doesn't grow with the pack.
    usual: Option<Arc<Spec>>,
    usual_from: usize,
}

pub(crate) struct OtherSeed {
    /// As it would be typed for that level alone.
    pub typed: String,
    /// With its salt.
    pub drawn: String,
}

impl Document {
    /// `used` gets every file that was read or tried.
    pub fn load(path: &Path, flags: &[Override], from: Files, used: &mut Vec<PathBuf>) -> Result<Self> {
        used.push(path.to_owned());
        let text =
            read_spec(path, from, |cause| Diagnostic::error(format!("can't read this spec: {cause}")).in_file(path))?;
        Self::parse(path, &text, flags, from, used)
    }

    pub fn parse(path: &Path, text: &str, flags: &[Override], from: Files, used: &mut Vec<PathBuf>) -> Result<Self> {
        let name = path.file_stem().and_then(|stem| stem.to_str()).map(str::to_owned).ok_or_else(|| {
            Diagnostic::error("this spec's name isn't UTF-8 text").help("rename the file").in_file(path)
        })?;
        let mut sources = Sources::default();
        let tree = with_bases(path, text, from, &mut sources, used)?;
        let mut flags: Vec<_> =
            flags.iter().map(|flag| sources.add_flag(&flag.flag, &flag.line)).collect::<Result<_>>()?;
        if let Some(entry) = flags.iter().find_map(|flag| flag.0.get("extends")) {
            let error =
                Diagnostic::error("a flag can't set `extends`").help("set it in the spec, or set the base's keys");
            return Err(sources.point(error, entry.key_span.clone()));
        }
        let mut files = Merged { path: path.into(), sources: Arc::new(sources), tree };
        let whole = flags.iter().fold(files.clone(), |merged, flag| merged.with(flag));
        let mut first = whole.clone();
        for tree in flags.iter_mut().chain([&mut files.tree, &mut first.tree]) {
            tree.0.remove("pack");
        }
        let pack = if whole.tree.0.contains_key("pack") { Pack::read(&whole, &files, &first)? } else { None };
        let usual_from = pack.as_ref().map_or(0, |pack| pack.last_stop() - 1);
        let mut document = Self { name, files, flags, pack, usual: None, usual_from };
        document.check()?;
        Ok(document)
    }

    /// Refuses a pack at once, by its lowest bad level, without checking every level. It checks those where a count
    /// steps, a ramp stops or a level has its own table. Between two of them only lengths and shares change, and evenly,
    /// so a level that is bad there stays bad up to the next, and a binary search finds the first. Each level is
    /// checked again when it is made.
    fn check(&mut self) -> Result<()> {
        let breakpoints: Vec<_> =
            self.pack.as_ref().map_or(vec![0], |pack| pack.breakpoints().map(|number| number - 1).collect());
        let mut unchecked = 0;
        for index in breakpoints {
            let spec = self.spec(index).map_err(|error| {
                let before: Vec<_> = (unchecked..index).collect();
                let lowest = unchecked + before.partition_point(|&index| self.spec(index).is_ok());
                self.on_the_way(lowest, self.spec(lowest).err().unwrap_or(error))
            })?;
            if self.usual.is_none() && self.is_usual(index) {
                self.usual = Some(spec);
            }
            unchecked = index + 1;
        }
        // A table past the pack's end waits for a higher count, but a slip in it needn't.
        let waiting = self.pack.iter().flat_map(|pack| pack.levels.range(pack.count + 1..));
        waiting.into_iter().try_for_each(|(number, _)| self.merged(number - 1).read::<super::form::Form>().map(drop))
    }

    /// Between two stops an error's advice is for values that nobody typed, while it points at the stop's.
    fn on_the_way(&self, index: usize, error: Diagnostic) -> Diagnostic {
        let number = index + 1;
        let stop = self.pack.as_ref().and_then(|pack| pack.next_stop(number));
        let Some(stop) = stop.filter(|&stop| index > 0 && stop > number && self.own_table(index).is_none()) else {
            return error;
        };
        let advice = |error: &Diagnostic| error.details().help.clone().unwrap_or_default();
        let mut help = format!(
            "level {number} is on its way to [pack.at.{stop}]: bring the values there nearer to level 1's\n\
             for level {number} alone, {}",
            advice(&error)
        );
        if let Err(there) = self.spec(stop - 1) {
            help += &format!("\nfor level {stop}, {}", advice(&there));
        }
        error.help(help)
    }

    pub fn level_count(&self) -> usize {
        self.pack.as_ref().map_or(1, |pack| pack.count)
    }

    /// From 1; none outside a pack.
    pub fn pack_number(&self, index: usize) -> Option<u32> {
        self.pack.as_ref().map(|_| index as u32 + 1)
    }

    pub fn level_name(&self, index: usize) -> String {
        self.pack_number(index).map_or_else(|| self.name.clone(), |number| format!("{}_{number:03}", self.name))
    }

    fn own_table(&self, index: usize) -> Option<&Tree> {
        self.pack.as_ref()?.levels.get(&(index + 1))
    }

    fn is_usual(&self, index: usize) -> bool {
        index >= self.usual_from && self.own_table(index).is_none()
    }

    /// Levels that between them name every file that any level names, and reach the ends of every ramp.
    pub fn samples(&self) -> impl Iterator<Item = usize> {
        let plain = (0..self.level_count()).find(|&index| self.own_table(index).is_none());
        let is_an_end = |index: usize| self.pack.as_ref().is_some_and(|pack| pack.ends_a_ramp(index + 1));
        (0..self.level_count())
            .filter(move |&index| Some(index) == plain || self.own_table(index).is_some() || is_an_end(index))
    }

    fn merged(&self, index: usize) -> Merged {
        let mut merged = self.files.clone();
        if let Some(pack) = &self.pack {
            pack.ramp(index + 1, &mut merged.tree);
        }
        self.own_table(index).into_iter().chain(&self.flags).for_each(|layer| merged.tree.merge(layer));
        merged
    }

    pub fn spec(&self, index: usize) -> Result<Arc<Spec>> {
        match self.usual.as_ref().filter(|_| self.is_usual(index)) {
            Some(usual) => Ok(usual.clone()),
            None => check::trust(&self.merged(index), &self.name).map(Arc::new).map_err(|error| match index {
                0 if self.own_table(0).is_none() => error,
                _ => error.in_level(&self.level_name(index)),
            }),
        }
    }

    /// The level's spec if `key` were set over all its layers: for trying advice before it is given.
    pub fn spec_with(&self, index: usize, key: &Key, value: serde_json::Value) -> Result<Arc<Spec>> {
        let entry = Entry { key_span: 0..0, span: 0..0, item: Item::Value(value) };
        check::trust(&self.merged(index).with(&Tree::holding(key, entry)), &self.name).map(Arc::new)
    }

    /// `42+winter/3`, for level 3 with that seed and salt. A level's own seed stands in for `42/3`.
    pub fn seed(&self, index: usize, spec: &Spec) -> String {
        joined(&spec.seed, spec, self.number_in_seed(index))
    }

    /// What [`Self::seed`] would be with `--seed typed`.
    pub fn seed_from(&self, typed: &str, index: usize, spec: &Spec) -> Result<String> {
        if typed.is_empty() {
            return Err(Diagnostic::error("the seed is empty").help("give any text, or a number as text"));
        }
        Ok(joined(&Seed::new(typed).0, spec, self.pack_number(index).map(|number| format!("/{number}"))))
    }

    /// `/3`, for level 3 of a pack, unless its seed is its own table's.
    fn number_in_seed(&self, index: usize) -> Option<String> {
        let sets_seed = |tree: &Tree| tree.0.contains_key("seed");
        let has_own = self.own_table(index).is_some_and(sets_seed) && !self.flags.iter().any(sets_seed);
        self.pack_number(index).filter(|_| !has_own).map(|number| format!("/{number}"))
    }

    /// The flag that sets this level's seed, and so wins over any seed in the files.
    pub fn seed_flag(&self, index: usize) -> Option<&str> {
        let mut layers = self.flags.iter().rev().chain(self.own_table(index));
        self.files.sources.flag_at(layers.find_map(|tree| tree.0.get("seed"))?.span.start)
    }

    /// The `[pack.at.N]` that this level's numbers are moving towards, or have just reached.
    pub fn next_stop(&self, index: usize) -> Option<usize> {
        self.pack.as_ref()?.next_stop(index + 1)
    }

    /// For a level that came from the seed `made`, if its spec seems to have asked for another.
    pub fn pasted_seed_warning(&self, index: usize, spec: &Spec, made: &str) -> Option<Diagnostic> {
        // The default seed is the file's name, which nobody pasted.
        let is_lost = made != spec.seed && spec.seed != self.name && pasted::is_pasted(spec);
        is_lost.then(|| self.locate(index, pasted::warning(spec, made, self.number_in_seed(index).is_some())))
    }

    /// Gives a later stage's diagnostic its file and line.
    pub fn point(&self, index: usize, diagnostic: Diagnostic) -> Diagnostic {
        self.merged(index).locate(diagnostic)
    }

    /// The `nth` other seed for a level.
    pub fn other_seed(&self, index: usize, spec: &Spec, nth: usize) -> OtherSeed {
        let typed = format!("{}{}-{nth}", spec.seed, self.number_in_seed(index).unwrap_or_default());
        let drawn = spec.salt.as_ref().map_or_else(|| typed.clone(), |salt| format!("{typed}+{salt}"));
        OtherSeed { typed, drawn }
    }

    /// Whether the spec's own file, and not only a base, has a `[pack.level.N]` for this level.
    pub fn has_own_table(&self, index: usize) -> bool {
        let mut entries = self.own_table(index).into_iter().flat_map(Tree::leaves);
        entries.any(|(_, entry)| self.files.sources.is_in_spec(entry.span.start))
    }

    /// As [`Self::point`], and in a pack, names its level.
    pub fn locate(&self, index: usize, diagnostic: Diagnostic) -> Diagnostic {
        let located = self.point(index, diagnostic);
        if self.pack.is_some() { located.in_level(&self.level_name(index)) } else { located }
    }
}

/// `seed`, the spec's salt, and a level's `number` in its pack.
fn joined(seed: &str, spec: &Spec, number: Option<String>) -> String {
    let salt = spec.salt.as_ref().map(|salt| format!("+{salt}"));
    [Some(seed.to_owned()), salt, number].into_iter().flatten().collect()
}
