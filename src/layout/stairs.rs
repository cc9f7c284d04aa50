//! Flights of stairs, each inside a room and the room above it.

use super::{Storey, partition::leaves_in};
use crate::{
    geom::{Heading, Rect, X, Z, on_axis},
    rng::Rng,
    spec::Storeys,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    /// The lower, then the upper.
    pub rooms: [usize; 2],
    pub rect: Rect,
    pub up: Heading,
}

impl Flight {
    /// The line where it meets its lower (0) or upper (1) floor, and the way off it there.
    pub fn end(&self, end: usize) -> (Rect, Heading) {
        let off = if end == 0 { self.up.back() } else { self.up };
        (self.rect.side_facing(off), off)
    }
}

/// How well a flight can sit, best first: an index into [`Storeys::margins`] or else one cell, and whether
/// it keeps off the rooms' centres, where props and the spawn like to be.
const GRADES: [(Option<usize>, bool); 5] =
    [(Some(0), true), (Some(0), false), (Some(1), true), (Some(1), false), (None, false)];

/// The most places tried along each side of one overlap.
const MAX_SPOTS: usize = 16;

pub(super) struct Joiner<'a> {
    pub spec: &'a Storeys,
    pub width: i32,
}

struct Overlap {
    rooms: [usize; 2],
    rect: Rect,
    luck: i32,
}

impl Joiner<'_> {
    /// All the flights between two storeys, and the grade of the worst, which is `worst` or better.
    /// `arriving` are the flights that come up into `lower`. Rooms are numbered within their storeys.
    pub fn join(
        &self,
        lower: &Storey,
        upper: &Storey,
        arriving: &[Flight],
        worst: usize,
        rng: &mut Rng,
    ) -> Option<(Vec<Flight>, usize)> {
        let overlaps = self.overlaps(lower, upper, arriving, rng);
        let mut taken = vec![Vec::new(); lower.rooms.len()];
        arriving.iter().for_each(|flight| taken[flight.rooms[1]].push(flight.rect));
        let (mut flights, mut reached) = (Vec::new(), vec![false; upper.rooms.len()]);
        for (grade, &(margin, off_center)) in GRADES.iter().enumerate().take(worst + 1) {
            let margin = margin.map_or(1, |index| self.spec.margins[index]);
            for (may_share, overlap) in [false, true].into_iter().flat_map(|may| overlaps.iter().map(move |o| (may, o)))
            {
                let [low, high] = overlap.rooms;
                let rooms = [lower.rooms[low].rect, upper.rooms[high].rect];
                for (rect, up) in self.spots(overlap, margin) {
                    if !may_share && (reached[high] || !taken[low].is_empty()) {
                        break;
                    }
                    let is_central = off_center && rooms.iter().any(|room| self.is_central(rect, room));
                    if !is_central && !taken[low].iter().any(|other| other.overlaps(&rect.inset([-margin; 2]))) {
                        taken[low].push(rect);
                        reached[high] = true;
                        flights.push(Flight { rooms: overlap.rooms, rect, up });
                        if flights.len() == self.spec.stairs {
                            return Some((flights, grade));
                        }
                    }
                }
            }
        }
        None
    }

    /// Those that can hold a flight; the far ones from where a player arrives come first, so that a storey is crossed.
    fn overlaps(&self, lower: &Storey, upper: &Storey, arriving: &[Flight], rng: &mut Rng) -> Vec<Overlap> {
        let (long, short) = (self.spec.run + 2, self.width + 2);
        let holds = |rect: &Rect| [X, Z].iter().any(|&axis| rect.side(axis) >= long && rect.side(1 - axis) >= short);
        let (mut overlaps, mut stack) = (Vec::new(), Vec::new());
        for (low, room) in lower.rooms.iter().enumerate().filter(|(_, room)| holds(&room.rect)) {
            leaves_in(&upper.partition, 0, room.rect, &mut stack, |high| {
                let rect = room.rect.intersection(&upper.rooms[high].rect);
                if holds(&rect) {
                    overlaps.push(Overlap { rooms: [low, high], rect, luck: rng.between(0, 1 << 16) });
                }
            });
        }
        overlaps.sort_by_key(|overlap| {
            let apart =
                |flight: &Flight| [X, Z].iter().map(|&a| (flight.rect.min[a] - overlap.rect.min[a]).abs()).sum();
            -i64::from(arriving.first().map_or(1, apart)) * i64::from(overlap.luck + (1 << 16))
        });
        overlaps
    }

    /// Places for a flight, from one corner of the overlap on.
    fn spots(&self, overlap: &Overlap, margin: i32) -> impl Iterator<Item = (Rect, Heading)> {
        let (free, luck, run, width) = (overlap.rect.inset([margin; 2]), overlap.luck, self.spec.run, self.width);
        let coin = move |bit: i32| luck >> bit & 1 == 1;
        let starts = move |axis: usize, size: i32, from_high: bool| {
            let slack = free.side(axis) - size;
            let steps =
                (0..slack).step_by((size + margin) as usize).take(MAX_SPOTS).chain((slack >= 0).then_some(slack));
            steps.map(move |step| free.min[axis] + if from_high { slack - step } else { step })
        };
        (if coin(0) { [X, Z] } else { [Z, X] }).into_iter().flat_map(move |axis| {
            let spot = move |along: i32, lane: i32| {
                let rect = Rect { min: on_axis(axis, along, lane), max: on_axis(axis, along + run, lane + width) };
                (rect, Heading { axis, forward: coin(1) })
            };
            starts(1 - axis, width, coin(2))
                .flat_map(move |lane| starts(axis, run, coin(3)).map(move |along| spot(along, lane)))
        })
    }

    /// Within a metre of the room's centre.
    fn is_central(&self, flight: Rect, room: &Rect) -> bool {
        let center = [X, Z].map(|axis| room.min[axis] + room.max[axis]);
        flight.inset([-self.spec.margins[1]; 2]).map(|cells| 2 * cells).overlaps(&Rect { min: center, max: center })
    }
}

pub(super) const WORST_GRADE: usize = GRADES.len() - 1;
