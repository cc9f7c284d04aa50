//! Where the middle of an agent can be.
//!
//! Each space's outline is moved in by the agent's radius (`inset`), and flights and solid props, grown by the radius,
//! are cut out of it. Of what is left, the piece that reaches every door, flight and key is kept (`reach`), and pockets
//! are dropped. A corridor's piece runs on into its rooms as far as their own pieces keep from the wall, and a flight
//! adds a ramp and two landings. Those patches are then joined into one mesh (`patches`), or into one
//! for each gate and each region between gates (`gates`).

mod cut;
mod gates;
pub(super) mod inset;
mod lattice;
mod patches;
mod reach;
mod refusal;
mod thinning;

use cut::Cut;
use inset::Clearance;
use patches::{Patch, PatchId, Patches, Slope};
use refusal::too_wide;

use super::{MeshName, NavmeshPart, Purpose, SceneBuilder, grid::FloatGrid};
use crate::{
    assets::Traits,
    diagnostic::Diagnostic,
    furnish::{Furnished, Socket, Space, SpaceId, kit::walkway},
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
                let patches = self.gated_corridor(floor, height, doors[gated], doors[1 - gated]);
                [0, 1].map(|door| if door == gated { patches.at_gate } else { patches.at_other })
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
