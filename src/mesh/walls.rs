//! Built walls, which stand outside the floor's edge: an inner face, an outer face and a top for each run of the outline.
//!
//! ```text
//!   ┌───────┐     ┌────   Runs meet in a mitre. A room's wall frames its doors with two jambs, and a lintel if
//!   │╲______│     │____   the door is lower than the wall. A corridor's walls stop at the room's outer face.
//!   │ │     ╵ door╵       A hole in the outline is solid, so it has an inner face and a top, and no outer face.
//! ```

use std::collections::BTreeMap;

use super::{Facing, FloatGrid, MeshBuilder, doorway::Doorway, spaces::ground};
use crate::{
    furnish::{Run, Socket, Space},
    geom::{Metres, Polygon, Segment, Steps, Triangulator, lifted, mitre, opposite, stepped},
    ids::DoorId,
};

pub(super) struct WallBuilder<'a> {
    pub mesh: &'a mut MeshBuilder,
    pub space: &'a Space,
    pub doorway: &'a dyn Fn(&Socket) -> Doorway,
    pub cell_size: f64,
    /// Metres.
    pub thickness: f64,
    /// The height of the space's floor.
    pub floor: f64,
    /// It notes here where the texture has got to at each secret door.
    pub panel_shifts: &'a mut BTreeMap<DoorId, f64>,
}

/// A run in metres.
#[derive(Clone, Copy)]
struct WallRun {
    line: Segment<Metres>,
    inward: [f64; 2],
    opening: Option<Doorway>,
}

/// Where a wall's two faces end.
#[derive(Clone, Copy)]
struct WallEnd {
    inner: [f64; 2],
    outer: [f64; 2],
}

/// Whether [`WallBuilder`] makes the outer faces. If not, `backs` does: behind a slanted wall mitres could cross, and a
/// plan's door may have no wall beside it.
pub(super) fn has_mitred_backs(space: &Space) -> bool {
    space.outline.is_rectilinear() && space.handmade.is_none()
}

