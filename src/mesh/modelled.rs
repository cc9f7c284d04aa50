//! A room that the user modelled, and the wall that fills what its doors leave of each socket.
//!
//! ```text
//!   ═══╗▒▒▒▒│ door │▒╔═══     The filling is boxes. They stand a hair behind the model's wall and reach into it, so
//!   ═══╝────╵      ╵─╚═══     no face lies in one of the model's, whatever the form of its opening.
//! ```

use glam::{DAffine3, DMat3, DVec3};

use super::{Element, Facing, Purpose, SceneBuilder, doorway::Doorway};
use crate::{
    furnish::{Handmade, Space, kit::hair},
    geom::{Area, Bounds, lifted},
    spec::WallSpan,
};

/// Metres that the model's wall may take at a socket.
#[derive(Clone, Copy)]
struct Filling {
    height: f64,
    depth: f64,
}

impl SceneBuilder<'_> {
    pub(super) fn modelled(&mut self, space: &Space, room: &Handmade) {
        let (level, spec, orientation) = (self.level, &self.level.spec, room.stamp.orientation);
        let template = &spec.templates[room.stamp.template];
        let model = level.assets.model(template.model.as_ref().expect("the room is modelled"));
        let (ground, [low, high]) = (Area::around(model.extent.outline.iter().copied()), model.extent.heights);
        if spec.walls.is_some() {
            self.surface(Element::Walls, Purpose::Pieces, space.finish.walls, |scene| {
                for socket in &template.sockets {
                    let half = f64::from(template.cells.size[socket.outward.axis]) * spec.map.cell_size / 2.0;
                    let size =
                        Filling { height: space.height.max(high), depth: ground.edge(socket.outward).abs() - half };
                    scene.fill_socket(space, template.laid(socket, orientation, room.rect), size);
                }
            });
        }
        let [x, z] = [[1.0, 0.0], [0.0, 1.0]].map(|axis| DVec3::from(lifted(orientation.vector(axis), 0.0)));
        let origin = self.open_group().position.into();
        let in_world = DAffine3::from_mat3_translation(DMat3::from_cols(x, DVec3::Y, z), origin);
        self.surface(Element::Model, Purpose::Pieces, None, |_| {});
        let bounds = Bounds { min: lifted(ground.min, low), max: lifted(ground.max, high) };
        self.hold_one(level.assets.baked(model).expect("it was baked when it was loaded"), bounds, &in_world);
    }

    fn fill_socket(&mut self, space: &Space, socket: WallSpan, Filling { height, depth }: Filling) {
        let (level, spec) = (self.level, &self.level.spec);
        let (cell, floor, thickness) = (spec.map.cell_size, spec.floor_of(space.storey), spec.wall_thickness());
        let hair = hair(spec).min(thickness / 8.0).max(self.grid.step());
        let (line, along) = (socket.line.scaled(cell), socket.outward.axis.other());
        let behind = |[from, to]: [f64; 2], [near, far]: [f64; 2]| {
            let [near, far] =
                [near, far].map(|by| line.with_span(along, from, to).moved(socket.outward.step([0.0; 2], by)));
            near.union(&far)
        };
        // It lines all of a thick wall's opening, whose jambs lie in the planes of the corridor's walls.
        let depth = depth.min(cell - thickness - 4.0 * hair).max(thickness);
        let (depths, top) = ([2.0 * hair, depth + 3.0 * hair], floor + height + hair);
        let is_here = |door: &&crate::furnish::Socket| {
            door.inward == socket.outward.back() && socket.line.in_subcells().touches(&door.span)
        };
        let mut doors: Vec<_> = space.sockets.iter().filter(is_here).collect();
        doors.sort_by_key(|door| door.span.min[along]);
        let (mut ends, lap) = (Vec::new(), thickness / 2.0);
        ends.push(line.min[along] - lap);
        for door in doors {
            let (gap, doorway) = (door.span.scaled(cell), Doorway::new(level, door));
            let opening = [gap.min[along] + hair, gap.max[along] - hair];
            ends.extend(opening);
            if doorway.height < height || doorway.has_soffit {
                let top = doorway.gable.map_or(top, |gable| top.max(floor + gable));
                self.mesh.cuboid(behind(opening, depths), [floor + doorway.height - hair, top]);
            }
        }
        ends.push(line.max[along] + lap);
        for &span in ends.as_chunks().0 {
            // Its foot is under those of a kit's walls.
            self.mesh.cuboid(behind(span, depths), [floor - 4.5 * hair, top]);
            // A sill for the hair between the model's floor and the box.
            self.mesh.flat(behind(span, [0.0, depths[0]]).corners(), floor - hair, Facing::UP);
        }
        let head = behind([line.min[along] - lap, line.max[along] + lap], [0.0, depths[0]]);
        self.mesh.flat(head.corners(), top, Facing::DOWN);
    }
}
