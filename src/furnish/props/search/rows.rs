//! Props at a spacing along walls. Those as wide as their spacing are panels, which touch end to end.

use super::{Berth, SLACK, STEP, Search, Spot, origins, weight};
use crate::{
    furnish::props::site::{PLAY, Panel},
    geom::X,
    spec::{Quantity, Rotation},
};

impl Search<'_, '_> {
    /// A row centred on each wall. One that is blocked is left out, unless it can slide and keep its distance.
    pub fn space(&mut self, spacing: f64) -> Vec<Spot> {
        let mut spots = Vec::new();
        for wall in self.site.rows() {
            let axis = 1 - wall.facing.axis;
            // A panel too many would push one off each end.
            let whole = ((weight(wall) + SLACK) / spacing) as usize;
            let count = if self.is_panelling() { whole } else { in_a_row(wall, spacing) };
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
        walls.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let anywhere = [f64::NEG_INFINITY, f64::INFINITY];
        let mut middles = walls.into_iter().map(|wall| (wall, wall.area.center()[1 - wall.facing.axis]));
        spots.extend(middles.find_map(|(wall, at)| self.slide(wall, at, anywhere, weight(wall) / 2.0)).map(|s| s.0));
        spots
    }

    fn is_panelling(&self) -> bool {
        let (Quantity::Spacing(spacing), Rotation::Degrees(degrees)) = (self.rule.quantity, self.rule.rotation) else {
            return false;
        };
        self.shapes.iter().all(|shape| !shape.is_point() && (shape.pose(degrees).body.side(X) - spacing).abs() <= PLAY)
    }

    pub(super) fn panel(&self, spot: &Spot, wall: &Berth) -> Option<Panel> {
        let (depth, width) = (spot.pose.body.side(wall.facing.axis), spot.pose.body.side(1 - wall.facing.axis));
        self.is_panelling().then_some(Panel {
            rule: self.id,
            facing: wall.facing,
            is_thin: 4.0 * depth <= width + PLAY,
        })
    }

    /// The free place along `wall` that is nearest to `wish`, within `range` and `reach`, and where that is.
    fn slide(&mut self, wall: &Berth, wish: f64, range: [f64; 2], reach: f64) -> Option<(Spot, f64)> {
        let (mut rng, axis) = (self.rng.fork(), 1 - wall.facing.axis);
        let shape = rng.below(self.shapes.len());
        let reach = reach.min(weight(wall) / 2.0);
        let steps = (reach / STEP).ceil().clamp(1.0, 32.0) as i32;
        let way = if rng.below(2) == 0 { reach } else { -reach } / f64::from(steps);
        let places = (0..=steps).flat_map(|n| [n, -n]).skip(1).map(|n| wish + way * f64::from(n));
        let places = places.filter(|at| (range[0] - SLACK..=range[1] + SLACK).contains(at));
        let eases: &[bool] = if self.is_panelling() { &[false] } else { &[true, false] };
        eases.iter().flat_map(|&is_easy| places.clone().map(move |at| (is_easy, at))).find_map(|(is_easy, at)| {
            let pose = self.pose(shape, wall.facing.degrees(), &mut rng);
            let free = origins(wall, &pose)?;
            let mut origin = free.min;
            origin[axis] = at - pose.body.center()[axis] + pose.shift[axis];
            free.grown(if self.is_panelling() { PLAY } else { SLACK }).contains(origin).then_some(())?;
            Some((self.claim(Spot { shape, origin, pose }, wall, is_easy)?, at))
        })
    }
}

/// How many props a wall takes at this spacing.
pub(in super::super) fn in_a_row(wall: &Berth, spacing: f64) -> usize {
    (weight(wall) / spacing).round() as usize
}
