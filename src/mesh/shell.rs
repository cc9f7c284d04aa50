//! The level as plain shapes to collide with: the whole of `<level>.collision.glb`, and in the model, what a kit's
//! pieces stand in for.

use super::{Element, MeshName, Purpose, Scene, SceneBuilder, Subject, panel::has_panel, pieces::placement};
use crate::{
    furnish::{Furnished, Socket, Space},
    geom::{Area, Metres, Point, Segment, lifted, stepped},
    spec::Collision,
};

/// Its groups and its surfaces have the model's names.
pub(super) fn scene(level: &Furnished) -> Scene {
    let mut builder = SceneBuilder { is_shell: true, ..SceneBuilder::new(level, 0) };
    level.spaces.iter().for_each(|space| builder.space(space));
    level.layout.flights.keys().for_each(|id| builder.flight(id));
    let linings = level.spaces.rooms.iter().filter_map(|room| room.lining.as_deref());
    for &(door, _) in linings.flat_map(|lining| &lining.gates) {
        builder.group(Subject::Door(door), level.door_position(&level.layout.doors.all[door]), 0.0);
        builder.leaf(door);
    }
    for door in level.layout.doors.all.iter().filter(|door| has_panel(level, door)) {
        builder.group(Subject::Door(door.id), level.door_position(door), 0.0);
        builder.panel(door);
    }
    builder.finish()
}

impl SceneBuilder<'_> {
    /// Beside a surface that holds pieces, for an engine that takes colliders from the model.
    pub(super) fn shell_for(&mut self, element: Element, draw: impl FnOnce(&mut Self)) {
        if self.level.spec.export.collision == Collision::Colliders {
            let name = MeshName::ShellOf(self.open_group().subject, element);
            self.named_surface(name, Purpose::Shell, None, draw);
        }
    }

    /// What a doorway leaves of the hole in its wall.
    pub(super) fn doorway_body(&mut self, space: &Space, socket: &Socket) {
        let (spec, door) = (&self.level.spec, socket.line().scaled(self.level.spec.map.cell_size));
        let (floor, jamb) = (spec.floor_of(space.storey), (door.length() - socket.width) / 2.0);
        let part = |from: f64, to: f64| {
            let Segment::<Metres> { from: start, .. } = door;
            Area::spanning(
                stepped(start, door.direction(), from),
                socket.inward.step(stepped(start, door.direction(), to), -socket.thickness.max(socket.meeting)),
            )
        };
        if jamb > self.grid.step() {
            self.mesh.cuboid(part(0.0, jamb), [floor, floor + socket.frame]);
            self.mesh.cuboid(part(door.length() - jamb, door.length()), [floor, floor + socket.frame]);
        }
        if socket.frame > socket.height + spec.least_face() {
            self.mesh.cuboid(part(jamb, door.length() - jamb), [floor + socket.height, floor + socket.frame]);
        }
    }

    /// A box for each solid prop of a space.
    pub(super) fn prop_boxes(&mut self, space: &Space) {
        let level = self.level;
        for prop in level.contents.props_in(space.id).iter().filter(|prop| level.spec.props[prop.rule].solid) {
            let shape = level.contents.shape_of(prop);
            let area = shape.collider_area();
            let in_world = placement(prop.position, prop.degrees, prop.stretch);
            let corners =
                |y: f64| area.corners().map(|at| Point::from(in_world.transform_point3(lifted(at, y).into())));
            let name = MeshName::PropBox { space: space.id, rule: prop.rule, number: prop.number as u32 };
            self.named_surface(name, Purpose::Seen, None, |scene| {
                scene.mesh.prism(shape.collider_heights(&level.spec).map(corners))
            });
        }
    }
}
