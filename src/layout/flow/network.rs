//! Every corridor and flight that could be built, as the edges of one graph over the rooms of all storeys.
//!
//! Edges are laid and lifted as a search goes. One that is laid takes its ground, and may keep another from being laid.

use smallvec::SmallVec;

use crate::{
    ids::{EdgeId, RoomId, TiVec, ti_vec},
    layout::{
        Corridor, Flight, Room, Storey,
        corridors::{BestRoute, Joiner},
        stairs::{FlightFinder, WORST_GRADE, Well},
    },
    rng::Rng,
    spec::Spec,
};

/// Until this round, flights keep to the better places.
const FIRST_EASY_ROUND: usize = 3;

pub(super) struct Network<'a> {
    pub edges: TiVec<EdgeId, Edge>,
    /// The straight corridors, shortest first, then the bent ones, and then the flights, best first.
    pub by_cost: Vec<EdgeId>,
    /// Each room's edges, with the room at the far end.
    pub exits: TiVec<RoomId, SmallVec<[(RoomId, EdgeId); 8]>>,
    storeys: &'a [Storey],
    joiners: Vec<Joiner<'a>>,
    finder: Option<FlightFinder<'a>>,
    shafts: Vec<Shaft>,
    /// For each pair of storeys: the worst grade of flight that the first rounds take.
    good_grades: Vec<usize>,
    is_easy: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Of a flight, the lower comes first.
    pub rooms: [RoomId; 2],
    pub is_laid: bool,
    /// It bends, or is a flight of a poor grade.
    pub is_awkward: bool,
    /// One of its rooms wants no other door.
    pub is_to_terminal: bool,
    way: Way,
}

#[derive(Clone, Copy)]
enum Way {
    /// In its storey's joiner.
    Joint(usize),
    Shaft(usize),
}

struct Shaft {
    well: Well,
    flight: Option<Flight>,
}

impl Edge {
    pub fn is_flight(&self) -> bool {
        matches!(self.way, Way::Shaft(_))
    }
}

impl<'a> Network<'a> {
    pub fn new(spec: &'a Spec, storeys: &'a [Storey], width: i32, rng: &mut Rng) -> Self {
        let each = storeys[0].rooms.len();
        let joiners: Vec<_> = storeys.iter().map(|storey| Joiner::new(spec, storey, rng)).collect();
        let finder = spec.storeys.as_ref().map(|spec| FlightFinder { spec, width });
        let (mut edges, mut costs) = (TiVec::<EdgeId, _>::new(), TiVec::<EdgeId, _>::new());
        let (mut shafts, mut good_grades) = (Vec::new(), Vec::new());
        for (number, joiner) in joiners.iter().enumerate() {
            let on = |storey: usize, room: RoomId| RoomId::new(storey * each + room.index());
            for (joint, BestRoute { rooms, bends: is_awkward, cost }) in joiner.joints().enumerate() {
                let is_to_terminal = rooms.iter().any(|&room| storeys[number].rooms[room].wants_one_door());
                let rooms = rooms.map(|room| on(number, room));
                edges.push(Edge { rooms, is_laid: false, is_awkward, is_to_terminal, way: Way::Joint(joint) });
                costs.push((if is_awkward { EdgeClass::Bent } else { EdgeClass::Straight }, cost, rng.below(1 << 16)));
            }
            let Some((finder, upper)) = finder.as_ref().zip(storeys.get(number + 1)) else { continue };
            let wells = finder.wells(&storeys[number], upper, rng);
            let mut grades: Vec<_> = wells.iter().map(|well| well.grade).collect();
            grades.sort_unstable();
            // The best grade that leaves the search a choice.
            let choice = (2 * finder.spec.stairs + 1).max(each / 5);
            good_grades.push(grades.get(choice).or(grades.last()).copied().unwrap_or(WORST_GRADE));
            for well in wells {
                let rooms = [on(number, well.lower()), on(number + 1, well.upper())];
                let is_awkward = well.grade > grades[0];
                edges.push(Edge {
                    rooms,
                    is_laid: false,
                    is_awkward,
                    is_to_terminal: false,
                    way: Way::Shaft(shafts.len()),
                });
                costs.push((EdgeClass::Flight, well.grade as i32, rng.below(1 << 16)));
                shafts.push(Shaft { well, flight: None });
            }
        }
        let mut exits: TiVec<RoomId, SmallVec<_>> = ti_vec![SmallVec::new(); each * storeys.len()];
        for (id, &Edge { rooms: [a, b], .. }) in edges.iter_enumerated() {
            exits[a].push((b, id));
            exits[b].push((a, id));
        }
        let mut by_cost: Vec<_> = edges.keys().collect();
        by_cost.sort_by_key(|&edge| costs[edge]);
        Self { edges, by_cost, exits, storeys, joiners, finder, shafts, good_grades, is_easy: false }
    }

