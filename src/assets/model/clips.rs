//! A model's animations: the channels that move its parts, with their keyframes as floats.
//!
//! `gltf` would refuse a whole file for one odd channel, so they are taken out of its JSON and read here.

use glam::DQuat;
use gltf::{Node, accessor::Dimensions};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Array, Part, Renumbering, Result, Source, broken, skins};
use crate::assets::Fault;

#[derive(Debug, Default)]
pub(crate) struct Clips {
    /// Each has a channel.
    pub all: Vec<Clip>,
    /// Times and values, each once however many channels use it.
    pub arrays: Vec<Array>,
    /// How many properties of parts any of them moves.
    pub targets: usize,
    /// Some channel moves what a level holds still: a joint, a morph weight or a material.
    pub is_partial: bool,
}

#[derive(Debug)]
pub(crate) struct Clip {
    pub name: String,
    pub channels: Vec<Channel>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Channel {
    pub part: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Indices into [`Clips::arrays`].
    pub times: usize,
    pub values: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Interpolation {
    #[default]
    Linear,
    Step,
    CubicSpline,
}

#[derive(Deserialize)]
struct StoredClip {
    name: Option<String>,
    #[serde(default)]
    channels: Vec<StoredChannel>,
    #[serde(default)]
    samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
struct StoredChannel {
    sampler: usize,
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<usize>,
    path: Value,
}

#[derive(Deserialize)]
struct Sampler {
    input: usize,
    output: usize,
    #[serde(default)]
    interpolation: Interpolation,
}

/// What an accessor is read as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Times,
    Vectors,
    /// With this many elements a keyframe: a spline's have a tangent before and after the value.
    Rotations(usize),
}

impl Clips {
    /// `stored` is the file's `animations`.
    pub(super) fn read(stored: &Value, parts: &[Part], nodes: &[Node], source: &mut Source) -> Result<Self> {
        let stored: Vec<StoredClip> = serde_path_to_error::deserialize(stored)
            .map_err(|error| broken(format!("its animations can't be read: {error}")))?;
        let mut part_of = vec![None; nodes.len()];
        // Backwards, so that a node's own part wins over those that were added for its skin or its instances.
        parts.iter().enumerate().rev().for_each(|(index, part)| part_of[part.node] = Some(index));
        let is_fixed = skins::fixed_parts(parts, nodes, &part_of, source)?;

        let (mut clips, mut numbers) = (Self::default(), Renumbering::default());
        for (index, clip) in stored.into_iter().enumerate() {
            let name = clip.name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("animation {index}"));
            let shown: String = name.escape_debug().take(60).collect();
            let fault = |what: String| broken(format!("its animation `{shown}` {what}"));
            let (mut channels, mut targets) = (Vec::new(), FxHashSet::default());
            for StoredChannel { sampler, target } in clip.channels {
                let Some((node, property)) = target.node.zip(Property::deserialize(&target.path).ok()) else {
                    clips.is_partial = true;
                    continue;
                };
                let part = part_of.get(node).ok_or_else(|| fault(format!("moves node {node}, which doesn't exist")))?;
                // A node of another scene isn't in the level.
                let Some(part) = *part else { continue };
                if is_fixed[part] {
                    clips.is_partial = true;
                    continue;
                }
                if !targets.insert((part, property)) {
                    return Err(fault(format!("has two channels for the {} of node {node}", target.path)));
                }
                let missing = || fault(format!("uses sampler {sampler}, which doesn't exist"));
                let sampler = clip.samplers.get(sampler).ok_or_else(missing)?;
                let channel = clips.channel(part, property, sampler, &mut numbers, source);
                channels.push(
                    channel
                        .map_err(|inner| Fault { help: inner.help, ..fault(format!("is damaged: {}", inner.cause)) })?,
                );
            }
            if !channels.is_empty() {
                clips.all.push(Clip { name, channels });
            }
        }
        let channels = clips.all.iter().flat_map(|clip| &clip.channels);
        clips.targets = channels.map(|channel| (channel.part, channel.property)).collect::<FxHashSet<_>>().len();
        Ok(clips)
    }

    fn channel(
        &mut self,
        part: usize,
        property: Property,
        sampler: &Sampler,
        numbers: &mut Renumbering<(usize, Use)>,
        source: &mut Source,
    ) -> Result<Channel> {
        let interpolation = sampler.interpolation;
        let each = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let kind = if property == Property::Rotation { Use::Rotations(each) } else { Use::Vectors };
        let mut read = |index, kind| numbers.get((index, kind), &mut self.arrays, || keyframes(index, kind, source));
        let (times, values) = (read(sampler.input, Use::Times)?, read(sampler.output, kind)?);
        let [keys, found] = [times, values].map(|array| self.arrays[array].count());
        if found != each * keys {
            return Err(broken(format!("accessor {} has {found} values for {keys} keyframes", sampler.output)));
        }
        if interpolation == Interpolation::CubicSpline && keys < 2 {
            return Err(broken("a spline has only one keyframe"));
        }
        Ok(Channel { part, property, interpolation, times, values })
    }

    /// In all of its clips.
    pub fn channel_count(&self) -> usize {
        self.all.iter().map(|clip| clip.channels.len()).sum()
    }

    pub(super) fn bytes_held(&self) -> u64 {
        self.arrays.iter().map(|array| array.bytes.len() as u64).sum()
    }
}

fn keyframes(index: usize, kind: Use, source: &mut Source) -> Result<Array> {
    let fault = |what: &str| broken(format!("accessor {index} {what}"));
    let accessor = source.document.accessors().nth(index).ok_or_else(|| fault("doesn't exist"))?;
    let shape = match kind {
        Use::Times => Dimensions::Scalar,
        Use::Vectors => Dimensions::Vec3,
        Use::Rotations(_) => Dimensions::Vec4,
    };
    if accessor.dimensions() != shape {
        return Err(fault("has the wrong type for its channel"));
    }
    let array = Array::read(&accessor, source)?;
    source.unpacks(array.count() as u64 * 4 * shape.multiplicity() as u64)?;
    match kind {
        Use::Times => {
            let time = |key| array.floats::<1>(key)[0];
            let rises = time(0) >= 0.0 && (1..array.count()).all(|key| time(key - 1) < time(key));
            if rises { array.to_floats() } else { Err(fault("has times that are negative, or don't rise")) }
        }
        Use::Vectors => array.to_floats(),
        Use::Rotations(each) => {
            // Quantized, a rotation is a little off the length of one that glTF asks for.
            let element = |element: usize| {
                let stored = array.floats::<4>(element);
                let unit = DQuat::from_array(stored.map(f64::from)).normalize().to_array().map(|n| n as f32);
                if element % each == each / 2 { unit } else { stored }
            };
            Array::from_floats(shape, (0..array.count()).flat_map(element))
                .map_err(|_| fault("has a rotation of no length"))
        }
    }
}
