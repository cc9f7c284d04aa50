//! The choices of one round: how long each stretch is, which room each `*` stands for, and the storey of every room.
//!
//! Backtracking would be slow to place a long stretch. So a draft holds only its first rooms, and the rest is `Growth`.

use super::{ROUNDS, site::is_sized};
use crate::{
    ids::{ChartRoomId, RoleId, StopId, TiVec},
    rng::Rng,
    spec::{Chart, Choices, Flow, Host, MAIN, Spec, Stack, StopKind},
};

/// From this round on, stretches give way towards their least.
const FIRST_SHORT_ROUND: usize = 4;
/// The most rooms of a stretch on each storey that a draft holds, in even and in odd rounds. Growth can't fill a storey.
const DRAFTED: [usize; 2] = [12, 48];
/// Draws of a room for each `*`.
const TRIES: usize = 3;

pub(super) struct Draft {
    pub chart: Chart,
    /// From the ground.
    pub storeys: TiVec<ChartRoomId, usize>,
    /// Up from each storey, besides the chart's own.
    pub spare_flights: Vec<usize>,
    pub growth: Vec<Growth>,
}

/// The rooms that a stretch is still to get.
pub(super) struct Growth {
    pub stop: StopId,
    pub wanted: usize,
    /// With fewer the round has failed.
    pub needed: usize,
}

pub(super) struct Drafter<'a> {
    spec: &'a Spec,
    flow: &'a Flow,
    rng: Rng,
    lengths: TiVec<StopId, usize>,
    /// The roles that the partition has made a room for, and on which storey from the start's.
    pins: Vec<(RoleId, usize)>,
}

impl<'a> Drafter<'a> {
    pub fn new(spec: &'a Spec, flow: &'a Flow, mut rng: Rng) -> Self {
        Self { spec, flow, lengths: lengths(flow, spec.room_count(), &mut rng), rng, pins: Vec::new() }
    }

    pub fn keep_sized_rooms_of(&mut self, draft: &Draft) {
        let sized = draft.chart.rooms.iter().zip(&draft.storeys).filter(|(room, _)| is_sized(self.spec, room.role));
        self.pins = sized.map(|(room, &storey)| (room.role, storey.abs_diff(self.spec.start_storey()))).collect();
    }

    /// None if these choices don't span the storeys.
    pub fn draft(&mut self, round: usize, work: &mut usize) -> Option<Draft> {
        let (flow, shortest, storeys) = (self.flow, &self.flow.shortest, self.spec.storey_count());
        let (mut choices, mut growth) = (shortest.clone(), Vec::new());
        for (stop, &drawn) in self.lengths.iter_enumerated() {
            let (least, is_growing) = (shortest.lengths[stop], flow.stops[stop].kind == StopKind::Growing);
            let most =
                if flow.stops[stop].at.path == MAIN { storeys } else { 1 } * DRAFTED[round % 2] + 2 * (storeys - 1);
            let kept = |length: usize| match round.checked_sub(FIRST_SHORT_ROUND) {
                None => length,
                Some(short) => {
                    let rounds = ROUNDS - FIRST_SHORT_ROUND;
                    least.min(length) + length.saturating_sub(least) * (rounds - 1 - short) / rounds
                }
            };
            let drafted = kept(drawn.min(most));
            let wanted = if is_growing || drawn > most { drawn } else { drafted };
            let needed = match round < FIRST_SHORT_ROUND {
                // What it doesn't get goes to the others.
                true if is_growing => drawn / 2,
                true => drawn,
                false => flow.stops[stop].kind.lengths().least,
            };
            choices.lengths[stop] = drafted;
            growth.extend((wanted > drafted).then(|| Growth {
                stop,
                wanted: wanted - drafted,
                needed: needed.saturating_sub(drafted),
            }));
        }
        let drawn = self.with_hosts_drawn(&choices, work);
        let (chart, from_start) = drawn.iter().chain([&choices]).find_map(|choices| self.span(choices, work))?;
        let storeys: TiVec<_, _> = from_start.iter().map(|storey| storey.abs_diff(self.spec.start_storey())).collect();
        Some(Draft { spare_flights: Stack::of(self.spec).spare_flights(&chart, &storeys), chart, storeys, growth })
    }

