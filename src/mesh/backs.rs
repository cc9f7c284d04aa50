//! The outer faces and the tops of a handmade room, or of one whose walls aren't square to the axes.
//!
//! The outline is moved out, and what that makes of narrow corners is left to a polygon union. The result is cut back to
//! where a plain room's outer faces would be, so corridors meet it as they meet any room. From each door to the next, the
//! ground between the two rings is one piece of wall.

use super::{Facing, SceneBuilder, doorway::Doorway, rock, spaces::ground};
use crate::{
    furnish::{Run, Space},
    geom::{Area, Metres, Polygon, Segment, Steps, X, Z, dot, lifted, mitre, stepped},
};

/// Steps of the float grid. UVs run on round the room, so they can be coarser than positions.
const SLIVER: i32 = 8;

/// Where the walls stop for a door.
struct Gap {
    /// Its place among the runs.
    run: usize,
    outer: Segment<Steps>,
}

impl SceneBuilder<'_> {
    /// The wall is `depth` metres thick, where the room's `rect` leaves space for that.
    pub(super) fn backs(&mut self, space: &Space, rect: Area, runs: &[Run], depth: f64) {
        let (spec, grid) = (&self.level.spec, self.grid);
        let (cell, thickness) = (spec.map.cell_size, spec.wall_thickness());
        let in_steps = |point: [f64; 2]| point.map(|metres| grid.steps(metres));
        let mut rings = vec![moved_out(runs, cell, depth).into_iter().map(in_steps).collect::<Vec<_>>()];
        let mut gaps = Vec::new();
        for (run, socket) in runs.iter().enumerate().filter_map(|(index, run)| Some((index, run.socket?))) {
            let door = socket.line().scaled(cell);
            let widened = |by: f64| {
                let ends = [stepped(door.from, door.direction(), -by), stepped(door.to, door.direction(), by)];
                ends.map(|end| stepped(end, door.inward(), -thickness))
            };
            // Enough outer face for the corridor's walls to end on.
            let [a, b] = widened(1.1 * rock::tunnel_thickness(spec));
            rings.push(Area::spanning(a, stepped(b, door.inward(), thickness)).corners().map(in_steps).into());
            let is_seamless = Doorway::new(self.level, &socket).is_seamless;
            let [from, to] = widened(if is_seamless { rock::tunnel_thickness(spec) } else { 0.0 }).map(in_steps);
            gaps.push(Gap { run, outer: Segment { from, to } });
        }
        let most = rect.grown(thickness).corners().map(in_steps);
        let pieces = self.triangulator.intersection::<Steps>(rings.iter().map(Vec::as_slice), [most]);
        let whole = pieces.iter().max_by_key(|piece| piece.bounds().side(X)).expect("a room has a floor");
        let jambs = Vec::from_iter(gaps.iter().flat_map(|gap| [gap.outer.from, gap.outer.to]));
        let outer = &without_slivers(whole.with_corners(&jambs).rings().next().unwrap_or_default(), &jambs)[..];
        let (inner, heights) = (ground(runs, grid, cell), [0.0, space.height].map(|y| spec.floor_of(space.storey) + y));
        if gaps.is_empty() {
            let mut top = Polygon::<Steps>::new(outer.iter().copied());
            top.add_hole(inner.points().iter().rev().copied());
            self.outer_faces(&[outer, &outer[..1]].concat(), heights);
            self.mesh.triangles(self.triangulator.any(&top), heights[1], Facing::UP);
        }
        let place =
            |point| outer.iter().position(|&corner| corner == point).expect("each door has outer face round it");
        for (index, gap) in gaps.iter().enumerate() {
            let next = &gaps[(index + 1) % gaps.len()];
            let back = part_of(outer, place(gap.outer.to), place(next.outer.from));
            let front = part_of(inner.points(), (gap.run + 1) % runs.len(), next.run);
            self.outer_faces(&back, heights);
            let top = Polygon::<Steps>::new(back.into_iter().chain(front.into_iter().rev()));
            self.mesh.triangles(self.triangulator.any(&top), heights[1], Facing::UP);
        }
    }

    fn outer_faces(&mut self, points: &[[i32; 2]], heights: [f64; 2]) {
        let mut last: Option<Facing> = None;
        for pair in points.windows(2) {
            let line = Segment::<Metres> { from: self.grid.metres(pair[0]), to: self.grid.metres(pair[1]) };
            let (mut face, corner) = (Facing::upright(line.outward()), lifted(line.from, 0.0));
            face.u_shift = last.map_or(0.0, |last| last.u_at(corner) - face.u_at(corner));
            self.mesh.upright([line.from, line.to], heights, face);
            last = Some(face);
        }
    }
}

/// It may cross itself, and goes round all ground within `by` of the floor at least once.
fn moved_out(runs: &[Run], cell_size: f64, by: f64) -> Vec<[f64; 2]> {
    let (mut points, lines) = (Vec::new(), runs.iter().map(|run| run.line.scaled(cell_size)));
    for (before, after) in lines.clone().cycle().skip(runs.len() - 1).zip(lines) {
        let (at, [a, b]) = (after.from, [before.inward(), after.inward()]);
        if dot(a, after.direction()) < 0.0 {
            // Going back through a corner that juts into the room makes a loop, which the union takes in.
            points.extend([stepped(at, a, -by), at, stepped(at, b, -by)]);
        } else if dot(a, b) < -0.1 {
            // The mitre of a sharp bay would reach far, so it is cut off square, `by` behind the corner.
            let cut = Segment::<Metres> { from: before.direction(), to: after.direction() }.direction();
            points.extend([mitre(a, cut), mitre(cut, b)].map(|way| stepped(at, way, -by)));
        } else {
            points.push(stepped(at, mitre(a, b), -by));
        }
    }
    points
}

/// The union can leave an edge too short for its two ends to have different UVs. It loses an end, if that moves only a
/// slanted edge: corridors' walls end on the others.
fn without_slivers(ring: &[[i32; 2]], jambs: &[[i32; 2]]) -> Vec<[i32; 2]> {
    let is_sliver = |edge: Segment<Steps>| edge.bounds().side(X).max(edge.bounds().side(Z)) < SLIVER;
    let mut kept: Vec<[i32; 2]> = Vec::with_capacity(ring.len());
    for (index, &corner) in ring.iter().enumerate() {
        let before = Segment::<Steps> { from: *kept.last().unwrap_or(&ring[ring.len() - 1]), to: corner };
        let after = Segment::<Steps> { from: corner, to: *ring.get(index + 1).or(kept.first()).unwrap_or(&corner) };
        let is_spare = is_sliver(before) && after.axis().is_none() || is_sliver(after) && before.axis().is_none();
        if !is_spare || jambs.contains(&corner) {
            kept.push(corner);
        }
    }
    kept
}

/// From one place round to another, both included.
fn part_of(ring: &[[i32; 2]], first: usize, last: usize) -> Vec<[i32; 2]> {
    ring.iter().cycle().skip(first).take((last + ring.len() - first) % ring.len() + 1).copied().collect()
}
