//! A flight: its steps, the walls of its shaft, and for Godot a ramp to collide with.

use super::{Builder, Facing, Tags, names, surface::Surface, tiling::tile};
use crate::{
    geom::{Area, Heading, Rect, lifted, on_axis},
    layout::Flight,
    spec::{Engine, Walls},
};

/// Metres. Low enough for the step height that engines' agents have by default.
const MAX_RISE: f64 = 0.19;
const MAX_STEPS: f64 = 128.0;

impl Builder<'_> {
    pub(super) fn flight(&mut self, id: usize) {
        let (level, spec, flight) = (self.level, &self.level.spec, &self.level.layout.flights[id]);
        let (area, storey) = (flight.rect.scaled(spec.map.cell_size), level.layout.rooms[flight.rooms[0]].storey);
        let (heights, finish) =
            ([storey, storey + 1].map(|storey| spec.floor_of(storey)), &level.room_finishes[flight.rooms[0]]);
        let tags = Tags::Space { id, role: "stairs".into(), storey, plot: None };
        let group = self.group(names::stairs(id), lifted(area.center(), heights[0]), tags);
        let mut steps = self.surface(group, "steps", Some(finish.floor));
        self.steps(&mut steps, flight, heights);
        if spec.export.collision == Some(Engine::Godot) {
            // A plain CharacterBody3D slides up a slope but stops at a step.
            self.scene.add_mesh(group, steps.mesh);
            let mut ramp = self.surface(group, "ramp", None);
            wedge(&mut ramp, area, flight.up, heights);
            self.scene.add_mesh(group, ramp.mesh).name += "-convcolonly";
        } else {
            self.add_solid(group, steps);
        }
        if let Some(walls) = &spec.walls {
            let mut surface = self.surface(group, "walls", finish.walls);
            shaft(
                &mut surface,
                area,
                flight.up,
                [heights[0] + walls.height, heights[1]],
                walls,
                spec.ceilings.is_none(),
            );
            self.add_solid(group, surface);
        }
    }

    fn step_count(&self) -> u32 {
        (self.level.spec.floor_of(1) / MAX_RISE).ceil().min(MAX_STEPS) as u32
    }

    /// The ground under one step, counted from the bottom.
    fn tread(&self, flight: &Flight, step: u32) -> Area {
        let (area, count) = (flight.rect.scaled(self.level.spec.map.cell_size), self.step_count());
        let (from, to) = (area.edge(flight.up.back()), area.edge(flight.up));
        let at = |step: u32| if step == count { to } else { from + (to - from) * f64::from(step) / f64::from(count) };
        let (a, b) = (at(step), at(step + 1));
        area.with_span(flight.up.axis, a.min(b), a.max(b))
    }

    /// It is level with the upper floor, so the two share their vertices. In the grain's steps.
    pub(super) fn top_tread(&self, flight: &Flight) -> Rect {
        self.tread(flight, self.step_count() - 1).map(|metres| self.grain.steps(metres))
    }

    fn steps(&self, surface: &mut Surface, flight: &Flight, [low, high]: [f64; 2]) {
        let (count, up) = (self.step_count(), flight.up);
        let height =
            |step: u32| if step == count { high } else { low + (high - low) * f64::from(step) / f64::from(count) };
        surface.reserve(16 * count as usize + 4);
        for step in 0..count {
            let (tread, top) = (self.tread(flight, step), height(step + 1));
            surface.side(tread, up.back(), [height(step), top], up.back());
            [up.left(), up.left().back()].into_iter().for_each(|side| surface.side(tread, side, [low, top], side));
            if step + 1 < count {
                surface.flat(tread.corners(), top, Facing::Up);
            } else {
                surface.side(tread, up, [low, top], up);
            }
        }
        let tread = self.top_tread(flight);
        let seams = self.room_tiling(flight.rooms[1], 1).points.into_iter().filter(|&point| tread.contains(point));
        surface.tiling(&tile(&[tread], seams), high, Facing::Up);
    }
}

/// Between the lower walls' top and the upper floor. Its head is closed by the steps themselves.
fn shaft(surface: &mut Surface, inner: Area, up: Heading, heights: [f64; 2], walls: &Walls, shows_underside: bool) {
    let outer = inner.inset([-walls.thickness; 2]);
    for side in Heading::ALL {
        if side != up {
            surface.side(inner, side, heights, side.back());
        }
        surface.side(outer, side, heights, side);
        if shows_underside {
            let [a, b] = [inner, outer].map(|area| area.side_facing(side));
            surface.flat([a.min, a.max, b.max, b.min], heights[0], Facing::Down);
        }
    }
}

fn wedge(surface: &mut Surface, area: Area, up: Heading, [low, high]: [f64; 2]) {
    let (foot, head) = (area.side_facing(up.back()), area.side_facing(up));
    surface.face(
        [lifted(foot.min, low), lifted(foot.max, low), lifted(head.max, high), lifted(head.min, high)],
        Facing::Up,
    );
    surface.flat(area.corners(), low, Facing::Down);
    surface.side(area, up, [low, high], up);
    for side in [up.left(), up.left().back()] {
        let [foot, head] = [up.back(), up].map(|end| on_axis(up.axis, area.edge(end), area.edge(side)));
        surface.face([lifted(foot, low), lifted(head, low), lifted(head, high)], side.into());
    }
}
