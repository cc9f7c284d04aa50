//! Shapes, heights, ceiling forms, trim and styles, as a test asks for them.

use std::fmt;

use super::{PropRule, Spec, optional};
use crate::read::sidecar::Sidecar;

type Names = Option<Vec<&'static str>>;

/// The keys of a style. At the top of a spec, the lists of materials are the spec's own.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub room_shapes: Names,
    pub height: Option<[f64; 2]>,
    pub floors: Names,
    pub corridor_shapes: Names,
    pub corridor_floors: Names,
    /// Empty for `false`.
    pub trim: Names,
    pub walls: Names,
    pub forms: Names,
    pub ceilings: Names,
}

impl Look {
    /// With each key that it lacks from `weaker`.
    fn over(self, weaker: &Self) -> Self {
        let weaker = weaker.clone();
        Self {
            room_shapes: self.room_shapes.or(weaker.room_shapes),
            height: self.height.or(weaker.height),
            floors: self.floors.or(weaker.floors),
            corridor_shapes: self.corridor_shapes.or(weaker.corridor_shapes),
            corridor_floors: self.corridor_floors.or(weaker.corridor_floors),
            trim: self.trim.or(weaker.trim),
            walls: self.walls.or(weaker.walls),
            forms: self.forms.or(weaker.forms),
            ceilings: self.ceilings.or(weaker.ceilings),
        }
    }

    pub fn may_be(&self, shape: &str) -> bool {
        self.room_shapes.iter().chain(&self.corridor_shapes).flatten().any(|&listed| listed == shape)
    }

    /// Its keys under one table, as lines of TOML.
    pub(super) fn keys(&self, table: &str) -> String {
        let line = |key: &str, names: &Names| match names.as_deref() {
            None => String::new(),
            Some([]) => format!("{key} = false\n"),
            Some([one]) => format!("{key} = {one:?}\n"),
            Some(names) => format!("{key} = {names:?}\n"),
        };
        let height = match self.height {
            None => String::new(),
            Some([low, high]) if low == high => format!("height = {low}\n"),
            Some(range) => format!("height = {range:?}\n"),
        };
        match table {
            "rooms" => line("shapes", &self.room_shapes) + &height + &line("materials", &self.floors),
            "corridors" => line("shapes", &self.corridor_shapes) + &line("materials", &self.corridor_floors),
            "walls" => line("trim", &self.trim) + &line("materials", &self.walls),
            _ => line("forms", &self.forms) + &line("materials", &self.ceilings),
        }
    }
}

impl Spec {
    fn style(&self, name: &str) -> &Look {
        &self.styles.iter().find(|style| style.0 == name).expect("no such style").1
    }

    /// The top's, and those of the styles that a role, a stage or a storey has.
    pub fn looks_in_use(&self) -> impl Iterator<Item = &Look> {
        let stages = self.stage_styles.iter().flatten().take(self.most_locks() + 1);
        let storeys = self.storey_styles.iter().flatten().take(self.storey_count());
        let names = self.roles.iter().flat_map(|role| &role.style).chain(stages).chain(storeys);
        [&self.look].into_iter().chain(names.map(|name| self.style(name)))
    }

