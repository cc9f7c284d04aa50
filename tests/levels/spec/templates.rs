//! Handmade rooms, as a test asks for them.

use std::fmt;

use super::{PropRule, Spec, optional, switch};

#[derive(Clone, Debug)]
pub struct Template {
    pub name: &'static str,
    /// The floor's rect with one more cell all round, which holds the sockets.
    pub rows: Vec<Vec<char>>,
    pub legend: Vec<(char, Mark)>,
    pub turn: bool,
    pub furnish: bool,
    /// Spaces before each row.
    pub indent: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub wall: bool,
    /// Between 0 and 1.
    pub chance: Option<f64>,
    pub pit: Option<f64>,
    pub floor: Option<&'static str>,
    pub props: Vec<&'static str>,
    pub facing: Option<&'static str>,
}

impl Template {
    /// `plan` has a row on each line.
    pub fn new(name: &'static str, plan: &str, legend: &[(char, Mark)]) -> Self {
        let rows = plan.split_whitespace().map(|row| row.chars().collect()).collect();
        Self { name, rows, legend: legend.into(), turn: true, furnish: true, indent: 0 }
    }

    /// Of the floor's rect.
    pub fn size(&self) -> [i64; 2] {
        [self.rows[0].len(), self.rows.len()].map(|cells| cells as i64 - 2)
    }

    /// The rect's first cell is at 0, 0.
    pub fn at(&self, [x, z]: [i64; 2]) -> char {
        self.rows[(z + 1) as usize][(x + 1) as usize]
    }

    pub fn mark(&self, character: char) -> Mark {
        let own = self.legend.iter().find(|(own, _)| *own == character).map(|(_, mark)| mark.clone());
        own.unwrap_or(Mark { wall: character != '.', ..Mark::default() })
    }

    pub fn has_sockets(&self) -> bool {
        self.rows.iter().any(|row| row.contains(&'+'))
    }
}

impl Spec {
    pub fn template(&self, name: &str) -> Option<&Template> {
        self.templates.iter().find(|template| template.name == name)
    }

    pub fn is_sized(&self, role: &str) -> bool {
        self.role(role).is_some_and(|role| role.size.is_some() || role.templates.is_some())
    }

    pub fn has_sized_rooms(&self) -> bool {
        self.roles.iter().any(|role| self.is_sized(role.name))
    }

    /// Call it once the props and the templates are settled.
    pub fn keep_props_out_of_bare_rooms(&mut self) {
        let bare =
            Vec::from_iter(self.templates.iter().filter(|template| !template.furnish).map(|template| template.name));
        self.props.iter_mut().filter(|rule| !rule.is_exempt()).for_each(|rule| rule.kept_out_of = bare.clone());
    }

    /// A legend names it. The tests give such a rule no other props.
    pub fn is_planned(&self, rule: &PropRule) -> bool {
        self.templates.iter().flat_map(|template| &template.legend).any(|(_, mark)| mark.props.contains(&rule.name))
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "[templates.{:?}]\nturn = {}\nfurnish = {}\nplan = '''", self.name, self.turn, self.furnish)?;
        for row in &self.rows {
            writeln!(f, "{}{}", " ".repeat(self.indent), String::from_iter(row).trim_end())?;
        }
        writeln!(f, "'''")?;
        for (character, Mark { wall, chance, pit, floor, props, facing }) in &self.legend {
            writeln!(f, "[templates.{:?}.legend.'{character}']", self.name)?;
            switch(f, "wall", *wall)?;
            optional(f, "chance", chance)?;
            optional(f, "pit", pit)?;
            optional(f, "floor", floor)?;
            optional(f, "prop", &Some(props).filter(|props| !props.is_empty()))?;
            optional(f, "facing", facing)?;
        }
        Ok(())
    }
}
