//! A scene's nodes, in the order of the file: the root, each group with all that is under it, and the level's own meshes.
//!
//! There may be millions, so they are written one by one and never held. A node's number is known by counting.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer, ser::SerializeSeq};

use super::{
    extras::{Extras, NodeExtras},
    form::{Children, LightIndex, Node, Punctual},
    surfaces::child_count,
};
use crate::{
    assets::{Model, Part},
    export::names::{self, Name, PropNames},
    furnish::{Furnished, Prop},
    geom::{Point, sin_cos},
    ids::{RuleId, TiVec},
    mesh::{Group, PlacedProp, Scene},
    spec::Member,
};

pub(super) struct Nodes<'a> {
    pub level: &'a Furnished,
    pub scene: &'a Scene,
    pub models: Vec<ModelNodes<'a>>,
    /// For each rule that is placed, the members of its set, as indices into `models`.
    pub members: TiVec<RuleId, Vec<usize>>,
    /// The number of each rule's light, if a prop has it.
    pub lights: TiVec<RuleId, Option<u32>>,
    /// The number of the first of the scene's baked meshes.
    pub first_baked: u32,
    pub names: PropNames,
}

/// What is the same wherever a model is placed.
pub(super) struct ModelNodes<'a> {
    model: &'a Model,
    first_mesh: u32,
    /// For each part, a word for its node's name, and its children.
    words: Vec<String>,
    children: Vec<Vec<u32>>,
    /// The parts that have no parent.
    roots: Vec<u32>,
}

impl<'a> ModelNodes<'a> {
    pub fn new(model: &'a Model, first_mesh: u32) -> Self {
        let mut unique = names::Unique::default();
        let words = model.parts.iter().map(|part| unique.claim(&part.name)).collect();
        let (mut children, mut roots) = (vec![Vec::new(); model.parts.len()], Vec::new());
        for (part, index) in model.parts.iter().zip(0..) {
            match part.parent {
                Some(parent) => children[parent].push(index),
                None => roots.push(index),
            }
        }
        Self { model, first_mesh, words, children, roots }
    }
}

/// For [`Nodes::members`].
pub(super) fn members(level: &Furnished, scene: &Scene) -> TiVec<RuleId, Vec<usize>> {
    let indices: FxHashMap<_, _> = scene.models.iter().map(|model| model.hash).zip(0..).collect();
    let index = |member: &Member| indices.get(&level.assets.model(&member.model).hash).copied();
    level.spec.props.iter().map(|rule| rule.with.iter().filter_map(index).collect()).collect()
}

/// One model of one prop: its own, or a member's.
#[derive(Clone, Copy)]
pub(super) struct Instance<'a> {
    model: &'a ModelNodes<'a>,
    /// The model's, among the scene's.
    pub index: usize,
    /// Its place in the prop's `with`.
    pub member: Option<usize>,
    /// The number of its first part's node. A member's own node is the one before.
    pub first_part: u32,
}

impl<'a> Instance<'a> {
    pub fn model(&self) -> &'a Model {
        self.model.model
    }

    /// The number of the node after its last.
    fn end(&self) -> u32 {
        self.first_part + self.model.words.len() as u32
    }

    fn roots(&self) -> Children<'_> {
        Children { first: self.first_part, offsets: &self.model.roots }
    }

    fn write_parts<L: SerializeSeq>(&self, stem: Name, list: &mut L) -> Result<(), L::Error> {
        let Self { model, first_part, member, .. } = *self;
        for (index, part) in model.model.parts.iter().enumerate() {
            let name = match member {
                Some(member) => names::member_part(stem, member, &model.words[index]),
                None => names::part(stem, &model.words[index]),
            };
            let children = Children { first: first_part, offsets: &model.children[index] };
            list.serialize_element(&Node { children, ..part_node(&name, part, model.first_mesh) })?;
        }
        Ok(())
    }
}

