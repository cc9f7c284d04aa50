//! Sized and handmade rooms: a role with a `size` or `templates` has its leaves reserved while the map is cut.
//!
//! `orders` draws the rooms and deals them to storeys, and `cuts` makes space for them. A reserved room has its role
//! from the first, so the level is joined to suit that role's `place` (`course`), where plain roles pick among the rooms
//! of a level that is already joined.

mod advice;
mod course;
mod cuts;
mod orders;

pub(super) use advice::{advice, key};
pub(super) use course::{main_path, stack};
pub(super) use cuts::{Cutter, Load};
pub(super) use orders::{Order, Settled, deal};

use super::Room;
use crate::{
    geom::{Cells, Heading, Orientation, Rect, X, Z},
    ids::{RoleId, TemplateId},
    rng::Rng,
    spec::{EXIT, RolePlace, Spec, WallSpan},
};

/// What a room's leaf was reserved for. Its rect is final.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reserved {
    pub role: RoleId,
    pub stamp: Option<Stamp>,
    /// It is the exit, a dead end or off the path, and so has one link.
    is_terminal: bool,
}

/// A template, as it lies in a room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub template: TemplateId,
    pub orientation: Orientation,
}

/// Why an attempt failed for a sized role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trouble {
    NoSpace,
    /// No corridor reaches it, or it cuts other rooms off.
    Unjoined,
    Misplaced,
}

impl Room {
    pub fn reserved_for(&self) -> Option<RoleId> {
        self.reserved.map(|reserved| reserved.role)
    }

    pub fn stamp(&self) -> Option<Stamp> {
        self.reserved?.stamp
    }

    pub(super) fn wants_one_door(&self) -> bool {
        self.reserved.is_some_and(|reserved| reserved.is_terminal)
    }

    pub(super) fn takes_flights(&self) -> bool {
        self.stamp().is_none() && !self.wants_one_door()
    }

    pub(super) fn most_doors(&self, spec: &Spec) -> usize {
        self.stamp().map_or(usize::MAX, |stamp| spec.templates[stamp.template].most_doors(spec.corridor_width()))
    }

    /// Where its doors may be.
    pub(super) fn doorways(&self, spec: &Spec) -> Vec<WallSpan> {
        let Some(Stamp { template, orientation }) = self.stamp() else {
            let line = |outward: Heading| self.rect.side_facing(outward).inset(outward.turned().step([0; 2], 1));
            return Heading::ALL.map(|outward| WallSpan { line: line(outward), outward }).into();
        };
        let template = &spec.templates[template];
        template.doorways.iter().map(|doorway| template.laid(doorway, orientation, self.rect)).collect()
    }
}

/// An order's room in its leaf. Of the ways that it fits, it is turned so that the fewest doors face off the map.
pub(super) fn place(spec: &Spec, order: &Order, leaf: Rect<Cells>, rng: &mut Rng) -> (Rect<Cells>, Reserved) {
    let (footprint, space, ample) = (order.footprint, leaf.inset(spec.rooms.offset), order.ample_margin(spec));
    let mut numbers: Vec<_> = (0..if footprint.may_turn { Orientation::COUNT } else { 1 }).collect();
    rng.shuffle(&mut numbers);
    let fits =
        |way: Orientation, within: Rect<Cells>| [X, Z].iter().all(|&a| way.size(footprint.size)[a] <= within.side(a));
    let faces_off = |way: Orientation| {
        let doorways = footprint.template.iter().flat_map(|&id| &spec.templates[id].doorways);
        let map = spec.map.rect();
        doorways.map(|doorway| way.heading(doorway.outward)).filter(|&side| leaf.edge(side) == map.edge(side)).count()
    };
    let ways = numbers.into_iter().map(Orientation::nth).filter(|&way| fits(way, space));
    let orientation =
        ways.min_by_key(|&way| (!fits(way, leaf.inset(ample)), faces_off(way))).expect("its leaf holds it");
    let size = orientation.size(footprint.size);
    let min = [X, Z].map(|axis| {
        let slack = space.side(axis) - size[axis];
        let kept = (ample[axis] - spec.rooms.offset[axis]).max(slack / 4).min(slack / 2);
        space.min[axis] + rng.between(kept, slack - kept + 1)
    });
    let is_terminal = match spec.roles[order.role].rule {
        Some(rule) => matches!(rule.place, RolePlace::DeadEnd | RolePlace::OffPath),
        None => order.role == EXIT && spec.flow.is_none() && spec.split.leaves.count() > 1,
    };
    let stamp = footprint.template.map(|template| Stamp { template, orientation });
    (Rect { min: [0, 0], max: size }.moved(min), Reserved { role: order.role, stamp, is_terminal })
}

/// The most cells that a plain room may have, so that a sized role with `place = "largest"` is that.
pub(super) fn most_cells(spec: &Spec) -> i64 {
    let is_largest = |&role: &RoleId| {
        spec.roles[role].rule.is_some_and(|rule| rule.place == RolePlace::Largest && rule.count.most > 0)
    };
    let roles = spec.roles.keys().filter(|_| spec.has_sized_rooms).filter(is_largest);
    roles.flat_map(|role| spec.footprints(role)).map(|footprint| footprint.cells()).min().unwrap_or(i64::MAX)
}
