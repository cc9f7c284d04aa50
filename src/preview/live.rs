//! What a live page shows: the last good form of each level, kept current as the specs change.
//!
//! A level is held as its numbers and the spec that makes it. Plans and models are made again when they are asked for.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::{SystemTime, UNIX_EPOCH},
};

use rustc_hash::FxHashMap;
use tokio::sync::watch;

use super::{
    catalog::{Catalog, Entry, SpecEntry, problems},
    draft::Draft,
    slot::Slot,
    survey::{self, Failures, Tally},
};
use crate::{
    build::Loaded,
    cancel::Cancel,
    diagnostic::{Diagnostic, Result},
    sync::locked,
};

/// Two packs of the largest size.
const MAX_LEVELS: usize = 200_000;

pub(crate) struct Live {
    seeds: usize,
    state: Mutex<State>,
    /// It starts from the clock, so that to a page left open, all that a new server has is news.
    revision: watch::Sender<u64>,
}

#[derive(Default)]
struct State {
    /// Ends the latest pass. It is set with the state locked.
    pass: Cancel,
    busy: bool,
    /// Counts requests for a level's plan or files.
    requests: u64,
    /// From the load.
    diagnostics: Vec<Diagnostic>,
    specs: Vec<Shown>,
}

#[derive(Default)]
struct Shown {
    path: String,
    is_loaded: bool,
    slots: usize,
    levels: BTreeMap<usize, Held>,
    failures: Failures,
}

struct Held {
    entry: Entry,
    slot: Slot,
    revision: u64,
    last_request: u64,
}

/// The levels that a load left to generate.
pub(crate) struct Pass {
    live: Arc<Live>,
    cancel: Cancel,
    jobs: Vec<(usize, Slot)>,
}

impl Live {
    /// `seeds` other seeds follow each level.
    pub fn new(seeds: usize) -> Arc<Self> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64;
        let state = Mutex::new(State { busy: true, ..State::default() });
        Arc::new(Self { seeds, state, revision: watch::Sender::new(now) })
    }

    /// Takes in a load, and ends any earlier pass. Every level stays as it was until the new pass has remade it.
    pub fn update(self: &Arc<Self>, loaded: Loaded) -> Pass {
        let specs = survey::specs(loaded, self.seeds, MAX_LEVELS);
        let mut state = locked(&self.state);
        let (specs, diagnostics) = specs.unwrap_or_else(|refusal| {
            (state.specs.iter().map(|spec| (spec.path.clone(), None)).collect(), vec![refusal])
        });
        let mut earlier: FxHashMap<_, _> = state.specs.drain(..).map(|spec| (spec.path.clone(), spec)).collect();
        let mut jobs = Vec::new();
        for (path, loaded) in specs {
            let kept = earlier.remove(&path).unwrap_or_default();
            let mut spec = Shown { path, is_loaded: loaded.is_some(), failures: Failures::default(), ..kept };
            if let Some(loaded) = loaded {
                spec.slots = loaded.pack.level_count() * (self.seeds + 1);
                spec.levels.split_off(&spec.slots);
                jobs.extend(Slot::all(&loaded, self.seeds).map(|slot| (state.specs.len(), slot)));
            }
            state.specs.push(spec);
        }
        // What was last looked at comes first, then the specs take turns: no large pack keeps a change waiting.
        jobs.sort_by_cached_key(|(spec, Slot { number: slot, .. })| {
            (Reverse(state.specs[*spec].levels.get(slot).map_or(0, |held| held.last_request)), *slot)
        });
        std::mem::take(&mut state.pass).set();
        (state.busy, state.diagnostics) = (true, diagnostics);
        self.advance();
        Pass { live: self.clone(), cancel: state.pass.clone(), jobs }
    }

    /// Call it with the state locked, so that a page never has a revision without its changes.
    fn advance(&self) -> u64 {
        self.revision.send_modify(|revision| *revision += 1);
        *self.revision.borrow()
    }

    fn take(&self, spec: &mut Shown, slot: Slot, entry: Result<Entry>) {
        match (entry, spec.levels.get_mut(&slot.number)) {
            (Ok(entry), Some(held)) if held.entry == entry => held.slot = slot,
            (Ok(entry), held) => {
                let last_request = held.map_or(0, |held| held.last_request);
                spec.levels.insert(slot.number, Held { entry, slot, revision: self.advance(), last_request });
            }
            (Err(error), _) => {
                if !slot.is_own() {
                    spec.levels.remove(&slot.number);
                }
                spec.failures.note(&slot, error);
                self.advance();
            }
        }
    }

    /// Returns once there is a revision other than `seen`.
    pub(super) async fn changed(&self, seen: u64) {
        let _ = self.revision.subscribe().wait_for(|revision| *revision != seen).await;
    }

    /// As JSON, with only the levels that are newer than `seen`.
    pub(super) fn catalog(&self, seen: u64) -> String {
        let state = locked(&self.state);
        let specs = state.specs.iter().map(|spec| SpecEntry {
            path: &spec.path,
            failed: spec.has_failed(),
            slots: spec.slots,
            gaps: &spec.failures.seeds,
            levels: spec.levels.values().filter(|held| held.revision > seen).map(|held| &held.entry).collect(),
        });
        let (revision, problems) = (*self.revision.borrow(), problems(&state.all_diagnostics()));
        let catalog = Catalog { revision, busy: state.busy, problems, specs: specs.collect() };
        serde_json::to_string(&catalog).expect("a catalog is plain data")
    }

    /// The level or the draft with this id. It is first in line at the next change.
    pub(super) fn look_up(&self, id: &str) -> Option<Slot> {
        let ((id, draft), state) = (Draft::split(id)?, &mut *locked(&self.state));
        let held = state.specs.iter_mut().flat_map(|spec| spec.levels.values_mut()).find(|held| held.entry.id == id)?;
        state.requests += 1;
        held.last_request = state.requests;
        Some(Slot { draft, ..held.slot.clone() })
    }
}

impl State {
    fn all_diagnostics(&self) -> Vec<Diagnostic> {
        let generated = self.specs.iter().filter_map(|spec| spec.failures.diagnostic(&spec.path));
        self.diagnostics.iter().cloned().chain(generated).collect()
    }
}

impl Shown {
    fn has_failed(&self) -> bool {
        !self.is_loaded || self.failures.lowest.0.is_some()
    }
}

impl Pass {
    /// Gives nothing if a later load cut it short.
    pub fn run(self) -> Option<Tally> {
        let Self { live, cancel, jobs } = self;
        let current = || Some(locked(&live.state)).filter(|_| !cancel.is_set());
        let is_wanted =
            |(spec, slot): &(usize, Slot)| current().is_some_and(|state| !state.specs[*spec].failures.rules_out(slot));
        let take = |spec: usize, slot, level: Result<(Entry, String)>| {
            if let Some(mut state) = current() {
                live.take(&mut state.specs[spec], slot, level.map(|(entry, _)| entry));
            }
        };
        // In a shared pool, one slow level would hold up the load and the pass that are to replace it.
        let pool = rayon::ThreadPoolBuilder::new().build().expect("the system can start threads");
        pool.install(|| survey::run(jobs.into_iter().filter(is_wanted), &cancel, take));
        let mut state = current()?;
        state.busy = false;
        live.advance();
        Some(Tally {
            diagnostics: state.all_diagnostics(),
            levels: state.specs.iter().map(|spec| spec.levels.len()).sum(),
            failed_specs: state.specs.iter().filter(|spec| spec.has_failed()).count(),
        })
    }
}
