//! What a test asks for: the values that the checks expect, and the TOML that says them.

mod arranged;
mod flow;
mod looks;
mod parse;
mod plot;
mod props;
mod templates;

use std::fmt;

use serde_json::{Map, Value};

pub use arranged::{Member, Total};
pub use flow::{Flow, Step};
pub use looks::{Look, promised_eaves};
pub use plot::{Role, Rule, Storeys};
pub use props::{Lamp, PropRule};
pub use templates::{Mark, Template};

/// A share in hundredths, so that the judge's sums are as exact as the spec's decimals.
pub type Percent = i64;

#[derive(Clone, Debug)]
pub struct Spec {
    /// The file's stem.
    pub name: String,
    pub seed: String,
    /// Width and depth.
    pub map: [i64; 2],
    pub cell_size: f64,
    pub split: Split,
    pub ratio: [Percent; 2],
    pub offset: [i64; 2],
    pub corner_weight: Percent,
    pub size_weight: Percent,
    pub min_size: i64,
    pub floors: Vec<&'static str>,
    /// Built-ins that are adjusted, and the test's own `tinted`, `bumpy` and `molten`.
    pub tile_sizes: Vec<(&'static str, f64)>,
    pub music: Option<&'static str>,
    pub format: &'static str,
    pub textures: &'static str,
    pub engine: &'static str,
    pub collision: bool,
    pub plan: bool,
    pub split_lines: bool,
    pub corridors: Option<Corridors>,
    pub walls: Option<Walls>,
    /// The ceilings' materials.
    pub ceilings: Option<Vec<&'static str>>,
    pub navmesh: Option<Agent>,
    pub storeys: Option<Storeys>,
    /// With `[progression]`.
    pub locks: Option<usize>,
    pub roles: Vec<Role>,
    pub props: Vec<PropRule>,
    pub require: Vec<Rule>,
    pub attempts: Option<usize>,
    pub retry: bool,
    pub look: Look,
    pub styles: Vec<(&'static str, Look)>,
    pub stage_styles: Option<Vec<&'static str>>,
    pub storey_styles: Option<Vec<&'static str>>,
    pub flow: Option<Flow>,
    /// The start is on the top storey.
    pub is_downward: bool,
    pub templates: Vec<Template>,
    /// In the order in which they apply.
    pub rerolls: Vec<Reroll>,
}

#[derive(Clone, Debug)]
pub struct Reroll {
    pub rooms: Vec<usize>,
    pub seed: i64,
}

#[derive(Clone, Copy, Debug)]
pub enum Split {
    Iterations(u32),
    Rooms(i64),
}

#[derive(Clone, Debug)]
pub struct Corridors {
    pub width: i64,
    pub loops: Percent,
    pub materials: Vec<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Walls {
    pub height: f64,
    pub thickness: Option<f64>,
    pub door_height: Option<f64>,
    pub materials: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub struct Agent {
    pub radius: f64,
    pub height: f64,
}

impl Default for Spec {
    fn default() -> Self {
        Self {
            name: "level".into(),
            seed: "level".into(),
            map: [64, 64],
            cell_size: 1.0,
            split: Split::Iterations(4),
            ratio: [40, 60],
            offset: [1, 1],
            corner_weight: 30,
            size_weight: 60,
            min_size: 4,
            floors: vec!["flagstone", "cobblestone", "planks"],
            tile_sizes: Vec::new(),
            music: None,
            format: "glb",
            textures: "embed",
            engine: "generic",
            collision: true,
            plan: false,
            split_lines: false,
            corridors: None,
            walls: None,
            ceilings: None,
            navmesh: None,
            storeys: None,
            locks: None,
            roles: Vec::new(),
            props: Vec::new(),
            require: Vec::new(),
            attempts: None,
            retry: false,
            look: Look::default(),
            styles: Vec::new(),
            stage_styles: None,
            storey_styles: None,
            flow: None,
            is_downward: false,
            templates: Vec::new(),
            rerolls: Vec::new(),
        }
    }
}

impl Default for Corridors {
    fn default() -> Self {
        Self { width: 2, loops: 15, materials: vec!["cobblestone"] }
    }
}

impl Default for Walls {
    fn default() -> Self {
        Self { height: 3.0, thickness: None, door_height: None, materials: vec!["brick"] }
    }
}

impl Split {
    pub fn rooms(self) -> i64 {
        match self {
            Self::Iterations(n) => 1 << n,
            Self::Rooms(n) => n,
        }
    }
}

impl Spec {
    /// A default map with corridors, walls, lintels, ceilings and a navmesh.
    pub fn enclosed() -> Self {
        Self {
            corridors: Some(Corridors::default()),
            walls: Some(Walls { door_height: Some(2.4), ..Walls::default() }),
            ceilings: Some(vec!["planks"]),
            navmesh: Some(Agent { radius: 0.4, height: 1.8 }),
            ..Self::default()
        }
    }

    pub fn seeded(&self, seed: impl ToString) -> Self {
        Self { seed: seed.to_string(), ..self.clone() }
    }

    /// The cells that a leaf needs along x and z.
    pub fn leaf(&self) -> [i64; 2] {
        self.offset.map(|offset| self.min_size + 2 * offset)
    }

    /// The most rooms that this kind of split can put in an area.
    pub fn capacity(&self, size: [i64; 2]) -> i64 {
        let [a, b] = [0, 1].map(|axis| size[axis] / self.leaf()[axis]);
        match self.split {
            Split::Iterations(_) if a * b > 0 => 1 << (a.ilog2() + b.ilog2()),
            _ => a * b,
        }
    }

    pub fn fits(&self) -> bool {
        self.capacity(self.map) >= self.split.rooms()
    }

    pub fn storey_count(&self) -> usize {
        self.storeys.map_or(1, |storeys| storeys.count)
    }

    /// Whether the model holds shapes that only collide: ramps for flights, and boxes for solid props.
    pub fn has_colliders(&self) -> bool {
        self.engine == "godot" && self.collision
    }

    pub fn role(&self, name: &str) -> Option<&Role> {
        self.roles.iter().find(|role| role.name == name)
    }

    pub fn tile_size(&self, material: &str) -> f64 {
        self.tile_sizes.iter().find(|(name, _)| *name == material).map_or(1.0, |(_, size)| *size)
    }

    /// 0 without walls.
    pub fn wall_thickness(&self) -> f64 {
        self.walls.as_ref().map_or(0.0, |walls| walls.thickness.unwrap_or(self.cell_size / 4.0))
    }

    /// 0 without walls.
    pub fn wall_height(&self) -> f64 {
        self.walls.as_ref().map_or(0.0, |walls| walls.height)
    }

    /// The height of a doorway; 0 without walls.
    pub fn door_height(&self) -> f64 {
        self.walls.as_ref().map_or(0.0, |walls| walls.door_height.unwrap_or_else(|| self.lowest_crown()))
    }
}

/// The extras of a role or a prop.
pub fn loot(loot: Option<i64>) -> Map<String, Value> {
    Map::from_iter(loot.map(|loot| ("loot".into(), loot.into())))
}

/// One number, or `[min, max]`.
fn count([min, max]: [usize; 2]) -> String {
    if min == max { min.to_string() } else { format!("[{min}, {max}]") }
}

fn optional(f: &mut fmt::Formatter, key: &str, value: &Option<impl fmt::Debug>) -> fmt::Result {
    value.iter().try_for_each(|value| writeln!(f, "{key} = {value:?}"))
}

/// Printed only when it is on, so that a stored spec from before the key reads back as it is.
fn switch(f: &mut fmt::Formatter, key: &str, is_on: bool) -> fmt::Result {
    optional(f, key, &is_on.then_some(true))
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let share = |percent: Percent| percent as f64 / 100.0;
        writeln!(f, "seed = {:?}", self.seed)?;
        optional(f, "attempts", &self.attempts)?;
        switch(f, "retry", self.retry)?;
        if let Some(music) = self.music {
            writeln!(f, "extras = {{ music = {music:?} }}")?;
        }
        self.print_tables_off(f)?;
        let [width, depth] = self.map;
        writeln!(f, "[map]\nwidth = {width}\ndepth = {depth}\ncell_size = {}", self.cell_size)?;
        writeln!(f, "[split]\nratio = {:?}", self.ratio.map(share))?;
        match self.split {
            Split::Iterations(n) => writeln!(f, "iterations = {n}")?,
            Split::Rooms(n) => writeln!(f, "rooms = {n}")?,
        }
        match self.offset {
            [x, z] if x == z => writeln!(f, "[rooms]\noffset = {x}")?,
            both => writeln!(f, "[rooms]\noffset = {both:?}")?,
        }
        writeln!(f, "corner_weight = {}", share(self.corner_weight))?;
        writeln!(f, "size_weight = {}", share(self.size_weight))?;
        writeln!(f, "min_size = {}\nmaterials = {:?}", self.min_size, self.floors)?;
        f.write_str(&self.look.keys("rooms"))?;
        for (name, size) in &self.tile_sizes {
            writeln!(f, "[materials.{name}]\ntile_size = {size}")?;
            match *name {
                "tinted" => writeln!(f, "color = \"#804020\"")?,
                "bumpy" => writeln!(f, "texture = \"moss.png\"\nnormal = \"moss_n.png\"")?,
                "molten" => writeln!(f, "base = \"rock\"\norm = \"orm.png\"\nemissive = \"#ff0000\"")?,
                "rock" | "water" => writeln!(f, "base = {name:?}")?,
                _ => {}
            }
        }
        writeln!(f, "[export]\nformat = {:?}\ntextures = {:?}", self.format, self.textures)?;
        writeln!(f, "plan = {}\nsplit_lines = {}", self.plan, self.split_lines)?;
        if self.engine != "generic" {
            writeln!(f, "engine = {:?}", self.engine)?;
        }
        if !self.collision {
            writeln!(f, "collision = false")?;
        }
        if let Some(Corridors { width, loops, materials }) = &self.corridors {
            writeln!(f, "[corridors]\nwidth = {width}\nloops = {}", share(*loops))?;
            write!(f, "materials = {materials:?}\n{}", self.look.keys("corridors"))?;
        }
        if let Some(Walls { height, thickness, door_height, materials }) = &self.walls {
            write!(f, "[walls]\nheight = {height}\nmaterials = {materials:?}\n{}", self.look.keys("walls"))?;
            for (key, value) in [("thickness", thickness), ("door_height", door_height)] {
                if let Some(value) = value {
                    writeln!(f, "{key} = {value}")?;
                }
            }
        }
        if let Some(materials) = &self.ceilings {
            write!(f, "[ceilings]\nmaterials = {materials:?}\n{}", self.look.keys("ceilings"))?;
        }
        if let Some(Agent { radius, height }) = self.navmesh {
            writeln!(f, "[navmesh]\nagent_radius = {radius}\nagent_height = {height}")?;
        }
        if let Some(storeys) = self.storeys {
            storeys.fmt(f)?;
            optional(f, "styles", &self.storey_styles)?;
        }
        if let Some(locks) = self.locks {
            writeln!(f, "[progression]\nlocks = {locks}")?;
            optional(f, "styles", &self.stage_styles)?;
            optional(f, "direction", &self.is_downward.then_some("down"))?;
        }
        self.flow.iter().try_for_each(|flow| flow.fmt(f))?;
        self.templates.iter().try_for_each(|template| template.fmt(f))?;
        for (number, Reroll { rooms, seed }) in self.rerolls.iter().enumerate() {
            writeln!(f, "[reroll.wing_{number}]\nrooms = {rooms:?}\nseed = {seed}")?;
        }
        self.print_styles(f)?;
        self.roles.iter().try_for_each(|role| role.fmt(f))?;
        self.props.iter().try_for_each(|rule| rule.fmt(f))?;
        self.require.iter().try_for_each(|rule| rule.fmt(f))
    }
}
