//! The parts of a wing, from the whole down: each is drawn afresh if it can be, and else left to its two halves.

use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::{
    Freedom, Wing,
    assignment::{Assignment, Drawn, Obstacles},
    parts_in, rooms_in, root_of,
    rules::Limits,
    steps::PartGraph,
};
use crate::{
    cancel::Cancel,
    geom::{Cells, Rect, X, Z},
    ids::{CorridorId, PartId, RoomId},
    layout::{
        Division, Layout, Part, Room,
        partition::{Partition, leaves_in, partition},
        rooms::rooms,
        sized::Order,
    },
    rng::Rng,
    spec::{Leaves, Spec},
};

/// A part with more rooms keeps its cut, so that time grows no faster than the wing.
const MOST_ROOMS: usize = 32;
/// Rooms that are drawn for one part before it is given up.
const ROOM_DRAWS_A_PART: usize = 384;

pub(super) struct Redrawer<'a> {
    spec: &'a Spec,
    wing: &'a Wing,
    freedom: Freedom,
    limits: Limits,
    /// Its graph is out of date. But a room that hasn't been drawn again has the same corridors, by id.
    layout: Layout,
    /// Where each corridor of the storey lies, or has lain.
    corridors: RTree<GeomWithData<Rectangle<[i64; 2]>, CorridorId>>,
    /// Every branch of the storey's partition is cut equally often.
    is_even: bool,
    rng: Rng,
}

fn envelope(rect: Rect<Cells>) -> AABB<[i64; 2]> {
    AABB::from_corners(rect.min.map(i64::from), rect.max.map(i64::from))
}

fn filed(layout: &Layout, id: CorridorId) -> impl Iterator<Item = GeomWithData<Rectangle<[i64; 2]>, CorridorId>> {
    layout.corridor_rects(id).map(move |rect| GeomWithData::new(envelope(rect).into(), id))
}

impl<'a> Redrawer<'a> {
    pub fn new(spec: &'a Spec, first: &Layout, wing: &'a Wing, freedom: Freedom, rng: Rng) -> Self {
        let storey = first.partition[wing.part].storey;
        let corridors = first.corridors.keys().filter(|&id| first.corridor_storey(id) == storey);
        let has_sized_rooms = first.rooms.iter().any(|room| room.storey == storey && room.reserved.is_some());
        Self {
            spec,
            wing,
            freedom,
            limits: Limits::new(spec, first, wing),
            layout: first.clone(),
            corridors: RTree::bulk_load(corridors.flat_map(|id| filed(first, id)).collect()),
            is_even: matches!(spec.split.leaves, Leaves::Depth(_)) && !has_sized_rooms,
            rng,
        }
    }

    pub fn run(mut self, cancel: &Cancel) -> Layout {
        let mut stack = vec![self.wing.part];
        while let Some(part) = stack.pop().filter(|_| !cancel.is_set()) {
            let rooms = rooms_in(&self.layout, part);
            let most = if self.freedom == Freedom::Neither { 1 } else { MOST_ROOMS };
            let is_drawn = rooms.len() <= most && self.redraw(part, rooms);
            if let (false, Division::Cut { low, high, .. }) = (is_drawn, self.layout.partition[part].division) {
                stack.extend([high, low]);
            }
        }
        self.layout
    }

    /// Whether a draw of it would do.
    fn redraw(&mut self, part: PartId, ids: Vec<RoomId>) -> bool {
        let (spec, whole) = (self.spec, self.layout.partition[part].rect);
        let leaves = if self.is_even { Leaves::Depth(ids.len().ilog2()) } else { Leaves::Count(ids.len()) };
        let graph = PartGraph::new(&self.layout, ids, self.freedom == Freedom::CutsAndLinks);
        let obstacles = self.obstacles(part, &graph);
        for draw in 0..ROOM_DRAWS_A_PART / leaves.count() {
            let (sized, orders) = self.orders(whole, &graph, draw % 2 == 1);
            let Ok(cut) = partition(spec, whole, leaves, &orders, &mut self.rng) else { continue };
            let drawn = rooms(spec, &cut, &orders, &mut self.rng);
            let mut assignment = Assignment::new(spec, &self.layout, &self.limits, &obstacles, &graph, &cut, drawn.raw);
            let reserved = cut.reserved.iter().map(|(slot, &order)| (sized[order], slot.index()));
            if assignment.settle(reserved) && assignment.search(&mut self.rng) {
                self.replace(part, &cut, assignment.finish());
                return true;
            }
        }
        false
    }

    /// The sized rooms, as members of the part's graph, and an order for each. One that `stays` wishes for where it is.
    fn orders(&mut self, whole: Rect<Cells>, graph: &PartGraph, stays: bool) -> (Vec<usize>, Vec<Order>) {
        let order = |(member, &id): (usize, &RoomId)| {
            let room = &self.layout.rooms[id];
            let near = if stays { room.rect } else { whole };
            let wish = [X, Z].map(|axis| self.rng.between(near.min[axis], near.max[axis]));
            Some((member, Order::like(self.spec, room, wish)?))
        };
        graph.inside().iter().enumerate().filter_map(order).unzip()
    }

    /// The rooms and corridors that stay, wherever one of the part's corridors might run.
    fn obstacles(&self, part: PartId, graph: &PartGraph) -> Obstacles {
        let (layout, Part { storey, rect, .. }) = (&self.layout, self.layout.partition[part]);
        let rooms = graph.members.iter().map(|&id| layout.rooms[id].rect);
        let near = rooms.fold(rect, |all, rect| all.union(&rect)).inset([-layout.corridor_width - 2; 2]);
        let mut obstacles = Obstacles::default();
        leaves_in(&layout.partition, root_of(self.spec, storey), near, &mut Vec::new(), |room| {
            obstacles.rooms.extend((!graph.members.contains(&room)).then_some(layout.rooms[room].rect));
        });
        let mut ids: Vec<_> =
            self.corridors.locate_in_envelope_intersecting(envelope(near)).map(|leg| leg.data).collect();
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|&id| graph.links.iter().all(|link| link.corridor != id));
        obstacles.corridors = ids.into_iter().flat_map(|id| layout.corridor_rects(id)).collect();
        obstacles
    }

    /// The new parts take the ids of the old, in order.
    fn replace(&mut self, part: PartId, cut: &Partition, Drawn { rooms, corridors }: Drawn) {
        let (ids, layout) = (parts_in(&self.layout, part), &mut self.layout);
        let storey = layout.partition[part].storey;
        for (new, &id) in cut.parts.iter().zip(&ids) {
            let division = match new.division {
                Division::Cut { axis, low, high } => {
                    Division::Cut { axis, low: ids[low.index()], high: ids[high.index()] }
                }
                Division::Leaf { room: slot } => {
                    let (room, Room { rect, reserved, .. }) = rooms[slot.index()];
                    layout.rooms[room] = Room { leaf: id, rect, reserved, ..layout.rooms[room] };
                    Division::Leaf { room }
                }
            };
            layout.partition[id] = Part { storey, rect: new.rect, division };
        }
        for (id, corridor) in corridors {
            layout.corridors[id] = corridor;
            filed(layout, id).for_each(|leg| self.corridors.insert(leg));
        }
    }
}
