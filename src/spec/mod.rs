//! From TOML text to a [`Spec`] that the later stages can trust.

mod bases;
mod check;
mod document;
mod flow;
mod form;
mod kit;
mod looks;
mod merged;
mod overrides;
mod pack;
mod pasted;
mod precision;
mod props;
mod reader;
mod requirements;
mod roles;
pub(crate) mod schema;
mod sources;
mod storeys;
mod table;
mod templates;
mod tree;
mod unknown;
mod values;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

pub(crate) use document::Document;
pub(crate) use flow::{Chart, ChartLink, ChartRoom, Choices, Flow, Gate, Host, MAIN, Stack, StopKind, Typed};
pub(crate) use kit::{Kit, LeafRef, PieceKind, PieceRef};
pub(crate) use looks::{Look, Odds, OrnamentScale, Style, Styling, lowest_eaves};
pub(crate) use overrides::Override;
pub(crate) use props::{Counts, Light, Member, PropRule, Quantity};
pub(crate) use requirements::Requirement;
pub(crate) use roles::{EXIT, NORMAL, Role, RoleRule, START};
pub(crate) use storeys::Storeys;
pub(crate) use templates::{Footprint, Mark, PlanText, Sizing, Template, WallSpan};
pub(crate) use values::{
    BuiltIn, CeilingForm, Color, CorridorShape, Direction, Engine, Filter, Format, MAX_PROPS, PropPlace, RolePlace,
    RoomShape, Rotation, Textures,
};

use crate::{
    diagnostic::Key,
    geom::{Cells, Rect, Share},
    ids::{MaterialId, RoleId, RoomId, RuleId, StyleId, TemplateId, TiVec},
};

/// The user's own keys.
pub(crate) type Extras = Arc<BTreeMap<String, serde_json::Value>>;

/// A range of whole numbers, with both ends in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CountRange {
    pub least: usize,
    pub most: usize,
}

impl CountRange {
    pub fn exactly(count: usize) -> Self {
        Self { least: count, most: count }
    }
}

/// Metres over both landings of a flight.
pub(crate) const STAIR_HEADROOM: f64 = 2.1;

/// One level's settings, each in range and checked against the others.
#[derive(Debug)]
pub(crate) struct Spec {
    /// As typed: see [`Document::seed`] for the one that a level is drawn from.
    seed: String,
    salt: Option<String>,
    pub extras: Extras,
    pub map: Map,
    pub split: Split,
    pub rooms: Rooms,
    /// The built-ins and the user's, by name.
    pub materials: TiVec<MaterialId, Material>,
    pub export: Export,
    pub corridors: Option<Corridors>,
    pub walls: Option<Walls>,
    pub has_ceilings: bool,
    /// Of every room and corridor, where its styles are silent.
    pub look: Look,
    /// By name.
    pub styles: TiVec<StyleId, Style>,
    /// By the locks that have been passed, and by storey. The last of each holds on.
    pub stage_styles: Vec<StyleId>,
    pub storey_styles: Vec<StyleId>,
    /// Who the navmesh is for.
    pub agent: Option<Agent>,
    pub storeys: Option<Storeys>,
    /// Some with `[progression]`.
    pub locks: Option<usize>,
    pub direction: Direction,
    pub flow: Option<Flow>,
    pub roles: TiVec<RoleId, Role>,
    /// Some role has a `size` or `templates`.
    pub has_sized_rooms: bool,
    /// By name.
    pub templates: TiVec<TemplateId, Template>,
    /// By name.
    pub props: TiVec<RuleId, PropRule>,
    pub requirements: Vec<Requirement>,
    /// By name.
    pub rerolls: Vec<Reroll>,
    pub attempts: usize,
    /// A look that fails counts as a missed attempt.
    pub retry: bool,
}

impl Spec {
    /// Metres up to a storey's floor.
    pub fn floor_of(&self, storey: usize) -> f64 {
        self.storeys.as_ref().map_or(0.0, |storeys| storeys.height * storey as f64)
    }

