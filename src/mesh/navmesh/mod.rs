//! Where the middle of an agent can be: the floors, shrunk by its radius. All in the grain's whole steps.

mod lattice;
mod reach;
mod weld;

use reach::reachable;
use weld::Weld;

use super::{
    surface::{Facing, Grain, Mesh, Surface},
    tiling::{Tiling, tile},
};
use crate::{
    diagnostic::{Diagnostic, Key},
    furnish::{Host, Level, Prop},
    geom::{Heading, Point, Rect, strip, tidy, under},
    layout::Flight,
    miss::{Failure, Miss, Remedy},
    spec::Agent,
};

type Result<T> = std::result::Result<T, Failure>;

struct Surveyor<'a> {
    level: &'a Level,
    agent: &'a Agent,
    grain: Grain,
    radius: i32,
    /// By storey.
    pieces: Vec<Vec<Rect>>,
    /// By room, grown by the radius.
    obstacles: Vec<Vec<Rect>>,
}

pub(super) fn navmesh(level: &Level, agent: &Agent, grain: Grain) -> Result<Mesh> {
    let (spec, layout) = (&level.spec, &level.layout);
    let radius = (agent.radius / grain.step()).ceil() as i32;
    let pieces = vec![Vec::new(); spec.storey_count()];
    let mut surveyor = Surveyor { level, agent, grain, radius, pieces, obstacles: Vec::new() };
    (0..layout.rooms.len()).try_for_each(|id| surveyor.room(id))?;
    (0..layout.corridors.len()).try_for_each(|id| surveyor.corridor(id))?;
    Ok(surveyor.finish())
}

