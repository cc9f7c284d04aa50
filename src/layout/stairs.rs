//! Flights of stairs, each inside a room and the room above it.
//!
//! Wherever a lower and an upper room overlap, a few places are tried from one corner on. All overlaps are tried for
//! the best grade of place before any is tried for a worse one, and rooms with no flight yet come first.

use super::{
    Storey,
    partition::{ROOT, leaves_in},
};
use crate::{
    geom::{Axis, Cells, HalfCells, Heading, Rect, X, Z, on_axis},
    ids::{RoomId, TiVec, ti_vec},
    rng::Rng,
    spec::Storeys,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub lower: RoomId,
    pub upper: RoomId,
    pub rect: Rect<Cells>,
    pub up: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    Lower,
    Upper,
}

impl End {
    pub fn other(self) -> Self {
        if self == Self::Lower { Self::Upper } else { Self::Lower }
    }
}

impl Flight {
    pub fn room(&self, end: End) -> RoomId {
        if end == End::Lower { self.lower } else { self.upper }
    }

    /// The way off it, on to that end's floor.
    pub fn way_off(&self, end: End) -> Heading {
        if end == End::Lower { self.up.back() } else { self.up }
    }

    /// The line where it meets that end's floor.
    pub fn threshold(&self, end: End) -> Rect<Cells> {
        self.rect.side_facing(self.way_off(end))
    }
}

/// How well a flight sits.
struct Grade {
    margin: Margin,
    /// Props and the spawn like to be at a room's centre.
    avoids_center: bool,
}

/// The floor that is left all round a flight.
enum Margin {
    TwoMetres,
    OneMetre,
    OneCell,
}

/// Best first.
const GRADES: [Grade; 5] = [
    Grade { margin: Margin::TwoMetres, avoids_center: true },
    Grade { margin: Margin::TwoMetres, avoids_center: false },
    Grade { margin: Margin::OneMetre, avoids_center: true },
    Grade { margin: Margin::OneMetre, avoids_center: false },
    Grade { margin: Margin::OneCell, avoids_center: false },
];
pub(super) const WORST_GRADE: usize = GRADES.len() - 1;

/// The most places tried along each side of one overlap.
const MAX_SPOTS: usize = 16;

pub(super) struct FlightFinder<'a> {
    pub spec: &'a Storeys,
    pub width: i32,
}

/// All the flights between two storeys. Rooms are numbered within their storeys.
pub(super) struct Found {
    pub flights: Vec<Flight>,
    /// That of the worst, as an index into [`GRADES`].
    pub grade: usize,
}

struct Overlap {
    lower: RoomId,
    upper: RoomId,
    rect: Rect<Cells>,
    /// 16 random bits, which rank it and choose the corner to start from.
    draw: i32,
}

/// Two rooms, one above the other, that a flight can join.
pub(super) struct Well {
    overlap: Overlap,
    rooms: [Rect<Cells>; 2],
    /// The best that a flight can have there, as an index into [`GRADES`].
    pub grade: usize,
}

impl Well {
    pub fn lower(&self) -> RoomId {
        self.overlap.lower
    }

    pub fn upper(&self) -> RoomId {
        self.overlap.upper
    }
}

