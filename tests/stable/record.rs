//! What is kept of a spec's levels: three hashes, and each level's triangles.
//!
//! Each hash is of lines such as `crypt.meta.json rooms[3].rect.x = 12`, so the same lines show what differs.
//! Stored hashes depend on every character of them.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::built::Built;

/// Places in a sidecar, without their indices, as in `rooms.rect.x`.
pub type Keys = BTreeSet<String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// In the order of `Part::ALL`.
    hashes: [String; 3],
    /// Of each level.
    triangles: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// All of the sidecar but its props.
    Layout,
    /// The sidecar's `props` and `metrics.lights`.
    Props,
    /// Each node's name and extras, in any order.
    Nodes,
}

impl Part {
    const ALL: [Self; 3] = [Self::Layout, Self::Props, Self::Nodes];

    fn name(self) -> &'static str {
        match self {
            Self::Layout => "layout",
            Self::Props => "props",
            Self::Nodes => "nodes",
        }
    }

    fn of_key(key: &str) -> Self {
        if key.starts_with("props") || key == "metrics.lights" { Self::Props } else { Self::Layout }
    }
}

impl Record {
    pub fn of(built: &Built, keys: &Keys) -> Self {
        let hash = |lines: Vec<String>| blake3::hash(lines.join("\n").as_bytes()).to_hex()[..12].to_owned();
        let triangles = |sidecar: &Value| sidecar["metrics"]["triangles"].as_u64().expect("metrics.triangles");
        Self { hashes: lines(built, keys).map(hash), triangles: built.sidecars.values().map(triangles).collect() }
    }

    /// As `records.txt` and `corrections.txt` hold it.
    pub fn line(&self, name: &str) -> String {
        let triangles: Vec<_> = self.triangles.iter().map(u64::to_string).collect();
        format!("{name} {} {}\n", self.hashes.join(" "), triangles.join(","))
    }

    /// The spec's name and its record.
    pub fn parse(line: &str) -> Option<(String, Self)> {
        let [name, layout, props, nodes, triangles] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let triangles = triangles.split(',').map(|count| count.parse().ok()).collect::<Option<_>>()?;
        Some((name.to_owned(), Self { hashes: [layout, props, nodes].map(str::to_owned), triangles }))
    }

    /// Each way in which `now` breaks this record. Fewer triangles break none.
    pub fn broken_by(&self, now: &Self) -> Vec<String> {
        let changed = Part::ALL.into_iter().filter(|&part| self.hashes[part as usize] != now.hashes[part as usize]);
        let rise = self.triangles.iter().zip(&now.triangles).find(|(before, after)| after > before);
        let rise = rise.map(|(before, after)| format!("triangles rose from {before} to {after}"));
        changed.map(|part| format!("{} changed", part.name())).chain(rise).collect()
    }
}

/// All that the sidecars hold, but for the two values that a release may change.
pub fn keys_of(built: &Built) -> Keys {
    let mut keys = Keys::new();
    for sidecar in built.sidecars.values() {
        visit(sidecar, "", "", &mut |key, _, _| _ = keys.insert(key.to_owned()));
    }
    keys.retain(|key| !key.starts_with("bounds.") && key != "metrics.triangles");
    keys
}

/// For each part that differs, the first line that only the release has, and the first that only today's build has.
pub fn first_differences(released: &Built, now: &Built, keys: &Keys) -> String {
    let first_not_in = |lines: &[String], others: &[String]| {
        let others = BTreeSet::from_iter(others);
        lines.iter().find(|line| !others.contains(line)).cloned().unwrap_or("nothing more".into())
    };
    let parts = lines(released, keys).into_iter().zip(lines(now, keys)).filter(|(before, after)| before != after);
    let show = |(before, after): (Vec<String>, Vec<String>)| {
        format!("  released: {}\n  now:      {}\n", first_not_in(&before, &after), first_not_in(&after, &before))
    };
    parts.map(show).collect()
}

/// In the order of `Part::ALL`.
fn lines(built: &Built, keys: &Keys) -> [Vec<String>; 3] {
    let mut parts = Part::ALL.map(|_| Vec::new());
    for (file, sidecar) in &built.sidecars {
        visit(sidecar, "", "", &mut |key, path, value| {
            if keys.contains(key) {
                parts[Part::of_key(key) as usize].push(format!("{file} {path} = {}", text(value)));
            }
        });
    }
    for (file, nodes) in &built.nodes {
        parts[Part::Nodes as usize].extend(nodes.iter().map(|n| format!("{file} {} = {}", n.name, text(&n.extras))));
    }
    parts[Part::Nodes as usize].sort();
    parts
}

/// Gives `found` each value's key, its path with indices, and the value. An empty list is one value, and so are
/// `extras`, which are the user's and may gain no key.
fn visit(value: &Value, key: &str, path: &str, found: &mut impl FnMut(&str, &str, &Value)) {
    match value {
        Value::Object(_) if !key.ends_with("extras") => {
            let dot = if key.is_empty() { "" } else { "." };
            for (name, value) in sorted_fields(value) {
                visit(value, &[key, dot, name].concat(), &[path, dot, name].concat(), found);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                visit(item, key, &format!("{path}[{index}]"), found);
            }
        }
        _ => found(key, path, value),
    }
}

/// serde_json's own order depends on its features.
fn sorted_fields(object: &Value) -> Vec<(&str, &Value)> {
    let mut fields: Vec<_> = object.as_object().into_iter().flatten().map(|(name, v)| (name.as_str(), v)).collect();
    fields.sort_by_key(|(name, _)| *name);
    fields
}

/// JSON that no update of serde_json can spell differently. `2` and `2.0` differ, as they do to a typed reader.
fn text(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_f64() => format!("{:?}", number.as_f64().unwrap()),
        Value::Array(items) => format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(", ")),
        Value::Object(_) => {
            let field = |(name, value): (&str, &Value)| format!("{}: {}", Value::from(name), text(value));
            format!("{{{}}}", sorted_fields(value).into_iter().map(field).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}
