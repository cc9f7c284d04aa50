//! Where the middle of an agent can be.
//!
//! Each space's outline is moved in by the agent's radius (`inset`), and flights and solid props, grown by the radius,
//! are cut out of it. Of what is left, the piece that reaches every door, flight and key is kept (`reach`), and pockets
//! are dropped. A corridor's piece runs on into its rooms as far as their own pieces keep from the wall, and a flight
//! adds a ramp and two landings. Those patches are then joined into one mesh (`patches`), or into one
//! for each gate and each region between gates (`gates`).

mod gates;
pub(super) mod inset;
mod lattice;
mod patches;
mod reach;
mod refusal;
mod thinning;

use refusal::too_wide;

use inset::{Clearance, Corners};
use patches::{Patch, PatchId, Patches, Slope};

use super::{MeshName, NavmeshPart, Purpose, SceneBuilder, grid::FloatGrid};
use crate::{
    assets::Traits,
    diagnostic::Diagnostic,
    furnish::{Furnished, Prop, Socket, Space, SpaceId, kit::walkway},
    geom::{Area, Nearby, Point, Polygon, Rect, Steps, Triangulator, X, Z, tidy, under},
    ids::{RoomId, TiVec},
    layout::{End, Flight},
    miss::Failure,
    spec::{Agent, Gate},
};

struct NavmeshBuilder<'a> {
    level: &'a Furnished,
    agent: &'a Agent,
    grid: FloatGrid,
    clearance: Clearance,
    triangulator: &'a mut Triangulator,
    patches: Patches,
    rooms: TiVec<RoomId, RoomPatch>,
    parts: TiVec<RoomId, NavmeshPart>,
}

struct RoomPatch {
    patch: PatchId,
    /// What was cut out of it. Some may reach into a doorway.
    obstacles: Vec<Rect<Steps>>,
}

/// Where an agent must be able to get, and what that is, as in "a door".
struct Goal {
    /// Any part of it will do: a line across a way, or the square from which a point can be touched.
    place: Rect<Steps>,
    name: &'static str,
}

/// The floor that is left, and what was cut out of it.
struct Cut {
    floor: Polygon<Steps>,
    obstacles: Vec<Rect<Steps>>,
}

/// A line across a way, and not the square round a point.
fn is_passage(place: &Rect<Steps>) -> bool {
    place.side(X) == 0 || place.side(Z) == 0
}

impl SceneBuilder<'_> {
    pub(super) fn navmesh(&mut self, agent: &Agent) -> Result<(), Failure> {
        let (level, grid) = (self.level, self.grid);
        let mut builder = NavmeshBuilder {
            level,
            agent,
            grid,
            clearance: Clearance::new(agent.radius, level.spec.map.cell_size, grid),
            triangulator: &mut self.triangulator,
            patches: Patches::default(),
            rooms: TiVec::with_capacity(level.layout.rooms.len()),
            parts: gates::parts_of_rooms(&level.layout, agent),
        };
        level.spaces.rooms.iter_enumerated().try_for_each(|(id, space)| builder.room(id, space))?;
        level.spaces.corridors.iter().try_for_each(|space| builder.corridor(space))?;
        level.layout.flights.iter().for_each(|flight| builder.flight(flight));
        for (part, patches) in builder.patches.into_parts() {
            self.mesh.start([0.0; 3], grid, None);
            patches::join(&patches, &mut self.mesh, &mut self.triangulator, grid);
            let mesh = self.mesh.finish(MeshName::Navmesh(part));
            self.add_surface(MeshName::Navmesh(part), Purpose::Navmesh, mesh);
        }
        Ok(())
    }
}