    pub fn rooms_a_storey(&self) -> usize {
        self.storeys[0].rooms.len()
    }

    pub fn storey_of(&self, room: RoomId) -> usize {
        room.index() / self.rooms_a_storey()
    }

    pub fn rooms_on(&self, storey: usize) -> impl Iterator<Item = RoomId> + Clone + use<> {
        (storey * self.rooms_a_storey()..(storey + 1) * self.rooms_a_storey()).map(RoomId::new)
    }

    pub fn room(&self, room: RoomId) -> &'a Room {
        &self.storeys[self.storey_of(room)].rooms.raw[room.index() % self.rooms_a_storey()]
    }

    pub fn between(&self, from: RoomId, to: RoomId) -> Option<EdgeId> {
        self.exits[from].iter().find(|(far, _)| *far == to).map(|&(_, edge)| edge)
    }

    pub fn begin_round(&mut self, round: usize) {
        self.edges.keys().for_each(|edge| self.lift(edge));
        self.is_easy = round >= FIRST_EASY_ROUND;
    }

    /// Whether it is laid now.
    pub fn lay(&mut self, id: EdgeId) -> bool {
        let Edge { rooms, is_laid, way, .. } = self.edges[id];
        let storey = self.storey_of(rooms[0]);
        self.edges[id].is_laid = match way {
            _ if is_laid => true,
            Way::Joint(joint) => self.joiners[storey].lay(joint),
            Way::Shaft(shaft) => {
                let near = rooms.iter().flat_map(|&room| &self.exits[room]);
                let taken: SmallVec<[_; 4]> = near.filter_map(|&(_, edge)| Some(self.flight(edge)?.rect)).collect();
                let worst = if self.is_easy { WORST_GRADE } else { self.good_grades[storey] };
                let Shaft { well, flight } = &mut self.shafts[shaft];
                *flight = self.finder.as_ref().and_then(|finder| finder.flight_in(well, worst, &taken));
                flight.is_some()
            }
        };
        self.edges[id].is_laid
    }

    pub fn lift(&mut self, id: EdgeId) {
        let Edge { rooms, way, .. } = self.edges[id];
        if std::mem::take(&mut self.edges[id].is_laid) {
            let storey = self.storey_of(rooms[0]);
            match way {
                Way::Joint(joint) => self.joiners[storey].lift(joint),
                Way::Shaft(shaft) => self.shafts[shaft].flight = None,
            }
        }
    }

    pub fn lift_flights_but(&mut self, kept: &[EdgeId]) {
        let kept: Vec<_> = kept.iter().filter(|&&edge| self.edges[edge].is_flight()).collect();
        for edge in self.edges.keys() {
            if self.flight(edge).is_some() && !kept.contains(&&edge) {
                self.lift(edge);
            }
        }
    }

    fn flight(&self, edge: EdgeId) -> Option<Flight> {
        if let Way::Shaft(shaft) = self.edges[edge].way { self.shafts[shaft].flight } else { None }
    }

    /// Their rooms are numbered within the storey.
    pub fn corridors(&self, storey: usize) -> Vec<Corridor> {
        self.joiners[storey].corridors()
    }

    /// Their rooms are numbered within their storeys.
    pub fn flights_up_from(&self, storey: usize) -> Vec<Flight> {
        let upward = |room: RoomId| self.exits[room].iter().filter(move |(to, _)| *to > room);
        self.rooms_on(storey).flat_map(upward).filter_map(|&(_, edge)| self.flight(edge)).collect()
    }
}

/// In the order that edges are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EdgeClass {
    Straight,
    Bent,
    Flight,
}