    /// Of a room, or past the rooms, of a corridor: its strongest style or "", and all of its keys.
    pub fn look_of(&self, level: &Sidecar, piece: usize) -> (&'static str, Look) {
        let rooms = piece.checked_sub(level.rooms.len()).map_or([piece; 2], |index| level.corridors[index].rooms);
        // A corridor goes with the room that no gate parts it from.
        let is_gated = |room: usize| {
            level
                .doors
                .iter()
                .any(|door| door.room == room && level.rooms.len() + door.corridor == piece && door.kind != "open")
        };
        let rooms = rooms.into_iter().filter(|&room| !is_gated(room)).filter_map(|room| level.rooms.get(room));
        let (stage, storey) = rooms.map(|room| (room.locks_before, room.storey)).max().unwrap_or_default();
        let role = level.rooms.get(piece).and_then(|room| self.role(&room.role));
        let held_on = |list: &Names, index: usize| list.as_ref().map(|list| list[index.min(list.len() - 1)]);
        let styles = [
            role.and_then(|role| role.style),
            held_on(&self.stage_styles, stage),
            held_on(&self.storey_styles, storey),
        ];

        let own = Look { floors: role.and_then(|role| role.materials.clone()), ..Look::default() };
        let top = Look {
            floors: Some(self.floors.clone()),
            corridor_floors: self.corridors.as_ref().map(|corridors| corridors.materials.clone()),
            walls: self.walls.as_ref().map(|walls| walls.materials.clone()),
            ceilings: self.ceilings.clone(),
            ..self.look.clone()
        };
        let mut look = styles.iter().flatten().fold(own, |look, name| look.over(self.style(name))).over(&top);
        if self.walls.is_none() {
            (look.walls, look.trim, look.height) = (None, None, None);
        }
        look.ceilings.take_if(|_| self.ceilings.is_none());
        look.trim.take_if(|materials| materials.is_empty());
        (styles.into_iter().flatten().next().unwrap_or_default(), look)
    }

    /// The ranges of `rooms.height` that are in use.
    pub fn room_heights(&self) -> impl Iterator<Item = [f64; 2]> {
        self.looks_in_use().filter_map(|look| look.height).filter(|_| self.walls.is_some())
    }

    /// The top of the lowest wall that it allows.
    pub fn lowest_crown(&self) -> f64 {
        self.room_heights().map(|[low, _]| low).fold(self.wall_height(), f64::min)
    }

    /// Whether it sets any key that the first release lacked.
    pub fn has_looks(&self) -> bool {
        !self.styles.is_empty() || TABLES.iter().any(|table| !self.look.keys(table).is_empty())
    }

    /// With no shapes, forms or trim. Heights and styles stay.
    pub fn unshaped(&self) -> Self {
        let mut spec = self.clone();
        for look in spec.styles.iter_mut().map(|style| &mut style.1).chain([&mut spec.look]) {
            (look.room_shapes, look.corridor_shapes, look.forms, look.trim) = (None, None, None, None);
        }
        spec
    }

    /// With none of these keys, and with no props but the markers that legends need.
    pub fn without_looks(&self) -> Self {
        let planned = self.props.iter().filter(|rule| self.is_planned(rule));
        let props = planned.map(|rule| PropRule::new(rule.name, "plan", &[])).collect();
        let mut spec = Self { look: Look::default(), styles: Vec::new(), props, ..self.clone() };
        (spec.stage_styles, spec.storey_styles) = (None, None);
        spec.roles.iter_mut().for_each(|role| role.style = None);
        spec
    }

    /// A style may adjust a table that the level lacks only if that is turned off.
    pub(super) fn print_tables_off(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tables = [
            ("corridors", self.corridors.is_some()),
            ("walls", self.walls.is_some()),
            ("ceilings", self.ceilings.is_some()),
        ];
        tables.into_iter().try_for_each(|(table, is_on)| {
            let adjusts = |look: &Look| !look.keys(table).is_empty() || table == "walls" && look.height.is_some();
            optional(f, table, &(!is_on && self.styles.iter().any(|style| adjusts(&style.1))).then_some(false))
        })
    }

    pub(super) fn print_styles(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, look) in &self.styles {
            writeln!(f, "[styles.{name:?}]")?;
            for table in TABLES {
                look.keys(table).lines().try_for_each(|line| writeln!(f, "{table}.{line}"))?;
            }
        }
        Ok(())
    }
}

const TABLES: [&str; 4] = ["rooms", "corridors", "walls", "ceilings"];

/// Metres. Under this crown, nothing hangs lower than both this and the doors.
pub fn promised_eaves(crown: f64) -> f64 {
    (0.72 * crown).max(if crown >= 2.5 { 2.2 } else { 0.0 })
}
