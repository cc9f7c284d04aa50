//! A flow's paths are found again in its level, by trying every walk that their steps allow. What is left over must then
//! give no way round a named room or a gate, and no shorter way than the flow's own.

use std::collections::{BTreeMap, BTreeSet};

use crate::Verdict;
use crate::player::Player;
use crate::read::sidecar::{Door, Sidecar};
use crate::spec::{Flow, Step};
use crate::states::Maze;
use crate::survey::Survey;

/// Two rooms, the lower first.
type Pair = [usize; 2];

fn pair(a: usize, b: usize) -> Pair {
    [a.min(b), a.max(b)]
}

struct Tracer<'a> {
    sidecar: &'a Sidecar,
    flow: &'a Flow,
    neighbors: Vec<Vec<usize>>,
    gates: BTreeMap<Pair, &'a Door>,
    is_named: Vec<bool>,
    /// The path that each normal room is one of.
    owners: Vec<Option<usize>>,
    /// The room of each `*`, and its path.
    stars: Vec<(usize, usize)>,
    links: BTreeSet<Pair>,
    /// The rooms that the steps `"..."` have.
    grown: usize,
    /// The complaint of the try that came furthest.
    furthest: (usize, String),
}

/// A place in a path.
#[derive(Clone, Copy, Default)]
struct Cursor {
    path: usize,
    step: usize,
    /// The rooms that this step has, and those of the whole path.
    taken: usize,
    walked: usize,
    room: Option<usize>,
    gate: Option<Step>,
}

pub fn traced(level: &Survey) -> Verdict {
    let (Some(flow), sidecar) = (&level.spec.flow, level.sidecar) else { return Ok(()) };
    for name in flow.names() {
        let count = sidecar.rooms.iter().filter(|room| room.role == name).count();
        ensure!(count == 1, "{count} rooms are called {name}");
    }
    let (player, names) = (Player::new(sidecar), flow.names());
    let rooms_of = |door: &Door| sidecar.corridors[door.corridor].rooms;
    let gated = sidecar.doors.iter().filter(|door| door.kind != "open");
    let mut tracer = Tracer {
        sidecar,
        flow,
        neighbors: sidecar.rooms.iter().map(|room| player.neighbors(room.id)).collect(),
        gates: gated.map(|door| (pair(rooms_of(door)[0], rooms_of(door)[1]), door)).collect(),
        is_named: sidecar.rooms.iter().map(|room| names.contains(room.role.as_str())).collect(),
        owners: vec![None; sidecar.rooms.len()],
        stars: Vec::new(),
        links: BTreeSet::new(),
        grown: 0,
        furthest: (0, String::new()),
    };
    if tracer.follow(Cursor::default()) { Ok(()) } else { Err(tracer.furthest.1) }
}

