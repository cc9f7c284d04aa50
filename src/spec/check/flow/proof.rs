//! The search for one set of choices that gives a level, which proves that the flow has any.
//!
//! Stretches are as short as they may be, unless the storeys need more. The `*`s are moved one at a time while that
//! helps, and then every way of placing them is tried, until the steps run out.

use super::faults::{self, Flaw};
use crate::{
    diagnostic::Result,
    ids::StopId,
    spec::{
        CountRange, Flow, Spec,
        flow::{Chart, Choices, Fault, Host, MAIN, Stack},
    },
};

/// About a tenth of a second.
const STEPS: usize = 6_000_000;
/// A stretch's rooms differ only in what they are next to, so three stand for any number.
const DISTINCT_ROOMS: usize = 3;

/// A place for a `*`, and the length that its stretch then needs.
type Place = (Host, usize);

struct Search<'a> {
    flow: &'a Flow,
    stack: Stack,
    /// Each `*` with its places.
    stars: Vec<(StopId, Vec<Place>)>,
    steps_left: usize,
    /// The choices that came nearest.
    best: Option<(Choices, Flaw)>,
}

pub(super) fn shortest(flow: &Flow, spec: &Spec) -> Result<Choices> {
    let stars: Vec<(_, Vec<_>)> = flow.stars().map(|star| (star, places(flow, star).collect())).collect();
    if let Some(&(star, _)) = stars.iter().find(|(_, places)| places.is_empty()) {
        return Err(faults::no_host(flow, star));
    }
    let mut search = Search { flow, stack: Stack::of(spec), stars, steps_left: STEPS, best: None };
    search.run().ok_or_else(|| {
        let (choices, flaw) = search.best.take().expect("one set of choices is always judged");
        faults::explain(flow, &choices, flaw, spec)
    })
}

fn places(flow: &Flow, star: StopId) -> impl Iterator<Item = Place> {
    flow.hosts_for(star).flat_map(|stop| {
        let CountRange { least, most } = flow.stops[stop].kind.lengths();
        let lengths = least.max(1)..=least.max(most.min(DISTINCT_ROOMS));
        lengths
            .flat_map(move |length| (0..length.min(DISTINCT_ROOMS)).map(move |offset| (Host { stop, offset }, length)))
    })
}

