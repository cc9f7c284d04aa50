//! From a level's decisions to its groups and triangles.

mod backs;
mod budgets;
mod builder;
mod ceilings;
mod doorway;
mod geometry;
mod grid;
mod handmade;
mod kit_doors;
mod modelled;
mod moulding;
mod navmesh;
mod occluders;
mod panel;
mod pieces;
mod props;
mod rock;
mod scene;
mod shell;
mod size;
mod spaces;
mod stairs;
#[cfg(test)]
mod tests;
mod trim;
mod walls;

use std::collections::BTreeMap;

use builder::{Facing, MeshBuilder, Texturing};
pub(crate) use geometry::{Face, Geometry, Mesh};
use grid::FloatGrid;
pub(crate) use scene::{
    BakedMesh, Content, Element, Group, MeshName, NavmeshPart, PlacedPiece, PlacedProp, Purpose, Scene, Subject,
    Surface,
};
pub(crate) use size::MAX_BYTES;

use crate::{
    furnish::{Furnished, Run},
    geom::{Bounds, Point, Triangulator, lifted},
    ids::{DoorId, MaterialId, MeshId},
    metrics::Metrics,
    miss::Failure,
};

#[derive(Debug)]
pub(crate) struct Scenes {
    pub model: Scene,
    pub metrics: Metrics,
    /// For engines that would show it if it were in the model.
    pub navmesh: Option<Scene>,
    pub collision: Option<Scene>,
}

struct SceneBuilder<'a> {
    level: &'a Furnished,
    grid: FloatGrid,
    /// Its geometry is in `mesh` until it is finished.
    scene: Scene,
    mesh: MeshBuilder,
    triangulator: Triangulator,
    shared: props::Shared,
    known_pieces: pieces::Known,
    /// How far the texture of the wall is moved along, where it meets each secret door.
    panel_shifts: BTreeMap<DoorId, f64>,
    /// It builds only what collides, with no looks.
    is_shell: bool,
    /// Only for reuse.
    runs: Vec<Run>,
}

pub(crate) fn build(level: &Furnished) -> Result<Scenes, Failure> {
    let (spec, layout) = (&level.spec, &level.layout);
    props::within_limit(level)?;
    pieces::merged_within_limit(level)?;
    size::within_limit(level)?;
    // A room with its share of corridors has about this many.
    let vertices = layout.rooms.len() * if spec.walls.is_some() { 192 } else { 16 };
    let mut builder = SceneBuilder::new(level, vertices);
    builder.scene.groups.reserve(layout.rooms.len() + layout.corridors.len() + layout.doors.all.len());
    let surfaces = (layout.rooms.len() + layout.corridors.len()) * if spec.walls.is_some() { 3 } else { 1 };
    builder.scene.surfaces.reserve(surfaces);
    builder.mesh.geometry.meshes.reserve(surfaces);
    builder.scene.props.reserve(level.contents.props.len());
    level.spaces.iter().for_each(|space| builder.space(space));
    layout.flights.keys().for_each(|id| builder.flight(id));
    for door in &layout.doors.all {
        builder.group(Subject::Door(door.id), level.door_position(door), door.inward.degrees());
        builder.leaf(door.id);
        builder.panel(door);
    }
    for (id, &position) in level.contents.keys.iter_enumerated() {
        builder.group(Subject::Key(id), position, 0.0);
    }
    if spec.export.split_lines {
        builder.split_lines();
    }
    let mut apart = spec.has_navmesh_file().then(|| SceneBuilder::new(level, 0));
    if let Some(agent) = &spec.agent {
        apart.as_mut().unwrap_or(&mut builder).navmesh(agent)?;
    }
    let scene = builder.finish();
    let metrics = Metrics {
        triangles: scene.triangles,
        lights: scene.lights,
        draw_calls: scene.draw_calls,
        ..layout.metrics(spec)
    };
    budgets::check(level, metrics)?;
    let collision = spec.export.has_collision_file.then(|| shell::scene(level));
    Ok(Scenes { model: scene, metrics, collision, navmesh: apart.map(SceneBuilder::finish) })
}

