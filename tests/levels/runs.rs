//! Runs of numbered random specs: short ones with every test, and long ones when asked for.

use std::{collections::BTreeMap, ops::Range, time::Instant};

use rayon::prelude::*;

/// What became of one spec: the words that it is counted under, or a fault.
pub type Ending = Result<&'static str, String>;

/// The numbers of a run's specs, by the words for what became of them.
pub struct Tally(BTreeMap<&'static str, Vec<u64>>);

impl Tally {
    pub fn of(&self, words: &str) -> u64 {
        self.0.get(words).map_or(0, Vec::len) as u64
    }
}

/// A number that the environment gives a long run.
pub fn setting(name: &str, default: u64) -> u64 {
    match std::env::var(name) {
        Ok(text) => text.parse().unwrap_or_else(|_| panic!("{name} is not a whole number")),
        Err(_) => default,
    }
}

/// `UNDERCROFT_SPECS` is how many specs a long run takes, and `UNDERCROFT_FIRST` the number of the first.
pub fn asked(default: u64) -> Range<u64> {
    let (first, count) = (setting("UNDERCROFT_FIRST", 0), setting("UNDERCROFT_SPECS", default));
    assert!(count > 0, "UNDERCROFT_SPECS is 0");
    first..first + count
}

/// Judges each number on all cores, and fails if any has a fault. A run of one prints its `text`, the spec.
#[allow(clippy::print_stdout, reason = "the report of a run")]
pub fn run(numbers: Range<u64>, judge: impl Fn(u64) -> Ending + Sync, text: impl Fn(u64) -> String) -> Tally {
    let timed = |number| {
        let (started, ending) = (Instant::now(), judge(number));
        if let Err(fault) = &ending {
            println!("spec {number}: {fault}");
        }
        (number, ending, started.elapsed())
    };
    let endings: Vec<_> = numbers.clone().into_par_iter().map(timed).collect();
    if endings.len() == 1 {
        println!("\n{}", text(numbers.start));
    }

    let mut tally = Tally(BTreeMap::new());
    for (number, ending, _) in &endings {
        tally.0.entry(ending.as_ref().map_or("failed", |words| words)).or_default().push(*number);
    }
    for (words, all) in &tally.0 {
        println!("{words}: {} of {numbers:?}, such as {:?}", all.len(), &all[..all.len().min(8)]);
    }
    // Only reported: a spec that is far slower than its size explains has found a search with no bound.
    let (slowest, _, time) = endings.iter().max_by_key(|(.., time)| time).expect("a run has specs");
    println!("the slowest to build and judge was {slowest}, in {time:.1?}");
    let first = endings.iter().find_map(|(number, ending, _)| Some((number, ending.as_ref().err()?)));
    assert!(first.is_none(), "{first:?}\nrepeat one with UNDERCROFT_FIRST=<its number> UNDERCROFT_SPECS=1");
    tally
}
