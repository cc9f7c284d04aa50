//! Every room and corridor as the layout has it, with its materials: square or as its plan has it, flat, and as high
//! as the walls.

use super::{Finish, Roof, Socket, Space, SpaceId, SpaceShape, Spaces, design::styling, handmade};
use crate::{
    geom::{Polygon, Subcells, X, Z},
    ids::{CorridorId, MaterialId, RoomId},
    layout::{Door, Layout},
    rng::Rng,
    spec::{CorridorShape, RoomShape, Spec, Styling},
};

pub(super) fn spaces(spec: &Spec, layout: &Layout) -> Spaces {
    let mut draws = FinishDraws::new(spec, &layout.seed, [0, 0]);
    let mut spaces = Spaces {
        rooms: layout.rooms.keys().map(|id| room(spec, layout, id, &mut draws)).collect(),
        ..Spaces::default()
    };
    if spec.corridors.is_some() {
        let mut draws = FinishDraws::new(spec, &layout.seed, [1, 0]);
        spaces.corridors = layout.corridors.keys().map(|id| corridor(spec, layout, id, &mut draws)).collect();
    }
    spaces
}

fn room(spec: &Spec, layout: &Layout, id: RoomId, draws: &mut FinishDraws) -> Space {
    let (room, styling) = (&layout.rooms[id], styling(spec, layout, SpaceId::Room(id)));
    let floors = spec.roles[layout.roles[id]].materials.as_ref().or_else(|| styling.get(|look| &look.room_floors));
    let (rect, middle) = (room.rect.in_subcells(), room.rect.scaled(spec.map.cell_size).center());
    let mut space = Space {
        id: SpaceId::Room(id),
        storey: room.storey,
        style: styling.strongest(),
        shape: SpaceShape::Room(RoomShape::Rect),
        outline: Polygon::of_rect(rect),
        narrowest: rect.side(X).min(rect.side(Z)),
        sockets: layout.doors_of(id).map(|door| Socket::new(door, door.inward, spec)).collect(),
        anchor: middle,
        center: middle,
        height: spec.wall_height(),
        roof: Roof::Flat,
        is_on_cells: false,
        lining: None,
        handmade: None,
        finish: draws.of(spec, layout, SpaceId::Room(id), floors, styling),
    };
    handmade::stamp(spec, layout, id, &mut space);
    space
}

fn corridor(spec: &Spec, layout: &Layout, id: CorridorId, draws: &mut FinishDraws) -> Space {
    let (route, styling) = (&layout.corridors[id].route, styling(spec, layout, SpaceId::Corridor(id)));
    // An L's corner, or else the middle of its middle leg. Two points in half cells add up to quarter cells.
    let points = route.points();
    let (a, b) = (points[(points.len() - 1) / 2], points[points.len() / 2]);
    let middle = [X, Z].map(|axis| f64::from(a[axis] + b[axis]) * spec.map.cell_size / 4.0);
    let socket = |door: &Door| Socket::new(door, door.inward.back(), spec);
    Space {
        id: SpaceId::Corridor(id),
        storey: layout.corridor_storey(id),
        style: styling.strongest(),
        shape: SpaceShape::Corridor(CorridorShape::Plain),
        outline: route.outline(layout.corridor_width),
        narrowest: layout.corridor_width * Subcells::PER_CELL,
        sockets: layout.doors.of_corridor(id).map(socket).into(),
        anchor: middle,
        center: middle,
        height: spec.wall_height(),
        roof: Roof::Flat,
        is_on_cells: false,
        lining: None,
        handmade: None,
        finish: draws.of(spec, layout, SpaceId::Corridor(id), styling.get(|look| &look.corridor_floors), styling),
    }
}

/// Each part draws from a stream of its own, so that turning one on changes no other. Every space takes one draw from
/// each, so that its style changes no other space.
struct FinishDraws {
    floors: Rng,
    walls: Option<Rng>,
    ceilings: Option<Rng>,
    trim: Option<Rng>,
}

impl FinishDraws {
    fn new(spec: &Spec, seed: &str, index: [usize; 2]) -> Self {
        let rng = |name| Rng::new(seed, name, index);
        let has_trim = spec.walls.is_some() && spec.looks_in_use().any(|look| look.trim.is_some());
        Self {
            floors: rng("floors"),
            walls: spec.walls.is_some().then(|| rng("walls")),
            ceilings: spec.has_ceilings.then(|| rng("ceilings")),
            trim: has_trim.then(|| rng("trim")),
        }
    }

    /// The next, for a space. One that has been drawn again takes that too, but has another from its own seed.
    fn of(
        &mut self,
        spec: &Spec,
        layout: &Layout,
        id: SpaceId,
        floors: Option<&Vec<MaterialId>>,
        styling: Styling,
    ) -> Finish {
        let (finish, seed) = (self.next(floors, styling), id.seed(layout));
        if layout.wings.is_empty() || seed == layout.seed {
            finish
        } else {
            Self::new(spec, seed, id.stream_index()).next(floors, styling)
        }
    }

    fn next(&mut self, floors: Option<&Vec<MaterialId>>, styling: Styling) -> Finish {
        let pick = |rng: &mut Rng, materials: Option<&Vec<MaterialId>>| {
            let materials = materials.map_or(&[][..], Vec::as_slice);
            materials.get(rng.below(materials.len())).copied()
        };
        Finish {
            floor: pick(&mut self.floors, floors).expect("the top of a spec always has floors"),
            walls: self.walls.as_mut().and_then(|rng| pick(rng, styling.get(|look| &look.walls))),
            ceiling: self.ceilings.as_mut().and_then(|rng| pick(rng, styling.get(|look| &look.ceilings))),
            trim: self.trim.as_mut().and_then(|rng| pick(rng, styling.get(|look| &look.trim))),
        }
    }
}
