//! A level's sidecar, `<level>.meta.json`, as typed data: see [`Level::sidecar`](crate::Level::sidecar).
//!
//! Rectangles are whole cells and all else is metres, +Y up. An id is the index in its list, and -1 means none. The
//! file has no null and no list directly in a list, so that Unity's `JsonUtility` can read it.

use std::collections::BTreeMap;

use serde::Serialize;

pub use crate::metrics::Metrics;

/// The user's own keys.
pub type Extras = BTreeMap<String, serde_json::Value>;

/// Declares the sidecar's structs. Later releases add fields to them.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident$(<$life:lifetime>)? { $($(#[$field_doc:meta])* $field:ident: $type:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct $name$(<$life>)? { $($(#[$field_doc])* pub $field: $type,)+ }
    )+};
}

records! {
    /// An Undercroft level. Rectangles are whole cells and all else is metres, +Y up.
    /// An id is the index in its list; -1 means none.
    Sidecar<'a> {
        /// 1 for this layout.
        format_version: u32,
        /// The level's file name, without its ending.
        name: &'a str,
        /// A one-level spec with this seed, no salt and the same values gives this level.
        seed: &'a str,
        /// The model's file, beside this one.
        model: String,
        /// The spec's own keys.
        extras: &'a Extras,
        /// The grid that the level lies on.
        map: Map,
        /// Of everything that is seen.
        bounds: Bounds,
        /// A free spot in the start room, else in room 0.
        spawn: Point,
        /// Each storey's tree of cuts. A part comes before its children.
        partition: Vec<Part>,
        /// One in each leaf of the partition.
        rooms: Vec<Room<'a>>,
        /// Each joins two rooms of one storey.
        corridors: Vec<Corridor<'a>>,
        /// One at each end of a corridor.
        doors: Vec<Door>,
        /// Each joins a room and the room above it.
        stairs: Vec<Stairs>,
        /// One may open several doors.
        keys: Vec<Key>,
        /// Models, lights and markers.
        props: Vec<Prop<'a>>,
        /// Room ids from the start to the exit; empty without `[progression]`.
        main_path: Vec<usize>,
        /// Numbers that describe the level.
        metrics: Metrics,
    }

    /// The grid that a level lies on.
    Map {
        /// Cells along x.
        width: i32,
        /// Cells along z.
        depth: i32,
        /// Metres a cell.
        cell_size: f64,
        /// How many there are.
        storeys: usize,
        /// Metres from floor to floor.
        storey_height: f64,
    }

    /// A box, square to the axes.
    Bounds {
        /// Its lowest corner.
        min: Point,
        /// Its highest corner.
        max: Point,
    }

    /// A place or a direction, in glTF's frame.
    Point {
        /// Metres along the map's width.
        x: f64,
        /// Metres up.
        y: f64,
        /// Metres along the map's depth.
        z: f64,
    }

    /// Whole cells.
    Rect {
        /// Its first cell along x.
        x: i32,
        /// Its first cell along z.
        z: i32,
        /// Cells along x.
        width: i32,
        /// Cells along z.
        depth: i32,
    }

    /// A node of the partition.
    Part {
        /// Its index in `partition`.
        id: usize,
        /// From 0.
        storey: usize,
        /// The cells that it covers.
        rect: Rect,
        /// The low side of the cut, then the high; empty for a leaf.
        children: Vec<usize>,
    }

    /// A room.
    Room<'a> {
        /// Its index in `rooms`.
        id: usize,
        /// From 0.
        storey: usize,
        /// Its id in `partition`.
        leaf: usize,
        /// The cells that it lies in.
        rect: Rect,
        /// The nearest point to the middle of `rect` with half a metre of floor all round.
        center: Point,
        /// Its group's name after import.
        node: String,
        /// Its floor's.
        material: &'a str,
        /// `normal`, `start`, `exit`, or one of the spec's.
        role: &'a str,
        /// Its role's own keys.
        extras: &'a Extras,
        /// Rooms that one corridor or flight leads to, whatever its gate.
        neighbors: Vec<usize>,
        /// Corridors and flights from the start, through one-way gates only their way.
        distance: usize,
        /// The fewest locks on any way from the start.
        locks_before: usize,
        /// One of those that `rooms.shapes` takes, or `template`.
        shape: &'a str,
        /// The strongest of its styles; empty for none.
        style: &'a str,
        /// From its floor to its ceiling's crown, or to the top of its walls; 0 without walls.
        height: f64,
        /// The edge of its floor, and then of each pillar or core; empty if that is just `rect`.
        outlines: Vec<Outline>,
        /// As in `[templates.NAME]`; empty for none.
        template: &'a str,
        /// The parts of a template's floor that are sunk. They don't overlap.
        pits: Vec<Pit<'a>>,
    }

    /// Sunk floor, which the navmesh leaves out.
    Pit<'a> {
        /// The cells that it covers.
        rect: Rect,
        /// Metres under the room's floor.
        depth: f64,
        /// Of its bottom.
        material: &'a str,
    }

    /// A closed line round a floor, or round a solid part within it. The floor is on its left, seen from above.
    Outline {
        /// It goes round a solid part.
        hole: bool,
        /// The last is joined to the first.
        points: Vec<GroundPoint>,
    }

    /// A place on a floor.
    GroundPoint {
        /// Metres along the map's width.
        x: f64,
        /// Metres along the map's depth.
        z: f64,
    }

    /// A corridor.
    Corridor<'a> {
        /// Its index in `corridors`.
        id: usize,
        /// From 0.
        storey: usize,
        /// The two that it joins.
        rooms: [usize; 2],
        /// They don't overlap.
        rects: Vec<Rect>,
        /// Its group's name after import.
        node: String,
        /// `plain` or `tunnel`.
        shape: &'a str,
        /// The strongest of its styles; empty for none.
        style: &'a str,
    }

    /// The opening between a room and a corridor.
    Door {
        /// Its index in `doors`.
        id: usize,
        /// The room in whose wall it is.
        room: usize,
        /// The corridor that it leads to.
        corridor: usize,
        /// The middle of the opening on the room's edge, at floor height.
        position: Point,
        /// Into the room.
        forward: Point,
        /// Of the opening.
        width: f64,
        /// 0 without walls.
        height: f64,
        /// Of the opening, outward from `position`.
thickness: f64,
        /// The key that opens it, or -1.
        key: i64,
        /// Its empty's name after import.
        node: String,
        /// `open`, `lock`, `secret`, or `one_way`, which lets a player through along `forward`.
        kind: &'static str,
    }

    /// A flight of stairs.
    Stairs {
        /// Its index in `stairs`.
        id: usize,
        /// The lower, then the upper.
        rooms: [usize; 2],
        /// The cells under it.
        rect: Rect,
        /// The middle of the edge where it leaves the lower floor.
        bottom: Point,
        /// The same on the upper floor.
        top: Point,
        /// Its group's name after import.
        node: String,
    }

    /// A key.
    Key {
        /// Its index in `keys`.
        id: usize,
        /// The room that it lies in.
        room: usize,
        /// On the floor.
        position: Point,
        /// Its empty's name after import.
        node: String,
        /// As in `[flow]`; empty for a numbered one.
        name: String,
    }

    /// A model, a light or a marker that a rule has placed.
    Prop<'a> {
        /// Its index in `props`.
        id: usize,
        /// As in `[props.NAME]`.
        name: &'a str,
        /// -1 in a corridor.
        room: i64,
        /// -1 in a room.
        corridor: i64,
        /// Its origin.
        position: Point,
        /// Its own +Z.
        forward: Point,
        /// As the spec names it; empty for a marker.
        model: &'a str,
        /// A player collides with it.
        solid: bool,
        /// The door that it is on, or -1.
        door: i64,
        /// The key that it is on or that opens its door, or -1.
        key: i64,
        /// Its node's name after import.
        node: String,
        /// Its rule's own keys.
        extras: &'a Extras,
    }
}