impl Serialize for Nodes<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(None)?;
        let (scene, mut children) = (self.scene, Vec::new());
        let mut next = 1;
        for group in &scene.groups {
            children.push(next);
            next += self.fixed_count(group)
                + self.props_of(group).map(|(prop, placed)| self.count(prop, placed)).sum::<u32>();
        }
        children.extend((next..).take(scene.own_surfaces().len() + scene.occluders.len()));
        // It has one name in every level, so that a game's node paths work throughout a pack.
        list.serialize_element(&Node {
            children: Children::of(&children),
            extras: Some(Extras::Ours(NodeExtras::root(self.level))),
            ..Node::named("level")
        })?;
        let mut scratch = Vec::new();
        for (group, &number) in scene.groups.iter().zip(&children) {
            self.group(group, number, &mut scratch, &mut list)?;
        }
        scene.own_surfaces().iter().try_for_each(|surface| self.surface(surface, 0, &mut scratch, &mut list))?;
        for occluder in &scene.occluders {
            let (name, mesh) = (names::occluder(occluder.name, &self.names), Some(occluder.mesh.index() as u32));
            list.serialize_element(&Node { mesh, ..placed_at(&name, occluder.position, 0.0) })?;
        }
        list.end()
    }
}

pub(super) fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Nodes<'_> {
    fn props_of(&self, group: &Group) -> impl Iterator<Item = (&Prop, &PlacedProp)> {
        self.level.contents.props[span(&group.props)].iter().zip(&self.scene.props[span(&group.props)])
    }

    /// The models of the prop whose node has this number, in the order of their nodes.
    fn instances(&self, prop: &Prop, placed: &PlacedProp, number: u32) -> impl Iterator<Item = Instance<'_>> {
        let own = placed.model.map(|model| (model as usize, None));
        let members = self.members[prop.rule]
            .iter()
            .take(if placed.is_merged { 0 } else { usize::MAX })
            .enumerate()
            .map(|(member, &model)| (model, Some(member)));
        own.into_iter().chain(members).scan(number + 1, |next, (model, member)| {
            let first_part = *next + u32::from(member.is_some());
            let instance = Instance { model: &self.models[model], index: model, member, first_part };
            *next = instance.end();
            Some(instance)
        })
    }

    /// Those of every prop.
    pub fn all_instances(&self) -> impl Iterator<Item = (&Prop, Instance<'_>)> {
        // Each prop comes with the nodes that lie between it and the one before: groups and their surfaces.
        let mut between = 0;
        let props = self.scene.groups.iter().flat_map(move |group| {
            between += self.fixed_count(group);
            let before = if group.props.is_empty() { 0 } else { std::mem::take(&mut between) };
            self.props_of(group).zip(std::iter::once(before).chain(std::iter::repeat(0)))
        });
        let mut next = 1;
        props.flat_map(move |((prop, placed), between)| {
            let number = next + between;
            next = number + self.count(prop, placed);
            self.instances(prop, placed, number).map(move |instance| (prop, instance))
        })
    }

    /// A group's nodes but for its props: its own, and its surfaces with what is under them.
    fn fixed_count(&self, group: &Group) -> u32 {
        1 + self.scene.surfaces[span(&group.surfaces)].iter().map(|surface| 1 + child_count(surface)).sum::<u32>()
    }

    /// A prop's nodes: its own, its models', its light and its collider.
    fn count(&self, prop: &Prop, placed: &PlacedProp) -> u32 {
        let with_models = self.instances(prop, placed, 0).last().map_or(1, |last| last.end());
        with_models + u32::from(prop.is_lit) + u32::from(placed.collider.is_some())
    }

    /// `children` is only for reuse.
    fn group<L: SerializeSeq>(
        &self,
        group: &Group,
        number: u32,
        children: &mut Vec<u32>,
        list: &mut L,
    ) -> Result<(), L::Error> {
        let (surfaces, mut next) = (&self.scene.surfaces[span(&group.surfaces)], number + 1);
        children.clear();
        for surface in surfaces {
            children.push(next);
            next += 1 + child_count(surface);
        }
        for (prop, placed) in self.props_of(group) {
            children.push(next);
            next += self.count(prop, placed);
        }
        list.serialize_element(&Node {
            children: Children::of(children),
            extras: Some(Extras::Ours(NodeExtras::group(self.level, group.subject))),
            ..placed_at(&names::group(group.subject), group.position, group.degrees)
        })?;
        let mut next = number + 1;
        for surface in surfaces {
            self.surface(surface, next, children, list)?;
            next += 1 + child_count(surface);
        }
        for (prop, placed) in self.props_of(group) {
            self.prop(prop, placed, next, children, list)?;
            next += self.count(prop, placed);
        }
        Ok(())
    }

    fn prop<L: SerializeSeq>(
        &self,
        prop: &Prop,
        placed: &PlacedProp,
        number: u32,
        children: &mut Vec<u32>,
        list: &mut L,
    ) -> Result<(), L::Error> {
        let (spec, shape) = (&self.level.spec, self.level.contents.shape_of(prop));
        // What the game puts in a marker's place keeps its own size.
        let stretch = if spec.props[prop.rule].is_marker() { [1.0; 3] } else { prop.stretch };
        let scale = [0, 1, 2].map(|axis| shape.scale[axis] * stretch[axis]);
        let (stem, rule, mut after_models) = (self.names.stem(prop), &spec.props[prop.rule], number + 1);
        children.clear();
        for instance in self.instances(prop, placed, number) {
            match instance.member {
                Some(_) => children.push(instance.first_part - 1),
                None => children.extend(instance.model.roots.iter().map(|root| instance.first_part + root)),
            }
            after_models = instance.end();
        }
        children.extend(after_models..number + self.count(prop, placed));
        let scaled = |scale: [f64; 3]| (scale != [1.0; 3]).then(|| scale.map(|factor| factor as f32));
        list.serialize_element(&Node {
            scale: scaled(scale),
            children: Children::of(children),
            extras: Some(Extras::Ours(NodeExtras::prop(self.level, prop))),
            ..placed_at(&names::prop(stem), placed.position, prop.degrees)
        })?;
        for instance in self.instances(prop, placed, number) {
            if let Some(index) = instance.member {
                let (member, name) = (&rule.with[index], names::member(stem, index));
                // Its offset is in metres, but it is stretched with the prop.
                let node = placed_at(&name, member.offset.map(|metres| metres / rule.scale), member.degrees);
                list.serialize_element(&Node { scale: scaled([member.scale; 3]), children: instance.roots(), ..node })?;
            }
            instance.write_parts(stem, list)?;
        }
        // Neither a light's offset nor a footprint is scaled with the model.
        if let Some(light) = rule.light.as_ref().filter(|_| prop.is_lit) {
            let position = [0, 1, 2].map(|axis| light.offset[axis] / scale[axis]);
            let extensions = self.lights[prop.rule].map(|light| Punctual { body: LightIndex { light } });
            list.serialize_element(&Node { extensions, ..placed_at(&names::light(stem), position, 0.0) })?;
        }
        if let Some(collider) = placed.collider {
            let name = names::collider(stem, spec);
            let (mesh, scale) =
                (Some(collider.index() as u32), scaled([0, 1, 2].map(|axis| prop.stretch[axis] / scale[axis])));
            list.serialize_element(&Node { mesh, scale, ..Node::named(&name) })?;
        }
        Ok(())
    }
}

fn placed_at(name: &str, position: Point, degrees: f64) -> Node<'_> {
    let turn = (degrees != 0.0).then(|| sin_cos(degrees / 2.0));
    Node {
        translation: (position != [0.0; 3]).then_some(position),
        rotation: turn.map(|(y, w)| [0.0, y as f32, 0.0, w as f32]),
        ..Node::named(name)
    }
}

fn part_node<'a>(name: &'a str, part: &'a Part, first_mesh: u32) -> Node<'a> {
    Node {
        translation: (part.translation != [0.0; 3]).then(|| part.translation.map(f64::from)),
        rotation: (part.rotation != [0.0, 0.0, 0.0, 1.0]).then_some(part.rotation),
        scale: (part.scale != [1.0; 3]).then_some(part.scale),
        mesh: part.mesh.map(|mesh| first_mesh + mesh as u32),
        extras: part.extras.as_ref().map(Extras::Theirs),
        ..Node::named(name)
    }
}