impl NavmeshBuilder<'_> {
    fn room(&mut self, id: RoomId, space: &Space) -> Result<(), Failure> {
        let (level, layout, clearance) = (self.level, &self.level.layout, self.clearance);
        let door = |socket: &Socket| Goal { place: clearance.passage(socket.span, socket.inward), name: "a door" };
        let stairs = |(flight, end)| Goal { place: self.passage_off(flight, end), name: "the stairs" };
        let mut goals: Vec<_> = space.sockets.iter().map(door).chain(layout.flights_of(id).map(stairs)).collect();
        let key = layout.rooms[id].key.map(|key| (level.contents.keys[key], "the key"));
        let spawn = (id == layout.start()).then_some((level.contents.spawn, "the spawn"));
        let spots: Vec<_> = key.iter().chain(&spawn).map(|&(spot, _)| spot).collect();
        let around = |point: Point| Area::point(under(point)).grown(clearance.radius()).map(|n| self.grid.steps(n));
        goals.extend(key.into_iter().chain(spawn).map(|(spot, name)| Goal { place: around(spot), name }));

        let flights: Vec<_> =
            layout.flights_of(id).map(|(flight, _)| clearance.grown(flight.rect.in_subcells())).collect();
        space.sockets.iter().try_for_each(|socket| self.passes_under(socket))?;
        // A plan's walls are among them, so that a corridor's piece keeps from those just inside its door.
        let barred =
            space.handmade.iter().flat_map(|room| &room.barred).map(|cells| clearance.grown(cells.in_subcells()));
        let fixed: Vec<_> = flights.iter().copied().chain(barred).chain(self.reliefs(space)).collect();
        let Cut { floor, obstacles } = self.cut(space, &fixed, &goals, &spots)?;
        if !flights.is_empty() {
            let filed: Nearby<_> =
                obstacles.iter().enumerate().map(|(index, rect)| (rect.map(f64::from), index)).collect();
            for (own, (flight, end)) in layout.flights_of(id).enumerate() {
                let landing = self.landing(flight, end);
                let covers = |&other: &usize| other != own && obstacles[other].overlaps(&landing);
                if clearance.radius() > 0.0 && filed.find(landing.map(f64::from), covers).is_some() {
                    return Err(self.too_wide("the stairs", space.id));
                }
            }
        }
        let floor = self.spaced_out(floor, space, &goals, &spots);
        let flat = Patch::flat(self.parts[id], floor, level.spec.floor_of(space.storey));
        let patch = self.patches.add(Patch { is_cluttered: !obstacles.is_empty(), ..flat });
        self.rooms.push(RoomPatch { patch, obstacles });
        Ok(())
    }

    /// A slanted wall or a kit's relief leaves corners that are too near each other.
    fn spaced_out(&mut self, floor: Polygon<Steps>, space: &Space, goals: &[Goal], spots: &[Point]) -> Polygon<Steps> {
        let meets_doorway =
            space.sockets.iter().any(|socket| socket.doorway.is_some() || socket.meeting < socket.thickness);
        if space.outline.is_rectilinear() && space.lining.is_none() && !meets_doorway {
            return floor;
        }
        let spots = spots.iter().map(|&spot| Rect::point(under(spot).map(|metres| self.grid.steps(metres))));
        let places: Vec<_> = goals.iter().map(|goal| goal.place).collect();
        let kept: Vec<_> = places.iter().copied().filter(is_passage).chain(spots).collect();
        let nearest = lattice::CELL.min(0.25 * self.level.spec.map.cell_size) / self.grid.step();
        thinning::spaced_out(&floor, &places, &kept, nearest.max(f64::from(inset::HAIR)) as i32, self.triangulator)
    }

    /// Where an agent can't be for a kit's plinths, pillars and jambs.
    fn reliefs(&self, space: &Space) -> impl Iterator<Item = Rect<Steps>> {
        space.lining.iter().flat_map(|lining| &lining.reliefs).map(|relief| self.clearance.round(relief.area))
    }

    fn passes_under(&self, socket: &Socket) -> Result<(), Failure> {
        let Some(Traits::Doorway { opening, .. }) = socket.doorway.map(|id| &self.level.assets.pieces[id].traits)
        else {
            return Ok(());
        };
        // An agent is narrower at the top of its head, as an arch is.
        let height = socket.height * opening.height_for(self.agent.radius / socket.width) / opening.heights[0];
        if self.agent.height <= height + 0.01 {
            return Ok(());
        }
        let (entry, fits) = (
            self.level.spec.pieces().find(|entry| Some(self.level.assets.piece_id(entry)) == socket.doorway),
            (height * 100.0).floor() / 100.0,
        );
        let (name, key) =
            entry.map_or(("", "kit.doorway".into()), |entry| (&entry.file.written, entry.file.key.clone()));
        Err(Diagnostic::error(format!("the doorway `{name}` is too low for an agent of {} m", self.agent.height))
            .label(format!("stretched to {} m, its opening is {fits} m high", tidy(socket.frame)))
            .help(format!("use agent_height = {fits} under [navmesh], or a larger `kit.scale` and `walls.height`"))
            .at(key)
            .into())
    }

    fn corridor(&mut self, space: &Space) -> Result<(), Failure> {
        let (level, clearance) = (self.level, self.clearance);
        let doors: Vec<_> = space.sockets.iter().map(|socket| &level.layout.doors.all[socket.door]).collect();
        let (mut goals, mut near): (_, Vec<_>) = (Vec::new(), self.reliefs(space).collect());
        for door in &doors {
            goals.push(Goal { place: clearance.passage(door.gap.in_subcells(), door.inward), name: "a door" });
            let doorway = clearance.threshold(door.gap.in_subcells(), door.inward);
            // The jambs of a doorway reach out into the corridor.
            let sill = clearance.lane(door.gap.in_subcells().moved(door.inward.step([0; 2], -1)), door.inward);
            let doorway = if level.socket_of(door.id).doorway.is_some() { doorway.union(&sill) } else { doorway };
            near.extend(self.rooms[door.room].obstacles.iter().filter(|obstacle| obstacle.overlaps(&doorway)));
        }
        let spots: Vec<_> = doors.iter().map(|door| level.door_position(door)).collect();
        let floor = self.cut(space, &near, &goals, &spots)?.floor;
        let floor = self.spaced_out(floor, space, &goals, &spots);
        let height = level.spec.floor_of(space.storey);
        let patches = match doors.iter().position(|door| door.gate != Gate::Open).filter(|_| self.agent.has_gates) {
            None => [self.patches.add(Patch::flat(self.parts[doors[0].room], floor, height)); 2],
            Some(gated) => {
                let mut patches = self.gated_corridor(floor, height, doors[gated], doors[1 - gated]);
                patches.rotate_left(gated);
                patches
            }
        };
        for ((door, goal), patch) in doors.iter().zip(goals).zip(patches) {
            self.patches.seam(patch, self.rooms[door.room].patch, goal.place);
        }
        Ok(())
    }

    /// A ramp, and at each end a landing across the band that the room's patch keeps from the flight.
    fn flight(&mut self, flight: &Flight) {
        let (level, clearance) = (self.level, self.clearance);
        let height = |end| level.spec.floor_of(level.layout.rooms[flight.room(end)].storey);
        let part = self.parts[flight.lower];
        let lane = clearance.lane(walkway(level, flight), flight.up);
        let slope = Slope { up: flight.up, foot: lane.edge(flight.up.back()), top: height(End::Upper) };
        let ramp = self
            .patches
            .add(Patch { slope: Some(slope), ..Patch::flat(part, Polygon::of_rect(lane), height(End::Lower)) });
        for end in [End::Lower, End::Upper] {
            let (room, threshold) = (self.rooms[flight.room(end)].patch, lane.side_facing(flight.way_off(end)));
            if clearance.radius() == 0.0 {
                self.patches.seam(ramp, room, threshold);
            } else {
                let landing =
                    self.patches.add(Patch::flat(part, Polygon::of_rect(self.landing(flight, end)), height(end)));
                self.patches.seam(landing, room, self.passage_off(flight, end));
            }
        }
    }

    fn passage_off(&self, flight: &Flight, end: End) -> Rect<Steps> {
        self.clearance.passage(walkway(self.level, flight).side_facing(flight.way_off(end)), flight.way_off(end))
    }

    fn landing(&self, flight: &Flight, end: End) -> Rect<Steps> {
        self.clearance.threshold(walkway(self.level, flight).side_facing(flight.way_off(end)), flight.way_off(end))
    }

    /// An agent passes under a chandelier, and over a grate that is sunk into the floor.
    fn can_hit(&self, prop: &Prop) -> bool {
        let heights = self.level.contents.shape_of(prop).heights_over_floor();
        let is_over_floor = heights.high > 0.0 || heights.low >= 0.0;
        self.level.spec.props[prop.rule].is_obstacle() && heights.low < self.agent.height && is_over_floor
    }

    /// What an agent can reach of a space, once `fixed` and then its props are cut out. If it can, it keeps `spots`, the
    /// points that the sidecar sends agents to.
    fn cut(&mut self, space: &Space, fixed: &[Rect<Steps>], goals: &[Goal], spots: &[Point]) -> Result<Cut, Failure> {
        let cut = match self.cut_with(Corners::Mitred, space, fixed, goals, spots) {
            // Rounding takes more triangles, so it is kept for where the mitre of a jutting rock closes the only way.
            Err(_) if !space.outline.is_rectilinear() => self.cut_with(Corners::Round, space, fixed, goals, spots),
            cut => cut,
        };
        cut.map_err(|goal| self.too_wide(goals[goal].name, space.id))
    }

    /// The error is the index of a goal that is cut off.
    fn cut_with(
        &mut self,
        corners: Corners,
        space: &Space,
        fixed: &[Rect<Steps>],
        goals: &[Goal],
        spots: &[Point],
    ) -> Result<Cut, usize> {
        let (grid, rings) = (self.grid, self.clearance.inset(space, corners));
        // One step short, so that a side that is flush with a wall, but for rounding, is snapped to it and not past it.
        let grown = |prop: &Prop| prop.footprint.grown(self.clearance.radius() - grid.step()).map(|n| grid.steps(n));
        let props: Vec<_> =
            self.level.contents.props_in(space.id).iter().filter(|prop| self.can_hit(prop)).map(grown).collect();
        // The checks of the spec leave an agent room in these, so their outlines never turn inside out.
        let is_plain = space.id.corridor().is_some() || space.outline.is_rect() && space.handmade.is_none();
        if fixed.is_empty() && props.is_empty() && is_plain {
            return Ok(Cut { floor: Polygon::new(rings[0].iter().copied()), obstacles: Vec::new() });
        }
        let places: Vec<_> = goals.iter().map(|goal| goal.place).collect();
        let triangulator = &mut *self.triangulator;
        let mut without = |props: &[Rect<Steps>], places: &[Rect<Steps>]| {
            let obstacles = [fixed, props].concat();
            let pieces = triangulator.subtract(rings.iter().map(Vec::as_slice), obstacles.iter().map(Rect::corners));
            Ok(Cut { floor: reach::piece_with(pieces, places)?, obstacles })
        };
        if props.is_empty() {
            without(&[], &places)
        } else {
            // The square round a key is no edge of the mesh, and may lie a step from one.
            let passages = places.iter().filter(|place| is_passage(place));
            let corners = fixed.iter().chain(passages).flat_map(|rect| [rect.min, rect.max]);
            let lines = match space.outline.is_rectilinear() {
                true => lattice::Lines::through(rings.iter().flatten().copied().chain(corners)),
                false => lattice::Lines::through(corners)
                    .and_straight_walls(&rings, (lattice::CELL / grid.step()).min(1e8) as i32),
            };
            let mut on = |cell: f64, places: &[Rect<Steps>]| {
                without(&lines.snapped(&props, (cell / grid.step()).clamp(4.0, 1e8) as i32), places)
            };
            let spots = spots.iter().map(|&point| Rect::point(under(point).map(|metres| grid.steps(metres))));
            let wishes: Vec<_> = places.iter().copied().chain(spots).collect();
            // Where the way is only just wide enough, that counts for more than the lattice.
            on(lattice::CELL, &wishes)
                .or_else(|_: usize| on(lattice::NARROW, &wishes))
                .or_else(|_| on(lattice::NARROW, &places))
                .or_else(|_| on(lattice::FINE, &places))
        }
    }

    fn too_wide(&self, goal: &str, space: SpaceId) -> Failure {
        too_wide(
            self.level,
            self.agent,
            goal,
            space,
            self.level.contents.props_in(space).iter().any(|prop| self.can_hit(prop)),
        )
        .into()
    }
}
