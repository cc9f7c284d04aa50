//! How much of a pack a failure takes in, so that one change mends it all, and not one level a build.

use rayon::prelude::*;

use crate::{
    cancel::Cancel,
    diagnostic::{Diagnostic, grouped},
    miss::{Limit, Miss},
    pipeline::Pack,
};

/// The most levels that are looked at.
const MAX_LEVELS: usize = 10_000;
/// Rooms drawn for levels that use up all their attempts. A rule that none can meet must still be explained quickly.
const MAX_WASTED: usize = 250_000;
/// Levels generated between two checks of `MAX_WASTED`. It is fixed, so the result is the same on any number of threads.
const BATCH: usize = 8;

/// Adds to the error of level `first`, the lowest that failed, how many fail with it and a value that they all meet.
pub(crate) fn across_pack(pack: &Pack, first: usize, error: Diagnostic, cancel: &Cancel) -> Diagnostic {
    let count = pack.level_count();
    let Some(own) = (count > 1).then(|| pack.miss_of(first, cancel)).flatten() else { return error };
    let (mut alike, mut wasted, mut end) = (vec![own.miss.clone()], own.wasted, first + 1);
    // Levels that fail another rule first, which hides whether they meet this one.
    let mut others = 0;
    while end < count.min(first + MAX_LEVELS) && wasted < MAX_WASTED && !cancel.is_set() {
        let batch = end..count.min(end + BATCH);
        end = batch.end;
        for missed in batch.into_par_iter().filter_map(|index| pack.miss_of(index, cancel)).collect::<Vec<_>>() {
            wasted += missed.wasted;
            if missed.miss.rule == own.miss.rule {
                alike.push(missed.miss);
            } else {
                others += 1;
            }
        }
    }
    let among = if end < count { format!("the first {}", grouped(end)) } else { grouped(count) };
    let verb = if alike.len() == 1 { "fails" } else { "fail" };
    let error = error.note(format!("{} of {among} levels {verb} `{}`", grouped(alike.len()), own.miss.rule));
    let error = if others > 0 { error.note(format!("other rules fail {} more", grouped(others))) } else { error };
    match own.miss.limit.zip(loosest(&alike)) {
        Some((own, all)) => {
            let help = error.details().help.clone().unwrap_or_default();
            let scope = if end < count || others > 0 { "those levels" } else { "every level" };
            error.help(help.replacen(&own.setting(), &format!("{} (enough for {scope})", all.setting()), 1))
        }
        None => error,
    }
}

/// None if a level has no limit that is enough for it.
fn loosest(misses: &[Miss]) -> Option<Limit> {
    let limits: Vec<_> = misses.iter().map(|miss| miss.limit.clone()).collect::<Option<_>>()?;
    limits.into_iter().reduce(|loosest, limit| if limit.is_looser_than(&loosest) { limit } else { loosest })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancel_ends_a_scan_that_has_begun() {
        let pack = Pack::parse("crypt.toml", "split.rooms = 4\nrequire.triangles.max = 7\npack.count = 200").unwrap();
        let error = pack.generate(0).unwrap_err();
        let scan = |cancel: &Cancel| across_pack(&pack, 0, error.clone(), cancel).to_string();
        assert!(scan(&Cancel::never()).contains("200 of 200 levels fail"));

        // In the middle of the third batch. Each batch takes one check, and each level another.
        let cancel = Cancel::after(1 + 2 * (1 + BATCH) + BATCH / 2);
        let note = scan(&cancel);
        assert!(note.contains(&format!("of the first {} levels", 1 + 3 * BATCH)), "{note}");
        assert!(!note.contains(&format!("{} of the first", 1 + 3 * BATCH)), "the batch was finished: {note}");
    }
}
