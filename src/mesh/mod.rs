//! From a level's decisions to its nodes and triangles.

pub(crate) mod names;
mod navmesh;
mod props;
mod scene;
mod spaces;
mod stairs;
mod surface;
mod tiling;
mod walls;

use scene::ROOT;
pub(crate) use scene::{Content, Node, Scene, Tags};
pub(crate) use surface::{Facing, Mesh};
use surface::{Grain, Surface};

use crate::{
    assets::Model,
    diagnostic::{Diagnostic, grouped},
    furnish::{Level, Sizes},
    geom::{Point, lifted},
    layout::Metrics,
    miss::{Failure, Miss},
    spec::{Engine, MaterialId},
};

#[derive(Debug)]
pub(crate) struct Scenes {
    pub model: Scene,
    pub metrics: Metrics,
    /// For engines that would show it if it were in the model.
    pub navmesh: Option<Scene>,
}

struct Builder<'a> {
    level: &'a Level,
    grain: Grain,
    scene: Scene,
    shared: props::Shared,
}

pub(crate) fn build(level: &Level) -> Result<Scenes, Failure> {
    let (spec, layout) = (&level.spec, &level.layout);
    props::within_limit(level)?;
    let mut builder =
        Builder { level, grain: Grain::new(spec), scene: Scene::new(root(level)), shared: Default::default() };
    builder.scene.nodes.reserve(4 * layout.rooms.len() + 6 * layout.corridors.len() + 2 * level.contents.props.len());
    (0..layout.rooms.len()).for_each(|id| builder.room(id));
    (0..layout.corridors.len()).for_each(|id| builder.corridor(id));
    (0..layout.flights.len()).for_each(|id| builder.flight(id));
    (0..layout.door_count()).for_each(|id| builder.door(id));
    (0..layout.keys.len()).for_each(|id| builder.key(id));
    if spec.export.split_lines {
        builder.split_lines();
    }
    let Builder { mut scene, grain, .. } = builder;
    let mut apart = None;
    if let Some(agent) = &spec.agent {
        let mesh = navmesh::navmesh(level, agent, grain)?;
        if spec.has_navmesh_file() {
            apart.insert(Scene::new(root(level))).add_mesh(ROOT, mesh);
        } else {
            scene.add_mesh(ROOT, mesh).name += "-navmesh";
        }
    }
    let metrics = Metrics { triangles: scene.triangles, lights: scene.lights, ..layout.metrics(spec) };
    within_budgets(level, &metrics)?;
    Ok(Scenes { model: scene, metrics, navmesh: apart })
}

fn within_budgets(level: &Level, metrics: &Metrics) -> Result<(), Failure> {
    let models = level.contents.props.iter().filter_map(|prop| level.contents.shape_of(prop).model.as_deref());
    let mut metrics = *metrics;
    if level.sizes == Sizes::Former {
        let change = |model: &Model| level.sizes.of(model).triangles as i64 - model.extent.triangles as i64;
        metrics.triangles = metrics.triangles.saturating_add_signed(models.map(change).sum::<i64>() as isize);
    }
    let mut rules = level.spec.requirements.iter().map(|rule| (rule, metrics.get(rule.metric)));
    let Some((rule, value)) = rules.find(|(rule, value)| rule.miss(*value) > 0.0) else { return Ok(()) };
    let message =
        format!("the level has {} {}, and the budget is {}", grouped(value), rule.metric.name(), rule.wanted(value));
    let mut error = Diagnostic::error(message).help(rule.levers(value)).at(rule.key(value));
    if !level.spec.retry {
        error = error.label("no other seed is tried, as looks never move the layout");
    }
    Err(Miss { rule: rule.key(value).into(), error, limit: Some(rule.limit(value)), remedies: Vec::new() }.into())
}

/// It has one name in every level, so that a game's node paths work throughout a pack.
fn root(level: &Level) -> Node {
    Node {
        name: "level".into(),
        tags: Some(Tags::Root { name: level.name.clone(), seed: level.layout.seed.clone() }),
        extras: Some(level.spec.extras.clone()),
        ..Node::default()
    }
}

impl Builder<'_> {
    /// A node under the root.
    fn group(&mut self, name: String, position: Point, tags: Tags) -> usize {
        self.scene.add(ROOT, Node { name, position: self.grain.snap(position), tags: Some(tags), ..Node::default() })
    }

    /// An empty mesh named `<group>_<part>`.
    fn surface(&self, group: usize, part: &str, material: Option<MaterialId>) -> Surface {
        let group = &self.scene.nodes[group];
        let look = material.map(|id| (id, self.level.spec.materials[id].tile_size));
        Surface::new([&group.name, "_", part].concat(), look, group.position, self.grain)
    }

    /// Adds a mesh that a player can't pass through.
    fn add_solid(&mut self, group: usize, surface: Surface) {
        let node = self.scene.add_mesh(group, surface.mesh);
        match self.level.spec.export.collision {
            Some(Engine::Godot) => node.name += "-col",
            Some(_) => node.tags = Some(Tags::Solid { solid: true }),
            None => {}
        }
    }

    fn split_lines(&mut self) {
        let mut lines = Surface::new("split_lines".into(), None, [0.0; 3], self.grain);
        for (storey, ends) in self.level.layout.cuts() {
            for end in ends.map(|end| end.map(|cells| f64::from(cells) * self.level.spec.map.cell_size)) {
                let index = lines.vertex(lifted(end, self.level.spec.floor_of(storey)), Facing::Up);
                lines.mesh.indices.push(index);
            }
        }
        self.scene.add_mesh(ROOT, Mesh { lines: true, ..lines.mesh });
    }
}