    /// Metres; 0 without walls.
    pub fn wall_height(&self) -> f64 {
        self.walls.as_ref().map_or(0.0, |walls| walls.height)
    }

    /// Metres; 0 without walls.
    pub fn wall_thickness(&self) -> f64 {
        self.walls.as_ref().map_or(0.0, |walls| walls.thickness)
    }

    /// Metres to a doorway's lintel, or else to the top of its wall.
    pub fn door_height(&self) -> f64 {
        self.walls.as_ref().and_then(|walls| walls.door_height).unwrap_or(self.wall_height())
    }

    pub fn storey_count(&self) -> usize {
        self.storeys.as_ref().map_or(1, |storeys| storeys.count)
    }

    pub fn start_storey(&self) -> usize {
        if self.direction == Direction::Down { self.storey_count() - 1 } else { 0 }
    }

    pub fn exit_storey(&self) -> usize {
        self.storey_count() - 1 - self.start_storey()
    }

    /// On all storeys.
    pub fn room_count(&self) -> usize {
        self.split.leaves.count() * self.storey_count()
    }

    /// Metres up to the top of the highest wall or floor.
    pub fn top(&self) -> f64 {
        self.floor_of(self.storey_count() - 1) + self.walls.as_ref().map_or(0.0, |walls| walls.highest_room)
    }

    /// Metres: the lowest face that 32-bit floats hold at the top of the level.
    pub fn least_face(&self) -> f64 {
        check::finest(self.top())
    }

    /// The most corridors beyond a tree.
    pub fn most_loops(&self) -> usize {
        self.corridors.as_ref().map_or(0, |table| table.loops.floor_of(self.room_count() as i32) as usize)
    }

    /// The key to change when no rooms can hold the flights.
    pub fn flights_key(&self) -> Key {
        if self.storeys.as_ref().is_some_and(|storeys| storeys.stairs > 1) {
            "storeys.stairs"
        } else {
            "storeys.height"
        }
        .into()
    }

    /// What to change then.
    pub fn flights_advice(&self) -> String {
        let fewer =
            if self.storeys.as_ref().is_some_and(|storeys| storeys.stairs > 1) { "`storeys.stairs`, " } else { "" };
        format!("lower {fewer}`storeys.height` or `split.rooms`, or enlarge [map]")
    }

    /// Of a generated flight. Each is low enough for the step height that engines' agents have by default.
    pub fn step_count(&self) -> u32 {
        const MAX_RISE: f64 = 0.19;
        const MAX_STEPS: f64 = 128.0;
        (self.floor_of(1) / MAX_RISE).ceil().min(MAX_STEPS) as u32
    }

    /// Metres into a corridor from its door, where a vault or a tunnel's roof may start to hang lower than the door.
    pub fn porch(&self) -> f64 {
        // A kit's doorway meets the corridor up to a quarter of a cell in.
        let wall =
            if self.has_kit() { self.wall_thickness().max(self.map.cell_size / 4.0) } else { self.wall_thickness() };
        wall + 0.4 * self.ornament_scale().across
    }

    /// Of props, and of the kits and templates in use.
    pub fn model_files(&self) -> impl Iterator<Item = &FileRef> {
        let of_props = self.props.iter().flat_map(|rule| rule.files());
        of_props.chain(self.pieces().map(|piece| &piece.file)).chain(self.room_models())
    }

    /// Only Godot hides a navmesh that is in the model.
    pub fn has_navmesh_file(&self) -> bool {
        self.agent.is_some() && self.export.engine != Engine::Godot
    }
}

#[derive(Debug)]
pub(crate) struct Map {
    /// Cells along x and z.
    pub size: [i32; 2],
    /// Metres.
    pub cell_size: f64,
}

impl Map {
    pub fn rect(&self) -> Rect<Cells> {
        Rect { min: [0, 0], max: self.size }
    }

    /// Metres along the longer side.
    pub fn extent(&self) -> f64 {
        f64::from(self.size[0].max(self.size[1])) * self.cell_size
    }
}