impl FlightFinder<'_> {
    /// For a search that picks its own pairs of rooms.
    pub fn wells(&self, lower: &Storey, upper: &Storey, rng: &mut Rng) -> Vec<Well> {
        let well = |overlap: Overlap| {
            let rooms = [lower.rooms[overlap.lower].rect, upper.rooms[overlap.upper].rect];
            let well = Well { overlap, rooms, grade: 0 };
            let grade = (0..=WORST_GRADE).find(|&grade| self.flight_of_grade(&well, grade, &[]).is_some())?;
            Some(Well { grade, ..well })
        };
        self.overlaps(lower, upper, &[], rng).into_iter().filter_map(well).collect()
    }

    /// The best that is of no grade past `worst`, and clear of the flights that have `taken` ground in its rooms.
    pub fn flight_in(&self, well: &Well, worst: usize, taken: &[Rect<Cells>]) -> Option<Flight> {
        (well.grade..=worst).find_map(|grade| self.flight_of_grade(well, grade, taken))
    }

    fn flight_of_grade(&self, well: &Well, grade: usize, taken: &[Rect<Cells>]) -> Option<Flight> {
        let (grade, margin) = (&GRADES[grade], self.cells(&GRADES[grade].margin));
        let is_clear = |rect: Rect<Cells>| {
            !(grade.avoids_center && well.rooms.iter().any(|room| is_central(self.spec, rect, room))
                || taken.iter().any(|other| other.overlaps(&rect.inset([-margin; 2]))))
        };
        let (rect, up) = self.spots(&well.overlap, margin).find(|&(rect, _)| is_clear(rect))?;
        Some(Flight { lower: well.lower(), upper: well.upper(), rect, up })
    }

    /// With no flight of a grade past `worst`. `arriving` are the flights that come up into `lower`.
    pub fn find(
        &self,
        lower: &Storey,
        upper: &Storey,
        arriving: &[Flight],
        worst: usize,
        rng: &mut Rng,
    ) -> Option<Found> {
        let overlaps = self.overlaps(lower, upper, arriving, rng);
        // The flights in each lower room. A spec can't ask for so many that a list of them is slow to look through.
        let mut taken: TiVec<RoomId, Vec<Rect<Cells>>> = ti_vec![Vec::new(); lower.rooms.len()];
        let mut upper_has_one: TiVec<RoomId, bool> = ti_vec![false; upper.rooms.len()];
        arriving.iter().for_each(|flight| taken[flight.upper].push(flight.rect));
        let mut flights = Vec::new();
        for (rank, grade) in GRADES.iter().enumerate().take(worst + 1) {
            let margin = self.cells(&grade.margin);
            for may_share in [false, true] {
                for overlap in &overlaps {
                    let rooms = [lower.rooms[overlap.lower].rect, upper.rooms[overlap.upper].rect];
                    for (rect, up) in self.spots(overlap, margin) {
                        if !may_share && (upper_has_one[overlap.upper] || !taken[overlap.lower].is_empty()) {
                            break;
                        }
                        // It lies inside its room with that margin, so it can be near only to flights of the same room.
                        let clear = rect.inset([-margin; 2]);
                        if grade.avoids_center && rooms.iter().any(|room| is_central(self.spec, rect, room))
                            || taken[overlap.lower].iter().rev().any(|other| other.overlaps(&clear))
                        {
                            continue;
                        }
                        taken[overlap.lower].push(rect);
                        upper_has_one[overlap.upper] = true;
                        flights.push(Flight { lower: overlap.lower, upper: overlap.upper, rect, up });
                        if flights.len() == self.spec.stairs {
                            return Some(Found { flights, grade: rank });
                        }
                    }
                }
            }
        }
        None
    }

    fn cells(&self, margin: &Margin) -> i32 {
        match margin {
            Margin::TwoMetres => self.spec.two_metres,
            Margin::OneMetre => self.spec.one_metre,
            Margin::OneCell => 1,
        }
    }

    /// Those that can hold a flight; the far ones from where a player arrives come first, so that a storey is crossed.
    fn overlaps(&self, lower: &Storey, upper: &Storey, arriving: &[Flight], rng: &mut Rng) -> Vec<Overlap> {
        let (long, short) = (self.spec.run + 2, self.width + 2);
        let holds =
            |rect: &Rect<Cells>| [X, Z].iter().any(|&axis| rect.side(axis) >= long && rect.side(axis.other()) >= short);
        let (mut overlaps, mut stack) = (Vec::new(), Vec::new());
        for (low, room) in lower.rooms.iter_enumerated().filter(|(_, room)| holds(&room.rect) && room.takes_flights()) {
            leaves_in(&upper.partition, ROOT, room.rect, &mut stack, |high| {
                let rect = room.rect.intersection(&upper.rooms[high].rect);
                if holds(&rect) && upper.rooms[high].takes_flights() {
                    overlaps.push(Overlap { lower: low, upper: high, rect, draw: rng.between(0, 1 << 16) });
                }
            });
        }
        overlaps.sort_by_key(|overlap| {
            let apart =
                |flight: &Flight| [X, Z].iter().map(|&a| (flight.rect.min[a] - overlap.rect.min[a]).abs()).sum();
            -i64::from(arriving.first().map_or(1, apart)) * i64::from(overlap.draw + (1 << 16))
        });
        overlaps
    }

    /// Places for a flight, from one corner of the overlap on.
    fn spots(&self, overlap: &Overlap, margin: i32) -> impl Iterator<Item = (Rect<Cells>, Heading)> {
        let (free, draw, run, width) = (overlap.rect.inset([margin; 2]), overlap.draw, self.spec.run, self.width);
        let coin = move |bit: i32| draw >> bit & 1 == 1;
        let starts = move |axis: Axis, size: i32, from_high: bool| {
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
            starts(axis.other(), width, coin(2))
                .flat_map(move |lane| starts(axis, run, coin(3)).map(move |along| spot(along, lane)))
        })
    }
}

/// Within a metre of the room's centre.
pub(super) fn is_central(spec: &Storeys, flight: Rect<Cells>, room: &Rect<Cells>) -> bool {
    let center = Rect::<HalfCells>::point([X, Z].map(|axis| room.min[axis] + room.max[axis]));
    flight.inset([-spec.one_metre; 2]).map(|cells| 2 * cells).overlaps(&center)
}
