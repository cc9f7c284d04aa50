//! Reads a refusal as a designer would, and does what its help says.

use toml::{Table, Value};

use crate::read::export;

pub fn refusal(toml: &str) -> String {
    export("level", toml).err().unwrap_or_else(|| panic!("this should be refused:\n{toml}"))
}

/// Builds the spec once for each alternative in its error's help that gives values, and for both ends of a range.
/// Returns the alternatives that give none.
pub fn follow_the_advice(toml: &str) -> Vec<String> {
    let error = refusal(toml);
    let (_, help) = error.split_once("help: ").unwrap_or_else(|| panic!("no help in {error}"));
    let build = |settings: &[(String, &str)]| {
        let mut spec: Table = toml.parse().unwrap();
        for (key, value) in settings {
            set(&mut spec, key, value, &error);
        }
        if let Err(again) = export("level", &spec.to_string()) {
            panic!("{error}\n\nand with {settings:?}:\n\n{again}\n\n{toml}");
        }
    };
    let (mut last_key, mut vague) = (String::new(), Vec::new());
    // A list becomes one word.
    let help = help.replace(",\n", "\n").replace(", or ", "\n").replace(", ", ",").replace("],", "] ");
    for advice in help.lines() {
        let words =
            advice.split_whitespace().flat_map(|word| word.splitn(if word.starts_with('[') { 1 } else { 2 }, ','));
        let words: Vec<_> = words.map(|word| word.trim_matches('`')).collect();
        if let ["anything", "from", low, "to", high] = *words {
            build(&[(last_key.clone(), low)]);
            build(&[(last_key.clone(), high)]);
            continue;
        }
        let settings = (0..words.len()).flat_map(|at| match words[at..] {
            [key, "=", value, "under", table, ..] | [key, "=", value, "or", "more", "under", table, ..] => {
                vec![(format!("{}.{key}", table.trim_matches(['[', ']'])), value)]
            }
            [key, "=", value, "at", "the", "top", ..] => vec![(format!(".{key}"), value)],
            [key, "=" | "to", value, ..] if value.parse::<Value>().is_ok() => vec![(key.into(), value)],
            [width, "×", depth, ..] => vec![("map.width".into(), width), ("map.depth".into(), depth)],
            _ => Vec::new(),
        });
        let settings: Vec<_> = settings.collect();
        match settings.last() {
            Some((key, _)) => {
                last_key.clone_from(key);
                build(&settings);
            }
            None => vague.push(advice.to_owned()),
        }
    }
    assert!(!last_key.is_empty(), "the help gives no value to try:\n{error}");
    vague
}

/// The paths of all values.
fn paths(table: &Table) -> Vec<Vec<String>> {
    let under = |(name, value): (&String, &Value)| {
        let tails = value.as_table().map_or(vec![Vec::new()], paths);
        Vec::from_iter(tails.into_iter().map(|tail| [vec![name.clone()], tail].concat()))
    };
    table.iter().flat_map(under).collect()
}

/// A key with no table goes to a table that has it: the one that the error names, or else the first.
fn set(spec: &mut Table, key: &str, value: &str, error: &str) {
    let mut path: Vec<_> = key.split('.').map(String::from).collect();
    if path.len() == 1 {
        let found = paths(spec).into_iter().filter(|path| path[path.len() - 1] == key);
        let is_named = |path: &Vec<String>| path.len() > 2 && error.contains(&path[1]);
        path = found.min_by_key(|path| !is_named(path)).unwrap_or_else(|| panic!("no place for {key}:\n{error}"));
    }
    // A key at the top of the file starts with a dot.
    path.retain(|name| !name.is_empty());
    let key = path.pop().unwrap();
    let table =
        path.iter().fold(spec, |table, name| table.entry(name).or_insert(Table::new().into()).as_table_mut().unwrap());
    if key == "rooms" {
        table.remove("iterations");
    }
    table.insert(key, value.parse::<Value>().unwrap());
}
