//! Warns of levels with the same rooms, which a batch is seldom meant to have.

use super::stage::{StagedLevel, StagedSpec};
use crate::diagnostic::{Diagnostic, counted, grouped, shown};

/// A large pack on a small map has thousands of twins.
const MOST_WARNINGS: usize = 10;
const MOST_NAMES: usize = 4;

struct Twin<'a> {
    spec: &'a StagedSpec,
    level: &'a StagedLevel,
}

/// One for each set of twins, in the order of their first levels.
pub(super) fn warnings(specs: &[StagedSpec]) -> Vec<Diagnostic> {
    let mut levels: Vec<Twin> =
        specs.iter().flat_map(|spec| spec.levels.iter().map(move |level| Twin { spec, level })).collect();
    levels.sort_by_key(|&Twin { level, .. }| &level.rooms_hash);
    let mut sets: Vec<_> =
        levels.chunk_by(|a, b| a.level.rooms_hash == b.level.rooms_hash).filter(|set| set.len() > 1).collect();
    sets.sort_by_key(|&set| (&set[0].level.entry.spec, set[0].level.entry.index));
    let mut warnings: Vec<_> = sets.iter().take(MOST_WARNINGS).map(|set| warning(set)).collect();
    if sets.len() > MOST_WARNINGS {
        let rest = counted(sets.len() - MOST_WARNINGS, "more set");
        warnings.push(Diagnostic::warning(format!("{rest} of levels with the same rooms")));
    }
    warnings
}

fn warning(twins: &[Twin]) -> Diagnostic {
    let mut names: Vec<_> = twins.iter().take(MOST_NAMES).map(name).collect();
    let last = match twins.len() - names.len() {
        0 => names.pop().unwrap_or_default(),
        rest => format!("{} more", grouped(rest)),
    };
    let seed = &twins[0].level.entry.seed;
    let help = if twins.iter().all(|twin| twin.level.entry.seed == *seed) {
        format!("they share the seed `{seed}`: give each a `seed` of its own")
    } else {
        "these values leave the seed little to choose: use a larger map, fewer rooms or a wider `split.ratio`".into()
    };
    Diagnostic::warning(format!("{} and {last} have the same rooms", names.join(", ")))
        .in_file(&twins[1].spec.source.path)
        .help(help)
}

fn name(Twin { spec, level }: &Twin) -> String {
    let path = shown(&spec.source.path);
    match level.entry.index {
        -1 => format!("`{path}`"),
        number => format!("level {number} of `{path}`"),
    }
}