impl Surveyor<'_> {
    fn cells(&self, rect: Rect) -> Rect {
        self.grain.cells(rect, self.level.spec.map.cell_size)
    }

    /// An agent passes under a chandelier, and over a grate that is sunk into the floor.
    fn can_hit(&self, prop: &Prop) -> bool {
        let [low, high] = self.level.contents.shape_of(prop).heights_over_floor();
        self.level.spec.props[prop.rule].is_obstacle() && low < self.agent.height && (high > 0.0 || low >= 0.0)
    }

    /// The navmesh's width along `line`, which is in cells, moved `by` along `heading`.
    fn gate(&self, line: Rect, heading: Heading, by: i32) -> Rect {
        self.cells(line).inset(heading.turned().step([0; 2], self.radius)).moved(heading.step([0; 2], by))
    }

    /// It reaches into each room as far as the room's navmesh keeps from the wall.
    fn corridor_floor(&self, id: usize) -> Vec<Rect> {
        // Worked out with a cell as 8 and the radius as 1. Each edge is then a cell's edge ± the radius, as in rooms:
        // any other sum would round differently, and leave slivers.
        let (layout, route) = (&self.level.layout, &self.level.layout.corridors[id].route);
        let mut points: Vec<_> = route.points().iter().map(|point| point.map(|half_cells| 4 * half_cells)).collect();
        for (end, index) in [0, points.len() - 1].into_iter().enumerate() {
            points[index] = route.end(end).1.step(points[index], 1);
        }
        let in_steps = |at: i32| {
            let cell = (at + 4).div_euclid(8);
            self.grain.steps(f64::from(cell) * self.level.spec.map.cell_size) + (at - 8 * cell) * self.radius
        };
        strip(&points, 4 * layout.corridor_width - 1).map(|leg| leg.map(in_steps)).collect()
    }

    /// From the end of a flight, across the band that the navmesh keeps from its sides.
    fn landing(&self, flight: &Flight, end: usize) -> Rect {
        let (line, off) = flight.end(end);
        Rect::spanning(self.gate(line, off, 0).min, self.gate(line, off, self.radius).max)
    }

    fn spot(&self, point: Point) -> Rect {
        Rect::point(under(point).map(|metres| self.grain.steps(metres)))
    }

    /// Where an agent stands to touch `point`.
    fn around(&self, point: Point) -> Rect {
        self.spot(point).inset([-self.radius; 2])
    }

    /// What an agent can reach of `floor`, and the obstacles that were cut out of it: `fixed`, then the host's props.
    /// If it can, it keeps `spots`, the points that the sidecar sends agents to.
    fn cut(
        &self,
        host: Host,
        floor: &[Rect],
        fixed: &[Rect],
        goals: &[Rect],
        spots: &[Point],
    ) -> std::result::Result<[Vec<Rect>; 2], usize> {
        let (level, step) = (self.level, self.grain.step());
        let solid = level.contents.props_in(host).iter().filter(|prop| self.can_hit(prop));
        let exact = solid.map(|prop| prop.footprint.map(|metres| self.grain.steps(metres)));
        // One step short, so that a side that is flush with a wall, but for rounding, is snapped to it and not past it.
        let exact: Vec<_> = exact.map(|rect| rect.inset([1 - self.radius; 2])).collect();
        let without = |props: &[Rect], goals: &[Rect]| {
            let obstacles = [fixed, props].concat();
            Ok([if obstacles.is_empty() { floor.to_vec() } else { reachable(floor, &obstacles, goals)? }, obstacles])
        };

        if exact.is_empty() {
            return without(&[], goals);
        }
        // The square round a key is no edge of the mesh, and may lie a step from one.
        let gates = goals.iter().filter(|goal| goal.cells() == 0);
        let lines: Vec<_> = floor.iter().chain(fixed).chain(gates).copied().collect();
        let on = |cell: f64, goals: &[Rect]| {
            without(&lattice::snapped(&exact, &lines, (cell / step).clamp(4.0, 1e8) as i32), goals)
        };
        let spots = spots.iter().map(|&point| self.spot(point));
        let wishes: Vec<_> = goals.iter().copied().chain(spots).collect();
        // Where the way is only just wide enough, that counts for more than Godot's lattice.
        on(lattice::CELL, &wishes)
            .or_else(|_: usize| on(lattice::NARROW, &wishes))
            .or_else(|_| on(lattice::NARROW, goals))
            .or_else(|_| on(lattice::FINE, goals))
    }

    fn room(&mut self, id: usize) -> Result<()> {
        let (level, layout) = (self.level, &self.level.layout);
        let floor = self.cells(layout.rooms[id].rect).inset([self.radius; 2]);
        let flights: Vec<_> =
            layout.flights_of(id).map(|(flight, _)| self.cells(flight.rect).inset([-self.radius; 2])).collect();
        let doors = layout.doors_of(id).map(|door| (self.gate(door.gap, door.inward, self.radius), "a door"));
        let stairs = layout.flights_of(id).map(|(flight, end)| {
            let (line, off) = flight.end(end);
            (self.gate(line, off, self.radius), "the stairs")
        });
        let key = layout.key_in(id).map(|key| (level.contents.keys[key], "the key"));
        let spawn = (id == layout.start()).then_some((level.contents.spawn, "the spawn"));
        let spots: Vec<_> = key.iter().chain(&spawn).map(|(spot, _)| *spot).collect();
        let touched = key.into_iter().chain(spawn).map(|(spot, name)| (self.around(spot), name));
        let (goals, names): (Vec<_>, Vec<_>) = doors.chain(stairs).chain(touched).unzip();
        let [mut pieces, obstacles] = self
            .cut(Host::Room(id), &[floor], &flights, &goals, &spots)
            .map_err(|goal| self.too_wide(names[goal], Host::Room(id)))?;
        for (index, (flight, end)) in layout.flights_of(id).enumerate().filter(|_| self.radius > 0) {
            let landing = self.landing(flight, end);
            if obstacles.iter().enumerate().any(|(other, obstacle)| other != index && obstacle.overlaps(&landing)) {
                return Err(self.too_wide("the stairs", Host::Room(id)));
            }
            pieces.push(landing);
        }
        self.pieces[layout.rooms[id].storey].append(&mut pieces);
        self.obstacles.push(obstacles);
        Ok(())
    }

    fn corridor(&mut self, id: usize) -> Result<()> {
        let (layout, corridor) = (&self.level.layout, &self.level.layout.corridors[id]);
        let (floor, doors) = (self.corridor_floor(id), [2 * id, 2 * id + 1].map(|id| layout.door(id)));
        let near = corridor.rooms.iter().flat_map(|&room| &self.obstacles[room]);
        let near: Vec<_> = near.filter(|obstacle| floor.iter().any(|leg| leg.overlaps(obstacle))).copied().collect();
        let goals = doors.map(|door| self.gate(door.gap, door.inward, self.radius));
        let spots = doors.map(|door| self.level.door_position(&door));
        let [mut pieces, _] = self
            .cut(Host::Corridor(id), &floor, &near, &goals, &spots)
            .map_err(|_| self.too_wide("a door", Host::Corridor(id)))?;
        self.pieces[layout.corridor_storey(id)].append(&mut pieces);
        Ok(())
    }

    fn too_wide(&self, goal: &str, host: Host) -> Failure {
        let (level, radius) = (self.level, self.agent.radius);
        let (place, has_flight) = match host {
            Host::Room(id) => (format!("room {id}"), level.layout.flights_of(id).next().is_some()),
            Host::Corridor(id) => (format!("corridor {id}"), false),
        };
        let has_props = level.contents.props_in(host).iter().any(|prop| self.can_hit(prop));
        let (obstacle, remedy) = match (has_flight, has_props) {
            (true, false) => ("a flight", "larger rooms: fewer of them, or a larger map"),
            (true, true) => ("a flight or a solid prop", "larger rooms and fewer solid props"),
            (false, _) => ("a solid prop", "fewer solid props"),
        };
        // Every flight has a cell round it, and solid props leave a metre.
        let narrowest = if level.layout.flights.is_empty() { 1.0 } else { level.spec.map.cell_size.min(1.0) };
        let error = Diagnostic::error(format!("an agent of radius {radius} m can't reach {goal} in {place}"))
            .label(format!("the way past {obstacle} can be as narrow as {narrowest} m"))
            .help(format!("use {remedy}"))
            .at("navmesh.agent_radius");
        let rule = Key::from("navmesh.agent_radius");
        let narrower =
            Remedy { key: rule.clone(), values: vec![tidy(narrowest * 0.4).into()], effect: "", is_sure: true };
        Miss { rule, error, limit: None, remedies: vec![narrower] }.into()
    }

    /// Tiles each storey, and joins the storeys by one quad a flight on the vertices that they already have.
    fn finish(mut self) -> Mesh {
        let weld = Weld::of(self.pieces.iter().flatten());
        for pieces in &mut self.pieces {
            pieces.iter_mut().for_each(|piece| *piece = weld.apply(*piece));
            pieces.retain(|piece| piece.cells() > 0);
        }
        let (spec, layout) = (&self.level.spec, &self.level.layout);
        let ends = |flight: &Flight| [0, 1].map(|end| weld.apply(self.gate(flight.end(end).0, flight.up, 0)));
        let mut seams = vec![Vec::new(); self.pieces.len()];
        for flight in &layout.flights {
            (0..2).for_each(|end| seams[layout.rooms[flight.rooms[end]].storey].extend(ends(flight)[end].corners()));
        }
        let mut surface = Surface::new("navmesh".into(), None, [0.0; 3], self.grain);
        let mut storeys: Vec<(usize, Tiling)> = Vec::new();
        for (storey, (pieces, seams)) in self.pieces.iter().zip(seams).enumerate() {
            storeys.push((surface.mesh.positions.len(), tile(pieces, seams)));
            surface.tiling(&storeys[storey].1, spec.floor_of(storey), Facing::Up);
        }
        for flight in &layout.flights {
            // With no radius there is no landing, and the floor may have vertices anywhere along the end.
            let [foot, head] = [0, 1].map(|end| {
                let (line, (first, tiling)) = (ends(flight)[end], &storeys[layout.rooms[flight.rooms[end]].storey]);
                let [from, to] =
                    [line.min, line.max].map(|corner| tiling.points.partition_point(|&point| point < corner));
                (from..=to)
                    .filter(|&index| line.contains(tiling.points[index]))
                    .map(|index| (first + index) as u32)
                    .collect::<Vec<_>>()
            });
            let lower = foot.windows(2).map(|pair| [pair[0], head[0], pair[1]]);
            let upper = head.windows(2).map(|pair| [pair[0], pair[1], foot[foot.len() - 1]]);
            let faces_up = flight.up.left() == flight.up.turned();
            surface
                .mesh
                .indices
                .extend(lower.chain(upper).flat_map(|[a, b, c]| if faces_up { [a, b, c] } else { [a, c, b] }));
        }
        surface.mesh
    }
}