impl Search<'_> {
    fn run(&mut self) -> Option<Choices> {
        let mut picks = vec![0; self.stars.len()];
        let mut nearest = match self.judge(&picks) {
            Ok(choices) => return Some(choices),
            Err(distance) => distance,
        };
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for star in 0..picks.len() {
                let mut kept = picks[star];
                for pick in 0..self.stars[star].1.len() {
                    (self.steps_left > 0).then_some(())?;
                    picks[star] = pick;
                    match self.judge(&picks) {
                        Ok(choices) => return Some(choices),
                        Err(distance) if distance < nearest => (kept, nearest, has_moved) = (pick, distance, true),
                        Err(_) => {}
                    }
                }
                picks[star] = kept;
            }
        }
        picks.fill(0);
        // Counts up, with a digit for each `*`.
        while let Some(star) = (0..picks.len()).find(|&star| picks[star] + 1 < self.stars[star].1.len()) {
            (self.steps_left > 0).then_some(())?;
            picks[..star].fill(0);
            picks[star] += 1;
            if let Ok(choices) = self.judge(&picks) {
                return Some(choices);
            }
        }
        None
    }

    /// The error is how far these places are from a level.
    fn judge(&mut self, picks: &[usize]) -> std::result::Result<Choices, [usize; 2]> {
        let lengths = self.flow.stops.iter().map(|stop| stop.kind.lengths().least).collect();
        let mut choices = Choices { lengths, hosts: self.flow.stops.iter().map(|_| None).collect() };
        for ((star, places), &pick) in self.stars.iter().zip(picks) {
            let (host, length) = places[pick];
            choices.hosts[*star] = Some(host);
            choices.lengths[host.stop] = choices.lengths[host.stop].max(length);
        }
        let Err(flaw) = self.settle(&mut choices) else { return Ok(choices) };
        let distance = flaw.distance();
        if self.best.as_ref().is_none_or(|(_, best)| distance < best.distance()) {
            self.best = Some((choices, flaw));
        }
        Err(distance)
    }

    fn settle(&mut self, choices: &mut Choices) -> std::result::Result<(), Flaw> {
        let lengths = choices.lengths.iter().map(|&length| length.min(DISTINCT_ROOMS + 1)).collect();
        let chart = Chart::new(self.flow, &Choices { lengths, hosts: choices.hosts.clone() });
        self.steps_left = self.steps_left.saturating_sub(4 * chart.rooms.len() + 20);
        let clashes = chart.clashes();
        if !clashes.is_empty() {
            return Err(Flaw::Clash { chart, links: clashes });
        }
        if let Err(fault) = chart.prove(&mut self.steps_left) {
            return Err(Flaw::Unsound { chart, fault });
        }
        if choices.room_count() > self.stack.rooms * self.stack.storeys {
            return Err(Flaw::TooLarge(choices.room_count()));
        }
        if !self.spans(choices) {
            *choices = self.lengthened(choices).ok_or(Flaw::CannotSpan)?;
        }
        Ok(())
    }

    fn spans(&mut self, choices: &Choices) -> bool {
        // One hopeless search must not take the steps of all the others.
        let allowed = STEPS / 100 + 8 * choices.room_count();
        let mut left = allowed;
        let spans = self.stack.span(&Chart::new(self.flow, choices), |_| None, Stack::EVEN_LEAN, &mut left).is_some();
        self.steps_left = self.steps_left.saturating_sub(allowed - left + 4 * choices.room_count());
        spans
    }

    /// Lengthens the stretches in turn until the flow spans the storeys, and then takes back what wasn't needed.
    fn lengthened(&mut self, least: &Choices) -> Option<Choices> {
        let (flow, total) = (self.flow, self.stack.rooms * self.stack.storeys);
        let mut choices = [true, false].into_iter().find_map(|is_main_only| {
            let may_grow = |stop: &StopId| !is_main_only || flow.stops[*stop].at.path == MAIN;
            let mut choices = least.clone();
            // A stretch that passes every storey twice can do no more.
            for _ in 0..2 * self.stack.storeys {
                for stop in flow.stops.keys().filter(may_grow) {
                    let has_space = choices.lengths[stop] < flow.stops[stop].kind.lengths().most;
                    if has_space && self.steps_left > 0 && choices.room_count() < total {
                        choices.lengths[stop] += 1;
                        if self.spans(&choices) {
                            return Some(choices);
                        }
                    }
                }
            }
            None
        })?;
        for stop in flow.stops.keys() {
            while choices.lengths[stop] > least.lengths[stop] && self.steps_left > 0 {
                choices.lengths[stop] -= 1;
                if !self.spans(&choices) {
                    choices.lengths[stop] += 1;
                    break;
                }
            }
        }
        Some(choices)
    }
}

impl Flaw {
    /// The less, the nearer to a level.
    fn distance(&self) -> [usize; 2] {
        match self {
            Self::CannotSpan => [0, 0],
            Self::TooLarge(rooms) => [1, *rooms],
            Self::Unsound { fault: Fault::Trap(_), .. } => [2, 0],
            Self::Unsound { fault: Fault::NeedsSecret(link), .. } => [3, usize::MAX - link.index()],
            Self::Unsound { fault: Fault::Unreached { count, .. }, .. } => [4, *count],
            Self::Unsound { fault: Fault::Shut(link), .. } => [5, usize::MAX - link.index()],
            Self::Unsound { fault: Fault::Unproven, .. } => [6, 0],
            Self::Clash { links, .. } => [7, links.len()],
        }
    }
}
