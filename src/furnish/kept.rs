//! What stays as it was when a wing is drawn again: the shape and the props of each space that the wing doesn't touch.
//!
//! They are copied, and not drawn again from the same streams, as a `total` or a `count_at_exit` may come out otherwise now.

use super::{Furnished, SpaceId};
use crate::{
    ids::{CorridorId, RoomId, RuleId, TiVec, ti_vec},
    layout::Layout,
};

/// The default keeps nothing.
#[derive(Debug, Default)]
pub(crate) struct Kept {
    rooms: TiVec<RoomId, bool>,
    corridors: TiVec<CorridorId, bool>,
    /// The props in those that count towards a `total`.
    counts: TiVec<RuleId, usize>,
}

impl Kept {
    /// For a layout whose last wing has been drawn again since `before`.
    pub(super) fn new(before: &Furnished, layout: &Layout) -> Self {
        let wing = layout.wings.last().expect("a wing has been drawn again");
        let mut rooms: TiVec<RoomId, bool> = ti_vec![true; layout.rooms.len()];
        let touched = layout.corridors.iter().filter(|corridor| wing.has_any(&corridor.rooms));
        touched.flat_map(|corridor| &corridor.rooms).chain(&wing.rooms).for_each(|&room| rooms[room] = false);
        // A room beside the wing may draw other doorways from its kit, and its corridors must meet those.
        let has_kit = before.spec.has_kit();
        let is_kept =
            |ends: [RoomId; 2]| if has_kit { ends.iter().all(|&room| rooms[room]) } else { !wing.has_any(&ends) };
        let corridors = layout.corridors.iter().map(|corridor| is_kept(corridor.rooms)).collect();
        let mut kept = Self { rooms, corridors, counts: ti_vec![0; before.spec.props.len()] };
        for prop in before.contents.props.iter().filter(|prop| !prop.is_planned) {
            kept.counts[prop.rule] += usize::from(kept.has(prop.space));
        }
        kept
    }

    pub fn has(&self, space: SpaceId) -> bool {
        let is_kept = match space {
            SpaceId::Room(id) => self.rooms.get(id),
            SpaceId::Corridor(id) => self.corridors.get(id),
        };
        is_kept == Some(&true)
    }

    pub fn count(&self, rule: RuleId) -> usize {
        self.counts.get(rule).copied().unwrap_or(0)
    }
}
