//! The generated faces that a door needs in a wall of a kit's pieces.

use super::{Facing, SceneBuilder, doorway::Doorway};
use crate::furnish::{Space, SpaceId, kit::hair};

impl SceneBuilder<'_> {
    /// A kit's wall is hollow, so over a door with no doorway it needs an underside.
    pub(super) fn soffits(&mut self, space: &Space) {
        let (level, spec) = (self.level, &self.level.spec);
        for socket in space.sockets.iter().filter(|socket| socket.doorway.is_none() && space.id.room().is_some()) {
            let door = socket.span.scaled(spec.map.cell_size);
            let doorway = Doorway::new(level, socket);
            if doorway.secret.is_some() {
                self.behind_panel(space, socket);
            }
            if doorway.has_soffit && socket.thickness > self.grid.step() {
                let threshold = door.union(&door.moved(socket.inward.step([0.0; 2], -socket.thickness)));
                self.mesh.flat(threshold.corners(), spec.floor_of(space.storey) + socket.frame, Facing::DOWN);
            }
        }
    }

    /// Under a door, the edge of a corridor's slab lies in one plane with the feet of the room's walls. With no ceilings
    /// the storey below can see that, so a strip hides it.
    pub(super) fn sills(&mut self, space: &Space) {
        let (level, spec) = (self.level, &self.level.spec);
        if spec.has_ceilings || space.storey == 0 || space.id.room().is_none() {
            return;
        }
        let (floor, hair) = (spec.floor_of(space.storey), hair(spec));
        for socket in &space.sockets {
            let tiles = &level.laid.spaces[&SpaceId::Corridor(level.layout.doors.all[socket.door].corridor)].floor;
            if tiles.iter().any(|tile| level.assets.pieces[tile.piece].bounds.size()[1] * tile.scale[1] > hair) {
                let door = socket.line().scaled(spec.map.cell_size);
                let ends = [door.from, door.to].map(|end| socket.inward.step(end, hair / 2.0));
                self.mesh.upright(ends, [floor - 4.0 * hair, floor], socket.inward.into());
            }
        }
    }
}
