//! The rooms and corridors of a part that is drawn again, and the order in which a search lays them.
//!
//! A room is *loose* if nothing hangs on its own links: it is a normal room of the part, with no key and no place in a
//! flow. As the steps go on, open corridors join loose rooms into groups. An open corridor that ended at one room of a
//! group may end at any other, as they are joined already. So the groups come out as they were.

use crate::{
    groups::Groups,
    ids::{CorridorId, RoomId},
    layout::{Gate, Layout, Via},
    rng::Rng,
    spec::NORMAL,
};

/// An index into [`PartGraph::members`].
pub(super) type Member = usize;

pub(super) struct PartGraph {
    /// The part's rooms, and then those outside it that they have corridors to.
    pub members: Vec<RoomId>,
    is_loose: Vec<bool>,
    inside: usize,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub corridor: CorridorId,
    /// In the order of its route, which its doors' ids follow.
    ends: [Member; 2],
    is_open: bool,
}

pub(super) enum Step {
    /// In any free leaf.
    Place(Member),
    /// Each end is a choice of members that have their slots, or one member that takes its slot now.
    Join { corridor: CorridorId, ends: [Vec<Member>; 2] },
}

impl PartGraph {
    pub fn new(layout: &Layout, rooms: Vec<RoomId>, may_relink: bool) -> Self {
        let is_loose = |&id: &RoomId| {
            let is_plain = layout.roles[id] == NORMAL && layout.rooms[id].key.is_none();
            may_relink && is_plain && layout.flow_rooms.binary_search(&id).is_err()
        };
        let (mut members, mut links) = (rooms.clone(), Vec::<Link>::new());
        for link in rooms.iter().flat_map(|&room| layout.graph.links_of(room)) {
            let Via::Corridor(corridor) = link.via else { continue };
            let ends = layout.corridors[corridor].rooms.map(|room| {
                members.iter().position(|&member| member == room).unwrap_or_else(|| {
                    members.push(room);
                    members.len() - 1
                })
            });
            if links.iter().all(|link| link.corridor != corridor) {
                links.push(Link { corridor, ends, is_open: link.gate == Gate::Open });
            }
        }
        let mut is_loose: Vec<_> = rooms.iter().map(is_loose).collect();
        is_loose.resize(members.len(), false);
        Self { members, is_loose, inside: rooms.len(), links }
    }

    pub fn inside(&self) -> &[RoomId] {
        &self.members[..self.inside]
    }

    /// The links with the least choice come first, so that a search that must fail does so early.
    pub fn steps(&self, mut is_placed: Vec<bool>, rng: &mut Rng) -> Vec<Step> {
        let (mut left, mut steps) = (self.links.clone(), Vec::new());
        let mut groups = Groups::<Member>::new(self.members.len());
        rng.shuffle(&mut left);
        loop {
            let has_choice = |link: &Link, end: Member| link.is_open && self.is_loose[end];
            let rank = |link: &Link| {
                let placed = link.ends.iter().filter(|&&end| is_placed[end]);
                let choices = placed.clone().filter(|&&end| has_choice(link, end)).count();
                match (placed.count(), choices) {
                    (0, _) => None,
                    (2, 0) => Some(0),
                    (1, _) => Some(1 + choices),
                    _ => Some(3),
                }
            };
            let next = left.iter().enumerate().filter_map(|(index, link)| Some((rank(link)?, index))).min();
            if let Some((_, index)) = next {
                let link = left.swap_remove(index);
                let ends = link.ends.map(|end| match has_choice(&link, end) {
                    true => (0..self.inside).filter(|&other| groups.are_joined([end, other])).collect(),
                    false => vec![end],
                });
                steps.push(Step::Join { corridor: link.corridor, ends });
                link.ends.iter().for_each(|&end| is_placed[end] = true);
                if link.ends.iter().all(|&end| has_choice(&link, end)) {
                    groups.join(link.ends);
                }
                continue;
            }
            // A room with a role has the fewest leaves to choose from.
            let waiting = (0..self.inside).filter(|&member| !is_placed[member]);
            let Some(member) = waiting.min_by_key(|&member| self.is_loose[member]) else { return steps };
            is_placed[member] = true;
            steps.push(Step::Place(member));
        }
    }
}
