//! The groups of rooms and corridors, with their floors, walls and ceilings, and the empties of doors.

use super::{
    Builder, Facing, Tags, names,
    tiling::{Tiling, tile},
    walls::Mason,
};
use crate::furnish::Finish;

impl Builder<'_> {
    pub(super) fn room(&mut self, id: usize) {
        let (level, room) = (self.level, &self.level.layout.rooms[id]);
        let tags = Tags::Room { id, role: "normal".into(), storey: room.storey };
        let group = self.group(names::room(id), level.room_center(id), tags);
        let mut doors: Vec<_> = level.layout.doors_of(id).collect();
        let floor = tile(&[room.rect], doors.iter().flat_map(|door| [door.gap.min, door.gap.max]));
        self.shell(group, room.storey, &level.room_finishes[id], [&floor; 2], |mason| {
            mason.room(room.rect, &mut doors)
        });
    }

    pub(super) fn corridor(&mut self, id: usize) {
        let (level, layout) = (self.level, &self.level.layout);
        let (route, storey) = (&layout.corridors[id].route, layout.corridor_storey(id));
        let tags = Tags::Room { id, role: "corridor".into(), storey };
        let group = self.group(names::corridor(id), level.corridor_center(id), tags);
        let floor = tile(&layout.corridor_rects(id).collect::<Vec<_>>(), []);
        let walls = |mason: &mut Mason| mason.corridor(route, layout.corridor_width);
        self.shell(group, storey, &level.corridor_finishes[id], [&floor; 2], walls);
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
        surface.tiling(floor, cell_size, y, Facing::Up);
        self.add_solid(group, surface);
        let Some(settings) = &spec.walls else { return };
        let mut surface = self.surface(group, "walls", finish.walls);
        walls(&mut Mason { surface: &mut surface, walls: settings, cell_size, floor: y });
        self.add_solid(group, surface);
        if finish.ceiling.is_some() {
            let mut surface = self.surface(group, "ceiling", finish.ceiling);
            surface.tiling(ceiling, cell_size, y + settings.height, Facing::Down);
            self.add_solid(group, surface);
        }
    }

    pub(super) fn door(&mut self, id: usize) {
        let door = self.level.layout.door(id);
        let tags = Tags::Door { id, room: door.room, corridor: door.corridor, key: -1 };
        let node = self.group(names::door(id), self.level.door_position(&door), tags);
        self.scene.nodes[node].degrees = door.inward.degrees();
    }
}
