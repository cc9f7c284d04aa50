//! The shape, the height and the roof of each space: drawn from its styles, and drawn again if its props don't fit.
//!
//! Each space has streams of its own, one for each of the three, so that turning one on changes no other.

use std::collections::BTreeMap;

use super::{
    Socket, Space, SpaceId, SpaceShape,
    center::center,
    handmade::openings,
    kit::{self, Pieces},
    roof::{Roof, RoofBuilder},
    shapes::{Blank, Carved, Roominess},
};
use crate::{
    assets::Assets,
    geom::{Area, Polygon, Subcells, Triangulator, X, Z, tidy},
    ids::TemplateId,
    layout::{End, Layout},
    rng::Rng,
    spec::{CeilingForm, CorridorShape, Gate, RoomShape, STAIR_HEADROOM, Spec, Styling},
};

/// Metres over the floor that a space's props reach.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    /// The highest of those on its walls that leaves the ceiling some shape.
    pub wished: f64,
    /// The highest of those that it must have.
    pub required: f64,
}

/// Metres to a space's crown.
pub(super) struct Height {
    pub drawn: f64,
    /// That a required prop may raise it to.
    most: f64,
}

pub(super) struct Designer<'a> {
    spec: &'a Spec,
    layout: &'a Layout,
    cutter: Triangulator,
    assets: &'a Assets,
    /// The height of each socket, of the templates that have been measured.
    openings: BTreeMap<TemplateId, Vec<f64>>,
}

/// One way to build a space.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Design {
    shape: SpaceShape,
    roominess: Roominess,
    height: f64,
    headroom: f64,
}

/// Whether any space can be other than plain, flat and as high as the walls.
pub(super) fn is_wanted(spec: &Spec) -> bool {
    spec.has_kit()
        || spec.room_models().next().is_some()
        || spec.looks_in_use().any(|look| {
            look.room_height.is_some()
                || look.room_shapes.as_ref().is_some_and(|shapes| !shapes.is_only(RoomShape::Rect))
                || look.corridor_shapes.as_ref().is_some_and(|shapes| !shapes.is_only(CorridorShape::Plain))
                || look.forms.as_ref().is_some_and(|forms| !forms.is_only(CeilingForm::Flat))
        })
}

pub(super) fn styling<'a>(spec: &'a Spec, layout: &Layout, id: SpaceId) -> Styling<'a> {
    match id {
        SpaceId::Room(id) => spec.styling(Some(layout.roles[id]), layout.locks_before[id], layout.rooms[id].storey),
        SpaceId::Corridor(id) => {
            // A corridor lies on the far side of its gate, with the room that it is open to.
            let [a, b] = layout.doors.of_corridor(id);
            let room = if a.gate == Gate::Open { a.room } else { b.room };
            spec.styling(None, layout.locks_before[room], layout.corridor_storey(id))
        }
    }
}

/// A corridor whose sockets have the openings that its rooms gave them. `rooms` are in the order of their ids.
pub(super) fn between(plain: &Space, rooms: &[Space], layout: &Layout) -> Space {
    let mut corridor = plain.clone();
    for socket in &mut corridor.sockets {
        let room = &rooms[layout.doors.all[socket.door].room.index()];
        *socket = Socket { inward: socket.inward, is_flush: socket.is_flush, ..*room.socket_of(socket.door) };
    }
    corridor
}

impl<'a> Designer<'a> {
    pub fn new(spec: &'a Spec, layout: &'a Layout, assets: &'a Assets) -> Self {
        Self { spec, layout, assets, cutter: Triangulator::default(), openings: BTreeMap::new() }
    }

    fn stream(&self, name: &str, id: SpaceId) -> Rng {
        id.stream(self.layout, name)
    }

    pub fn heights(&self, id: SpaceId) -> Height {
        let (spec, range) = (self.spec, styling(self.spec, self.layout, id).get(|look| &look.room_height));
        let Some(&[low, high]) = range.filter(|_| id.room().is_some() && spec.walls.is_some()) else {
            return Height { drawn: spec.wall_height(), most: spec.wall_height() };
        };
        let step = if high - low >= 0.5 { 0.1 } else { 0.001 };
        let drawn = tidy((self.stream("heights", id).within(low, high) / step).round() * step).clamp(low, high);
        Height { drawn: self.buildable(drawn), most: self.buildable(high) }
    }

    /// A room that is a hair from a door's or a corridor's height would have a face too low for 32-bit floats.
    fn buildable(&self, height: f64) -> f64 {
        let others = [self.spec.door_height(), self.spec.wall_height()];
        others.into_iter().find(|other| (other - height).abs() < self.spec.least_face()).unwrap_or(height)
    }

