//! What a layout is dressed in: the spaces with their outlines and materials, and what stands in them. Nothing here
//! moves a room.

mod center;
mod design;
mod handmade;
mod kept;
pub(crate) mod kit;
mod plain;
mod props;
mod roof;
#[cfg(test)]
pub(crate) mod samples;
mod shapes;
mod space;
mod spots;

use std::sync::Arc;

pub(crate) use handmade::{Ground, Handmade};
use kept::Kept;
pub(crate) use kit::{Laid, Lining, Placed};
use props::Contents;
pub(crate) use props::{Fitting, Prop, Shape, as_released_warnings, warnings};
pub(crate) use roof::{CORNICE, CORNICE_DEPTH, FRAME, FRAME_DEPTH, Roof, SKIRTING_DEPTH, Vault};
pub(crate) use space::{Finish, Run, Socket, Space, SpaceId, SpaceShape, Spaces, put_runs};

use crate::{
    assets::Assets,
    geom::{Point, lifted},
    ids::{DoorId, RoomId},
    layout::{Door, Layout},
    miss::Failure,
    spec::Spec,
};

/// Everything that is decided about one level.
#[derive(Debug)]
pub(crate) struct Furnished {
    pub name: String,
    pub spec: Arc<Spec>,
    pub assets: Arc<Assets>,
    pub layout: Layout,
    pub spaces: Spaces,
    pub fitting: Fitting,
    pub contents: Contents,
    pub laid: Laid,
    kept: Kept,
}

/// Adds the number of props asked for to `work`, even if they don't fit. `before` is the level whose wing this
/// layout draws again.
pub(crate) fn furnish(
    name: String,
    spec: Arc<Spec>,
    assets: Arc<Assets>,
    layout: Layout,
    fitting: Fitting,
    before: Option<&Furnished>,
    work: &mut usize,
) -> Result<Furnished, Failure> {
    handmade::check_models(&spec, &assets)?;
    let spaces = plain::spaces(&spec, &layout);
    let kept = before.map_or_else(Kept::default, |before| Kept::new(before, &layout));
    let mut level = Furnished {
        name,
        spec,
        assets,
        layout,
        spaces,
        fitting,
        contents: Contents::default(),
        laid: Laid::default(),
        kept,
    };
    let has_kit = level.spec.has_kit();
    if has_kit {
        kit::check(&level.spec, &level.assets)?;
        kit::within_limit(&level)?;
    }
    level.contents = props::contents(&mut level, before, work)?;
    if has_kit {
        level.laid = kit::lay(&level);
        kit::counted(&level)?;
    }
    Ok(level)
}

impl Furnished {
    /// A ground point at the floor height of `room`.
    pub fn on_floor(&self, room: RoomId, point: [f64; 2]) -> Point {
        lifted(point, self.spec.floor_of(self.layout.rooms[room].storey))
    }

    pub fn anchor_of(&self, space: &Space) -> Point {
        lifted(space.anchor, self.spec.floor_of(space.storey))
    }

    /// The door, as its room has it.
    pub fn socket_of(&self, door: DoorId) -> &Socket {
        self.spaces.rooms[self.layout.doors.all[door].room].socket_of(door)
    }

    /// All of the kit's, but for leaves.
    pub fn pieces(&self) -> impl Iterator<Item = &Placed> {
        let on_edges = self.spaces.iter().filter_map(|space| space.lining.as_deref()).flat_map(Lining::pieces);
        let laid = self.laid.spaces.values().flat_map(|laid| [&laid.floor, &laid.ceiling, &laid.blocks]).flatten();
        on_edges.chain(laid).chain(self.laid.flights.values().flat_map(|laid| laid.steps.iter().chain(&laid.shaft)))
    }

    pub fn door_position(&self, door: &Door) -> Point {
        self.on_floor(door.room, door.gap.scaled(self.spec.map.cell_size).center())
    }
}
