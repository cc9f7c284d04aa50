//! Props at a spacing along walls. Those as wide as their spacing are panels, which touch end to end.

use super::{Fit, SLACK, STEP, Search, Spot, origins};
use crate::furnish::props::{
    block::{PLAY, Panel},
    zones::Zone,
};

impl Search<'_, '_> {
    /// A row centred on each wall. One that is blocked is left out, unless it can slide and keep its distance.
    pub fn space(&mut self, spacing: f64) -> Vec<Spot> {
        let mut spots = Vec::new();
        for wall in self.site.rows() {
            let axis = wall.facing.axis.other();
            // A panel too many would push one off each end.
            let whole = ((wall.freedom() + SLACK) / spacing) as usize;
            let count = if self.is_panelling { whole } else { in_a_row(wall, spacing) };
            let first = wall.area.center()[axis] - spacing * (count as f64 - 1.0) / 2.0;
            let mut nearest = f64::NEG_INFINITY;
            for index in 0..count {
                let wish = first + spacing * index as f64;
                let furthest = if index + 1 == count { f64::INFINITY } else { wish };
                if let Some((spot, at)) = self.slide(wall, wish, [nearest, furthest], spacing / 2.0) {
                    spots.push(spot);
                    nearest = at + spacing;
                }
            }
        }
        // Where every wall is short, one prop is nearer to what was asked than none.
        let mut walls: Vec<_> = self.site.walls.iter().filter(|_| spots.is_empty()).collect();
        walls.sort_by(|a, b| b.freedom().total_cmp(&a.freedom()));
        let anywhere = [f64::NEG_INFINITY, f64::INFINITY];
        let mut middles = walls.into_iter().map(|wall| (wall, wall.area.center()[wall.facing.axis.other()]));
        spots.extend(middles.find_map(|(wall, at)| self.slide(wall, at, anywhere, wall.freedom() / 2.0)).map(|s| s.0));
        spots
    }

    pub(super) fn panel(&self, spot: &Spot, wall: &Zone) -> Option<Panel> {
        let (depth, width) = (spot.pose.body.side(wall.facing.axis), spot.pose.body.side(wall.facing.axis.other()));
        self.is_panelling.then_some(Panel { rule: self.id, facing: wall.facing, is_thin: 4.0 * depth <= width + PLAY })
    }

    /// The free place along `wall` that is nearest to `wish`, within `range` and `reach`, and where that is.
    fn slide(&mut self, wall: &Zone, wish: f64, range: [f64; 2], reach: f64) -> Option<(Spot, f64)> {
        let (mut rng, axis) = (self.rng.fork(), wall.facing.axis.other());
        let shape = rng.below(self.shapes.len());
        let reach = reach.min(wall.freedom() / 2.0);
        let steps = (reach / STEP).ceil().clamp(1.0, 32.0) as i32;
        let way = if rng.below(2) == 0 { reach } else { -reach } / f64::from(steps);
        let places = (0..=steps).flat_map(|n| [n, -n]).skip(1).map(|n| wish + way * f64::from(n));
        let places = places.filter(|at| (range[0] - SLACK..=range[1] + SLACK).contains(at));
        let fits: &[Fit] = if self.is_panelling { &[Fit::Tight] } else { &[Fit::Easy, Fit::Tight] };
        fits.iter().flat_map(|&fit| places.clone().map(move |at| (fit, at))).find_map(|(fit, at)| {
            let pose = self.pose(shape, wall.facing.degrees(), &mut rng);
            let free = origins(wall, &pose)?;
            let mut origin = free.min;
            origin[axis] = at - pose.body.center()[axis] + pose.shift[axis];
            free.grown(if self.is_panelling { PLAY } else { SLACK }).contains(origin).then_some(())?;
            Some((self.claim(Spot { shape, origin, pose }, wall, fit)?, at))
        })
    }
}

/// How many props a wall takes at this spacing.
pub(in super::super) fn in_a_row(wall: &Zone, spacing: f64) -> usize {
    (wall.freedom() / spacing).round() as usize
}
