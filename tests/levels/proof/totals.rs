//! How much of a total each room is proved to hold.
//!
//! A room is asked for its share as if that were a required count, so the same proof serves. Other totals may have taken
//! all that they could.

use super::RoomSpace;
use crate::read::sidecar::{Room, Sidecar};
use crate::spec::{PropRule, Spec};

/// Past this the proof is slow, and seldom succeeds.
const MOST_PROVED: usize = 6;

/// The most of a total that a room's doors, keys or centre allow, and its `count`.
pub fn places_in(level: &Sidecar, room: &Room, rule: &PropRule) -> usize {
    let doors = level.doors.iter().filter(|door| door.room == room.id);
    let places = match rule.place {
        _ if !rule.suits_piece(level, room.id) => 0,
        "door" | "lock" | "secret" | "one_way" => doors.filter(|door| rule.suits_door(level, door)).count(),
        "key" => level.keys.iter().filter(|key| key.room == room.id).count(),
        "center" => 1,
        _ => usize::MAX,
    };
    places.min(rule.in_piece(level, room.id).count[1])
}

pub fn capacity(spec: &Spec, level: &Sidecar, room: &Room, rule: &PropRule) -> usize {
    let holds = |count: usize| {
        let required = |other: &PropRule| match other.total {
            None => other.in_piece(level, room.id),
            Some(_) => {
                let count = if other.name == rule.name { count } else { places_in(level, room, other) };
                PropRule { count: [count; 2], total: None, optional: false, ..other.clone() }
            }
        };
        let rules: Vec<_> = spec.props.iter().filter(|rule| rule.suits_piece(level, room.id)).map(required).collect();
        let space = RoomSpace { spec, level, room, rules: rules.iter().filter(|rule| rule.least() > 0).collect() };
        space.rules.iter().all(|rule| rule.is_exempt() || space.holds(rule))
    };
    let most = places_in(level, room, rule).min(if rule.is_exempt() { usize::MAX } else { MOST_PROVED });
    (1..=most).take_while(|&count| holds(count)).count()
}

/// Whether the level is proved to hold the least of a rule's total.
pub fn holds_total(spec: &Spec, level: &Sidecar, rule: &PropRule) -> bool {
    let least = rule.total.map_or(0, |total| total.range[0]);
    let mut sums = level.rooms.iter().scan(0, |sum, room| {
        *sum += capacity(spec, level, room, rule);
        Some(*sum)
    });
    least == 0 || sums.any(|sum| sum >= least)
}
