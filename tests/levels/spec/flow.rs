//! A flow, as a test asks for it.

use std::collections::BTreeSet;
use std::fmt;

use toml::Value;

use super::Spec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Name(&'static str),
    /// The least and the most.
    Rooms([usize; 2]),
    Growing,
    /// Its name, and its room's role.
    Key(&'static str, Option<&'static str>),
    Any,
    Lock(&'static str),
    Secret,
    OneWay,
}

/// Its paths by name, with `main` first.
#[derive(Clone, Debug)]
pub struct Flow(pub Vec<(String, Vec<Step>)>);

impl Step {
    /// The `kind` of its door, if it is a gate.
    pub fn gate(self) -> Option<&'static str> {
        match self {
            Self::Lock(_) => Some("lock"),
            Self::Secret => Some("secret"),
            Self::OneWay => Some("one_way"),
            _ => None,
        }
    }

    pub fn role(self) -> Option<&'static str> {
        if let Self::Name(role) | Self::Key(_, Some(role)) = self { Some(role) } else { None }
    }

    fn read(value: &'static Value) -> Self {
        let text = |key: &str| value.get(key).and_then(Value::as_str);
        let size = |index: usize| value.get(index).unwrap_or(value).as_integer().unwrap() as usize;
        match (value.as_str(), text("key"), text("lock"), text("door")) {
            (Some("..."), ..) => Self::Growing,
            (Some("*"), ..) => Self::Any,
            (Some(name), ..) => Self::Name(name),
            (_, Some(key), ..) => Self::Key(key, text("role")),
            (.., Some(key), _) => Self::Lock(key),
            (.., Some("secret")) => Self::Secret,
            (.., Some(_)) => Self::OneWay,
            _ => Self::Rooms([size(0), size(1)]),
        }
    }
}

impl Flow {
    pub fn read(table: &'static Value) -> Self {
        let path = |(name, steps): (&String, &'static Value)| {
            (name.clone(), steps.as_array().unwrap().iter().map(Step::read).collect())
        };
        let mut paths: Vec<_> = table.as_table().unwrap().iter().map(path).collect();
        paths.sort_by_key(|(name, _)| name != "main");
        Self(paths)
    }

    /// From the lines of a `[flow]` table.
    pub fn parse(toml: &str) -> Self {
        Self::read(Box::leak(Box::new(toml.parse::<toml::Table>().unwrap().into())))
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.0.iter().flat_map(|(_, steps)| steps).copied()
    }

    /// The roles of its named rooms.
    pub fn names(&self) -> BTreeSet<&'static str> {
        self.steps().filter_map(Step::role).collect()
    }

    /// In the order of their numbers.
    pub fn keys(&self) -> Vec<&'static str> {
        let keys = self.steps().filter_map(|step| if let Step::Key(key, _) = step { Some(key) } else { None });
        BTreeSet::from_iter(keys).into_iter().collect()
    }

    /// With every stretch at its shortest.
    pub fn least_rooms(&self) -> usize {
        let own = |step| match step {
            Step::Rooms([least, _]) => least,
            Step::Growing | Step::Key(_, None) => 1,
            _ => 0,
        };
        self.names().len() + self.steps().map(own).sum::<usize>()
    }
}

impl Spec {
    /// The most that a way from the start can pass.
    pub fn most_locks(&self) -> usize {
        let named = self.flow.iter().flat_map(Flow::steps).filter(|step| matches!(step, Step::Lock(_)));
        self.locks.unwrap_or(0) + named.count()
    }

    /// The storeys of the start and of the exit.
    pub fn end_storeys(&self) -> [usize; 2] {
        if self.is_downward { [self.storey_count() - 1, 0] } else { [0, self.storey_count() - 1] }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Name(name) => write!(f, "{name:?}"),
            Self::Rooms(count) => f.write_str(&super::count(count)),
            Self::Growing => f.write_str("\"...\""),
            Self::Key(key, None) => write!(f, "{{ key = {key:?} }}"),
            Self::Key(key, Some(role)) => write!(f, "{{ key = {key:?}, role = {role:?} }}"),
            Self::Any => f.write_str("\"*\""),
            Self::Lock(key) => write!(f, "{{ lock = {key:?} }}"),
            Self::Secret => f.write_str("{ door = \"secret\" }"),
            Self::OneWay => f.write_str("{ door = \"one_way\" }"),
        }
    }
}

impl fmt::Display for Flow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "[flow]")?;
        let listed = |steps: &[Step]| Vec::from_iter(steps.iter().map(Step::to_string)).join(", ");
        self.0.iter().try_for_each(|(name, steps)| writeln!(f, "{name} = [{}]", listed(steps)))
    }
}