impl Tracer<'_> {
    fn complain(&mut self, progress: usize, complaint: impl FnOnce() -> String) -> bool {
        if progress >= self.furthest.0 {
            self.furthest = (progress + 1, complaint());
        }
        false
    }

    /// Whether the rest of the flow can be found.
    fn follow(&mut self, at: Cursor) -> bool {
        let Some((name, steps)) = self.flow.0.get(at.path) else {
            return self.rest().map_or_else(|fault| self.complain(usize::MAX - 1, || fault), |()| true);
        };
        let progress = 1000 * at.path + at.step;
        let Some(&step) = steps.get(at.step) else {
            if at.path == 0 && at.walked != self.sidecar.main_path.len() {
                return self.complain(progress, || "the main path goes on past the end of main".into());
            }
            return self.follow(Cursor { path: at.path + 1, ..Cursor::default() });
        };
        let next = Cursor { step: at.step + 1, taken: 0, ..at };
        let [least, most] = match step {
            _ if step.gate().is_some() => return self.follow(Cursor { gate: Some(step), ..next }),
            Step::Rooms(range) => range,
            Step::Growing => [1, usize::MAX],
            _ => [1, 1],
        };
        let rooms = match at.room {
            _ if at.taken == most => Vec::new(),
            _ if at.path == 0 => Vec::from_iter(self.sidecar.main_path.get(at.walked).copied()),
            Some(room) => self.neighbors[room].clone(),
            None => (0..self.owners.len()).collect(),
        };
        at.taken >= least && self.follow(next)
            || rooms.into_iter().any(|room| self.enter(at, step, room))
            || self.complain(progress, || format!("step {} of {name}, {step}, is not in the level", at.step))
    }

    fn enter(&mut self, at: Cursor, step: Step, room: usize) -> bool {
        let key = self.sidecar.keys.iter().find(|key| key.room == room && !key.name.is_empty());
        let key = key.map(|key| key.name.as_str());
        let is_own = step.role().is_none() && step != Step::Any;
        let suits = match step {
            Step::Key(name, _) => key == Some(name),
            Step::Name(_) | Step::Any => true,
            _ => key.is_none(),
        };
        let has_role = step.role().map_or(!self.is_named[room], |role| self.sidecar.rooms[room].role == role);
        let link = at.room.map(|before| pair(before, room));
        let is_linked = at.room.is_none_or(|before| self.is_linked(before, room, at));
        if !suits
            || !has_role
            || !is_linked
            || is_own && self.owners[room].is_some()
            || link.is_some_and(|link| !self.links.insert(link))
        {
            return false;
        }
        let (owner, stars) = (self.owners[room], self.stars.len());
        self.owners[room] = if is_own { Some(at.path) } else { owner };
        self.stars.extend((step == Step::Any).then_some((room, at.path)));
        self.grown += usize::from(step == Step::Growing);
        let is_found =
            self.follow(Cursor { taken: at.taken + 1, walked: at.walked + 1, room: Some(room), gate: None, ..at });
        self.grown -= usize::from(step == Step::Growing);
        self.stars.truncate(stars);
        self.owners[room] = owner;
        link.inspect(|link| _ = self.links.remove(link));
        is_found
    }

    /// With just the gate that the path has there, in the door that it belongs in.
    fn is_linked(&self, left: usize, right: usize, at: Cursor) -> bool {
        let key_of = |door: &Door| door.lock().map(|key| self.sidecar.keys[key].name.as_str());
        let is_gated = match (at.gate, self.gates.get(&pair(left, right))) {
            (None, None) => true,
            (None, Some(door)) => at.path == 0 && key_of(door) == Some("") && door.room == left,
            (Some(Step::Lock(key)), Some(door)) => key_of(door) == Some(key) && door.room == left,
            (Some(Step::OneWay), Some(door)) => door.kind == "one_way" && door.room == right,
            (Some(_), Some(door)) => door.kind == "secret" && door.room == left,
            (Some(_), None) => false,
        };
        is_gated && self.neighbors[left].contains(&right)
    }

    /// What isn't the flow's own.
    fn rest(&self) -> Verdict {
        let count = self.owners.len();
        for &(room, path) in &self.stars {
            ensure!(self.owners[room].is_some_and(|owner| owner != path), "a * is room {room}, of no other path");
        }
        let all = (0..count).flat_map(|room| self.neighbors[room].iter().map(move |&next| pair(room, next)));
        let others: BTreeSet<_> = all.filter(|link| !self.links.contains(link)).collect();
        for link in &others {
            ensure!(!link.iter().any(|&room| self.is_named[room]), "a named room has the link {link:?} too");
            ensure!(!self.gates.contains_key(link), "the link {link:?} has a gate unasked");
        }
        let is_plain = |link: &&Pair| !self.gates.contains_key(*link) && !link.iter().any(|&room| self.is_named[room]);
        let plain = Vec::from_iter(self.links.iter().filter(is_plain).copied());
        let [zones, joined] =
            [plain.clone(), plain.into_iter().chain(others).collect()].map(|links| groups(count, &links));
        let own = (0..count).filter(|&room| self.owners[room].is_some());
        let mut zone_of_group = BTreeMap::new();
        for room in own.clone() {
            let first = *zone_of_group.entry(joined[room]).or_insert(zones[room]);
            ensure!(first == zones[room], "there is a way round a named room or a gate, from room {first} to {room}");
        }
        let mut maze = Maze::of(self.sidecar);
        let shortest = maze.least(maze.start, |_| 1);
        maze.ways.retain(|way| self.links.contains(&pair(way.from, way.to)));
        let along = maze.least(maze.start, |_| 1);
        let cut_short = own.clone().find(|&room| shortest[room] < along[room]);
        ensure!(cut_short.is_none(), "a loop cuts the way to room {cut_short:?} short");
        let left = count + self.grown - own.count() - self.is_named.iter().filter(|&&is| is).count();
        // Each may need a room on every storey, and one for each `*`. A ring from a room back to itself takes two.
        let is_ring = |steps: &[Step]| {
            let rooms = Vec::from_iter(steps.iter().filter(|step| step.gate().is_none()));
            matches!(rooms[..], [from @ Step::Name(_), Step::Growing, to] if from == to)
        };
        let needed = self.flow.steps().filter(|&step| step == Step::Growing).count()
            * (2 * self.sidecar.map.storeys - 1)
            + self.stars.len()
            + self.flow.0.iter().filter(|(_, steps)| is_ring(steps)).count();
        ensure!(self.grown <= needed.max(left / 2), "the steps ... have {} of {left} rooms", self.grown);
        Ok(())
    }
}

/// For each room, the lowest that it is joined to.
fn groups(count: usize, links: &[Pair]) -> Vec<usize> {
    let mut lowest = Vec::from_iter(0..count);
    while links.iter().any(|&[a, b]| lowest[a] != lowest[b]) {
        for &[a, b] in links {
            let least = lowest[a].min(lowest[b]);
            (lowest[a], lowest[b]) = (least, least);
        }
    }
    lowest
}
