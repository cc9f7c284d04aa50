//! Corridors that are laid and lifted one at a time, for a search that picks its own pairs of rooms.

use super::{
    Corridor, Draws,
    ground::Ground,
    neighbors::{Neighbors, neighbors},
    route::{self, Route},
};
use crate::{ids::RoomId, layout::Storey, rng::Rng, spec::Spec};

pub(in crate::layout) struct Joiner<'a> {
    ground: Ground<'a>,
    joints: Vec<Joint>,
}

/// Two rooms that a corridor can join, if its ground is free.
struct Joint {
    pair: Neighbors,
    /// Best first.
    routes: Vec<Route>,
    laid: Option<usize>,
}

pub(in crate::layout) struct BestRoute {
    pub rooms: [RoomId; 2],
    pub bends: bool,
    pub cost: i32,
}

impl<'a> Joiner<'a> {
    pub fn new(spec: &Spec, storey: &'a Storey, rng: &mut Rng) -> Self {
        let joint = |pair: Neighbors| {
            let draws = Draws::new(rng);
            let routes = route::between(spec, pair.rooms.map(|room| &storey.rooms[room]), pair.axis, draws);
            (!routes.is_empty()).then_some(Joint { pair, routes, laid: None })
        };
        let joints = neighbors(&storey.partition).into_iter().filter_map(joint).collect();
        Self { ground: Ground::new(&storey.partition, &storey.rooms, spec.corridor_width()), joints }
    }

    /// Each joint's best route.
    pub fn joints(&self) -> impl Iterator<Item = BestRoute> {
        self.joints.iter().map(|Joint { pair, routes, .. }| BestRoute {
            rooms: pair.rooms,
            bends: !routes[0].is_straight(),
            cost: route::cost(&routes[0]),
        })
    }

    /// Whether one of its routes was free.
    pub fn lay(&mut self, joint: usize) -> bool {
        let Joint { pair, routes, laid } = &mut self.joints[joint];
        *laid = laid.or_else(|| routes.iter().position(|route| self.ground.claim(pair, route)));
        laid.is_some()
    }

    pub fn lift(&mut self, joint: usize) {
        let Joint { pair, routes, laid } = &mut self.joints[joint];
        if let Some(route) = laid.take() {
            self.ground.release(pair, &routes[route]);
        }
    }

    /// Those that are laid.
    pub fn corridors(&self) -> Vec<Corridor> {
        let corridor = |joint: &Joint| Some(Corridor { rooms: joint.pair.rooms, route: joint.routes[joint.laid?] });
        self.joints.iter().filter_map(corridor).collect()
    }
}
