//! Walls, which stand outside the floor's edge: inner faces, outer faces and mitred tops.

use super::surface::{Facing, Surface};
use crate::{
    geom::{Heading, Rect, on_axis},
    layout::{Door, Route},
    spec::Walls,
};

/// Raises the walls of one room or corridor.
pub(super) struct Mason<'a> {
    pub surface: &'a mut Surface,
    pub walls: &'a Walls,
    pub cell_size: f64,
    pub floor: f64,
}

impl Mason<'_> {
    /// A stretch of wall from `bottom` up, by the two ends of its inner face and of its outer.
    fn stretch(&mut self, inner: [[f64; 2]; 2], outer: [[f64; 2]; 2], outward: Heading, bottom: f64) {
        let heights = [self.floor + bottom, self.floor + self.walls.height];
        self.surface.upright(inner, heights, outward.back());
        self.surface.upright(outer, heights, outward);
        let outline = [inner[0], inner[1], outer[1], outer[0]];
        self.surface.flat(outline, heights[1], Facing::Up);
        if bottom > 0.0 {
            self.surface.flat(outline, heights[0], Facing::Down);
        }
    }

    pub fn room(&mut self, rect: Rect, doors: &mut [Door]) {
        let (area, thickness, cell) = (rect.scaled(self.cell_size), self.walls.thickness, self.cell_size);
        self.surface.reserve(48 + doors.len() * if self.walls.door_height.is_some() { 36 } else { 20 });
        doors.sort_unstable_by_key(|door| door.gap.min);
        for outward in Heading::ALL {
            let (along, edge) = (outward.turned(), area.edge(outward));
            let point = |at: f64, out: f64| on_axis(along.axis, at, edge + outward.sign() * out);
            let line = |from: f64, to: f64, out: f64| [point(from, out), point(to, out)];
            let (mut from, mut corner) = (area.min[along.axis], thickness);
            for door in doors.iter().filter(|door| door.inward == outward.back()) {
                let [near, far] = [door.gap.min, door.gap.max].map(|end| f64::from(end[along.axis]) * cell);
                self.stretch(line(from, near, 0.0), line(from - corner, near, thickness), outward, 0.0);
                let frame = [self.floor, self.floor + self.walls.door_height.unwrap_or(self.walls.height)];
                for (at, facing) in [(near, along), (far, along.back())] {
                    self.surface.upright([point(at, 0.0), point(at, thickness)], frame, facing);
                }
                if let Some(lintel) = self.walls.door_height {
                    self.stretch(line(near, far, 0.0), line(near, far, thickness), outward, lintel);
                }
                (from, corner) = (far, 0.0);
            }
            let to = area.max[along.axis];
            self.stretch(line(from, to, 0.0), line(from - corner, to + thickness, thickness), outward, 0.0);
        }
    }

    /// They start at the rooms' outer faces, as there the rooms' own walls frame the door.
    pub fn corridor(&mut self, route: &Route, width: i32) {
        let (points, thickness, half_cell) = (route.points(), self.walls.thickness, self.cell_size / 2.0);
        let legs = points.len() - 1;
        let heading = |leg: usize| Heading::between(points[leg], points[leg + 1]);
        self.surface.reserve(24 * legs);
        for side in [Heading::left, |heading: Heading| heading.left().back()] {
            let corner = |index: usize, out: f64| {
                let mut point = points[index].map(|half_cells| f64::from(half_cells) * half_cell);
                for outward in (index.saturating_sub(1)..legs.min(index + 1)).map(|leg| side(heading(leg))) {
                    let edge = f64::from(points[index][outward.axis]) + outward.sign() * f64::from(width);
                    point[outward.axis] = edge * half_cell + outward.sign() * out;
                }
                if index == 0 || index == legs {
                    let inward = route.end(index.min(1)).1;
                    point[inward.axis] -= inward.sign() * thickness;
                }
                point
            };
            for leg in 0..legs {
                let [inner, outer] = [0.0, thickness].map(|out| [corner(leg, out), corner(leg + 1, out)]);
                self.stretch(inner, outer, side(heading(leg)), 0.0);
            }
        }
    }
}
