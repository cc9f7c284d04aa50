//! A spec as it is typed: every key, with its kind and its default. The comments are the schema's descriptions.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    table::{Table, Tables},
    values::*,
};
use crate::metrics::{Metric, for_all_metrics};

/// Declares a table with each key's default beside it.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident { $($(#[$key_doc:meta])* $key:ident: $kind:ty $(= $default:expr)?,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct $name { $($(#[$key_doc])* pub $key: $kind,)+ }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: table!(@default $($default)?),)+ }
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

/// Tables that the user names, such as `[materials.moss]`.
pub(super) type Named<T> = Table<BTreeMap<String, Table<T>>>;
pub(super) type Extras = Table<BTreeMap<String, Extra>>;

table! {
    /// An Undercroft dungeon spec. Every key is optional.
    Form {
        /// A base spec, relative to this file. Tables merge by key, and lists replace.
        extends: Option<Text>,
        /// What the level is drawn from: a whole number or text. Default: the file's name.
        seed: Option<Seed>,
        /// Joined to the seed: set it in a base to redraw every spec, each differently.
        salt: Option<Seed>,
        /// How many seeds to try for a level that meets every rule.
        attempts: Attempts = Attempts(1000),
        /// Props that don't fit, an agent that can't pass and a missed budget count as a missed attempt.
        retry: Flag,
        /// Your own keys, copied to the sidecar and the root node.
        extras: Extras,
        /// The grid that the level lies on.
        map: Table<Map>,
        /// How the map is cut into leaves, one for each room.
        split: Table<Split>,
        /// How a room sits in its leaf.
        rooms: Table<Rooms>,
        /// Your own materials. A table with a built-in's name adjusts it, but replaces `rock` or `water`.
        materials: Named<Material>,
        /// The files that are written.
        export: Table<Export>,
        /// Joins every room, with a door at each end of a corridor.
        corridors: Table<Corridors>,
        /// Walls round rooms and corridors.
        walls: Table<Walls>,
        /// Ceilings at the walls' height. Needs [walls].
        ceilings: Table<Ceilings>,
        /// A navigation mesh. Needs [corridors].
        navmesh: Table<Navmesh>,
        /// Stacked layouts, joined by stairs. Needs [corridors].
        storeys: Table<Storeys>,
        /// A start and an exit far apart, and locks between them. Needs [corridors].
        progression: Table<Progression>,
        /// The level's plot, as paths of steps by your own names. `main` runs from start to exit. Needs [corridors].
        flow: Table<BTreeMap<String, Steps>>,
        /// What rooms are for, by your own names. [roles.start], .exit and .normal only style and size theirs.
        roles: Named<Role>,
        /// Rooms drawn by hand, by your own names. A role lists those that its rooms may be.
        templates: Named<Template>,
        /// Builds the level out of your modular pieces. Needs [walls].
        kit: Table<Kit>,
        /// Looks for a role, a stage or a storey, by your own names.
        styles: Named<Style>,
        /// Models, markers and lights to place, by your own names.
        props: Named<Prop>,
        /// Ranges that the level's metrics must lie in.
        require: Table<Require>,
        /// Wings that are drawn again while the rest stays, by your own names and in their order.
        reroll: Named<Reroll>,
        /// Makes many levels from this spec.
        pack: Table<Pack>,
    }
}

table! {
    Map {
        /// Cells along x.
        width: Cells = Cells(64),
        /// Cells along z.
        depth: Cells = Cells(64),
        /// Metres a cell.
        cell_size: Length = Length(1.0),
    }
}

table! {
    Split {
        /// Cut every branch this often, for 2^iterations rooms a storey. Default: 4, unless `rooms` is set.
        iterations: Option<Iterations>,
        /// The exact number of rooms a storey, in place of `iterations`.
        rooms: Option<RoomCount>,
        /// Where a cut falls along the side, as [min, max].
        ratio: Span<Cut> = Span([Cut(0.4), Cut(0.6)]),
    }
}

table! {
    Rooms {
        /// Cells kept clear inside the leaf: one number, or [x, z].
        offset: Pair<Margin> = Pair([Margin(1); 2]),
        /// How far the low corner may move in, as a share of the span.
        corner_weight: Fraction = Fraction(0.3),
        /// The least side, as a share of the span.
        size_weight: Fraction = Fraction(0.6),
        /// The least side, in cells.
        min_size: Cells = Cells(4),
        /// Each room draws its floor from these. Repeat a name to favour it.
        materials: List<Text> = List::of(&["flagstone", "cobblestone", "planks"]),
        /// Each room draws among those that suit it, and is "rect" if none does.
        shapes: List<RoomShape> = List(vec![RoomShape::Rect]),
        /// Metres to the ceiling's crown: a number, or [min, max] to draw from. Default: walls.height.
        height: Option<Span<Length>>,
    }
}

