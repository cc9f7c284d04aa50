//! Storeys, drawn from the ground up, each joined to the last by stairs.

use super::{
    Corridor, Division, Layout, Part, Room, corridors, partition, rooms,
    sized::Order,
    stairs::{Flight, FlightFinder, WORST_GRADE},
};
use crate::{
    ids::{PartId, RoleId, RoomId, TiVec},
    rng::Rng,
    spec::Spec,
};

/// Draws of an upper storey before a worse grade of flight will do. Redrawing the one storey is what
/// lets a tower be built: a whole level would never get every storey right at once.
const DRAWS_A_GRADE: usize = 6;
const DRAWS: usize = DRAWS_A_GRADE * (WORST_GRADE + 1);

/// Numbered from 0 within itself.
#[derive(Clone)]
pub(super) struct Storey {
    pub partition: TiVec<PartId, Part>,
    pub rooms: TiVec<RoomId, Room>,
}

impl Storey {
    /// The error is the role of an order that there is no space for.
    pub fn draw(spec: &Spec, seed: &str, number: usize, draw: usize, orders: &[Order]) -> Result<Self, RoleId> {
        let rng = &mut Rng::new(seed, "partition", [number, draw]);
        let partition = partition::partition(spec, spec.map.rect(), spec.split.leaves, orders, rng)?;
        let rooms = rooms::rooms(spec, &partition, orders, &mut Rng::new(seed, "rooms", [number, draw]));
        Ok(Self { partition: partition.parts, rooms })
    }

    pub fn has_sized_rooms(&self) -> bool {
        self.rooms.iter().any(|room| room.reserved.is_some())
    }
}

/// Fills in the layout's rooms, corridors and flights. The error is how many storeys could be joined.
pub(super) fn stack(spec: &Spec, layout: &mut Layout) -> Result<(), usize> {
    let (mut storey, mut arriving) = (Storey::draw(spec, &layout.seed, 0, 0, &[]).or(Err(0_usize))?, Vec::new());
    for number in 0..spec.storey_count() {
        let corridors = connect(spec, layout, &mut storey, number);
        if number + 1 == spec.storey_count() {
            append(layout, storey, number, corridors, &[]);
            break;
        }
        let (upper, flights) = above(spec, layout, &storey, &arriving, number + 1, &[]).ok_or(number + 1)?;
        append(layout, storey, number, corridors, &flights);
        (storey, arriving) = (upper, flights);
    }
    Ok(())
}

fn connect(spec: &Spec, layout: &Layout, storey: &mut Storey, number: usize) -> Vec<Corridor> {
    let Some(table) = &spec.corridors else { return Vec::new() };
    let rng = &mut Rng::new(&layout.seed, "corridors", [number, 0]);
    corridors::connect(spec, table.width, loops(spec, layout, storey, number), storey, rng)
}

/// The most for storey `number`. The share is of all rooms so far, so that no storey's remainder is lost.
pub(super) fn loops(spec: &Spec, layout: &Layout, storey: &Storey, number: usize) -> usize {
    let Some(table) = &spec.corridors else { return 0 };
    let allowed = table.loops.floor_of((layout.rooms.len() + storey.rooms.len()) as i32) as usize;
    allowed - (layout.corridors.len() + number - layout.rooms.len())
}

/// Storey `number`, and the flights up to it.
pub(super) fn above(
    spec: &Spec,
    layout: &Layout,
    lower: &Storey,
    arriving: &[Flight],
    number: usize,
    orders: &[Order],
) -> Option<(Storey, Vec<Flight>)> {
    let finder = FlightFinder { spec: spec.storeys.as_ref()?, width: layout.corridor_width };
    let rng = &mut Rng::new(&layout.seed, "stairs", [number, 0]);
    // No storey above can do better than a copy of this one, which is also the last resort.
    let best = finder.find(lower, lower, arriving, WORST_GRADE, rng)?.grade;
    (0..=DRAWS).find_map(|draw| {
        let upper = match draw < DRAWS {
            true => Storey::draw(spec, &layout.seed, number, draw, orders).ok()?,
            false => (orders.is_empty() && !lower.has_sized_rooms()).then(|| lower.clone())?,
        };
        let worst = (draw / DRAWS_A_GRADE).clamp(best, WORST_GRADE);
        let flights = finder.find(lower, &upper, arriving, worst, rng)?.flights;
        let leads_on = number + 1 == finder.spec.count || finder.find(&upper, &upper, &flights, worst, rng).is_some();
        // From the third storey up, one whose sized rooms can't be joined is drawn again, to save the attempt.
        let leads_on = leads_on && (number < 2 || !upper.has_sized_rooms() || corridors::can_join(spec, &upper, rng));
        leads_on.then_some((upper, flights))
    })
}

/// Renumbers a storey to follow those below it.
pub(super) fn append(layout: &mut Layout, storey: Storey, number: usize, corridors: Vec<Corridor>, leaving: &[Flight]) {
    let (parts_below, rooms_below) = (layout.partition.len(), layout.rooms.len());
    let part = |id: PartId| PartId::new(parts_below + id.index());
    let room = |id: RoomId| RoomId::new(rooms_below + id.index());
    let room_above = |id: RoomId| RoomId::new(rooms_below + storey.rooms.len() + id.index());
    layout.partition.extend(storey.partition.iter().map(|old| Part {
        storey: number,
        rect: old.rect,
        division: match old.division {
            Division::Cut { axis, low, high } => Division::Cut { axis, low: part(low), high: part(high) },
            Division::Leaf { room: id } => Division::Leaf { room: room(id) },
        },
    }));
    layout.rooms.extend(storey.rooms.iter().map(|old| Room { storey: number, leaf: part(old.leaf), ..*old }));
    layout.corridors.extend(corridors.into_iter().map(|old| Corridor { rooms: old.rooms.map(room), ..old }));
    layout.flights.extend(leaving.iter().map(|old| Flight {
        lower: room(old.lower),
        upper: room_above(old.upper),
        ..*old
    }));
}
