//! How a room and a corridor meet at a door. Both are meshed apart, and read this to agree.

use crate::{
    furnish::{Furnished, Socket, Space},
    ids::DoorId,
    spec::Gate,
};

#[derive(Clone, Copy)]
pub(super) struct Doorway {
    /// Metres to the top of the hole in the room's wall.
    pub height: f64,
    /// Metres behind the room's edge, where the corridor's walls begin.
    pub depth: f64,
    /// Metres to the top of a corridor that is higher than the room, if either has a kit's walls. The room closes its end.
    pub gable: Option<f64>,
    /// Metres to the top of the room's wall.
    pub room_height: f64,
    /// The room's wall closes the opening from above. Otherwise the corridor's ceiling does, or it is open to the sky.
    pub has_soffit: bool,
    /// A cave runs straight on into a tunnel, with no jambs. A door or a gate needs those.
    pub is_seamless: bool,
    /// The door, if a panel fills it.
    pub secret: Option<DoorId>,
}

impl Doorway {
    pub fn new(level: &Furnished, socket: &Socket) -> Self {
        let (Sides { room, corridor }, height) = (sides(level, socket), socket.frame);
        let is_bare = || {
            socket.doorway.is_none()
                && level.layout.doors.all[socket.door].gate == Gate::Open
                && level.contents.props_in(room.id).iter().all(|prop| prop.door != Some(socket.door))
        };
        Self {
            height,
            depth: socket.meeting,
            gable: (level.spec.has_ceilings
                && (corridor.has_kit_walls() || room.has_kit_walls())
                && corridor.height > room.height)
                .then_some(corridor.height),
            // A kit's wall goes on up over the door by itself.
            room_height: if room.has_kit_walls() && level.spec.has_ceilings {
                room.height.max(corridor.height)
            } else {
                room.height
            },
            has_soffit: match level.spec.has_ceilings {
                true => {
                    corridor.is_rock() && socket.doorway.is_none() && !room.has_kit_walls() || height < corridor.height
                }
                false => height < room.height,
            },
            is_seamless: room.is_rock() && corridor.is_rock() && is_bare(),
            secret: (level.layout.doors.all[socket.door].gate == Gate::Secret).then_some(socket.door),
        }
    }
}

/// The two spaces that meet at a door.
pub(super) struct Sides<'a> {
    pub room: &'a Space,
    pub corridor: &'a Space,
}

pub(super) fn sides<'a>(level: &'a Furnished, socket: &Socket) -> Sides<'a> {
    let door = &level.layout.doors.all[socket.door];
    Sides { room: &level.spaces.rooms[door.room], corridor: &level.spaces.corridors[door.corridor] }
}
