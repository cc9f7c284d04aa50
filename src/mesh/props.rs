//! The props of a group: where each stands in it, its model and its collider.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{FloatGrid, MeshName, PlacedProp, SceneBuilder, pieces};
use crate::{
    assets::{Extent, Model},
    diagnostic::{Diagnostic, Result, grouped},
    furnish::{Fitting, Furnished, Prop, Shape, SpaceId},
    geom::lifted,
    ids::{MeshId, RuleId, TiVec},
    spec::{Collision, Member},
};

/// With their names, more would not fit in a GLB of 1 GiB.
const MAX_PARTS: u64 = 10_000_000;

/// What is made once and used by many props.
#[derive(Default)]
pub(super) struct Shared {
    models: FxHashMap<blake3::Hash, KnownModel>,
    /// By rule and shape.
    colliders: FxHashMap<(RuleId, usize), Option<MeshId>>,
}

#[derive(Clone, Copy)]
struct KnownModel {
    /// Among the scene's models.
    index: u32,
    primitives: u64,
}

pub(super) fn within_limit(level: &Furnished) -> Result<()> {
    let of_member = |member: &Member| 1 + level.assets.model(&member.model).parts.len() as u64;
    let of_sets: TiVec<RuleId, u64> =
        level.spec.props.iter().map(|rule| rule.with.iter().map(of_member).sum()).collect();
    let own = |prop: &Prop| level.contents.shape_of(prop).model.as_ref().map_or(0, |model| model.parts.len() as u64);
    let parts = |prop: &Prop| own(prop) + of_sets[prop.rule];
    let total: u64 = level.contents.props.iter().map(parts).sum();
    if total <= MAX_PARTS {
        return Ok(());
    }
    let worst = level.contents.props.iter().max_by_key(|prop| parts(prop)).expect("they have parts");
    let rule = &level.spec.props[worst.rule];
    let (what, key) =
        if rule.with.is_empty() { ("model", rule.models[worst.shape].key.clone()) } else { ("set", rule.key("with")) };
    Err(Diagnostic::error(format!("the props have {} nodes, past the limit of {}", grouped(total), grouped(MAX_PARTS)))
        .label(format!("this {what} has {}", grouped(parts(worst))))
        .help("join its parts into one mesh, or place fewer")
        .at(key))
}

impl SceneBuilder<'_> {
    pub(super) fn props(&mut self, space: SpaceId) {
        let (level, origin) = (self.level, self.open_group().position);
        for prop in level.contents.props[self.scene.props.len()..].iter().take_while(|prop| prop.space == space) {
            let (shape, position) = (level.contents.shape_of(prop), self.grid.snap(prop.position));
            let has_collider = level.spec.props[prop.rule].solid && level.spec.export.collision == Collision::Colliders;
            let is_merged = pieces::is_merged(level, prop);
            let placed = PlacedProp {
                position: [0, 1, 2].map(|axis| position[axis] - origin[axis]),
                model: shape.model.as_ref().filter(|_| !is_merged).map(|model| self.model(model)),
                is_merged,
                collider: has_collider.then(|| self.collider(prop, shape)).flatten(),
            };
            for member in level.spec.props[prop.rule].with.iter().filter(|_| !is_merged) {
                self.model(level.assets.model(&member.model));
            }
            if let Some(extent) = shape.extent(Fitting::Exact) {
                self.measure(prop, shape, extent);
            }
            self.scene.props.push(placed);
            self.scene.lights += usize::from(prop.is_lit);
            self.open_group().props.end += 1;
        }
    }

    /// Counts what is drawn of a prop into the scene's bounds and triangles.
    fn measure(&mut self, prop: &Prop, shape: &Shape, extent: &Extent) {
        let scale = [0, 1, 2].map(|axis| shape.scale[axis] * prop.stretch[axis]);
        let is_body = self.level.spec.props[prop.rule].size.is_none() && self.level.fitting == Fitting::Exact;
        let outline = extent.outline.iter().map(|&[x, z]| [x * scale[0], z * scale[2]]);
        let seen = if is_body { prop.body } else { prop.bounds_of(outline) };
        let [low, high] = extent.heights.map(|y| y * scale[1] + prop.position[1]);
        [lifted(seen.min, low), lifted(seen.max, high)].into_iter().for_each(|at| self.scene.bounds.include(at));
        self.scene.triangles += extent.triangles as u64;
    }

    /// Counts a placing of it into the draw calls, and gives its index among the scene's models.
    fn model(&mut self, model: &Arc<Model>) -> u32 {
        let known = *self.shared.models.entry(model.hash).or_insert_with(|| {
            let meshes = model.parts.iter().filter_map(|part| part.mesh);
            let primitives = meshes.map(|mesh| model.geometry.meshes[mesh].primitives.len() as u64).sum();
            self.scene.models.push(model.clone());
            KnownModel { index: self.scene.models.len() as u32 - 1, primitives }
        });
        self.scene.draw_calls += known.primitives;
        known.index
    }

    /// A box over the footprint. Engines' own hulls of a detailed model are slow to make and to collide with.
    fn collider(&mut self, prop: &Prop, shape: &Shape) -> Option<MeshId> {
        *self.shared.colliders.entry((prop.rule, prop.shape)).or_insert_with(|| {
            let area = shape.collider_area();
            let heights = FloatGrid::FINE.between(shape.collider_heights(&self.level.spec));
            self.mesh.start([0.0; 3], FloatGrid::FINE, None);
            self.mesh.cuboid(area, heights);
            self.mesh.finish(MeshName::PropBody { rule: prop.rule, shape: prop.shape as u32 })
        })
    }
}