    /// Best first. At least one suits the space.
    pub fn designs(&self, id: SpaceId, needs: Needs) -> Vec<Design> {
        let (styling, rng) = (styling(self.spec, self.layout, id), &mut self.stream("shapes", id));
        let natural = |shape| (shape, Roominess::Natural);
        let shapes: Vec<_> = match id {
            SpaceId::Room(id) if self.layout.rooms[id].stamp().is_some() => vec![natural(SpaceShape::Template)],
            SpaceId::Room(_) => {
                let ranked = styling.get(|look| &look.room_shapes).map_or(Vec::new(), |shapes| shapes.ranked(rng));
                let last = match ranked.contains(&RoomShape::Cave) {
                    true => (SpaceShape::Room(RoomShape::Cave), Roominess::Full),
                    false => natural(SpaceShape::Room(RoomShape::Rect)),
                };
                let mut shapes: Vec<_> = ranked.into_iter().map(SpaceShape::Room).map(natural).collect();
                shapes.extend((!shapes.contains(&last)).then_some(last));
                shapes
            }
            SpaceId::Corridor(_) => {
                let ranked = styling.get(|look| &look.corridor_shapes).map(|shapes| shapes.ranked(rng));
                // A tunnel's roof comes down at its doors, where a required prop may need the height.
                let mut shapes = vec![ranked.map_or(CorridorShape::Plain, |ranked| ranked[0]), CorridorShape::Plain];
                shapes.dedup();
                shapes.into_iter().map(SpaceShape::Corridor).map(natural).collect()
            }
        };
        let Height { drawn, most } = self.heights(id);
        // Height is given up only to a prop that needs it, and the roof's shape only after that.
        let enough = self.buildable(tidy((tidy(needs.required * 10.0 - 0.001).ceil()) / 10.0).max(drawn).min(most));
        let mut levels = vec![(enough, needs.wished)];
        if needs.required > needs.wished {
            levels.extend([(most, needs.wished), (enough, needs.required)]);
        }
        levels.dedup();
        let at_each_level = |(shape, roominess)| {
            levels.iter().map(move |&(height, headroom)| Design { shape, roominess, height, headroom })
        };
        shapes.into_iter().flat_map(at_each_level).collect()
    }

    /// `plain` built to a design, unless the shape doesn't suit it.
    pub fn build(&mut self, plain: &Space, design: Design) -> Option<Space> {
        let (spec, layout, cell) = (self.spec, self.layout, self.spec.map.cell_size);
        let (mut space, mut body) = (Space { shape: design.shape, height: design.height, ..plain.clone() }, None);
        let pieces = Pieces::of(spec, self.assets, layout, plain.id);
        space.is_on_cells = pieces.need_cells(plain.id);
        if space.is_on_cells && plain.id.corridor().is_some() {
            space.shape = SpaceShape::Corridor(CorridorShape::Plain);
        }
        if let (SpaceId::Room(id), SpaceShape::Room(shape)) = (plain.id, design.shape) {
            let flights = layout.flights_of(id).map(|(flight, _)| flight.rect.in_subcells()).collect();
            let width = spec.corridors.as_ref().map_or(2, |corridors| corridors.width);
            let mut blank = Blank::new(layout.rooms[id].rect.in_subcells(), &plain.sockets, flights, width, cell);
            blank.is_on_cells = space.is_on_cells;
            let rng = &mut self.stream("outlines", plain.id);
            Carved { outline: space.outline, body, narrowest: space.narrowest } =
                blank.carve(shape, design.roominess, rng, &mut self.cutter)?;
            space.center = center(&space.outline, space.anchor, cell);
        }
        kit::line(spec, layout, &pieces, &mut space);
        self.lower_to_model(&mut space);
        if space.is_rock() || space.has_kit_walls() {
            space.finish.trim = None;
        }
        if spec.has_ceilings && !layout.is_modelled(spec, plain.id.room()) {
            space.roof = self.roof(&space, body.as_ref(), design.headroom);
        }
        Some(space)
    }

    /// A door of a modelled room is no higher than the model's opening, and the wall over it comes down to that.
    fn lower_to_model(&mut self, space: &mut Space) {
        let (spec, assets) = (self.spec, self.assets);
        let Some(room) = space.handmade.as_ref().filter(|room| room.is_modelled && spec.walls.is_some()) else {
            return;
        };
        let template = &spec.templates[room.stamp.template];
        let heights = self.openings.entry(room.stamp.template).or_insert_with(|| openings(template, spec, assets));
        for (opening, &height) in template.sockets.iter().zip(&*heights) {
            let line = template.laid(opening, room.stamp.orientation, room.rect).line.in_subcells();
            let doors = space.sockets.iter_mut().filter(|door| line.union(&door.span) == line);
            for door in doors.filter(|door| height < door.frame - spec.least_face()) {
                (door.frame, door.height) = (height, height);
            }
        }
    }

    fn roof(&mut self, space: &Space, body: Option<&Polygon<Subcells>>, headroom: f64) -> Roof {
        let (spec, layout) = (self.spec, self.layout);
        let flights = space.id.room().into_iter().flat_map(|id| layout.flights_of(id));
        let mut flights = flights.peekable();
        let headroom = if flights.peek().is_some() { headroom.max(STAIR_HEADROOM) } else { headroom };
        let wells: Vec<Area> = flights
            .filter(|(_, end)| *end == End::Lower)
            .map(|(flight, _)| flight.rect.scaled(spec.map.cell_size).grown(spec.wall_thickness()))
            .collect();
        let builder = RoofBuilder { spec, space, wells: &wells, headroom };
        match space.shape {
            SpaceShape::Room(RoomShape::Cave) if space.is_rock() => return builder.dome(),
            SpaceShape::Corridor(CorridorShape::Tunnel) => return builder.arch(),
            _ => {}
        }
        let bays: Vec<_> = match space.id {
            SpaceId::Room(_) => {
                let bounds = space.outline.bounds();
                vec![(bounds, if bounds.side(X) >= bounds.side(Z) { X } else { Z })]
            }
            SpaceId::Corridor(id) => {
                let axes = layout.corridors[id].route.headings().map(|heading| heading.axis);
                layout.corridor_rects(id).map(|leg| leg.in_subcells()).zip(axes).collect()
            }
        };
        let forms = styling(spec, layout, space.id).get(|look| &look.forms);
        let ranked = forms.map_or(Vec::new(), |forms| forms.ranked(&mut self.stream("ceiling forms", space.id)));
        let roof = ranked.into_iter().find_map(|form| match form {
            CeilingForm::Flat => Some(Roof::Flat),
            CeilingForm::Beams => builder.beams(bays.iter().copied(), &mut self.cutter),
            CeilingForm::Vault => builder.vault(body),
        });
        roof.unwrap_or_default()
    }
}
