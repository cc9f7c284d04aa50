//! The page as one file, with every plan in it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Mutex,
};

use super::{
    catalog::{Catalog, Entry, SpecEntry, problems},
    html,
    slot::Slot,
    survey::{self, Failures, Tally},
};
use crate::{
    build::{Loaded, across_pack},
    cancel::Cancel,
    diagnostic::Result,
    sync::locked,
};

/// A browser holds the whole file, and a plan is 5 to 20 KB.
const MAX_LEVELS: usize = 20_000;

pub(crate) struct Report {
    pub html: String,
    pub tally: Tally,
}

#[derive(Default)]
struct Gathered {
    /// With their plans, by slot.
    levels: BTreeMap<usize, (Entry, String)>,
    failures: Failures,
}

/// `seeds` other seeds follow each level. `progress` hears of each that is done.
pub(crate) fn report(loaded: Loaded, seeds: usize, progress: &(dyn Fn() + Sync)) -> Result<Report> {
    let (specs, mut diagnostics) = survey::specs(loaded, seeds, MAX_LEVELS)?;
    let gathered: Vec<Mutex<Gathered>> = specs.iter().map(|_| Mutex::default()).collect();
    let jobs = specs.iter().enumerate().flat_map(|(spec, (_, loaded))| {
        loaded.iter().flat_map(move |loaded| Slot::all(loaded, seeds)).map(move |slot| (spec, slot))
    });
    let jobs = jobs.filter(|(spec, slot)| !locked(&gathered[*spec]).failures.rules_out(slot));
    survey::run(jobs, &Cancel::never(), |spec, slot, level| {
        match level {
            Ok(level) => drop(locked(&gathered[spec]).levels.insert(slot.number, level)),
            Err(error) => locked(&gathered[spec]).failures.note(&slot, error),
        }
        progress();
    });

    let gathered: Vec<_> = gathered.iter().map(locked).collect();
    let (mut entries, mut plans, no_gaps) = (Vec::new(), BTreeMap::new(), BTreeSet::new());
    for ((path, loaded), spec) in specs.iter().zip(&gathered) {
        diagnostics.extend(match (loaded, &spec.failures.lowest.0) {
            (Some(loaded), Some(failed)) => {
                Some(across_pack(&loaded.pack, failed.index, failed.error.clone(), &Cancel::never()))
            }
            _ => spec.failures.diagnostic(path),
        });
        // Which levels past a failure were done depends on the threads, so none of them is shown.
        let failed_at = spec.failures.lowest.0.as_ref().map(|failed| failed.index);
        let count = loaded.as_ref().map_or(0, |loaded| loaded.pack.level_count());
        let slots = failed_at.map_or(count, |index| index + 1) * (seeds + 1);
        let levels = spec.levels.range(..slots).map(|(_, level)| level);
        plans.extend(levels.clone().map(|(entry, plan)| (entry.id.as_str(), plan.as_str())));
        let levels = levels.map(|(entry, _)| entry).collect();
        entries.push(SpecEntry {
            path,
            failed: loaded.is_none() || failed_at.is_some(),
            slots,
            gaps: &no_gaps,
            levels,
        });
    }
    let catalog = Catalog { revision: 0, busy: false, problems: problems(&diagnostics), specs: entries };
    let tally = Tally {
        diagnostics,
        levels: catalog.specs.iter().map(|spec| spec.levels.len()).sum(),
        failed_specs: catalog.specs.iter().filter(|spec| spec.failed).count(),
    };
    Ok(Report { html: html::report(&catalog, &plans), tally })
}
