//! The files under `release/`, and whether a spec's levels are the ones that they ask for.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use crate::record::{Keys, Record};

/// By the spec's name.
pub type Records = BTreeMap<String, Record>;

pub struct Fixture {
    /// Each spec's text, by its name.
    pub specs: BTreeMap<String, String>,
    pub keys: Keys,
    pub released: Records,
    pub corrections: Records,
}

#[derive(Debug)]
pub struct Fault {
    pub complaint: String,
    /// The entry in `corrections.txt` that would allow it.
    pub correction: Option<Record>,
}

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stable/release").join(name)
}

/// Whether it was one of the release's examples or starter specs. All others are numbered.
pub fn is_shipped(name: &str) -> bool {
    !name.ends_with(|c: char| c.is_ascii_digit())
}

pub fn specs() -> BTreeMap<String, String> {
    let read = |file: PathBuf| toml::from_str::<BTreeMap<String, String>>(&fs::read_to_string(file).unwrap()).unwrap();
    fs::read_dir(path("specs")).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

/// Each paragraph starts with `#` lines that say why, and goes on with the records that replace the release's.
pub fn corrections(text: &str, released: &Records) -> Result<Records, String> {
    let (mut records, mut has_reason) = (Records::new(), false);
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() || line.starts_with('#') {
            has_reason = !line.is_empty();
            continue;
        }
        let refuse = |why: &str| Err(format!("corrections.txt:{number}: {why}"));
        let Some((name, record)) = Record::parse(line) else {
            return refuse("this is not a line that a failure printed");
        };
        match released.get(&name) {
            None => return refuse("no spec has this name"),
            Some(old) if old.broken_by(&record).is_empty() => return refuse("this corrects nothing"),
            Some(_) if !has_reason => return refuse("start the paragraph with a `#` line that says why"),
            Some(_) if records.contains_key(&name) => return refuse("the spec is listed twice: keep the newer line"),
            Some(_) => records.insert(name, record),
        };
    }
    Ok(records)
}

impl Fixture {
    pub fn load() -> Self {
        let read = |name: &str| fs::read_to_string(path(name)).unwrap();
        let released: Records = read("records.txt").lines().map(|line| Record::parse(line).expect(line)).collect();
        let specs = specs();
        assert!(specs.keys().eq(released.keys()), "the specs and records.txt have different names");
        let corrections = corrections(&read("corrections.txt"), &released).unwrap_or_else(|error| panic!("{error}"));
        Self { specs, keys: read("keys.txt").lines().map(str::to_owned).collect(), released, corrections }
    }

    /// `now` is what the spec gives today, or why it was refused.
    pub fn fault(&self, name: &str, now: Result<Record, String>) -> Option<Fault> {
        let now = match now {
            Ok(now) => now,
            Err(error) => return Some(Fault { complaint: format!("it no longer builds: {error}"), correction: None }),
        };
        let changes = self.released[name].broken_by(&now);
        let Some(corrected) = self.corrections.get(name) else {
            return (!changes.is_empty()).then(|| Fault { complaint: changes.join(", "), correction: Some(now) });
        };
        if changes.is_empty() {
            let complaint = "it gives the released level, so remove it from corrections.txt".into();
            return Some(Fault { complaint, correction: None });
        }
        let changes = corrected.broken_by(&now);
        let complaint = format!("{} since its line in corrections.txt", changes.join(", "));
        (!changes.is_empty()).then_some(Fault { complaint, correction: Some(now) })
    }
}
