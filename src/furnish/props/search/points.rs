//! Props whose place is given: on a door, on a key or at the centre.

use super::{Clearance, Fit, Rotation, SLACK, Search, Spot, TRIES};
use crate::geom::{X, Z};

impl Search<'_, '_> {
    /// One on a point, in whatever is there: for doors and keys.
    pub fn on(&mut self, point: [f64; 2], facing: f64) -> Spot {
        let mut rng = self.rng.fork();
        let shape = rng.below(self.shapes.len());
        let pose = self.pose(shape, facing, &mut rng);
        let spot = Spot { shape, origin: [X, Z].map(|axis| point[axis] + pose.shift[axis]), pose };
        self.clearance.add(self.block(&spot));
        spot
    }

    pub fn center(&mut self) -> Option<Spot> {
        let first = self.rng.below(self.shapes.len());
        self.on_center(first).or_else(|| self.beside_flight(first))
    }

    /// A small room's flight has to cross its centre, and no key of a spec could keep the two apart.
    fn beside_flight(&mut self, shape: usize) -> Option<Spot> {
        self.site.flights.first()?;
        let away = |spot: &Spot| [X, Z].map(|a| spot.origin[a] - spot.pose.shift[a] - self.site.center[a]);
        let mut spots: Vec<_> = self.sweep(shape, self.site.open_floor(), 1).collect();
        spots.sort_by_key(|(spot, _)| away(spot).map(|metres| metres * metres).iter().sum::<f64>().to_bits());
        let mut tries = [Fit::Easy, Fit::Tight].into_iter().flat_map(|fit| spots.iter().map(move |spot| (spot, fit)));
        tries.find_map(|((spot, zone), fit)| self.claim(*spot, zone, fit))
    }

    fn on_center(&mut self, first: usize) -> Option<Spot> {
        let tries = if self.rule.rotation == Rotation::Random { TRIES } else { 1 };
        (0..self.shapes.len() * tries).find_map(|index| {
            let (shape, mut rng) = ((first + index / tries) % self.shapes.len(), self.rng.fork());
            let pose = self.pose(shape, 0.0, &mut rng);
            let spot = Spot { shape, origin: [X, Z].map(|axis| self.site.center[axis] + pose.shift[axis]), pose };
            let (block, body) = (self.block(&spot), pose.body.moved(spot.origin).grown(-SLACK));
            let is_inside = self.site.floors.iter().any(|floor| floor.contains(body.min) && floor.contains(body.max))
                && self.site.holds(pose.body, spot.origin, 0.0)
                && self.site.headroom.allows(block.area, self.shapes[shape].top);
            // A bare marker takes no space, so it can share the centre with a statue, but not with a flight.
            let is_free = match self.shapes[shape].is_point() {
                true => Clearance::new(self.site).admits(&block, 0.0, false),
                false => self.clearance.admits(&block, 0.0, false),
            };
            (is_inside && is_free).then(|| {
                self.clearance.add(block);
                spot
            })
        })
    }
}
