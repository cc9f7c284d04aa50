//! Draws one wing of a finished layout again: new cuts, rooms and corridors, under the same ids.
//!
//! A draw cuts the wing afresh and puts a room in each leaf (`redraw`). A search then gives those rooms the old ids,
//! one link at a time, and lays each corridor clear of all that stays (`steps`, `assignment`). A corridor may come to join
//! other rooms than it did, but only rooms that open corridors join anyway. So no gate, stage or way round changes, and
//! a level that was sound stays so.
//!
//! If no draw of a part will do, its cut stays and its two halves are drawn in turn. What hangs on the whole level,
//! such as a role's place or `[require]`, is judged at the end (`rules`), and later attempts change less.

mod assignment;
mod redraw;
mod rules;
mod steps;

use redraw::Redrawer;
pub(crate) use rules::{Rejection, refusal};

use super::{Division, Doors, Gate, Graph, Layout, Via};
use crate::{
    cancel::Cancel,
    ids::{PartId, RoomId},
    rng::Rng,
    spec::{Reroll, Spec},
};

/// A part of the partition that is drawn again.
#[derive(Clone, Debug)]
pub(crate) struct Wing {
    part: PartId,
    /// In order of id.
    pub rooms: Vec<RoomId>,
    /// What it is drawn and furnished from.
    pub seed: String,
}

/// What an attempt may change, beside the rooms' rects and the corridors' routes.
#[derive(Clone, Copy, PartialEq)]
enum Freedom {
    CutsAndLinks,
    Cuts,
    Neither,
}

const FREEDOMS: [Freedom; 3] = [Freedom::CutsAndLinks, Freedom::Cuts, Freedom::Neither];

impl Wing {
    /// The smallest part that holds the reroll's rooms.
    pub fn of(spec: &Spec, layout: &Layout, reroll: &Reroll) -> Self {
        let listed = reroll.rooms.iter().map(|&room| layout.rooms[room].rect);
        let bounds = listed.reduce(|all, rect| all.union(&rect)).expect("a reroll has rooms");
        let mut part = root_of(spec, layout.rooms[reroll.rooms[0]].storey);
        while let Division::Cut { low, high, .. } = layout.partition[part].division {
            let holds = |&half: &PartId| layout.partition[half].rect.intersection(&bounds) == bounds;
            let Some(half) = [low, high].into_iter().find(holds) else { break };
            part = half;
        }
        // No spec's own seed has a control character, short of an escape for it.
        Self { part, rooms: rooms_in(layout, part), seed: format!("{}\u{1f}{}", layout.seed, reroll.seed) }
    }

    pub fn has_any(&self, rooms: &[RoomId]) -> bool {
        rooms.iter().any(|room| self.rooms.binary_search(room).is_ok())
    }

    /// How many attempts it gets: fewer, the more that each one costs.
    pub fn attempts(&self, layout: &Layout) -> usize {
        FREEDOMS.len() * (2048 / (self.rooms.len() + layout.rooms.len() / 64)).clamp(1, 48)
    }

    /// Attempt `number`, from 0, at a layout with this wing drawn again.
    pub fn attempt(&self, spec: &Spec, first: &Layout, number: usize, cancel: &Cancel) -> Result<Layout, Rejection> {
        let freedom = FREEDOMS[number * FREEDOMS.len() / self.attempts(first)];
        let seed = format!("{}#{number}", self.seed);
        let mut layout = Redrawer::new(spec, first, self, freedom, Rng::new(&seed, "wing", [0, 0])).run(cancel);
        relink(spec, &mut layout);
        rules::check(spec, first, &layout, self)?;
        layout.wings.push(Self { seed, ..self.clone() });
        Ok(Layout { doors: Doors::new(&layout), ..layout })
    }
}

fn root_of(spec: &Spec, storey: usize) -> PartId {
    PartId::new(storey * (2 * spec.split.leaves.count() - 1))
}

/// `part` and all the parts under it, in order of id.
fn parts_in(layout: &Layout, part: PartId) -> Vec<PartId> {
    let (mut parts, mut next) = (vec![part], 0);
    while let Some(&part) = parts.get(next) {
        if let Division::Cut { low, high, .. } = layout.partition[part].division {
            parts.extend([low, high]);
        }
        next += 1;
    }
    parts.sort_unstable();
    parts
}

/// In order of id.
fn rooms_in(layout: &Layout, part: PartId) -> Vec<RoomId> {
    let room_in = |part: PartId| match layout.partition[part].division {
        Division::Leaf { room } => Some(room),
        Division::Cut { .. } => None,
    };
    let mut rooms: Vec<_> = parts_in(layout, part).into_iter().filter_map(room_in).collect();
    rooms.sort_unstable();
    rooms
}

/// Brings the graph, the distances and the main path up to date with the corridors.
fn relink(spec: &Spec, layout: &mut Layout) {
    let mut links = std::mem::take(&mut layout.graph.links);
    for link in links.iter_mut().filter(|link| link.gate == Gate::Open) {
        if let Via::Corridor(id) = link.via {
            [link.from, link.to] = layout.corridors[id].rooms;
        }
    }
    layout.graph = Graph::new(layout.rooms.len(), links);
    layout.distances = layout.graph.distances(&[layout.start()]);
    if let Some(&exit) = layout.main_path.last().filter(|_| spec.flow.is_none()) {
        layout.set_main_path(layout.graph.way_to(exit, &layout.distances));
    }
}
