//! What a game can read from a node's `extras`: our keys, then the user's own.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{
    export::names::id_or_none,
    furnish::{Furnished, Prop, SpaceId},
    ids::{CorridorId, DoorId, KeyId, RoomId},
    mesh::Subject,
    spec::{self, Collision},
};

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Extras<'a> {
    Ours(NodeExtras<'a>),
    /// Those of a node in a user's model.
    Theirs(&'a Map<String, Value>),
}

pub(super) struct NodeExtras<'a> {
    tags: Tags<'a>,
    own: Option<&'a spec::Extras>,
}

impl Serialize for NodeExtras<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Both<'a> {
            #[serde(flatten)]
            tags: &'a Tags<'a>,
            #[serde(flatten)]
            own: &'a spec::Extras,
        }
        // `flatten` makes keys of our fields, which are slower to write, so it is kept for the nodes that need it.
        match self.own.filter(|own| !own.is_empty()) {
            Some(own) => Both { tags: &self.tags, own }.serialize(to),
            None => self.tags.serialize(to),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Tags<'a> {
    Root {
        name: &'a str,
        seed: &'a str,
    },
    /// A room, a corridor or a flight.
    Space {
        id: usize,
        role: &'a str,
        storey: usize,
    },
    /// A room with its place in the progression.
    Progress {
        id: usize,
        role: &'a str,
        storey: usize,
        distance: usize,
        locks_before: usize,
        main_path: bool,
    },
    Key {
        id: KeyId,
        room: RoomId,
        /// Not `name`, which three.js takes for the node's own.
        #[serde(skip_serializing_if = "str::is_empty")]
        key_name: &'a str,
    },
    Door {
        id: DoorId,
        room: RoomId,
        corridor: CorridorId,
        key: i64,
        /// Only with a flow.
        #[serde(skip_serializing_if = "Option::is_none")]
        kind: Option<&'a str>,
    },
    Prop {
        prop: &'a str,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        solid: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        door: Option<DoorId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        key: Option<KeyId>,
    },
    Solid {
        solid: bool,
    },
}

impl<'a> NodeExtras<'a> {
    pub const SOLID: Self = Self { tags: Tags::Solid { solid: true }, own: None };

    pub fn root(level: &'a Furnished) -> Self {
        Self { tags: Tags::Root { name: &level.name, seed: &level.layout.seed }, own: Some(&level.spec.extras) }
    }

    pub fn group(level: &'a Furnished, subject: Subject) -> Self {
        let layout = &level.layout;
        let tags = match subject {
            Subject::Space(SpaceId::Room(id)) => return Self::room(level, id),
            Subject::Space(SpaceId::Corridor(id)) => {
                Tags::Space { id: id.index(), role: "corridor", storey: layout.corridor_storey(id) }
            }
            Subject::Stairs(id) => {
                let storey = layout.rooms[layout.flights[id].lower].storey;
                Tags::Space { id: id.index(), role: "stairs", storey }
            }
            Subject::Door(id) => {
                let door = &layout.doors.all[id];
                let kind = level.spec.flow.is_some().then(|| door.gate.kind());
                Tags::Door { id, room: door.room, corridor: door.corridor, key: id_or_none(door.gate.key()), kind }
            }
            Subject::Key(id) => Tags::Key { id, room: layout.keys[id], key_name: level.spec.key_name(id) },
        };
        Self { tags, own: None }
    }

    fn room(level: &'a Furnished, id: RoomId) -> Self {
        let (layout, role) = (&level.layout, &level.spec.roles[level.layout.roles[id]]);
        let storey = layout.rooms[id].storey;
        let tags = match level.spec.locks {
            None => Tags::Space { id: id.index(), role: &role.name, storey },
            Some(_) => Tags::Progress {
                id: id.index(),
                role: &role.name,
                storey,
                distance: layout.distances[id],
                locks_before: layout.locks_before[id],
                main_path: layout.is_on_main_path(id),
            },
        };
        Self { tags, own: Some(&role.extras) }
    }

    pub fn prop(level: &'a Furnished, prop: &Prop) -> Self {
        let rule = &level.spec.props[prop.rule];
        let solid = rule.solid && level.spec.export.collision == Collision::Extras;
        Self { tags: Tags::Prop { prop: &rule.name, solid, door: prop.door, key: prop.key }, own: Some(&rule.extras) }
    }
}
