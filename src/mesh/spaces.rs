//! The groups of rooms and corridors, with their floors, walls and ceilings, and the empties of doors and keys.

use super::{
    Builder, Facing, Tags, names,
    scene::Plot,
    tiling::{Tiling, subtract, tile},
    walls::Mason,
};
use crate::{
    furnish::{Finish, Host},
    geom::Rect,
};

impl Builder<'_> {
    pub(super) fn room(&mut self, id: usize) {
        let (level, layout, room) = (self.level, &self.level.layout, &self.level.layout.rooms[id]);
        let role = &level.spec.roles[layout.roles[id]];
        let plot = level.spec.locks.map(|_| Plot {
            distance: layout.distances[id],
            locks_before: layout.locks_before[id],
            main_path: layout.is_on_main_path(id),
        });
        let tags = Tags::Space { id, role: role.name.clone(), storey: room.storey, plot };
        let group = self.group(names::room(id), level.room_center(id), tags);
        self.scene.nodes[group].extras = Some(role.extras.clone());
        let floor = self.room_tiling(id, 1);
        let ceiling = layout.flights_of(id).next().map(|_| self.room_tiling(id, 0));
        let walls = |mason: &mut Mason| mason.room(room.rect, &mut layout.doors_of(id).collect::<Vec<_>>());
        self.shell(group, room.storey, &level.room_finishes[id], [&floor, ceiling.as_ref().unwrap_or(&floor)], walls);
        self.props(group, Host::Room(id));
    }

    fn in_steps(&self, cells: Rect) -> Rect {
        self.grain.cells(cells, self.level.spec.map.cell_size)
    }

    /// A room's ground, open over the flights that have their lower (0) or upper (1) end in it.
    pub(super) fn room_tiling(&self, id: usize, open_end: usize) -> Tiling {
        let (layout, rect) = (&self.level.layout, self.in_steps(self.level.layout.rooms[id].rect));
        let doors = layout.doors_of(id).map(|door| self.in_steps(door.gap)).flat_map(|gap| [gap.min, gap.max]);
        let flights: Vec<_> =
            layout.flights_of(id).filter(|(_, end)| *end == open_end).map(|(flight, _)| flight).collect();
        if flights.is_empty() {
            return tile(&[rect], doors);
        }
        let holes: Vec<_> = flights.iter().map(|flight| self.in_steps(flight.rect)).collect();
        let treads = flights.iter().filter(|_| open_end == 1).flat_map(|flight| self.top_tread(flight).corners());
        tile(&subtract(rect, &holes), doors.chain(treads))
    }

    /// A room that is cut round an opening may have vertices in the middle of a corridor's doorway.
    fn door_seams(&self, corridor: usize, open_end: usize) -> impl Iterator<Item = [i32; 2]> {
        let layout = &self.level.layout;
        let doors = [2 * corridor, 2 * corridor + 1].into_iter().map(|id| layout.door(id));
        doors.filter(|door| layout.flights_of(door.room).next().is_some()).flat_map(move |door| {
            let gap = self.in_steps(door.gap);
            self.room_tiling(door.room, open_end).points.into_iter().filter(move |&point| gap.contains(point))
        })
    }

    pub(super) fn corridor(&mut self, id: usize) {
        let (level, layout) = (self.level, &self.level.layout);
        let (route, storey) = (&layout.corridors[id].route, layout.corridor_storey(id));
        let tags = Tags::Space { id, role: "corridor".into(), storey, plot: None };
        let group = self.group(names::corridor(id), level.corridor_center(id), tags);
        let rects: Vec<_> = layout.corridor_rects(id).map(|rect| self.in_steps(rect)).collect();
        let floor = tile(&rects, self.door_seams(id, 1));
        let has_flight = layout.corridors[id].rooms.iter().any(|&room| layout.flights_of(room).next().is_some());
        let ceiling = has_flight.then(|| tile(&rects, self.door_seams(id, 0)));
        let walls = |mason: &mut Mason| mason.corridor(route, layout.corridor_width);
        self.shell(group, storey, &level.corridor_finishes[id], [&floor, ceiling.as_ref().unwrap_or(&floor)], walls);
        self.props(group, Host::Corridor(id));
    }

    fn shell(
        &mut self,
        group: usize,
        storey: usize,
        finish: &Finish,
        [floor, ceiling]: [&Tiling; 2],
        walls: impl FnOnce(&mut Mason),
    ) {
        let spec = &self.level.spec;
        let (cell_size, y) = (spec.map.cell_size, spec.floor_of(storey));
        let mut surface = self.surface(group, "floor", Some(finish.floor));
        surface.tiling(floor, y, Facing::Up);
        self.add_solid(group, surface);
        let Some(settings) = &spec.walls else { return };
        let mut surface = self.surface(group, "walls", finish.walls);
        walls(&mut Mason { surface: &mut surface, walls: settings, cell_size, floor: y });
        self.add_solid(group, surface);
        if finish.ceiling.is_some() {
            let mut surface = self.surface(group, "ceiling", finish.ceiling);
            surface.tiling(ceiling, y + settings.height, Facing::Down);
            self.add_solid(group, surface);
        }
    }

    pub(super) fn door(&mut self, id: usize) {
        let door = self.level.layout.door(id);
        let tags = Tags::Door { id, room: door.room, corridor: door.corridor, key: names::id_or_none(door.key) };
        let node = self.group(names::door(id), self.level.door_position(&door), tags);
        self.scene.nodes[node].degrees = door.inward.degrees();
    }

    pub(super) fn key(&mut self, id: usize) {
        self.group(names::key(id), self.level.contents.keys[id], Tags::Key { id, room: self.level.layout.keys[id] });
    }
}
