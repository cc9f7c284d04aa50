//! Storeys, roles and design rules, as a test asks for them.

use std::fmt;

#[derive(Clone, Copy, Debug)]
pub struct Storeys {
    pub count: usize,
    pub height: f64,
    pub stairs: usize,
}

impl Default for Storeys {
    fn default() -> Self {
        Self { count: 2, height: 4.0, stairs: 1 }
    }
}

impl Storeys {
    /// The fewest cells in which a flight can climb a storey. It errs on the long side.
    pub fn run(self, cell_size: f64) -> i64 {
        (self.height / 39.99f64.to_radians().tan() / cell_size).ceil() as i64
    }
}

#[derive(Clone, Debug)]
pub struct Role {
    pub name: &'static str,
    pub count: [usize; 2],
    pub place: &'static str,
    pub min_size: Option<i64>,
    pub materials: Option<Vec<&'static str>>,
    pub style: Option<&'static str>,
    /// Written as `extras.loot`.
    pub loot: Option<i64>,
    pub size: Option<[i64; 2]>,
    pub templates: Option<Vec<&'static str>>,
}

impl Role {
    pub fn new(name: &'static str, place: &'static str, count: [usize; 2]) -> Self {
        Self {
            name,
            count,
            place,
            min_size: None,
            materials: None,
            style: None,
            loot: None,
            size: None,
            templates: None,
        }
    }

    /// Whether its table only styles rooms that are chosen otherwise.
    pub fn is_built_in(&self) -> bool {
        matches!(self.name, "start" | "exit" | "normal")
    }
}

/// A line of `[require]`.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub metric: &'static str,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Rule {
    pub fn at_least(metric: &'static str, min: f64) -> Self {
        Self { metric, min: Some(min), max: None }
    }

    pub fn at_most(metric: &'static str, max: f64) -> Self {
        Self { metric, min: None, max: Some(max) }
    }

    pub fn holds(self, value: f64) -> bool {
        let has_no_key = self.metric == "key_distance" && value == -1.0;
        has_no_key || self.min.is_none_or(|min| value >= min) && self.max.is_none_or(|max| value <= max)
    }
}

impl fmt::Display for Storeys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "[storeys]\ncount = {}\nheight = {}\nstairs = {}", self.count, self.height, self.stairs)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "[roles.{:?}]", self.name)?;
        if !self.is_built_in() {
            writeln!(f, "count = {}\nplace = {:?}", super::count(self.count), self.place)?;
        }
        super::optional(f, "min_size", &self.min_size)?;
        super::optional(f, "materials", &self.materials)?;
        super::optional(f, "style", &self.style)?;
        super::optional(f, "size", &self.size)?;
        super::optional(f, "templates", &self.templates)?;
        super::optional(f, "extras.loot", &self.loot)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "[require.{}]", self.metric)?;
        let mut bounds = [("min", self.min), ("max", self.max)].into_iter();
        bounds.try_for_each(|(key, bound)| bound.map_or(Ok(()), |bound| writeln!(f, "{key} = {bound}")))
    }
}