table! {
    Material {
        /// The built-in that it starts as.
        base: Option<BuiltIn>,
        /// A PNG, JPEG, WebP or KTX2 image, relative to this file.
        texture: Option<Text>,
        /// A normal map (+Y up): an image, relative to this file.
        normal: Option<Text>,
        /// An image of occlusion, roughness and metal, in red, green and blue, relative to this file.
        orm: Option<Text>,
        /// An sRGB colour, which tints the texture if there is one. Default: white.
        color: Option<Color>,
        /// An sRGB colour that it glows with.
        emissive: Option<Color>,
        /// 0 is a mirror and 1 is matt. Default: 0.9, or 0.15 for water. With `orm` it multiplies that, and is 1.
        roughness: Option<Fraction>,
        /// 0 for stone and wood, 1 for bare metal. Default: 0. With `orm` it multiplies that, and is 1.
        metallic: Option<Fraction>,
        /// Metres a repeat.
        tile_size: Length = Length(1.0),
        /// "nearest" keeps pixel art sharp.
        filter: Filter = Filter::Linear,
    }
}

table! {
    Export {
        /// "glb" is one file; "gltf" is a .gltf and a .bin.
        format: Format = Format::Glb,
        /// "shared" writes each image once, in OUT/textures.
        textures: Textures = Textures::Embed,
        /// The importer that names, colliders, the navmesh and lights are written for.
        engine: Engine = Engine::Generic,
        /// Colliders for Godot, else `solid` in a node's extras. "file" also writes <level>.collision.glb.
        collision: Colliding = Colliding::On,
        /// Joins each room's kit pieces and fixed props into one mesh for each part.
        merge: Flag,
        /// For Godot, an occluder for each room and corridor. It needs [walls].
        occluders: Flag,
        /// Also write <level>.svg, the view from above.
        plan: Flag,
        /// Add the partition's cuts to the model, as the line mesh split_lines.
        split_lines: Flag,
    }
}

table! {
    Corridors {
        /// Cells. Rooms need a min_size of 2 more.
        width: Cells = Cells(2),
        /// The most corridors beyond a tree, as a share of the room count.
        loops: Fraction = Fraction(0.15),
        /// Each corridor draws its floor from these.
        materials: List<Text> = List::of(&["cobblestone"]),
        /// Each corridor draws from these.
        shapes: List<CorridorShape> = List(vec![CorridorShape::Plain]),
    }
}

table! {
    Walls {
        /// Metres.
        height: Length = Length(3.0),
        /// Metres, outward from the floor's edge; under half a cell. Default: a quarter of a cell.
        thickness: Option<Thickness>,
        /// Metres to a lintel over each doorway. Default: open to the top.
        door_height: Option<Length>,
        /// Each room and corridor draws its walls from these.
        materials: List<Text> = List::of(&["brick"]),
        /// The material of skirting, cornices and door frames, or a list to draw from. Default: no trim.
        trim: Option<Trim>,
    }
}

table! {
    Ceilings {
        /// Each room and corridor draws its ceiling from these.
        materials: List<Text> = List::of(&["planks"]),
        /// Each room and corridor draws among those that suit it. Over a cave or a tunnel the ceiling is rough.
        forms: List<CeilingForm> = List(vec![CeilingForm::Flat]),
    }
}

table! {
    Kit {
        /// Multiplies the size of this table's pieces. Default: 1, or in a style that of [kit].
        scale: Option<Scale>,
        /// Thin walls that face +Z, to draw from: each a file, or { model, rotation, offset }. Sizes may differ.
        wall: Option<Entries>,
        /// At every corner.
        pillar: Option<Entries>,
        /// A whole cell each, in place of walls and pillars.
        block: Option<Entries>,
        /// Tiles to draw from. Sizes may differ.
        floor: Option<Entries>,
        /// Tiles, which may be a floor's. Needs [ceilings].
        ceiling: Option<Entries>,
        /// A wall with an opening in its middle, stretched across each corridor.
        doorway: Option<Entries>,
        /// The node of the doorway that is its door. It is kept on gated doors only.
        leaf: Option<Text>,
        /// One straight flight.
        stairs: Option<Entries>,
    }
}

table! {
    Style {
        /// In place of those keys of [rooms].
        rooms: Table<RoomLook>,
        /// In place of those keys of [corridors].
        corridors: Table<CorridorLook>,
        /// In place of those keys of [walls].
        walls: Table<WallLook>,
        /// In place of those keys of [ceilings].
        ceilings: Table<CeilingLook>,
        /// In place of those keys of [kit]; false for no kit.
        kit: Table<Kit>,
    }
}