#[derive(Debug)]
pub(crate) struct Split {
    pub leaves: Leaves,
    pub ratio: [Share; 2],
}

/// How many leaves a part of the map is to have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Leaves {
    /// Every branch is cut this often.
    Depth(u32),
    Count(usize),
}

impl Leaves {
    pub fn count(self) -> usize {
        match self {
            Self::Depth(cuts) => 1 << cuts,
            Self::Count(count) => count,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Rooms {
    /// Cells, along x and z.
    pub offset: [i32; 2],
    pub corner_weight: Share,
    pub size_weight: Share,
    /// Cells.
    pub min_size: i32,
}

impl Rooms {
    /// The cells that a leaf needs along x and z.
    pub fn least_leaf(&self) -> [i32; 2] {
        self.offset.map(|offset| self.min_size + 2 * offset)
    }
}

#[derive(Debug)]
pub(crate) struct Material {
    pub name: String,
    pub texture: Option<Picture>,
    pub normal: Option<Picture>,
    /// Occlusion, roughness and metal.
    pub orm: Option<Picture>,
    pub color: Color,
    pub emissive: Option<Color>,
    pub roughness: f64,
    pub metallic: f64,
    /// Metres a repeat.
    pub tile_size: f64,
    pub filter: Filter,
    pub origin: Origin,
}

impl Material {
    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        [&self.texture, &self.normal, &self.orm].into_iter().flatten()
    }
}

/// Where a material comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// A table, or a built-in that every spec has a table for.
    Table,
    /// A table that gives nothing to see, in place of the built-in of its name.
    BlankReplacement,
    /// A built-in that leaves its name to a user's material.
    Fallback,
}

#[derive(Debug)]
pub(crate) enum Picture {
    BuiltIn(BuiltIn),
    File(FileRef),
}

/// A file that a spec names.
#[derive(Debug)]
pub(crate) struct FileRef {
    pub path: PathBuf,
    /// As typed, but with `/`.
    pub written: String,
    pub key: Key,
}

impl FileRef {
    /// As typed, but only the last part of an absolute path, which would tie an output to one machine.
    pub fn portable_name(&self) -> &str {
        let is_absolute = self.written.starts_with('/') || self.written.contains(':');
        self.written.rsplit('/').next().filter(|_| is_absolute).unwrap_or(&self.written)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Export {
    pub format: Format,
    pub textures: Textures,
    pub engine: Engine,
    pub collision: Collision,
    pub has_collision_file: bool,
    pub merge: bool,
    /// Only Godot makes anything of them.
    pub occluders: bool,
    pub plan: bool,
    pub split_lines: bool,
}

/// How a level says what is solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Collision {
    Unmarked,
    /// With `solid` in a node's extras, for the game to act on.
    Extras,
    /// With colliders that the engine's importer makes.
    Colliders,
}

#[derive(Debug)]
pub(crate) struct Corridors {
    /// Cells.
    pub width: i32,
    pub loops: Share,
}

/// In metres.
#[derive(Debug)]
pub(crate) struct Walls {
    pub height: f64,
    pub thickness: f64,
    /// Below `height`.
    pub door_height: Option<f64>,
    /// No less than `height`.
    pub highest_room: f64,
}

/// A `[reroll.NAME]` table.
#[derive(Debug)]
pub(crate) struct Reroll {
    pub name: String,
    /// At least one, and all on one storey.
    pub rooms: Vec<RoomId>,
    pub seed: String,
}

impl Reroll {
    pub fn key(&self) -> Key {
        ["reroll", &self.name, "rooms"].into()
    }
}

#[derive(Debug)]
pub(crate) struct Agent {
    /// Metres.
    pub radius: f64,
    /// Metres.
    pub height: f64,
    /// The navmesh is in parts, with one for each gate.
    pub has_gates: bool,
}

#[cfg(test)]
impl Spec {
    pub fn of_text(text: &str) -> Arc<Self> {
        Document::parse("test.toml".as_ref(), text, &[], Default::default(), &mut Vec::new()).unwrap().spec(0).unwrap()
    }
}
