//! The panel that fills a secret door. It goes on where its room's wall leaves off, and the game takes it away.

use glam::DAffine3;

use super::{Content, Element, Facing, MeshName, Purpose, SceneBuilder, Subject, doorway::Doorway, rock::rough_face};
use crate::{
    assets::turn_about_y,
    furnish::{Furnished, Placed, Socket, Space},
    geom::{Metres, Segment, opposite, stepped},
    layout::Door,
    rng::Rng,
    spec::{Collision, Gate},
};

pub(super) fn has_panel(level: &Furnished, door: &Door) -> bool {
    door.gate == Gate::Secret && level.spec.walls.is_some()
}

impl SceneBuilder<'_> {
    /// In the door's group, once its room is built.
    pub(super) fn panel(&mut self, door: &Door) {
        let level = self.level;
        if !has_panel(level, door) {
            return;
        }
        let (room, socket) = (&level.spaces.rooms[door.room], level.socket_of(door.id));
        let lining = room.lining.iter().flat_map(|lining| &lining.secrets);
        let pieces: Vec<&Placed> = lining.filter(|(own, _)| *own == door.id).map(|(_, placed)| placed).collect();
        let turns = (self.open_group().degrees / 90.0) as u8;
        // From a mesh that lies along the world's axes to the group, which faces into the room.
        let to_group = DAffine3::from_mat3(turn_about_y(self.open_group().degrees).transpose());
        if self.is_shell || pieces.is_empty() {
            self.surface(Element::Panel, Purpose::Solid, room.finish.walls, |scene| {
                scene.panel_faces(room, socket);
                scene.mesh.turn_back(turns);
            });
        } else {
            self.surface(Element::Panel, Purpose::Pieces, None, |_| {});
            self.hold(pieces.into_iter());
            if level.spec.export.collision == Collision::Colliders {
                let (gap, floor) = (socket.span.scaled(level.spec.map.cell_size), level.spec.floor_of(room.storey));
                let ground = gap.union(&gap.moved(socket.inward.step([0.0; 2], -socket.thickness.max(socket.meeting))));
                let name = MeshName::ShellOf(Subject::Door(door.id), Element::Panel);
                let body =
                    self.mesh_of_group(name, None, |scene| scene.mesh.cuboid(ground, [floor, floor + socket.frame]));
                body.into_iter().for_each(|body| self.add_child(Content::Collider(body), to_group));
            }
        }
        if !self.is_shell && room.finish.trim.is_some() {
            let name = MeshName::Of(Subject::Door(door.id), Element::PanelTrim);
            let trim = self.mesh_of_group(name, room.finish.trim, |scene| scene.trim(room, Some(door.id)));
            trim.into_iter().for_each(|trim| self.add_child(Content::Trim(trim), to_group));
        }
    }

    /// Its sides are against the jambs, and its foot on the floor.
    fn panel_faces(&mut self, room: &Space, socket: &Socket) {
        let (level, doorway) = (self.level, Doorway::new(self.level, socket));
        let (front, floor) = (socket.line().scaled(level.spec.map.cell_size), level.spec.floor_of(room.storey));
        let (inward, heights) = (front.inward(), [floor, floor + doorway.height]);
        let [from, to] = [front.from, front.to].map(|end| stepped(end, inward, -doorway.depth));
        if room.is_rock() {
            let rng = &mut Rng::new(&level.layout.seed, "panels", [socket.door.index(), 0]);
            rough_face(front, heights, 0.85 * doorway.depth, rng, &mut self.mesh);
        } else {
            let mut face = Facing::upright(inward);
            face.u_shift = self.panel_shifts.get(&socket.door).copied().unwrap_or(0.0);
            self.mesh.upright([front.from, front.to], heights, face);
        }
        self.mesh.upright([from, to], heights, Facing::upright(opposite(inward)));
        if doorway.height >= room.height && !doorway.has_soffit {
            self.mesh.flat([front.from, front.to, to, from], heights[1], Facing::UP);
        }
    }

    /// A kit's panel is as high as the wall, so that its rows match. This is what closes the wall over the door without it.
    pub(super) fn behind_panel(&mut self, room: &Space, socket: &Socket) {
        let (spec, floor) = (&self.level.spec, self.level.spec.floor_of(room.storey));
        if room.height > socket.frame + spec.least_face() {
            let front: Segment<Metres> = socket.line().scaled(spec.map.cell_size);
            let [from, to] = [front.from, front.to].map(|end| stepped(end, front.inward(), -socket.meeting));
            for way in [socket.inward, socket.inward.back()] {
                self.mesh.upright([from, to], [floor + socket.frame, floor + room.height], way.into());
            }
            if spec.has_ceilings {
                self.mesh.flat([front.from, front.to, to, from], floor + room.height, Facing::DOWN);
            }
        }
    }
}