table! {
    RoomLook {
        /// Each room draws among those that suit it, and is "rect" if none does.
        shapes: Option<List<RoomShape>>,
        /// Metres to the ceiling's crown: a number, or [min, max] to draw from.
        height: Option<Span<Length>>,
        /// Each room draws its floor from these.
        materials: Option<List<Text>>,
    }
}

table! {
    CorridorLook {
        /// Each corridor draws from these.
        shapes: Option<List<CorridorShape>>,
        /// Each corridor draws its floor from these.
        materials: Option<List<Text>>,
    }
}

table! {
    WallLook {
        /// The material of skirting, cornices and door frames, a list to draw from, or false for none.
        trim: Option<Trim>,
        /// Each room and corridor draws its walls from these.
        materials: Option<List<Text>>,
    }
}

table! {
    CeilingLook {
        /// Each room and corridor draws among those that suit it.
        forms: Option<List<CeilingForm>>,
        /// Each room and corridor draws its ceiling from these.
        materials: Option<List<Text>>,
    }
}

table! {
    Navmesh {
        /// Metres that the navmesh keeps from every edge and obstacle.
        agent_radius: Radius = Radius(0.4),
        /// Metres. It must pass under every lintel and ceiling.
        agent_height: Length = Length(1.8),
        /// A node for each region between gates and one for each gate, so that a game can shut them.
        gates: Flag,
    }
}

table! {
    Storeys {
        /// Storeys, each with the rooms of [split].
        count: StoreyCount = StoreyCount(2),
        /// Metres from floor to floor; more than walls.height.
        height: Length = Length(4.0),
        /// Flights between each pair of storeys.
        stairs: FlightCount = FlightCount(1),
        /// A style for each storey, from the lowest. The last holds on.
        styles: Option<StyleNames>,
    }
}

table! {
    Progression {
        /// Locks on the way to the exit, each with a key before it.
        locks: Count = Count(0),
        /// With several storeys: "up" has the start on the lowest, and "down" on the top one.
        direction: Direction = Direction::Up,
        /// A style for each stage, by the locks that have been passed. The last holds on.
        styles: Option<StyleNames>,
    }
}

table! {
    Role {
        /// Rooms with this role: a number, or [min, max] to draw from. Default: 1.
        count: Option<Span<Count>>,
        /// Which rooms suit it. Default: "any".
        place: Option<RolePlace>,
        /// The least side of such a room, in cells.
        min_size: Option<Cells>,
        /// Its rooms' rect in cells, either way round: one number, or [x, z]. The partition makes the space.
        size: Option<Pair<Cells>>,
        /// Each of its rooms is one of these, in place of a `size`. Repeat a name to favour it.
        templates: Option<List<Text>>,
        /// Its rooms draw their floors from these, in place of rooms.materials.
        materials: Option<List<Text>>,
        /// The style of its rooms, over that of their stage and storey.
        style: Option<Text>,
        /// Your own keys, copied to its rooms in the sidecar and the model.
        extras: Extras,
    }
}

table! {
    Template {
        /// A character for each cell, x to the right and z down: . is floor, # or a space none, + a place for a door.
        plan: Option<Text>,
        /// It may be turned and mirrored.
        turn: Flag = Flag(true),
        /// Ordinary prop rules apply in it too. Those on doors and keys always do.
        furnish: Flag = Flag(true),
        /// A GLB or glTF file relative to this one, drawn in place of its floor, walls and ceiling.
        model: Option<Text>,
        /// What the plan's other characters stand for. Each is floor unless it says otherwise.
        legend: Named<Mark>,
    }
}

table! {
    Mark {
        /// It is wall.
        wall: Flag,
        /// How likely each such cell is to be this, and not plain floor.
        chance: Fraction = Fraction(1.0),
        /// The name of a prop rule, or a list to draw from.
        prop: Option<List<Text>>,
        /// The way that the prop faces; north is the top of the plan. Default: south, or for a wall prop, off its wall.
        facing: Option<Compass>,
        /// Metres that it is sunk by. It isn't walked on.
        pit: Option<Length>,
        /// Its material, in place of the room's floor.
        floor: Option<Text>,
    }
}