impl<'a> SceneBuilder<'a> {
    fn new(level: &'a Furnished, vertices: usize) -> Self {
        let scene = Scene {
            groups: Vec::new(),
            surfaces: Vec::new(),
            props: Vec::new(),
            pieces: Vec::new(),
            baked: Vec::new(),
            occluders: Vec::new(),
            geometry: Geometry::default(),
            models: Vec::new(),
            bounds: Bounds::EMPTY,
            triangles: 0,
            lights: 0,
            draw_calls: 0,
        };
        let (grid, mesh) = (FloatGrid::new(&level.spec), MeshBuilder::new(vertices));
        Self {
            level,
            grid,
            scene,
            mesh,
            triangulator: Triangulator::default(),
            shared: Default::default(),
            known_pieces: Default::default(),
            panel_shifts: BTreeMap::new(),
            is_shell: false,
            runs: Vec::new(),
        }
    }

    fn finish(self) -> Scene {
        Scene { geometry: self.mesh.geometry, ..self.scene }
    }

    /// Opens a group. The surfaces and props that are added next are its own.
    fn group(&mut self, subject: Subject, position: Point, degrees: f64) {
        let (surfaces, props) = (self.scene.surfaces.len() as u32, self.scene.props.len() as u32);
        let position = self.grid.snap(position);
        self.scene.groups.push(Group { subject, position, degrees, surfaces: surfaces..surfaces, props: props..props });
    }

    fn open_group(&mut self) -> &mut Group {
        self.scene.groups.last_mut().expect("a group is opened before it is filled")
    }

    /// Adds to the open group what `draw` builds. Without a material it is helper geometry.
    fn surface(
        &mut self,
        element: Element,
        purpose: Purpose,
        material: Option<MaterialId>,
        draw: impl FnOnce(&mut Self),
    ) {
        let name = MeshName::Of(self.open_group().subject, element);
        self.named_surface(name, purpose, material, draw);
    }

    fn named_surface(
        &mut self,
        name: MeshName,
        purpose: Purpose,
        material: Option<MaterialId>,
        draw: impl FnOnce(&mut Self),
    ) {
        let (purpose, material) = if self.is_shell { (Purpose::Seen, None) } else { (purpose, material) };
        let mesh = self.mesh_of_group(name, material, draw);
        self.add_surface(name, purpose, mesh);
        self.open_group().surfaces.end += 1;
    }

    /// What `draw` builds, about the open group's origin. With a material it counts as drawn.
    fn mesh_of_group(
        &mut self,
        name: MeshName,
        material: Option<MaterialId>,
        draw: impl FnOnce(&mut Self),
    ) -> Option<MeshId> {
        let position = self.open_group().position;
        let tile_size = |material: MaterialId| self.level.spec.materials[material].tile_size;
        self.mesh.start(
            position,
            self.grid,
            material.map(|material| Texturing { material, tile_size: tile_size(material) }),
        );
        draw(self);
        let mesh = self.mesh.finish(name);
        if let Some(mesh) = mesh.filter(|_| material.is_some()).map(|id| &self.mesh.geometry.meshes[id]) {
            for corner in [mesh.min, mesh.max] {
                self.scene.bounds.include([0, 1, 2].map(|axis| position[axis] + f64::from(corner[axis])));
            }
            self.scene.draw_calls += 1;
            self.scene.triangles += self.mesh.geometry.index_lists.all[mesh.indices as usize].len() as u64 / 3;
        }
        mesh
    }

    fn add_surface(&mut self, name: MeshName, purpose: Purpose, mesh: Option<MeshId>) {
        let pieces = self.scene.pieces.len() as u32;
        self.scene.surfaces.push(Surface { name, purpose, mesh, merged: None, pieces: pieces..pieces });
    }

    fn split_lines(&mut self) {
        let spec = &self.level.spec;
        self.mesh.start([0.0; 3], self.grid, None);
        for (storey, cut) in self.level.layout.cuts() {
            let line = cut.scaled(spec.map.cell_size);
            let first =
                self.mesh.vertices([line.min, line.max].map(|end| lifted(end, spec.floor_of(storey))), &Facing::UP);
            self.mesh.indices([first, first + 1]);
        }
        let mesh = self.mesh.finish(MeshName::SplitLines);
        self.add_surface(MeshName::SplitLines, Purpose::Seen, mesh);
        if let Some(id) = mesh {
            self.mesh.geometry.meshes[id].is_lines = true;
            self.scene.draw_calls += 1;
        }
    }
}
