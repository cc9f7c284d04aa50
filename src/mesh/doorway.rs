//! How a room and a corridor meet at a door. Both are meshed apart, and read this to agree.

use crate::furnish::{Furnished, Socket, Space};

#[derive(Clone, Copy)]
pub(super) struct Doorway {
    /// Metres to the top of the opening.
    pub height: f64,
    /// Metres to the top of the room's wall.
    pub room_height: f64,
    /// The room's wall closes the opening from above. Otherwise the corridor's ceiling does, or it is open to the sky.
    pub has_soffit: bool,
    /// A cave runs straight on into a tunnel, with no jambs. A door or a gate needs those.
    pub is_seamless: bool,
}

impl Doorway {
    pub fn new(level: &Furnished, socket: &Socket) -> Self {
        let ([room, corridor], height) = (sides(level, socket), socket.height);
        let is_bare = || {
            level.layout.doors.all[socket.door].gate.key().is_none()
                && level.contents.props_in(room.id).iter().all(|prop| prop.door != Some(socket.door))
        };
        Self {
            height,
            room_height: room.height,
            has_soffit: match level.spec.has_ceilings {
                true => corridor.is_rock() || height < corridor.height,
                false => height < room.height,
            },
            is_seamless: room.is_rock() && corridor.is_rock() && is_bare(),
        }
    }
}

/// The room and the corridor.
pub(super) fn sides<'a>(level: &'a Furnished, socket: &Socket) -> [&'a Space; 2] {
    let door = &level.layout.doors.all[socket.door];
    [&level.spaces.rooms[door.room], &level.spaces.corridors[door.corridor]]
}
