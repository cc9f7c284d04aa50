//! A prop's node, and under it its model's nodes, its light and its collider.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Builder, Content, Facing, Node, Tags, names,
    surface::{Grain, Surface},
};
use crate::{
    assets::Model,
    diagnostic::{Diagnostic, Result, grouped},
    furnish::{Host, Level, Prop, Sizes, THINNEST},
    geom::{Area, Heading, lifted},
    spec::Engine,
};

/// With their names, more would not fit in a GLB of 1 GiB.
const MAX_PARTS: usize = 10_000_000;

/// What is made once and used by many props.
#[derive(Default)]
pub(super) struct Shared {
    /// By hash: an index into the scene's models, and a name for each of its parts.
    models: FxHashMap<blake3::Hash, (u32, Vec<String>)>,
    /// By rule and shape.
    colliders: FxHashMap<[usize; 2], u32>,
}

pub(super) fn within_limit(level: &Level) -> Result<()> {
    let parts = |prop: &Prop| level.contents.shape_of(prop).model.as_ref().map_or(0, |model| model.parts.len());
    let total: usize = level.contents.props.iter().map(parts).sum();
    let Some(worst) = level.contents.props.iter().max_by_key(|prop| parts(prop)).filter(|_| total > MAX_PARTS) else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("the props have {} nodes, past the limit of {}", grouped(total), grouped(MAX_PARTS)))
        .label(format!("this model has {}", grouped(parts(worst))))
        .help("join its parts into one mesh, or place fewer")
        .at(level.spec.props[worst.rule].models[worst.shape].key.clone()))
}

impl Builder<'_> {
    pub(super) fn props(&mut self, group: usize, host: Host) {
        self.level.contents.props_in(host).iter().for_each(|prop| self.prop(group, prop));
    }

    fn prop(&mut self, group: usize, prop: &Prop) {
        let (spec, shape) = (&self.level.spec, self.level.contents.shape_of(prop));
        let (rule, stem) = (&spec.props[prop.rule], names::prop_stem(self.level, prop));
        let (position, origin) = (self.grain.snap(prop.position), self.scene.nodes[group].position);
        let collision = spec.export.collision.filter(|_| rule.solid);
        let solid = collision.is_some_and(|engine| engine != Engine::Godot);
        let node = Node {
            name: names::prop(&stem),
            position: [0, 1, 2].map(|axis| position[axis] - origin[axis]),
            degrees: prop.degrees,
            scale: (shape.scale != [1.0; 3]).then_some(shape.scale),
            tags: Some(Tags::Prop { prop: rule.name.clone(), solid, door: prop.door, key: prop.key }),
            extras: Some(rule.extras.clone()),
            ..Node::default()
        };
        let node = self.scene.add(group, node);
        if let Some(model) = &shape.model {
            self.model(node, &stem, model);
            let seen = model.extent.outline.iter().map(|&[x, z]| [x * shape.scale[0], z * shape.scale[2]]);
            let is_body = rule.size.is_none() && self.level.sizes == Sizes::Measured;
            let seen = if is_body { prop.body } else { prop.bounds_of(seen) };
            let [low, high] = model.extent.heights.map(|y| y * shape.scale[1] + prop.position[1]);
            [lifted(seen.min, low), lifted(seen.max, high)].into_iter().for_each(|at| self.scene.bounds.include(at));
            self.scene.triangles += model.extent.triangles;
        }
        // Neither a light's offset nor a footprint is scaled with the model.
        if let Some(light) = rule.light.as_ref().filter(|_| prop.is_lit) {
            let (name, position) =
                (format!("{stem}_light"), [0, 1, 2].map(|axis| light.offset[axis] / shape.scale[axis]));
            self.scene.add(node, Node { name, position, content: Content::Light(prop.rule as u32), ..Node::default() });
            self.scene.lights += 1;
        }
        if collision == Some(Engine::Godot) {
            let name = names::within(format!("{stem}_body"), "-convcolonly");
            let (content, scale) =
                (Content::Mesh(self.collider(prop)), (shape.scale != [1.0; 3]).then(|| shape.scale.map(f64::recip)));
            self.scene.add(node, Node { name, content, scale, ..Node::default() });
        }
    }

    fn model(&mut self, node: usize, stem: &str, model: &Arc<Model>) {
        let (index, words) = self.shared.models.entry(model.hash).or_insert_with(|| {
            self.scene.models.push(model.clone());
            let mut unique = names::Unique::default();
            (self.scene.models.len() as u32 - 1, model.parts.iter().map(|part| unique.claim(&part.name)).collect())
        });
        let first = self.scene.nodes.len();
        for ((part, word), number) in model.parts.iter().zip(words).zip(0..) {
            let name = names::within([stem, "__", word].concat(), "_part");
            let child = Node { name, content: Content::Part { model: *index, part: number }, ..Node::default() };
            self.scene.add(part.parent.map_or(node, |parent| first + parent), child);
        }
    }

    /// A box over the footprint. Engines' own hulls of a detailed model are slow to make and to collide with.
    fn collider(&mut self, prop: &Prop) -> u32 {
        *self.shared.colliders.entry([prop.rule, prop.shape]).or_insert_with(|| {
            let (shape, rule) = (self.level.contents.shape_of(prop), &self.level.spec.props[prop.rule]);
            let area = shape.footprint.union(&Area::point(shape.footprint.center()).grown(THINNEST / 2.0));
            let heights = shape.collider_heights(&self.level.spec);
            let name = format!("{}_{}_body", names::rule(&rule.name), prop.shape);
            let mut surface = Surface::new(name, None, [0.0; 3], Grain::FINE);
            Heading::ALL.into_iter().for_each(|side| surface.side(area, side, heights, side));
            surface.flat(area.corners(), heights[0], Facing::Down);
            surface.flat(area.corners(), heights[1], Facing::Up);
            self.scene.meshes.push(surface.mesh);
            self.scene.meshes.len() as u32 - 1
        })
    }
}
