//! Skirting, cornice and door frames. They stand a few centimetres into the room, and nothing collides with them.

use super::{Facing, MeshBuilder, SceneBuilder, moulding::Course};
use crate::{
    furnish::{CORNICE, CORNICE_DEPTH, FRAME, FRAME_DEPTH, Roof, SKIRTING_DEPTH, Socket, Space, kit::hair},
    geom::{Metres, Segment, lifted, opposite, stepped},
    ids::DoorId,
    spec::{Gate, OrnamentScale},
};

/// From the wall and from the floor, at a scale of 1.
const SKIRTING: [[f64; 2]; 4] = [[0.0, 0.0], [SKIRTING_DEPTH, 0.0], [SKIRTING_DEPTH, 0.16], [0.0, 0.2]];
/// From the wall and from its top.
const CORNICE_PROFILE: [[f64; 2]; 5] =
    [[0.0, -CORNICE], [0.04, -0.2], [CORNICE_DEPTH, -0.07], [CORNICE_DEPTH, 0.0], [0.0, 0.0]];

impl SceneBuilder<'_> {
    /// It runs on across a secret door, which has no frame. That part is drawn only for the door's own `panel`.
    pub(super) fn trim(&mut self, space: &Space, panel: Option<DoorId>) {
        let (spec, doors, runs) = (&self.level.spec, &self.level.layout.doors.all, &space.moulded_runs());
        let (scale, floor, cell) = (spec.ornament_scale(), spec.floor_of(space.storey), spec.map.cell_size);
        let top = if matches!(space.roof, Roof::Vault(_)) { space.eaves() } else { space.height };
        let is_covered = spec.has_ceilings && top == space.height;
        let placed = |profile: &[[f64; 2]], y: f64| -> Vec<_> {
            profile.iter().map(|[out, up]| [out * scale.across, y + up * scale.up]).collect()
        };
        // Only over a pit is there an underside to see.
        let has_underside = space.handmade.as_ref().is_some_and(|room| room.has_pits());
        let skirting = placed(&SKIRTING[usize::from(!has_underside)..], floor);
        let cornice = placed(&CORNICE_PROFILE[..if is_covered { 4 } else { 5 }], floor + top);
        let frame_top = space.door_height(spec) + FRAME * scale.up;
        // A corridor's trim ends at the room's wall, and a room's at the frames.
        let is_room = space.id.room().is_some();
        let margin =
            if is_room { FRAME * scale.across } else { space.sockets[0].meeting.max(space.sockets[1].meeting) };
        let passes_over_doors = is_room && floor + frame_top <= cornice[0][1];
        let is_secret = |socket: &Socket| is_room && doors[socket.door].gate == Gate::Secret;
        let between_doors = Course::between_doors(runs, cell, margin, is_secret);
        between_doors.iter().for_each(|course| course.mould_part(&skirting, panel, &mut self.mesh));
        if !passes_over_doors {
            between_doors.iter().for_each(|course| course.mould_part(&cornice, panel, &mut self.mesh));
        } else if panel.is_none() {
            Course::round(runs, cell).iter().for_each(|course| course.mould(&cornice, &mut self.mesh));
        }
        for socket in space.sockets.iter().filter(|socket| is_room && panel.is_none() && !is_secret(socket)) {
            let frame_top = socket.frame + FRAME * scale.up;
            // The ceiling tiles of a corridor may reach a hair into the room.
            let lift = if spec.has_kit() { hair(spec) } else { 0.0 };
            let head = (frame_top <= top + 1e-9).then_some(floor + socket.frame + lift);
            let (is_topped, top) = (!is_covered || frame_top < top, floor + frame_top.min(top));
            let (door, is_flush) = (socket.line().scaled(cell), socket.is_flush);
            Frame { door, floor, head, top, is_topped, has_underside, is_flush, scale }.draw(&mut self.mesh);
        }
    }
}

/// Two posts, and a head if there is wall for one. Heights are in the world.
struct Frame {
    door: Segment<Metres>,
    floor: f64,
    /// Its underside.
    head: Option<f64>,
    top: f64,
    /// Its top isn't against the ceiling.
    is_topped: bool,
    has_underside: bool,
    /// Such an end has no wall for a post.
    is_flush: [bool; 2],
    scale: OrnamentScale,
}

impl Frame {
    fn draw(&self, mesh: &mut MeshBuilder) {
        let (door, inward) = (self.door, self.door.inward());
        let front = |point| stepped(point, inward, FRAME_DEPTH * self.scale.across);
        let upright = |mesh: &mut MeshBuilder, a, b, [low, high]: [f64; 2], way| {
            mesh.polygon(&[lifted(a, low), lifted(b, low), lifted(b, high), lifted(a, high)], Facing::upright(way));
        };
        let flat = |mesh: &mut MeshBuilder, a, b, y, facing| {
            mesh.polygon(&[a, b, front(b), front(a)].map(|at| lifted(at, y)), facing)
        };

        let ends =
            [(door.from, opposite(door.direction())), (door.to, door.direction())].into_iter().zip(self.is_flush);
        for ((inner, away), _) in ends.filter(|(_, is_flush)| !is_flush) {
            let outer = stepped(inner, away, FRAME * self.scale.across);
            upright(mesh, front(inner), front(outer), [self.floor, self.top], inward);
            upright(mesh, outer, front(outer), [self.floor, self.top], away);
            upright(mesh, inner, front(inner), [self.floor, self.head.unwrap_or(self.top)], opposite(away));
            if self.is_topped {
                flat(mesh, inner, outer, self.top, Facing::UP);
            }
            if self.has_underside {
                flat(mesh, inner, outer, self.floor, Facing::DOWN);
            }
        }
        if let Some(head) = self.head {
            upright(mesh, front(door.from), front(door.to), [head, self.top], inward);
            flat(mesh, door.from, door.to, head, Facing::DOWN);
            if self.is_topped {
                flat(mesh, door.from, door.to, self.top, Facing::UP);
            }
        }
    }
}
