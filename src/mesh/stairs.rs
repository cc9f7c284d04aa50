//! A flight: its steps, the walls of its shaft, and a ramp to collide with.

use super::{Element, Facing, MeshBuilder, Purpose, SceneBuilder, Subject};
use crate::{
    geom::{Area, Heading, Steps, lifted, on_axis},
    ids::FlightId,
    layout::{End, Flight},
    spec::Collision,
};

impl SceneBuilder<'_> {
    pub(super) fn flight(&mut self, id: FlightId) {
        let (spec, flight) = (&self.level.spec, &self.level.layout.flights[id]);
        let (area, room) = (flight.rect.scaled(spec.map.cell_size), &self.level.spaces.rooms[flight.lower]);
        let [low, high] = [room.storey, room.storey + 1].map(|storey| spec.floor_of(storey));
        self.group(Subject::Stairs(id), lifted(area.center(), low), 0.0);
        // A plain character body slides up a slope but stops at a step.
        let has_ramp = self.is_shell || spec.export.collision == Collision::Colliders;
        let laid = self.level.laid.of_flight(flight);
        match laid.and_then(|laid| laid.steps.as_ref()) {
            _ if self.is_shell => {}
            Some(steps) => {
                self.surface(Element::Steps, if has_ramp { Purpose::Seen } else { Purpose::Pieces }, None, |_| {});
                self.hold([steps].into_iter());
            }
            None => {
                let purpose = if has_ramp { Purpose::Seen } else { Purpose::Solid };
                self.surface(Element::Steps, purpose, Some(room.finish.floor), |scene| {
                    scene.steps(flight, [low, high])
                });
            }
        }
        if has_ramp {
            self.surface(Element::Ramp, Purpose::Collider, None, |scene| {
                wedge(&mut scene.mesh, area, flight.up, [low, high])
            });
        }
        if let Some(walls) = &spec.walls {
            self.part(
                Element::Walls,
                room.finish.walls,
                laid.iter().flat_map(|laid| &laid.shaft),
                |_| {},
                |scene| {
                    let outer = area.grown(walls.thickness);
                    let inset = laid.filter(|_| !scene.is_shell).map_or(0.0, |laid| laid.inset);
                    shaft(&mut scene.mesh, area, outer, inset, flight.up, [low + room.height, high]);
                    if room.finish.ceiling.is_none() {
                        underside(&mut scene.mesh, area, outer, low + room.height);
                    }
                },
            );
        }
    }

    /// The hole that a flight makes at one end, clockwise. The top tread is level with the upper floor, so there the
    /// hole has a corner wherever the tread has.
    pub(super) fn well(&self, flight: &Flight, end: End) -> Vec<[i32; 2]> {
        let in_steps = |area: Area| area.map::<Steps>(|metres| self.grid.steps(metres));
        let area = flight.rect.scaled(self.level.spec.map.cell_size);
        let (hole, tread) = (in_steps(area), in_steps(self.tread(flight, self.level.spec.step_count() - 1)));
        let corner = |along: i32, side: Heading| on_axis(flight.up.axis, along, hole.edge(side));
        let mut stops = vec![hole.edge(flight.up.back()), tread.edge(flight.up.back()), hole.edge(flight.up)];
        if end == End::Lower {
            stops.remove(1);
        }
        stops.dedup();
        let up_the_left = stops.iter().map(|&along| corner(along, flight.up.left()));
        up_the_left.chain(stops.iter().rev().map(|&along| corner(along, flight.up.right()))).collect()
    }

    /// The ground under one step, counted from the bottom.
    fn tread(&self, flight: &Flight, step: u32) -> Area {
        let (area, count) = (flight.rect.scaled(self.level.spec.map.cell_size), self.level.spec.step_count());
        let (from, to) = (area.edge(flight.up.back()), area.edge(flight.up));
        let at = |step: u32| if step == count { to } else { from + (to - from) * f64::from(step) / f64::from(count) };
        let (a, b) = (at(step), at(step + 1));
        area.with_span(flight.up.axis, a.min(b), a.max(b))
    }

    fn steps(&mut self, flight: &Flight, [low, high]: [f64; 2]) {
        let (count, up) = (self.level.spec.step_count(), flight.up);
        let height =
            |step: u32| if step == count { high } else { low + (high - low) * f64::from(step) / f64::from(count) };
        for step in 0..count {
            let (tread, top) = (self.tread(flight, step), height(step + 1));
            self.mesh.side(tread, up.back(), [height(step), top], up.back());
            [up.left(), up.right()].into_iter().for_each(|side| self.mesh.side(tread, side, [low, top], side));
            self.mesh.flat(tread.corners(), top, Facing::UP);
            if step + 1 == count {
                self.mesh.side(tread, up, [low, top], up);
            }
        }
    }
}

/// Between the lower walls' top and the upper floor. Its head is closed by the steps themselves.
fn shaft(mesh: &mut MeshBuilder, inner: Area, outer: Area, inset: f64, up: Heading, heights: [f64; 2]) {
    for side in Heading::ALL {
        if side != up && inset > 0.0 {
            bevelled_side(mesh, inner, side, up, inset, heights);
        } else if side != up {
            mesh.side(inner, side, heights, side.back());
        }
        mesh.side(outer, side, heights, side);
    }
}

/// It stands `inset` metres inside the well, and slopes back to the well's edge at its foot and its top.
fn bevelled_side(mesh: &mut MeshBuilder, well: Area, side: Heading, up: Heading, inset: f64, [low, high]: [f64; 2]) {
    // At the head it runs on to the steps.
    let narrowed = well.grown(-inset).union(&well.grown(-inset).moved(up.step([0.0; 2], inset)));
    let [edge, face] = [well, narrowed].map(|area| area.side_facing(side));
    let lines = [(edge, low), (face, low + inset), (face, high - inset), (edge, high)];
    let lines = lines.map(|(line, y)| [lifted(line.min, y), lifted(line.max, y)]);
    for pair in lines.windows(2) {
        mesh.polygon(&[pair[0][0], pair[0][1], pair[1][1], pair[1][0]], side.back().into());
    }
}

/// Of the shaft's walls, where no ceiling hides it.
fn underside(mesh: &mut MeshBuilder, inner: Area, outer: Area, y: f64) {
    for side in Heading::ALL {
        let [a, b] = [inner, outer].map(|area| area.side_facing(side));
        mesh.flat([a.min, a.max, b.max, b.min], y, Facing::DOWN);
    }
}

fn wedge(mesh: &mut MeshBuilder, area: Area, up: Heading, [low, high]: [f64; 2]) {
    let (foot, head) = (area.side_facing(up.back()), area.side_facing(up));
    mesh.face(
        [lifted(foot.min, low), lifted(foot.max, low), lifted(head.max, high), lifted(head.min, high)],
        Facing::UP,
    );
    mesh.flat(area.corners(), low, Facing::DOWN);
    mesh.side(area, up, [low, high], up);
    for side in [up.left(), up.right()] {
        let [foot, head] = [up.back(), up].map(|end| on_axis(up.axis, area.edge(end), area.edge(side)));
        mesh.face([lifted(foot, low), lifted(head, low), lifted(head, high)], side.into());
    }
}
