//! Walls, which stand outside the floor's edge: an inner face, an outer face and a top for each run of the outline.
//!
//! ```text
//!   ┌───────┐     ┌────   Runs meet in a mitre. A room's wall frames its doors with two jambs, and a lintel if
//!   │╲______│     │____   the door is lower than the wall. A corridor's walls stop at the room's outer face.
//!   │ │     ╵ door╵       A hole in the outline is solid, so it has an inner face and a top, and no outer face.
//! ```

use super::{Facing, FloatGrid, MeshBuilder, spaces::ground};
use crate::{
    furnish::{Run, Space},
    geom::{Metres, Polygon, Segment, Steps, Triangulator, dot, lifted, stepped},
};

pub(super) struct WallBuilder<'a> {
    pub mesh: &'a mut MeshBuilder,
    pub space: &'a Space,
    pub cell_size: f64,
    /// Metres.
    pub thickness: f64,
    /// The height of the space's floor.
    pub floor: f64,
}

/// A run in metres.
#[derive(Clone, Copy)]
struct WallRun {
    line: Segment<Metres>,
    inward: [f64; 2],
    /// The height of its opening, if it is a socket.
    opening: Option<f64>,
}

/// Where a wall's two faces end.
#[derive(Clone, Copy)]
struct WallEnd {
    inner: [f64; 2],
    outer: [f64; 2],
}

impl WallBuilder<'_> {
    pub fn build(&mut self, runs: &[Run], grid: FloatGrid, triangulator: &mut Triangulator) {
        for ring in runs.chunk_by(|a, b| a.ring == b.ring) {
            let is_hole = ring[0].ring > 0;
            self.ring(ring, is_hole);
            if is_hole {
                let hole = ground(ring, grid, self.cell_size);
                let top = triangulator.any(&Polygon::<Steps>::new(hole.points().iter().rev().copied()));
                self.mesh.triangles(top, self.floor + self.space.height, Facing::UP);
            }
        }
    }

    fn ring(&mut self, runs: &[Run], is_hole: bool) {
        let cell_size = self.cell_size;
        let in_metres = |run: &Run| {
            let line = run.line.scaled(cell_size);
            WallRun { line, inward: line.inward(), opening: run.socket.map(|socket| socket.height) }
        };
        let (mut before, mut this) = (in_metres(&runs[runs.len() - 1]), in_metres(&runs[0]));
        let mut last_face = Facing::upright(before.inward);
        for next in runs[1..].iter().chain(&runs[..1]).map(in_metres) {
            let mut face = Facing::upright(this.inward);
            // On straight walls u follows the world, so that those of two spaces match. Along a curve it carries on.
            if this.line.axis().is_none() {
                let corner = lifted(this.line.from, 0.0);
                face.u_shift = last_face.u_at(corner) - face.u_at(corner);
            }
            let ends = [self.end(this.line.from, &this, &before), self.end(this.line.to, &this, &next)];
            match this.opening {
                None if is_hole => self.mesh.upright([this.line.from, this.line.to], self.up_from(0.0), face),
                None => self.wall(ends, 0.0, face, this.inward),
                Some(height) if self.frames_doors() => self.door_frame(ends, height, &this),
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
        if other.opening.is_some() && !self.frames_doors() {
            let inner = stepped(corner, other.inward, self.thickness);
            return WallEnd { inner, outer: stepped(inner, own.inward, -self.thickness) };
        }
        let both = stepped(own.inward, other.inward, 1.0);
        let mitre = both.map(|part| part / (1.0 + dot(own.inward, other.inward)));
        WallEnd { inner: corner, outer: stepped(corner, mitre, -self.thickness) }
    }

    /// From `bottom` metres over the floor to the wall's top.
    fn up_from(&self, bottom: f64) -> [f64; 2] {
        [self.floor + bottom, self.floor + self.space.height]
    }

    fn wall(&mut self, [a, b]: [WallEnd; 2], bottom: f64, face: Facing, inward: [f64; 2]) {
        let heights = self.up_from(bottom);
        self.mesh.upright([a.inner, b.inner], heights, face);
        self.mesh.upright([a.outer, b.outer], heights, Facing::upright(inward.map(|part| -part)));
        let plan = [a.inner, b.inner, b.outer, a.outer];
        self.mesh.flat(plan, heights[1], Facing::UP);
        if bottom > 0.0 {
            self.mesh.flat(plan, heights[0], Facing::DOWN);
        }
    }

    fn door_frame(&mut self, ends: [WallEnd; 2], height: f64, door: &WallRun) {
        let along = door.line.direction();
        for (end, way) in ends.into_iter().zip([along, along.map(|part| -part)]) {
            self.mesh.upright([end.inner, end.outer], [self.floor, self.floor + height], Facing::upright(way));
        }
        if height < self.space.height {
            self.wall(ends, height, Facing::upright(door.inward), door.inward);
        }
    }
}
