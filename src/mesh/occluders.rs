//! What hides a room or a corridor from an engine's occlusion culling.

use super::{
    Element, Facing, MeshName, Purpose, SceneBuilder, Subject,
    handmade::Floor,
    scene::Occluder,
    spaces::{Enclosure, ground},
};
use crate::{
    furnish::{Run, Space},
    layout::End,
};

impl SceneBuilder<'_> {
    /// The plain walls, and over another storey the floor too. Where it can, it shares the mesh of the walls.
    pub(super) fn occluder(&mut self, space: &Space, runs: &[Run]) {
        let (level, name) = (self.level, MeshName::Of(Subject::Space(space.id), Element::Occluder));
        let first = self.open_group().surfaces.start as usize;
        let plain_walls = self.scene.surfaces[first..].iter().find(|surface| {
            matches!((surface.name, surface.purpose), (MeshName::Of(_, Element::Walls), Purpose::Solid))
        });
        let shared = plain_walls.and_then(|walls| walls.mesh).filter(|_| space.storey == 0);
        let draw = |scene: &mut Self| {
            scene.walls(space, runs, &Enclosure::of(level, space, runs));
            match &space.handmade {
                _ if space.storey == 0 => {}
                Some(room) => scene.whole_floor(&Floor::new(space, room)),
                None => {
                    let ground = ground(runs, scene.grid, level.spec.map.cell_size);
                    scene.cover(&ground, scene.wells(space, End::Upper), level.spec.floor_of(space.storey), Facing::UP);
                }
            }
        };
        let (mesh, position) = (shared.or_else(|| self.mesh_of_group(name, None, draw)), self.open_group().position);
        self.scene.occluders.extend(mesh.map(|mesh| Occluder { name, position, mesh }));
    }
}
