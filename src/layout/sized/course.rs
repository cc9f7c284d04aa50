//! A level with sized rooms and no flow: which rooms its main path must pass on each storey, and where it ends.

use super::{Trouble, deal};
use crate::{
    geom::{X, Z},
    ids::{RoomId, TiSlice, TiVec, ti_vec},
    layout::{
        Layout, Room, Storey,
        attempts::{Rule, Shortfall},
        corridors::{self, Course},
        storeys,
    },
    rng::Rng,
    spec::{EXIT, RolePlace, START, Spec},
};

/// The rooms between which the main path was laid, where it was.
#[derive(Clone, Copy, Default)]
pub(in crate::layout) struct Ends {
    start: Option<RoomId>,
    exit: Option<RoomId>,
}

fn place_of(spec: &Spec, room: &Room) -> Option<RolePlace> {
    Some(spec.roles[room.reserved_for()?].rule?.place)
}

/// As [`storeys::stack`]. A storey is joined once the flights at both of its ends are known.
pub(in crate::layout) fn stack(spec: &Spec, layout: &mut Layout) -> Result<Ends, Shortfall> {
    let (orders, mut ends) = (deal(spec, &layout.seed, &[]), Ends::default());
    let missed = |role, trouble| Shortfall { rule: Rule::Sized(role, trouble), had: 0.0 };
    let first = Storey::draw(spec, &layout.seed, 0, 0, &orders[0]).map_err(|role| missed(role, Trouble::NoSpace))?;
    let (mut next, mut arriving) = (Some(first), Vec::new());
    for number in 0..spec.storey_count() {
        let (mut storey, mut leaving) = (next.take().expect("it was drawn with the one below"), Vec::new());
        if let Some(orders) = orders.get(number + 1) {
            let found = storeys::above(spec, layout, &storey, &arriving, number + 1, orders);
            let (upper, flights) =
                found.ok_or_else(|| match Storey::draw(spec, &layout.seed, number + 1, 0, orders) {
                    Err(role) => missed(role, Trouble::NoSpace),
                    Ok(_) => Shortfall { rule: Rule::Stairs, had: (number + 1) as f64 },
                })?;
            (next, leaving) = (Some(upper), flights);
        }
        let mut landings = [arriving.first().map(|flight| flight.upper), leaving.first().map(|flight| flight.lower)];
        if spec.start_storey() > spec.exit_storey() {
            landings.reverse();
        }
        let mut laid = Vec::new();
        if spec.corridors.is_some() {
            let (course, loops) =
                (course(spec, &storey.rooms, landings), storeys::loops(spec, layout, &storey, number));
            let rng = &mut Rng::new(&layout.seed, "corridors", [number, 0]);
            let joined = corridors::direct(spec, loops, &mut storey, &course, rng);
            if let Some((room, trouble)) = joined.fault {
                // Only a sized room can be in the way, so with none on this storey there is no fault.
                let role = storey.rooms[room].reserved_for().expect("a sized room is blamed");
                return Err(missed(role, trouble));
            }
            let in_level = |room: RoomId| RoomId::new(layout.rooms.len() + room.index());
            ends.start = ends.start.or(course.entry.filter(|_| number == spec.start_storey()).map(in_level));
            ends.exit = ends.exit.or(joined.end.filter(|_| number == spec.exit_storey()).map(in_level));
            laid = joined.corridors;
        }
        storeys::append(layout, storey, number, laid, &leaving);
        arriving = leaving;
    }
    Ok(ends)
}

