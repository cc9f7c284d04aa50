//! Specs that the first release built, which must keep their levels. `README.md` says how to read a failure.

mod built;
mod fixture;
mod record;
mod sabotage;

use std::{collections::BTreeMap, env, fs, path::Path};

use rayon::prelude::*;

use built::{Built, Workspace};
use fixture::Fixture;
use record::{Keys, Record};

const BINARY: &str = env!("CARGO_BIN_EXE_undercroft");

/// How many failures are explained. The lines to paste are printed for all.
const MOST_EXPLAINED: usize = 20;

#[test]
fn a_sample_of_released_specs_keep_their_levels() {
    // One in sixteen, by a hash of the name, and all that were shipped.
    check(|name| blake3::hash(name.as_bytes()).as_bytes()[0] < 16 || fixture::is_shipped(name));
}

/// `UNDERCROFT_ONLY` narrows it to the specs whose names start so.
#[test]
#[ignore = "takes minutes: .ci/run stable"]
fn all_released_specs_keep_their_levels() {
    let start = env::var("UNDERCROFT_ONLY").unwrap_or_default();
    check(|name| name.starts_with(&start));
}

fn check(is_wanted: impl Fn(&str) -> bool) {
    let fixture = Fixture::load();
    let specs: Vec<_> = fixture.specs.iter().filter(|(name, _)| is_wanted(name)).collect();
    assert!(!specs.is_empty(), "no spec has such a name");
    let workspace = Workspace::new();
    let fault_of = |&(name, toml): &(&String, &String)| {
        let built = workspace.build(Path::new(BINARY), name, toml);
        Some((name.clone(), fixture.fault(name, built.map(|built| Record::of(&built, &fixture.keys)))?))
    };
    let faults: Vec<_> = specs.par_iter().filter_map(fault_of).collect();
    if faults.is_empty() {
        return;
    }

    let mut report = format!("{} of {} released specs fail\n\n", faults.len(), specs.len());
    let released = env::var_os("UNDERCROFT_RELEASED").map(|path| fs::canonicalize(path).expect("UNDERCROFT_RELEASED"));
    for (name, fault) in faults.iter().take(MOST_EXPLAINED) {
        report += &format!("{name}: {}\n", fault.complaint);
        let build = |binary: &Path| workspace.build(binary, name, &fixture.specs[name]);
        if let Some(released) = &released
            && let Ok(now) = build(Path::new(BINARY))
        {
            report += &record::first_differences(&build(released).unwrap(), &now, &fixture.keys);
        }
    }
    report += &format!("\nThe specs are in {}, ready to build.\n", workspace.keep().display());
    if released.is_none() {
        report += "Set UNDERCROFT_RELEASED to the release's binary to see the first value that differs.\n";
    }
    let lines: String = faults.iter().filter_map(|(name, fault)| Some(fault.correction.as_ref()?.line(name))).collect();
    if !lines.is_empty() {
        report += "\nOnly if the release was wrong, paste these into tests/stable/release/corrections.txt, \
                   under a `#` line that says why:\n\n";
    }
    panic!("{report}{lines}");
}

/// Writes `keys.txt` and `records.txt` again from the binary at `UNDERCROFT_RELEASED`.
#[test]
#[ignore = "rewrites the fixture, and needs the release's binary"]
fn record_the_release() {
    let released = env::var_os("UNDERCROFT_RELEASED").expect("set UNDERCROFT_RELEASED to the release's binary");
    let released = fs::canonicalize(released).expect("UNDERCROFT_RELEASED");
    let workspace = Workspace::new();
    let record = |(name, toml): (String, String)| {
        let built: Built = workspace.build(&released, &name, &toml).unwrap_or_else(|error| panic!("{name}: {error}"));
        let keys = record::keys_of(&built);
        (name, (Record::of(&built, &keys), keys))
    };
    let recorded: BTreeMap<_, _> = fixture::specs().into_par_iter().map(record).collect();
    let keys: Keys = recorded.values().flat_map(|(_, keys)| keys.iter().cloned()).collect();
    let lines = recorded.iter().map(|(name, (record, _))| record.line(name));
    fs::write(fixture::path("keys.txt"), String::from_iter(keys.into_iter().map(|key| key + "\n"))).unwrap();
    fs::write(fixture::path("records.txt"), String::from_iter(lines)).unwrap();
}
