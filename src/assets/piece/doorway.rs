//! A doorway's opening, and its leaf.

use std::sync::Arc;

use glam::DAffine3;
use unicode_normalization::UnicodeNormalization;

use super::{
    Aligner,
    view::{Triangle, hit},
};
use crate::{
    assets::{Baked, Fault, Model},
    diagnostic::closest,
    geom::Bounds,
    miss::setting,
    spec::PieceRef,
};

/// Steps from the middle to the side, or from the foot to the top, before the edge is found by halving.
const STEPS: u32 = 32;
/// Of the doorway's height. A sill is lower, and the opening is looked for from here.
const KNEE: f64 = 0.12;

/// The way through a doorway, about its middle.
#[derive(Debug)]
pub(crate) struct Opening {
    /// At its narrowest, in the lower half.
    pub width: f64,
    /// From the middle out to the side, in equal steps. An arch falls.
    pub heights: [f64; 9],
}

#[derive(Debug)]
pub(crate) struct Leaf {
    /// About its node's origin, which is its hinge if it has one.
    pub mesh: Arc<Baked>,
    /// From there to the doorway's frame.
    pub frame: DAffine3,
    pub bounds: Bounds,
}

impl Opening {
    /// Over something that takes this share of its width.
    pub fn height_for(&self, share: f64) -> f64 {
        self.heights[..=((share * 8.0).ceil() as usize).min(8)].iter().copied().fold(f64::MAX, f64::min)
    }
}

impl Leaf {
    pub(super) fn new(model: &Arc<Model>, is_leaf: &[bool], doorway: DAffine3) -> Option<Self> {
        let hinge = model.parts[is_leaf.iter().position(|&is_leaf| is_leaf)?].placement.translation;
        let mesh =
            Baked { name: format!("{} leaf", model.stem), ..Baked::new(model, |part| is_leaf[part], hinge.into()) };
        let frame = doorway * DAffine3::from_translation(hinge);
        let bounds =
            mesh.triangles().flatten().map(|at| frame.transform_point3(at.map(f64::from).into()).into()).collect();
        (!mesh.batches.is_empty()).then(|| Self { mesh: Arc::new(mesh), frame, bounds })
    }
}

/// For each part, whether it is the one named or under it.
fn with_children(model: &Model, name: &str) -> Vec<bool> {
    let mut is_chosen = Vec::with_capacity(model.parts.len());
    for part in &model.parts {
        is_chosen.push(part.name.nfc().eq(name.nfc()) || part.parent.is_some_and(|parent| is_chosen[parent]));
    }
    is_chosen
}

/// None without a leaf.
pub(super) fn leaf_parts(model: &Arc<Model>, entry: &PieceRef) -> Result<Option<Vec<bool>>, Fault> {
    let Some(leaf) = &entry.leaf else { return Ok(None) };
    let is_leaf = with_children(model, &leaf.name);
    if is_leaf.iter().zip(&model.parts).any(|(&is_leaf, part)| is_leaf && part.mesh.is_some()) {
        return Ok(Some(is_leaf));
    }
    if !leaf.is_required {
        return Ok(None);
    }
    let names = model.parts.iter().filter(|part| part.mesh.is_some()).map(|part| part.name.as_str());
    let listed: Vec<_> = names.clone().take(8).map(|name| format!("`{}`", name.escape_debug())).collect();
    let help = match door_of(model, entry).or_else(|| closest(&leaf.name, names.filter(|_| listed.len() > 1))) {
        Some(near) => format!("use {}", setting(&leaf.key, &serde_json::json!(near).to_string())),
        None => "name the node that is its door, or remove `leaf`".into(),
    };
    let cause = format!("it has no mesh named `{}`, only {}", leaf.name.escape_debug(), listed.join(", "));
    Err(Fault { key: Some(leaf.key.clone()), ..Fault::new(cause, &help) })
}

/// If a doorway is shut, the node without which it is open.
fn door_of<'a>(model: &'a Arc<Model>, entry: &PieceRef) -> Option<&'a str> {
    let is_open_without = |is_leaf: Vec<bool>| {
        let mut rest = Aligner::new(&Baked::new(model, |part| !is_leaf[part], [0.0; 3]), entry.turns);
        !rest.triangles.is_empty() && rest.stand(entry).is_ok() && measure(&rest.triangles, rest.bounds()).is_some()
    };
    if is_open_without(vec![false; model.parts.len()]) {
        return None;
    }
    let names = model.parts.iter().map(|part| part.name.as_str()).filter(|name| !name.is_empty());
    names.take(16).find(|name| is_open_without(with_children(model, name)))
}

pub(super) fn opening(aligner: &Aligner, model: &Arc<Model>, entry: &PieceRef) -> Result<Opening, Fault> {
    measure(&aligner.triangles, aligner.bounds()).ok_or_else(|| {
        let help = match door_of(model, entry) {
            Some(name) => {
                format!("use {}", setting(&entry.scale_key.table().join("leaf"), &serde_json::json!(name).to_string()))
            }
            None => "use a model with a way through its middle, or remove `doorway`".into(),
        };
        Fault::new(format!("it has no opening in its middle: it is {}", aligner.measures(entry)), &help)
    })
}

fn measure(triangles: &[Triangle], bounds: Bounds) -> Option<Opening> {
    let is_free = |point: [f64; 2]| triangles.iter().all(|triangle| hit(triangle, point).is_none());
    // The first value from `from` to `to` at which `at` gives a point that isn't free.
    let reach = |from: f64, to: f64, at: &dyn Fn(f64) -> [f64; 2]| {
        let step = |index: u32| from + (to - from) * f64::from(index) / f64::from(STEPS);
        let Some(blocked) = (1..=STEPS).find(|&index| !is_free(at(step(index)))) else { return to };
        let halve = |[free, blocked]: [f64; 2], _| match (free + blocked) / 2.0 {
            middle if is_free(at(middle)) => [middle, blocked],
            middle => [free, middle],
        };
        (0..16).fold([step(blocked - 1), step(blocked)], halve)[1]
    };
    let ([width, height, _], knee) = (bounds.size(), KNEE * bounds.max[1]);
    let top = reach(knee, height, &|y| [0.0, y]);
    let half_at = |y: f64| [-1.0, 1.0].map(|side| reach(0.0, width / 2.0, &|x| [side * x, y]));
    let half = [knee, (knee + top / 2.0) / 2.0, top / 2.0].into_iter().flat_map(half_at).fold(f64::MAX, f64::min);
    (is_free([0.0, knee]) && half > 0.03 * width && top > 0.25 * height).then(|| Opening {
        width: 2.0 * half,
        heights: std::array::from_fn(|step| {
            let [left, right] =
                [-1.0, 1.0].map(|side| reach(knee, height, &|y| [side * half * 0.99 * step as f64 / 8.0, y]));
            left.min(right)
        }),
    })
}