table! {
    Prop {
        /// How many in a room: a number, or [min, max] to draw from. Default: 1, unless `spacing` or `total` is set.
        count: Option<Span<PropCount>>,
        /// The count moves evenly with a room's distance from the start, up to this at the exit. Needs [progression].
        count_at_exit: Option<Span<PropCount>>,
        /// How many in the whole level: a number, or [min, max] to draw from. A `count` is then the most in a room.
        total: Option<Span<PropCount>>,
        /// Metres apart, in place of `count`: along walls, or on a grid, where it may be [x, z].
        spacing: Option<Pair<Length>>,
        /// The rooms that get it, by role; "corridor" for corridors. Default: every room.
        roles: Option<List<Text>>,
        /// Only rooms and corridors of these styles get it. Default: any, or none.
        styles: Option<StyleNames>,
        /// Where it stands. Default: "floor", or "wall" with `spacing`.
        place: Option<PropPlace>,
        /// On a lock or a key: only those of this key, by its name in [flow] or its number. Default: all.
        key: Option<KeyName>,
        /// A GLB or glTF file relative to this one, or a list to draw from. Without one, the prop is an empty marker.
        model: Option<List<Text>>,
        /// More models that are placed, cleared and collided with it, as one prop.
        with: Tables<Member>,
        /// Multiplies the model's size.
        scale: Scale = Scale(1.0),
        /// Metres from the floor to the model's origin.
        elevation: Shift = Shift(0.0),
        /// Metres that it is moved by, in its own frame: +Z is forward.
        offset: Vector,
        /// Degrees about Y, or "random".
        rotation: Rotation = Rotation::Degrees(0.0),
        /// It takes floor space, collides, and is cut out of the navmesh.
        solid: Flag,
        /// Its footprint in metres: one number, or [x, z]. Default: the model's.
        size: Option<Pair<Length>>,
        /// Its drawn count wherever it fits, and no error where it doesn't.
        optional: Flag,
        /// On a door or a gate: scaled to fill the opening.
        stretch: Flag,
        /// Each placed prop gets the clips of its models' animations.
        animations: Flag = Flag(true),
        /// With export.merge, its models are joined with the room's other fixed props.
        merge: Flag = Flag(true),
        /// A point light that it carries.
        light: Table<Light>,
        /// Your own keys, copied to the prop in the sidecar and the model.
        extras: Extras,
    }
}

table! {
    Member {
        /// A GLB or glTF file relative to this one.
        model: Option<Text>,
        /// Multiplies the model's size, on top of the prop's `scale`.
        scale: Scale = Scale(1.0),
        /// Metres from the prop's origin up to the model's.
        elevation: Shift = Shift(0.0),
        /// Metres from the prop's origin, in the prop's frame: +Z is forward.
        offset: Vector,
        /// Degrees about Y, from the way that the prop faces.
        rotation: Degrees = Degrees(0.0),
    }
}

table! {
    Light {
        /// An sRGB colour.
        color: Color = Color::WHITE,
        /// 1 is a torch, in every engine.
        brightness: Brightness = Brightness(1.0),
        /// Metres beyond which it lights nothing.
        range: Length = Length(8.0),
        /// Metres from the prop's origin, in the prop's frame.
        offset: Vector,
        /// Only this many of the rule's props in a room or corridor get the light, spread out. Default: all.
        most: Option<PropCount>,
    }
}

/// The table of a range for a metric of this type.
macro_rules! range_of {
    (f64) => {
        Range
    };
    ($whole:ty) => {
        CountRange
    };
}

/// `[require]` has a key for each metric.
macro_rules! require {
    ($($(#[$doc:meta])* $name:ident { $key:ident: $type:tt, $($rest:tt)+ })+) => {
        table! {
            Require { $($(#[$doc])* $key: Table<range_of!($type)>,)+ }
        }

        impl Require {
            /// Each metric's `[min, max]`, if it has a table.
            pub fn ranges(&self) -> Vec<(Metric, Option<[Option<f64>; 2]>)> {
                vec![$((Metric::$name, self.$key.0.as_ref().map(|range| [range.min, range.max].map(|n| n.map(|n| n.0 as f64))))),+]
            }
        }
    };
}
for_all_metrics!(require);

table! {
    CountRange {
        /// The least that will do.
        min: Option<Count>,
        /// The most that will do.
        max: Option<Count>,
    }
}

table! {
    Range {
        /// The least that will do.
        min: Option<Amount>,
        /// The most that will do.
        max: Option<Amount>,
    }
}

table! {
    Reroll {
        /// Room ids. The wing is the smallest part of the partition that holds them all.
        rooms: Option<List<Count>>,
        /// Which draw of the wing: a whole number or text. Default: the table's name.
        seed: Option<Seed>,
    }
}

table! {
    Pack {
        /// Levels, named <spec>_001 and so on. Raising it changes no earlier level.
        count: LevelCount = LevelCount(1),
        /// [pack.at.N]: numbers move evenly from level 1 to these values at level N, then hold.
        at: Named<Keys>,
        /// [pack.level.N]: any key, for level N alone.
        level: Named<Keys>,
    }
}

/// Keys of a spec, which are checked once they are merged into one.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(transparent)]
pub(super) struct Keys(serde_json::Value);

impl JsonSchema for Keys {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Keys".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "$ref": "#" })
    }
}
