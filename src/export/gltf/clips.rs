//! The animations of a level. Each placed model has clips of its own, and all share their model's keyframes.
//!
//! Like the nodes, they are written one by one and never held.

use gltf_json::accessor::{ComponentType, Type};
use serde::{Serialize, Serializer, ser::SerializeSeq};

use super::{
    buffer::Buffer,
    clip_limits::{MAX_CHANNELS, by_rule},
    form::{Accessor, push},
    nodes::{Instance, Nodes},
};
use crate::{
    assets::{Array, Channel, Clips, Interpolation, Model, Property},
    export::names,
    furnish::Prop,
};

/// Where the clips' data is in the file.
pub(super) struct Keyframes {
    /// For each of the scene's models that is animated in it.
    models: Vec<Option<ModelClips>>,
    rest: Track,
    pub channels: u64,
}

struct ModelClips {
    /// That of its first array. The others follow.
    first_accessor: u32,
    /// For each clip, a word for its name.
    words: Vec<String>,
}

/// A channel with its sampler.
#[derive(Clone, Copy)]
struct Track {
    target: Target,
    sampler: Sampler,
}

#[derive(Clone, Copy, Serialize)]
struct Target {
    node: u32,
    path: Property,
}

#[derive(Clone, Copy, Serialize)]
struct Sampler {
    input: u32,
    output: u32,
    interpolation: Interpolation,
}

#[derive(Serialize)]
struct Link {
    sampler: usize,
    target: Target,
}

#[derive(Serialize)]
struct Animation<'a> {
    name: &'a str,
    channels: Vec<Link>,
    samplers: Vec<Sampler>,
}

/// The file's `animations`.
pub(super) struct Animations<'a> {
    pub nodes: &'a Nodes<'a>,
    pub keyframes: &'a Keyframes,
}

/// Each placed model that has clips, with its prop.
fn animated<'a>(nodes: &'a Nodes) -> impl Iterator<Item = (&'a Prop, Instance<'a>)> {
    let wanted = |prop: &Prop| nodes.level.spec.props[prop.rule].animations;
    nodes.all_instances().filter(move |(prop, instance)| wanted(prop) && !instance.model().clips.all.is_empty())
}

impl Keyframes {
    /// Adds them to `buffer`. None if nothing in the scene is animated.
    pub fn new<'a>(nodes: &Nodes<'a>, buffer: &mut Buffer<'a>) -> Option<Self> {
        let scene = nodes.scene;
        scene.models.iter().find(|model| !model.clips.all.is_empty())?;
        let channels =
            Some(by_rule(nodes.level, Clips::channel_count).iter().sum()).filter(|&total| total <= MAX_CHANNELS)?;
        let (_, first) = animated(nodes).next()?;
        let mut models: Vec<_> = scene.models.iter().map(|_| None).collect();
        for (_, instance) in animated(nodes) {
            models[instance.index].get_or_insert_with(|| ModelClips::new(&scene.models[instance.index], buffer));
        }
        Some(Self { models, rest: rest(&scene.models[first.index], first.first_part, buffer), channels })
    }
}

impl ModelClips {
    fn new<'a>(model: &'a Model, buffer: &mut Buffer<'a>) -> Self {
        let (first_accessor, mut unique) = (buffer.accessors.len() as u32, names::Unique::default());
        for Array { bytes, shape, .. } in &model.clips.arrays {
            floats(bytes, *shape, buffer);
        }
        Self { first_accessor, words: model.clips.all.iter().map(|clip| unique.claim(&clip.name)).collect() }
    }

    fn track(&self, channel: &Channel, first_part: u32) -> Track {
        let [input, output] = [channel.times, channel.values].map(|array| self.first_accessor + array as u32);
        Track {
            target: Target { node: first_part + channel.part as u32, path: channel.property },
            sampler: Sampler { input, output, interpolation: channel.interpolation },
        }
    }
}

/// Blender poses a file by its first clip, and many viewers play it. So the first holds one part as it stands.
fn rest<'a>(model: &'a Model, first_part: u32, buffer: &mut Buffer<'a>) -> Track {
    let Channel { part, property, .. } = model.clips.all[0].channels[0];
    let (value, shape): (&[f32], _) = match property {
        Property::Translation => (&model.parts[part].translation, Type::Vec3),
        Property::Rotation => (&model.parts[part].rotation, Type::Vec4),
        Property::Scale => (&model.parts[part].scale, Type::Vec3),
    };
    let (input, output) = (floats(&[0; 4], Type::Scalar, buffer), floats(bytemuck::cast_slice(value), shape, buffer));
    Track {
        target: Target { node: first_part + part as u32, path: property },
        sampler: Sampler { input, output, interpolation: Interpolation::Step },
    }
}

/// Adds an accessor. Scalars are times, which rise.
fn floats<'a>(bytes: &'a [u8], shape: Type, buffer: &mut Buffer<'a>) -> u32 {
    let (view, numbers) = (buffer.view(bytes, None, None), bytes.as_chunks().0);
    let time = |bytes: Option<&[u8; 4]>| Some([f32::from_le_bytes(*bytes?).into()]).filter(|_| shape == Type::Scalar);
    let accessor = Accessor::new(view, 0, ComponentType::F32, shape, numbers.len() / shape.multiplicity());
    push(&mut buffer.accessors, Accessor { start: time(numbers.first()), end: time(numbers.last()), ..accessor })
}

impl<'a> Animation<'a> {
    fn new(name: &'a str, tracks: impl Iterator<Item = Track>) -> Self {
        let linked = tracks.enumerate().map(|(sampler, track)| (Link { sampler, target: track.target }, track.sampler));
        let (channels, samplers) = linked.unzip();
        Self { name, channels, samplers }
    }
}

impl Serialize for Animations<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(None)?;
        list.serialize_element(&Animation::new("rest", [self.keyframes.rest].into_iter()))?;
        for (prop, instance) in animated(self.nodes) {
            let (stem, stored) = (self.nodes.names.stem(prop), self.keyframes.models[instance.index].as_ref());
            let stored = stored.expect("every animated model was stored");
            let owner = instance.member.map_or_else(|| names::prop(stem), |index| names::member(stem, index));
            for (clip, word) in instance.model().clips.all.iter().zip(&stored.words) {
                let tracks = clip.channels.iter().map(|channel| stored.track(channel, instance.first_part));
                list.serialize_element(&Animation::new(&names::clip(owner, word), tracks))?;
            }
        }
        list.end()
    }
}
