//! Where everything is, in whole cells. No look or engine setting is read here. Floats appear only in `metrics`, and
//! where those are compared with `[require]`.
//!
//! An attempt cuts each storey into leaves (`partition`), puts a room in each (`rooms`), joins them (`corridors`,
//! `stairs`), picks the start and the exit (`progression`), and gives out roles and locks (`roles`, `locks`).
//! With a `flow`, that says which rooms are joined. A `reroll` draws one wing of a finished layout again.

mod account;
mod attempts;
mod corridors;
mod doors;
mod flow;
mod graph;
mod locks;
mod metrics;
mod partition;
mod progression;
pub(crate) mod reroll;
mod roles;
mod rooms;
mod sized;
mod stairs;
mod storeys;

pub(crate) use account::explain;
pub(crate) use attempts::attempt;
pub(crate) use corridors::Corridor;
pub(crate) use doors::{Door, Doors};
pub(crate) use flow::Effort;
use graph::{Graph, Link, Via};
pub(crate) use partition::{Division, Part};
pub(crate) use rooms::Room;
pub(crate) use sized::Stamp;
pub(crate) use stairs::{End, Flight};
use storeys::Storey;

pub(crate) use crate::spec::Gate;
use crate::{
    geom::{Cells, Rect},
    ids::{CorridorId, FlightId, KeyId, PartId, RoleId, RoomId, TiVec, ti_vec},
    spec::Spec,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// The seed of the attempt that made it.
    pub seed: String,
    pub partition: TiVec<PartId, Part>,
    pub rooms: TiVec<RoomId, Room>,
    pub corridors: TiVec<CorridorId, Corridor>,
    /// In cells, and of flights too.
    pub corridor_width: i32,
    pub doors: Doors,
    pub flights: TiVec<FlightId, Flight>,
    pub graph: Graph,
    /// Rooms from the start to the exit; none without `[progression]`.
    pub main_path: Vec<RoomId>,
    /// Each room's place in that; empty without `[progression]`.
    main_steps: TiVec<RoomId, Option<u32>>,
    /// The room that each key lies in.
    pub keys: TiVec<KeyId, RoomId>,
    /// Links from the start.
    pub distances: TiVec<RoomId, usize>,
    /// Locks from the start.
    pub locks_before: TiVec<RoomId, usize>,
    pub roles: TiVec<RoomId, RoleId>,
    /// The rooms that a flow asks for, in order of id.
    flow_rooms: Vec<RoomId>,
    /// In the order in which they were drawn again.
    pub wings: Vec<reroll::Wing>,
}

impl Layout {
    /// Where the player begins.
    pub fn start(&self) -> RoomId {
        self.main_path.first().copied().unwrap_or(RoomId::new(0))
    }

    /// What a room, or the corridor between two, is furnished from: the seed of its last reroll, or else the level's.
    pub fn seed_of(&self, rooms: &[RoomId]) -> &str {
        self.wings.iter().rfind(|wing| wing.has_any(rooms)).map_or(&self.seed, |wing| &wing.seed)
    }

    fn set_main_path(&mut self, rooms: Vec<RoomId>) {
        self.main_steps = ti_vec![None; self.rooms.len()];
        rooms.iter().zip(0..).for_each(|(&room, step)| self.main_steps[room] = Some(step));
        self.main_path = rooms;
    }

    /// Its index in the main path.
    fn main_step(&self, room: RoomId) -> Option<usize> {
        self.main_steps.get(room).copied().flatten().map(|step| step as usize)
    }

    pub fn is_on_main_path(&self, room: RoomId) -> bool {
        self.main_step(room).is_some()
    }

    /// Whether it is a room that the user's own model stands for.
    pub fn is_modelled(&self, spec: &Spec, room: Option<RoomId>) -> bool {
        room.and_then(|id| self.rooms[id].stamp()).is_some_and(|stamp| spec.templates[stamp.template].model.is_some())
    }

    pub fn corridor_rects(&self, id: CorridorId) -> impl Iterator<Item = Rect<Cells>> {
        self.corridors[id].route.rects(self.corridor_width)
    }

    pub fn corridor_storey(&self, id: CorridorId) -> usize {
        self.rooms[self.corridors[id].rooms[0]].storey
    }

    pub fn doors_of(&self, room: RoomId) -> impl Iterator<Item = &Door> + Clone {
        self.graph.links_of(room).filter_map(move |link| match link.via {
            Via::Corridor(corridor) => self.doors.of_corridor(corridor).into_iter().find(|door| door.room == room),
            Via::Flight(_) => None,
        })
    }

    /// Each flight in a room, and which of its ends is there.
    pub fn flights_of(&self, room: RoomId) -> impl Iterator<Item = (&Flight, End)> + Clone {
        self.graph.links_of(room).filter_map(move |link| match link.via {
            Via::Flight(id) => {
                let flight = &self.flights[id];
                Some((flight, if flight.lower == room { End::Lower } else { End::Upper }))
            }
            Via::Corridor(_) => None,
        })
    }

    /// Each cut of the partition, as a line, and its storey.
    pub fn cuts(&self) -> impl Iterator<Item = (usize, Rect<Cells>)> {
        self.partition.iter().filter_map(|part| {
            let Division::Cut { axis, low, .. } = part.division else { return None };
            let at = self.partition[low].rect.max[axis];
            Some((part.storey, part.rect.with_span(axis, at, at)))
        })
    }

    /// Equal for two levels with the same rooms.
    pub fn rooms_hash(&self) -> [u8; 32] {
        let rects: Vec<_> = self.rooms.iter().map(|room| [room.rect.min, room.rect.max]).collect();
        blake3::hash(bytemuck::cast_slice(&rects)).into()
    }
}