    fn span(&mut self, choices: &Choices, work: &mut usize) -> Option<(Chart, TiVec<ChartRoomId, usize>)> {
        let chart = Chart::new(self.flow, choices);
        let pin = |room: ChartRoomId| {
            self.pins.iter().find(|(role, _)| *role == chart.rooms[room].role).map(|&(_, storey)| storey)
        };
        let allowed = 400 + 40 * chart.rooms.len();
        let mut left = allowed;
        let storeys = Stack::of(self.spec).span(&chart, pin, self.rng.below(256), &mut left);
        *work += 2 * chart.rooms.len() + (allowed - left) / 2;
        Some((chart, storeys?))
    }

    /// Each `*` in turn moves to a room that is drawn, if the flow stays sound. None if there is no `*`.
    fn with_hosts_drawn(&mut self, choices: &Choices, work: &mut usize) -> Option<Choices> {
        let flow = self.flow;
        flow.stars().next()?;
        let mut choices = choices.clone();
        for star in flow.stars() {
            let own = |stop| (0..choices.lengths[stop]).map(move |offset| Host { stop, offset });
            let hosts: Vec<_> = flow.hosts_for(star).flat_map(own).collect();
            let kept = choices.hosts[star];
            let is_moved = (0..TRIES).any(|_| {
                // Of two, the room with fewer `*`s, as a room has space for only a few doors.
                let crowd = |host: &Host| choices.hosts.iter().filter(|other| **other == Some(*host)).count();
                let two = [self.rng.pick(&hosts), self.rng.pick(&hosts)];
                let others = |host: &Host| crowd(host) - usize::from(kept == Some(*host) && crowd(host) > 0);
                choices.hosts[star] = two.into_iter().min_by_key(others);
                let chart = Chart::new(flow, &choices);
                let allowed = 2_000 + 200 * chart.rooms.len();
                let mut left = allowed;
                let is_sound = chart.clashes().is_empty() && chart.is_sound(&mut left);
                *work += chart.rooms.len() + (allowed - left) / 4;
                is_sound
            });
            if !is_moved {
                choices.hosts[star] = kept;
            }
        }
        Some(choices)
    }
}

/// Ranges are drawn, and shortened until they fit. The steps `"..."` then share half of the rooms that are left.
fn lengths(flow: &Flow, rooms: usize, rng: &mut Rng) -> TiVec<StopId, usize> {
    let mut lengths = flow.shortest.lengths.clone();
    let spare = rooms - flow.shortest.room_count();
    let draw = |(stop, &least): (StopId, &usize)| match flow.stops[stop].kind {
        StopKind::Stretch { most, .. } => rng.below(most - least + 1) as u64,
        _ => 0,
    };
    let extras: Vec<_> = lengths.iter_enumerated().map(draw).collect();
    let asked: u64 = extras.iter().sum();
    let (granted, mut before) = (asked.min(spare as u64), 0);
    // Rounding the running sum loses no room.
    let share = |sum: u64| (sum * granted / asked.max(1)) as usize;
    for (length, extra) in lengths.iter_mut().zip(extras) {
        *length += share(before + extra) - share(before);
        before += extra;
    }

    let mut growing: Vec<_> = flow.stops.keys().filter(|&stop| flow.stops[stop].kind == StopKind::Growing).collect();
    rng.shuffle(&mut growing);
    let held: usize = growing.iter().map(|&stop| lengths[stop]).sum();
    let more = ((spare - granted as usize + held) / 2).saturating_sub(held);
    for (rank, &stop) in growing.iter().enumerate() {
        lengths[stop] += (more + rank) / growing.len();
    }
    lengths
}