/// `landings` are the rooms where the main path comes on to the storey by a flight, and leaves it.
fn course(spec: &Spec, rooms: &TiSlice<RoomId, Room>, landings: [Option<RoomId>; 2]) -> Course {
    let at = |place| Vec::from_iter(rooms.keys().filter(|&id| place_of(spec, &rooms[id]) == Some(place)));
    let of = |role| rooms.position(|room| room.reserved_for() == Some(role));
    let (mut stops, finale) = (at(RolePlace::MainPath), at(RolePlace::BeforeExit));
    let (mut entry, mut end) = (landings[0].or(of(START)), landings[1].or(of(EXIT)));
    let apart = |a: RoomId, b: RoomId| {
        let [a, b] = [a, b].map(|room| rooms[room].rect);
        [X, Z].iter().map(|&axis| (a.min[axis] + a.max[axis] - b.min[axis] - b.max[axis]).abs()).sum::<i32>()
    };
    let farthest = |from: RoomId, but: Option<RoomId>| {
        rooms.keys().filter(|&id| rooms[id].reserved.is_none() && Some(id) != but).max_by_key(|&id| apart(id, from))
    };
    if let Some(&last) = finale.first().or(stops.first()) {
        entry = entry.or_else(|| farthest(end.unwrap_or(last), end));
        end = end.or_else(|| farthest(entry?, entry).filter(|_| finale.is_empty()));
        stops.sort_by_key(|&stop| entry.map_or(0, |entry| apart(stop, entry)) - apart(stop, end.unwrap_or(last)));
    }
    Course { entry, stops, finale, end }
}

/// An end that is sized stays, and so does an exit that sized rooms lie before. Any other is the farthest plain room
/// that the path reaches with no room of its course left out.
pub(in crate::layout) fn main_path(spec: &Spec, layout: &mut Layout, laid: Ends) -> Result<(), Shortfall> {
    let (rooms, graph) = (&layout.rooms, &layout.graph);
    let of = |role| rooms.position(|room| room.reserved_for() == Some(role));
    let has_finale = rooms.iter().any(|room| place_of(spec, room) == Some(RolePlace::BeforeExit));
    let choices = |fixed: Option<RoomId>, near: Option<RoomId>, storey: usize| -> Vec<RoomId> {
        if let Some(room) = fixed {
            return vec![room];
        }
        let mut is_open: TiVec<RoomId, bool> = ti_vec![near.is_none(); rooms.len()];
        let mut stack = Vec::from_iter(near);
        while let Some(room) = stack.pop() {
            let is_stop = matches!(place_of(spec, &rooms[room]), Some(RolePlace::MainPath | RolePlace::BeforeExit));
            if !is_stop && !std::mem::replace(&mut is_open[room], true) {
                stack.extend(graph.next_to(room));
            }
        }
        rooms.keys().filter(|&id| is_open[id] && rooms[id].storey == storey && rooms[id].reserved.is_none()).collect()
    };
    let mut starts = choices(of(START), laid.start, spec.start_storey());
    let mut exits = choices(of(EXIT).or(laid.exit.filter(|_| has_finale)), laid.exit, spec.exit_storey());
    // Among equals, the room that wins hangs on the seed.
    let rng = &mut Rng::new(&layout.seed, "start", [0, 0]);
    [&mut starts, &mut exits].into_iter().for_each(|rooms| rng.shuffle(rooms));
    let farthest = |choices: &[RoomId], from: RoomId| {
        let distances = graph.distances(&[from]);
        choices.iter().copied().max_by_key(|&room| (distances[room], graph.is_dead_end(room)))
    };
    let sweep = |exit: RoomId| farthest(&starts, exit).and_then(|start| Some((start, farthest(&exits, start)?)));
    let ends = exits.first().and_then(|&exit| sweep(sweep(exit)?.1)).filter(|(start, exit)| start != exit);
    let Some((start, exit)) = ends else {
        let role = rooms.iter().rev().find_map(Room::reserved_for).expect("only sized rooms leave no choice");
        return Err(Shortfall { rule: Rule::Sized(role, Trouble::Misplaced), had: 0.0 });
    };
    let distances = graph.distances(&[start]);
    layout.set_main_path(graph.way_to(exit, &distances));
    layout.distances = distances;
    Ok(())
}
