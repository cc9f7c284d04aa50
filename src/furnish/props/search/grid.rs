//! Props in rows and columns, symmetric about the middle of a room.
//!
//! A point and its mirror images across the room's two middle lines are filled together or not at all, so the gap in
//! front of a door has its like on the other side. A point that has no floor, or is taken by a flight, costs its images
//! nothing. Points are filled from the middle outwards: where solid props must leave a way, it is along the walls.

use super::{Fit, SLACK, Search, Spot};
use crate::{
    furnish::props::{block::WAY, zones::Zone},
    geom::{Area, X, Z},
};

/// Whether a point's mirror images share its fate.
#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    Kept,
    Dropped,
}

impl Search<'_, '_> {
    /// Row by row. If no point is free, a grid with one line fewer has all its points elsewhere.
    pub fn grid(&mut self, spacing: [f64; 2]) -> Vec<Spot> {
        let [columns, rows] = grid_lines(self.site.rect, spacing);
        let sizes = [[columns, rows], [columns - 1, rows], [columns, rows - 1], [columns - 1, rows - 1]];
        for symmetry in [Symmetry::Kept, Symmetry::Dropped] {
            for lines in sizes {
                let mut filled = self.fill_grid(lines, spacing, symmetry);
                if !filled.is_empty() {
                    filled.sort_by_key(|&([column, row], _)| (row, column));
                    return filled.into_iter().map(|(_, spot)| spot).collect();
                }
            }
        }
        Vec::new()
    }

    /// Each spot comes with its column and row.
    fn fill_grid(&mut self, lines: [usize; 2], spacing: [f64; 2], symmetry: Symmetry) -> Vec<([usize; 2], Spot)> {
        let (zone, mut filled) = (Zone::open(self.site.floors[0]), Vec::new());
        for column in lines[X] / 2..lines[X] {
            for row in lines[Z] / 2..lines[Z] {
                let [left, far] = [lines[X] - 1 - column, lines[Z] - 1 - row];
                let mut images = vec![[left, far], [left, row], [column, far], [column, row]];
                images.sort_unstable();
                images.dedup();
                let spot = |point| Some((point, self.grid_spot(point, lines, spacing)?));
                let mut spots: Vec<_> = images.into_iter().filter_map(spot).collect();
                if symmetry == Symmetry::Dropped {
                    spots.retain(|&(_, spot)| self.claim(spot, &zone, Fit::Tight).is_some());
                } else if !self.claim_all(spots.iter().map(|&(_, spot)| spot), &zone) {
                    spots.clear();
                }
                filled.append(&mut spots);
            }
        }
        filled
    }

    /// None where the prop would have no floor.
    fn grid_spot(&mut self, point: [usize; 2], lines: [usize; 2], spacing: [f64; 2]) -> Option<Spot> {
        let (floor, mut rng) = (self.site.floors[0], self.rng.fork());
        let shape = rng.below(self.shapes.len());
        let pose = self.pose(shape, 0.0, &mut rng);
        let origin = [X, Z].map(|axis| {
            let from_middle = point[axis] as f64 - (lines[axis] as f64 - 1.0) / 2.0;
            self.site.rect.center()[axis] + from_middle * spacing[axis] + pose.shift[axis]
        });
        let (body, loose) = (pose.body.moved(origin), floor.grown(SLACK));
        let is_on_floor = loose.contains(body.min)
            && loose.contains(body.max)
            && self.site.holds(pose.body, origin, 0.0)
            && !self.site.flights.iter().any(|flight| flight.grown(WAY).touches(&body));
        is_on_floor.then_some(Spot { shape, origin, pose })
    }

    /// Takes all of the spots, or none.
    fn claim_all(&mut self, mut spots: impl Iterator<Item = Spot>, zone: &Zone) -> bool {
        self.clearance.begin_trial();
        let are_free = spots.all(|spot| {
            // Only with space to spare does a bare marker keep out of the way.
            let fit = if self.shapes[spot.shape].is_point() { Fit::Easy } else { Fit::Tight };
            self.claim(spot, zone, fit).is_some()
        });
        self.clearance.end_trial(are_free);
        are_free
    }
}

/// The columns and rows of a floor: as many as leave half a spacing to its sides, and at least one.
pub(in super::super) fn grid_lines(floor: Area, spacing: [f64; 2]) -> [usize; 2] {
    [X, Z].map(|axis| (((floor.side(axis) + SLACK) / spacing[axis]) as usize).max(1))
}