impl WallBuilder<'_> {
    pub fn build(&mut self, runs: &[Run], grid: FloatGrid, triangulator: &mut Triangulator) {
        let has_back = has_mitred_backs(self.space);
        for ring in runs.chunk_by(|a, b| a.ring == b.ring) {
            let is_hole = ring[0].ring > 0;
            self.ring(ring, has_back && !is_hole);
            if is_hole {
                let hole = ground(ring, grid, self.cell_size);
                let top = triangulator.any(&Polygon::<Steps>::new(hole.points().iter().rev().copied()));
                self.mesh.triangles(top, self.floor + self.space.height, Facing::UP);
            }
        }
    }

    fn ring(&mut self, runs: &[Run], has_back: bool) {
        let (cell_size, doorway) = (self.cell_size, self.doorway);
        let in_metres = |run: &Run| {
            let line = run.line.scaled(cell_size);
            WallRun { line, inward: line.inward(), opening: run.socket.as_ref().map(doorway) }
        };
        let (mut before, mut this) = (in_metres(&runs[runs.len() - 1]), in_metres(&runs[0]));
        let is_room = self.frames_doors();
        let secret = |run: &WallRun| run.opening.and_then(|doorway| doorway.secret).filter(|_| is_room);
        let mut last_face = Facing::upright(before.inward);
        for next in runs[1..].iter().chain(&runs[..1]).map(in_metres) {
            let mut face = Facing::upright(this.inward);
            // On straight walls u follows the world, so that those of two spaces match. Along a curve it carries on,
            // and so it does across a secret door.
            if this.line.axis().is_none() || before.line.axis().is_none() || secret(&this).or(secret(&before)).is_some()
            {
                let corner = lifted(this.line.from, 0.0);
                face.u_shift = last_face.u_at(corner) - face.u_at(corner);
            }
            self.panel_shifts.extend(secret(&this).map(|door| (door, face.u_shift)));
            match this.opening {
                None if has_back => {
                    let ends = [self.end(this.line.from, &this, &before), self.end(this.line.to, &this, &next)];
                    self.wall(ends, 0.0, face, this.inward);
                }
                None => self.mesh.upright([this.line.from, this.line.to], self.up_from(0.0), face),
                Some(doorway) if self.frames_doors() => self.door_frame(this.line, doorway, face),
                Some(doorway) if doorway.room_height < self.space.height => {
                    self.gable([&before, &this, &next], doorway)
                }
                Some(_) => {}
            }
            (before, this, last_face) = (this, next, face);
        }
    }

    fn frames_doors(&self) -> bool {
        self.space.id.room().is_some()
    }

    /// The end of `own` at `corner`, where it meets `other`.
    fn end(&self, corner: [f64; 2], own: &WallRun, other: &WallRun) -> WallEnd {
        if let Some(doorway) = other.opening.filter(|_| !self.frames_doors()) {
            let inner = stepped(corner, other.inward, doorway.depth);
            return WallEnd { inner, outer: stepped(inner, own.inward, -self.thickness) };
        }
        WallEnd { inner: corner, outer: stepped(corner, mitre(own.inward, other.inward), -self.thickness) }
    }

    /// From `bottom` metres over the floor to the wall's top.
    fn up_from(&self, bottom: f64) -> [f64; 2] {
        [self.floor + bottom, self.floor + self.space.height]
    }

    fn wall(&mut self, [a, b]: [WallEnd; 2], bottom: f64, face: Facing, inward: [f64; 2]) {
        let heights = self.up_from(bottom);
        self.mesh.upright([a.inner, b.inner], heights, face);
        self.mesh.upright([a.outer, b.outer], heights, Facing::upright(opposite(inward)));
        self.mesh.flat([a.inner, b.inner, b.outer, a.outer], heights[1], Facing::UP);
    }

    pub fn door_frame(&mut self, door: Segment<Metres>, doorway: Doorway, face: Facing) {
        let (along, inward, top) = (door.direction(), door.inward(), self.floor + doorway.height);
        let [a, b] = [door.from, door.to].map(|inner| WallEnd { inner, outer: stepped(inner, inward, -doorway.depth) });
        for (end, way) in [(a, along), (b, opposite(along))] {
            self.mesh.upright([end.inner, end.outer], [self.floor, top], Facing::upright(way));
        }
        if doorway.height < self.space.height {
            self.wall([a, b], doorway.height, face, inward);
        }
        if let Some(top) = doorway.gable {
            let heights = [self.floor + self.space.height, self.floor + top];
            self.mesh.upright([a.outer, b.outer], heights, Facing::upright(opposite(inward)));
        }
        if doorway.has_soffit {
            self.mesh.flat([a.inner, b.inner, b.outer, a.outer], top, Facing::DOWN);
        }
    }

    /// Closes the end of a corridor above a room that is lower.
    fn gable(&mut self, [before, door, next]: [&WallRun; 3], doorway: Doorway) {
        let (a, b) = (self.end(door.line.from, before, door), self.end(door.line.to, next, door));
        let (heights, outside) = (self.up_from(doorway.room_height), Facing::upright(opposite(door.inward)));
        if self.space.finish.ceiling.is_some() {
            // It stands on the room's wall, and hides the ends of the corridor's ceiling, vault and trim.
            let [c, d] = [b.outer, a.outer].map(|corner| stepped(corner, door.inward, -self.thickness));
            let along = door.line.direction();
            self.mesh.upright([a.inner, b.inner], heights, Facing::upright(door.inward));
            self.mesh.upright([c, d], heights, outside);
            self.mesh.upright([a.outer, d], heights, Facing::upright(opposite(along)));
            self.mesh.upright([b.outer, c], heights, Facing::upright(along));
            self.mesh.flat([a.outer, b.outer, c, d], heights[1], Facing::UP);
        } else {
            [a, b].into_iter().for_each(|end| self.mesh.upright([end.inner, end.outer], heights, outside));
        }
    }
}
