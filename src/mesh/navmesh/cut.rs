//! What is left of one space once its obstacles are cut out.
//!
//! Props are snapped to the coarsest lattice that leaves every goal in reach. Where the way is only just wide enough, a
//! finer one is tried, then without the exact spots of keys and doors, and last the finest.

use super::{Goal, NavmeshBuilder, inset::Corners, is_passage, lattice, reach};
use crate::{
    furnish::{Prop, Space},
    geom::{Point, Polygon, Rect, Steps, under},
    miss::Failure,
};

/// The floor that is left, and what was cut out of it.
pub(super) struct Cut {
    pub floor: Polygon<Steps>,
    pub obstacles: Vec<Rect<Steps>>,
}

impl NavmeshBuilder<'_> {
    /// An agent passes under a chandelier, and over a grate that is sunk into the floor.
    pub(super) fn can_hit(&self, prop: &Prop) -> bool {
        let heights = self.level.contents.shape_of(prop).heights_over_floor();
        let is_over_floor = heights.high > 0.0 || heights.low >= 0.0;
        self.level.spec.props[prop.rule].is_obstacle() && heights.low < self.agent.height && is_over_floor
    }

    /// What an agent can reach of a space, once `fixed` and then its props are cut out. If it can, it keeps `spots`, the
    /// points that the sidecar sends agents to.
    pub(super) fn cut(
        &mut self,
        space: &Space,
        fixed: &[Rect<Steps>],
        goals: &[Goal],
        spots: &[Point],
    ) -> Result<Cut, Failure> {
        let cut = match self.cut_with(Corners::Mitred, space, fixed, goals, spots) {
            // Rounding takes more triangles, so it is kept for where the mitre of a jutting rock closes the only way.
            Err(_) if !space.outline.is_rectilinear() => self.cut_with(Corners::Round, space, fixed, goals, spots),
            cut => cut,
        };
        cut.map_err(|goal| self.too_wide(goals[goal].name, space.id))
    }

    /// The error is the index of a goal that is cut off.
    fn cut_with(
        &mut self,
        corners: Corners,
        space: &Space,
        fixed: &[Rect<Steps>],
        goals: &[Goal],
        spots: &[Point],
    ) -> Result<Cut, usize> {
        let (grid, rings) = (self.grid, self.clearance.inset(space, corners));
        // One step short, so that a side that is flush with a wall, but for rounding, is snapped to it and not past it.
        let grown = |prop: &Prop| prop.footprint.grown(self.clearance.radius() - grid.step()).map(|n| grid.steps(n));
        let props: Vec<_> =
            self.level.contents.props_in(space.id).iter().filter(|prop| self.can_hit(prop)).map(grown).collect();
        // The checks of the spec leave an agent room in these, so their outlines never turn inside out.
        let is_plain = space.id.corridor().is_some() || space.outline.is_rect() && space.handmade.is_none();
        if fixed.is_empty() && props.is_empty() && is_plain {
            return Ok(Cut { floor: Polygon::new(rings[0].iter().copied()), obstacles: Vec::new() });
        }
        let places: Vec<_> = goals.iter().map(|goal| goal.place).collect();
        let triangulator = &mut *self.triangulator;
        let mut without = |props: &[Rect<Steps>], places: &[Rect<Steps>]| {
            let obstacles = [fixed, props].concat();
            let pieces = triangulator.subtract(rings.iter().map(Vec::as_slice), obstacles.iter().map(Rect::corners));
            Ok(Cut { floor: reach::piece_with(pieces, places)?, obstacles })
        };
        if props.is_empty() {
            without(&[], &places)
        } else {
            // The square round a key is no edge of the mesh, and may lie a step from one.
            let passages = places.iter().filter(|place| is_passage(place));
            let corners = fixed.iter().chain(passages).flat_map(|rect| [rect.min, rect.max]);
            let lines = match space.outline.is_rectilinear() {
                true => lattice::Lines::through(rings.iter().flatten().copied().chain(corners)),
                false => lattice::Lines::through(corners)
                    .and_straight_walls(&rings, (lattice::CELL / grid.step()).min(1e8) as i32),
            };
            let mut on = |cell: f64, places: &[Rect<Steps>]| {
                without(&lines.snapped(&props, (cell / grid.step()).clamp(4.0, 1e8) as i32), places)
            };
            let spots = spots.iter().map(|&point| Rect::point(under(point).map(|metres| grid.steps(metres))));
            let places_and_spots: Vec<_> = places.iter().copied().chain(spots).collect();
            on(lattice::CELL, &places_and_spots)
                .or_else(|_: usize| on(lattice::NARROW, &places_and_spots))
                .or_else(|_| on(lattice::NARROW, &places))
                .or_else(|_| on(lattice::FINE, &places))
        }
    }
}
