//! The group of a room or a corridor: its floor, walls, ceiling and trim, all from its outline.
//!
//! A floor has a vertex at each end of each socket, and no other on its edge than the outline's. So the floors on the two
//! sides of a door share their vertices, and there is no crack or T-junction.

use super::{
    Element, Facing, FloatGrid, Purpose, SceneBuilder, Subject,
    doorway::Doorway,
    handmade::{Floor, beside_patches},
    rock::{Cave, Tunnel, cave_bulge},
    walls::{WallBuilder, has_mitred_backs},
};
use crate::{
    furnish::{
        Furnished, Handmade, Lining, Placed, Roof, Run, Socket, Space, SpaceId, SpaceShape, kit::LaidIn, put_runs,
    },
    geom::{Polygon, Steps},
    ids::MaterialId,
    layout::End,
    spec::RoomShape,
};

/// What a space's walls and ceiling are made of.
pub(super) enum Enclosure<'a> {
    Built,
    Cave(Cave<'a>),
    Tunnel(Tunnel<'a>),
}

impl<'a> Enclosure<'a> {
    pub(super) fn of(level: &'a Furnished, space: &'a Space, runs: &'a [Run]) -> Self {
        match space.id {
            _ if !space.is_rock() => Self::Built,
            SpaceId::Room(id) => {
                Self::Cave(Cave::new(level, space, level.layout.rooms[id].rect.scaled(level.spec.map.cell_size), runs))
            }
            SpaceId::Corridor(_) => Self::Tunnel(Tunnel::new(level, space)),
        }
    }
}

impl SceneBuilder<'_> {
    pub(super) fn space(&mut self, space: &Space) {
        let (level, mut runs) = (self.level, std::mem::take(&mut self.runs));
        put_runs(&space.outline, &space.sockets, &mut runs);
        self.group(Subject::Space(space.id), level.anchor_of(space), 0.0);
        match space.handmade.as_deref().filter(|room| room.is_modelled && !self.is_shell) {
            Some(room) => self.modelled_with_shell(space, room, &runs),
            None => self.built(space, &runs),
        }
        if self.is_shell {
            self.prop_boxes(space);
        } else {
            if space.finish.trim.is_some() {
                self.surface(Element::Trim, Purpose::Seen, space.finish.trim, |scene| scene.trim(space, None));
            }
            if level.spec.export.occluders {
                self.occluder(space, &runs);
            }
            if level.spec.export.merge {
                self.merge_props(space.id);
            }
            self.props(space.id);
        }
        self.runs = runs;
    }

    /// The user's model, and its plan to collide with.
    fn modelled_with_shell(&mut self, space: &Space, room: &Handmade, runs: &[Run]) {
        let spec = &self.level.spec;
        self.modelled(space, room);
        self.shell_for(Element::Floor, |scene| scene.whole_floor(&Floor::new(space, room)));
        if spec.walls.is_some() {
            self.shell_for(Element::Walls, |scene| scene.walls(space, runs, &Enclosure::Built));
        }
        if spec.has_ceilings {
            let (ground, y) = (ground(runs, self.grid, spec.map.cell_size), spec.floor_of(space.storey) + space.height);
            self.shell_for(Element::Ceiling, |scene| scene.cover(&ground, Vec::new(), y, Facing::DOWN));
        }
    }

    /// Its floor, walls and ceiling: generated, or of a kit's pieces.
    fn built(&mut self, space: &Space, runs: &[Run]) {
        let level = self.level;
        let (spec, floor) = (&level.spec, level.spec.floor_of(space.storey));
        // A kit's pillar may not fill its place in a hall, so the floor and the ceiling run on under and over it.
        let has_kit_pillars = space.has_kit_walls() && space.shape == SpaceShape::Room(RoomShape::Hall);
        let ground = ground(if has_kit_pillars { outer_ring(runs) } else { runs }, self.grid, spec.map.cell_size);
        let (laid, lining) = (level.laid.spaces.get(&space.id), space.lining.as_deref());
        let tiles = |part: fn(&LaidIn) -> &Vec<Placed>| laid.map_or(&[][..], |laid| part(laid));
        if let Some(room) = &space.handmade {
            self.handmade_floor(&Floor::new(space, room), tiles(|laid| &laid.floor));
        } else {
            let seamed = beside_patches(level, space, runs, self.grid);
            let ground = seamed.as_ref().unwrap_or(&ground);
            let cover_floor = |scene: &mut Self| scene.cover(ground, scene.wells(space, End::Upper), floor, Facing::UP);
            self.part(Element::Floor, Some(space.finish.floor), tiles(|laid| &laid.floor).iter(), |_| {}, cover_floor);
        }
        if spec.walls.is_none() {
            return;
        }

        let mut enclosure = Enclosure::of(level, space, runs);
        let pieces = lining.into_iter().flat_map(Lining::pieces).chain(tiles(|laid| &laid.blocks));
        let beside_pieces = |scene: &mut Self| {
            if space.has_kit_walls() {
                scene.soffits(space);
                scene.sills(space)
            } else {
                scene.walls(space, runs, &enclosure)
            }
        };
        self.part(Element::Walls, space.finish.walls, pieces, beside_pieces, |scene| {
            scene.walls(space, runs, &enclosure);
            // A corridor's kit walls narrow a door that has no doorway, too.
            let is_narrowed = |socket: &&Socket| socket.doorway.is_some() || space.has_kit_walls();
            let doorways = space.sockets.iter().filter(|_| space.id.room().is_some()).filter(is_narrowed);
            doorways.for_each(|socket| scene.doorway_body(space, socket));
        });
        if space.finish.ceiling.is_none() {
            return;
        }

        let (wells, tiles) = (self.wells(space, End::Lower), tiles(|laid| &laid.ceiling));
        let generated = |scene: &mut Self| match &mut enclosure {
            Enclosure::Built => {
                scene.cover(&ground, wells, floor + space.height, Facing::DOWN);
                scene.under_ceiling(space);
            }
            Enclosure::Cave(cave) => cave.roof(wells, scene.grid, &mut scene.mesh, &mut scene.triangulator),
            Enclosure::Tunnel(tunnel) => tunnel.roof(&mut scene.mesh),
        };
        self.part(Element::Ceiling, space.finish.ceiling, tiles.iter(), |scene| scene.under_ceiling(space), generated);
    }

    /// A solid part of the open group. With a kit's `pieces` it has those and what is drawn `beside` them, and what is
    /// `generated` only collides.
    pub(super) fn part<'p>(
        &mut self,
        element: Element,
        material: Option<MaterialId>,
        pieces: impl Iterator<Item = &'p Placed>,
        beside: impl FnOnce(&mut Self),
        generated: impl FnOnce(&mut Self),
    ) {
        let mut pieces = pieces.peekable();
        if self.is_shell || pieces.peek().is_none() {
            return self.surface(element, Purpose::Solid, material, generated);
        }
        self.surface(element, Purpose::Pieces, material, beside);
        self.hold(pieces);
        self.shell_for(element, generated);
    }

    pub(super) fn walls(&mut self, space: &Space, runs: &[Run], enclosure: &Enclosure) {
        let (level, spec) = (self.level, &self.level.spec);
        let (cell_size, thickness, floor) = (spec.map.cell_size, spec.wall_thickness(), spec.floor_of(space.storey));
        let doorway = &|socket: &Socket| Doorway::new(level, socket);
        let mut builder = WallBuilder {
            mesh: &mut self.mesh,
            space,
            doorway,
            cell_size,
            thickness,
            floor,
            panel_shifts: &mut self.panel_shifts,
        };
        let depth = match enclosure {
            Enclosure::Tunnel(tunnel) => return tunnel.walls(builder.mesh),
            Enclosure::Built => {
                builder.build(runs, self.grid, &mut self.triangulator);
                // A vault keeps the small corners that its walls lose beside a neck, and must not show through them.
                let spare = if matches!(space.roof, Roof::Vault(_)) && space.handmade.is_none() {
                    cell_size / 6.0
                } else {
                    0.0
                };
                (!has_mitred_backs(space)).then_some(thickness + spare)
            }
            Enclosure::Cave(cave) => {
                cave.walls(builder.mesh);
                let framed =
                    space.sockets.iter().map(|socket| (socket, doorway(socket))).filter(|(_, way)| !way.is_seamless);
                framed.for_each(|(socket, doorway)| {
                    builder.door_frame(socket.line().scaled(cell_size), doorway, socket.inward.into())
                });
                Some(thickness + cave_bulge(spec))
            }
        };
        if let Some((id, depth)) = space.id.room().zip(depth) {
            self.backs(space, level.layout.rooms[id].rect.scaled(cell_size), outer_ring(runs), depth);
        }
    }

    /// The holes of the flights that have that end in a space: in its floor for the upper, in its ceiling for the lower.
    pub(super) fn wells(&self, space: &Space, end: End) -> Vec<Vec<[i32; 2]>> {
        let flights = space.id.room().into_iter().flat_map(|room| self.level.layout.flights_of(room));
        flights.filter(|(_, own)| *own == end).map(|(flight, _)| self.well(flight, end)).collect()
    }

    /// A floor or a flat ceiling.
    pub(super) fn cover(&mut self, ground: &Polygon<Steps>, wells: Vec<Vec<[i32; 2]>>, y: f64, facing: Facing) {
        let mut opened = None;
        wells.into_iter().for_each(|well| opened.get_or_insert_with(|| ground.clone()).add_hole(well));
        self.mesh.triangles(self.triangulator.any(opened.as_ref().unwrap_or(ground)), y, facing);
    }
}

fn outer_ring(runs: &[Run]) -> &[Run] {
    &runs[..runs.partition_point(|run| run.ring == 0)]
}

/// The outline with a corner at the start of every run.
pub(super) fn ground(runs: &[Run], grid: FloatGrid, cell_size: f64) -> Polygon<Steps> {
    let corner = |run: &Run| run.line.from.map(|subcells| grid.steps_of_subcells(subcells, cell_size));
    let mut rings = runs.chunk_by(|a, b| a.ring == b.ring);
    let mut ground = Polygon::new(rings.next().unwrap_or_default().iter().map(corner));
    rings.for_each(|hole| ground.add_hole(hole.iter().map(corner)));
    ground
}
