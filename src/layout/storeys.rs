//! Storeys, drawn from the ground up, each joined to the last by stairs.

use super::{
    Corridor, Kind, Layout, Node, Room, corridors, partition, rooms,
    stairs::{Flight, Joiner, WORST_GRADE},
};
use crate::{rng::Rng, spec::Spec};

/// Draws of an upper storey before a worse grade of flight will do. Redrawing the one storey is what
/// lets a tower be built: a whole level would never get every storey right at once.
const DRAWS_A_GRADE: usize = 6;
const DRAWS: usize = DRAWS_A_GRADE * (WORST_GRADE + 1);

/// Numbered from 0 within itself.
#[derive(Clone)]
pub(super) struct Storey {
    pub partition: Vec<Node>,
    pub rooms: Vec<Room>,
}

impl Storey {
    fn draw(spec: &Spec, seed: &str, index: [usize; 2]) -> Self {
        let partition = partition::partition(spec, &mut Rng::new(seed, "partition", index));
        Self { rooms: rooms::rooms(&spec.rooms, &partition, &mut Rng::new(seed, "rooms", index)), partition }
    }
}

/// Fills in the layout's rooms, corridors and flights. The error is how many storeys could be joined.
pub(super) fn stack(spec: &Spec, layout: &mut Layout) -> Result<(), usize> {
    let (mut storey, mut arriving) = (Storey::draw(spec, &layout.seed, [0, 0]), Vec::new());
    for number in 0..spec.storey_count() {
        let corridors = connect(spec, layout, &mut storey, number);
        if number + 1 == spec.storey_count() {
            append(layout, storey, number, corridors, &[]);
            break;
        }
        let (upper, flights) = above(spec, layout, &storey, &arriving, number + 1).ok_or(number + 1)?;
        append(layout, storey, number, corridors, &flights);
        (storey, arriving) = (upper, flights);
    }
    Ok(())
}

fn connect(spec: &Spec, layout: &Layout, storey: &mut Storey, number: usize) -> Vec<Corridor> {
    let Some(table) = &spec.corridors else { return Vec::new() };
    // The share is of all rooms so far, so that no storey's remainder is lost.
    let allowed = table.loops.floor_of((layout.rooms.len() + storey.rooms.len()) as i32) as usize;
    let loops = allowed - (layout.corridors.len() + number - layout.rooms.len());
    let rng = &mut Rng::new(&layout.seed, "corridors", [number, 0]);
    corridors::connect(spec, table.width, loops, &storey.partition, &mut storey.rooms, rng)
}

/// Storey `number`, and the flights up to it.
fn above(
    spec: &Spec,
    layout: &Layout,
    lower: &Storey,
    arriving: &[Flight],
    number: usize,
) -> Option<(Storey, Vec<Flight>)> {
    let joiner = Joiner { spec: spec.storeys.as_ref()?, width: layout.corridor_width };
    let rng = &mut Rng::new(&layout.seed, "stairs", [number, 0]);
    // No storey above can do better than a copy of this one, which is also the last resort.
    let (_, best) = joiner.join(lower, lower, arriving, WORST_GRADE, rng)?;
    (0..=DRAWS).find_map(|draw| {
        let upper = if draw < DRAWS { Storey::draw(spec, &layout.seed, [number, draw]) } else { lower.clone() };
        let worst = (draw / DRAWS_A_GRADE).clamp(best, WORST_GRADE);
        let (flights, _) = joiner.join(lower, &upper, arriving, worst, rng)?;
        let leads_on = number + 1 == joiner.spec.count || joiner.join(&upper, &upper, &flights, worst, rng).is_some();
        leads_on.then_some((upper, flights))
    })
}

/// Renumbers a storey to follow those below it.
fn append(layout: &mut Layout, storey: Storey, number: usize, corridors: Vec<Corridor>, leaving: &[Flight]) {
    let (nodes, rooms, next) = (layout.partition.len(), layout.rooms.len(), layout.rooms.len() + storey.rooms.len());
    layout.partition.extend(storey.partition.into_iter().map(|node| Node {
        storey: number,
        rect: node.rect,
        kind: match node.kind {
            Kind::Cut { axis, low } => Kind::Cut { axis, low: low + nodes },
            Kind::Leaf { room } => Kind::Leaf { room: room + rooms },
        },
    }));
    layout.rooms.extend(storey.rooms.into_iter().map(|room| Room { storey: number, leaf: room.leaf + nodes, ..room }));
    layout.corridors.extend(corridors.into_iter().map(|c| Corridor { rooms: c.rooms.map(|room| room + rooms), ..c }));
    layout.flights.extend(leaving.iter().map(|&f| Flight { rooms: [f.rooms[0] + rooms, f.rooms[1] + next], ..f }));
}
