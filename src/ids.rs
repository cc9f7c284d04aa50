//! A type for each kind of thing that is known by its place in a list. A `TiVec<RoomId, _>` takes no other index.

use std::fmt;

use serde::Serialize;
pub(crate) use typed_index_collections::{TiSlice, TiVec, ti_vec};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub(crate) struct $name(u32);

        impl $name {
            /// The spec's limits keep every list far below 2^32 items.
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self::new(index)
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> usize {
                id.index()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
}

ids! {
    /// One of the spec's materials, the built-ins included.
    MaterialId,
    /// One of the spec's roles.
    RoleId,
    /// A `[styles.NAME]` table.
    StyleId,
    /// A `[props.NAME]` table.
    RuleId,
    /// A `[templates.NAME]` table that a role has.
    TemplateId,
    /// A node of the partition.
    PartId,
    RoomId,
    CorridorId,
    DoorId,
    FlightId,
    /// A corridor or a flight, as an edge of the graph of rooms.
    LinkId,
    KeyId,
    /// A named room, a stretch or a `*` of the flow.
    StopId,
    /// A room and a link of the flow, before they have a place.
    ChartRoomId,
    ChartLinkId,
    /// A corridor or a flight that could be built.
    EdgeId,
    MeshId,
    /// A model, measured for one part of a kit.
    PieceId,
}
