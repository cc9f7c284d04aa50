//! A kit's pieces in the scene: each a node under its floor, walls or ceiling, or with `export.merge` all one mesh.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};
use rustc_hash::FxHashMap;

use super::{
    Element, MAX_BYTES, MeshName, Purpose, SceneBuilder,
    scene::{BakedMesh, Content, PlacedPiece},
};
use crate::{
    assets::{Baked, Model, Traits, turn_about_y},
    diagnostic::{Diagnostic, Result, grouped},
    furnish::{Furnished, Placed, Prop, SpaceId},
    geom::{Area, Bounds, under},
    ids::DoorId,
    spec::Collision,
};

/// The scene's number for each piece's mesh, by its address.
pub(super) type Known = FxHashMap<*const Baked, u32>;

impl SceneBuilder<'_> {
    /// From the world to the open group, which is turned by quarters if at all.
    fn world_to_group(&mut self) -> DAffine3 {
        let group = self.open_group();
        DAffine3::from_mat3(turn_about_y(group.degrees).transpose())
            * DAffine3::from_translation(-DVec3::from(group.position))
    }

    /// Puts pieces under the surface that was added last.
    pub(super) fn hold<'p>(&mut self, pieces: impl Iterator<Item = &'p Placed>) {
        let (level, to_group, mut merged) = (self.level, self.world_to_group(), Vec::new());
        for placed in pieces {
            let (piece, in_world) = (&level.assets.pieces[placed.piece], placed.transform());
            self.count_in(&piece.mesh, piece.bounds, &in_world);
            if level.spec.export.merge {
                merged.push((&*piece.mesh, to_group * in_world * piece.frame));
            } else {
                self.add_piece(&piece.mesh, to_group * in_world * piece.frame);
            }
        }
        self.add_merged(Baked::merged(&merged));
    }

    /// Puts a whole model under the surface that was added last. `bounds` are in its own frame.
    pub(super) fn hold_one(&mut self, mesh: &Arc<Baked>, bounds: Bounds, in_world: &DAffine3) {
        self.count_in(mesh, bounds, in_world);
        let transform = self.world_to_group() * *in_world;
        self.add_piece(mesh, transform);
    }

    fn count_in(&mut self, mesh: &Baked, bounds: Bounds, in_world: &DAffine3) {
        [bounds.min, bounds.max]
            .into_iter()
            .for_each(|corner| self.scene.bounds.include(in_world.transform_point3(corner.into()).into()));
        self.scene.triangles += mesh.triangle_count();
    }

    fn add_piece(&mut self, mesh: &Arc<Baked>, transform: DAffine3) {
        let all = &mut self.scene.baked;
        let number = *self.known_pieces.entry(Arc::as_ptr(mesh)).or_insert_with(|| {
            all.push(BakedMesh { name: None, baked: mesh.clone() });
            all.len() as u32 - 1
        });
        self.scene.draw_calls += mesh.batches.len() as u64;
        self.add_child(Content::Baked(number), transform);
    }

    pub(super) fn add_child(&mut self, content: Content, transform: DAffine3) {
        self.scene.pieces.push(PlacedPiece { content, transform });
        self.scene.surfaces.last_mut().expect("pieces follow their surface").pieces.end += 1;
    }

    fn add_merged(&mut self, merged: Baked) {
        if !merged.batches.is_empty() {
            let surface = self.scene.surfaces.last_mut().expect("pieces follow their surface");
            self.scene.draw_calls += merged.batches.len() as u64;
            surface.merged = Some(self.scene.baked.len() as u32);
            self.scene.baked.push(BakedMesh { name: Some(surface.name), baked: Arc::new(merged) });
        }
    }

    /// The leaf of a gated door, if its doorway has one. The game opens or removes it, so it is never merged.
    pub(super) fn leaf(&mut self, door: DoorId) {
        let level = self.level;
        let lining = level.spaces.rooms[level.layout.doors.all[door].room].lining.as_ref();
        let Some((_, placed)) = lining.and_then(|lining| lining.gates.iter().find(|(gated, _)| *gated == door)) else {
            return;
        };
        let Traits::Doorway { leaf: Some(leaf), .. } = &level.assets.pieces[placed.piece].traits else { return };
        let (in_world, to_group) = (placed.transform(), self.world_to_group());
        let body: Bounds = [leaf.bounds.min, leaf.bounds.max]
            .into_iter()
            .map(|at| in_world.transform_point3(at.into()).into())
            .collect();
        // It stops a player even if it is a grille, or hangs clear of the floor.
        let (socket, floor) = (level.socket_of(door), level.door_position(&level.layout.doors.all[door])[1]);
        let gap = socket.span.scaled(level.spec.map.cell_size);
        let across = Area::point(gap.center()).inset(socket.inward.turned().step([0.0; 2], -socket.width / 2.0));
        let axis = socket.inward.axis.other();
        let ground =
            Area::spanning(under(body.min), under(body.max)).with_span(axis, across.min[axis], across.max[axis]);
        let draw_box = |scene: &mut Self| scene.mesh.cuboid(ground, [floor, floor + socket.height]);
        if self.is_shell {
            return self.surface(Element::Leaf, Purpose::Seen, None, draw_box);
        }
        self.surface(Element::Leaf, Purpose::Pieces, None, |_| {});
        self.count_in(&leaf.mesh, leaf.bounds, &in_world);
        self.add_piece(&leaf.mesh, to_group * in_world * leaf.frame);
        if level.spec.export.collision == Collision::Colliders {
            let &mut super::Group { subject, position, .. } = self.open_group();
            self.mesh.start(position, self.grid, None);
            draw_box(self);
            let collider = self.mesh.finish(MeshName::ShellOf(subject, Element::Leaf)).expect("a box has faces");
            self.add_child(Content::Collider(collider), DAffine3::from_mat3(to_group.matrix3));
        }
    }

    /// The fixed props of a space, as one more surface.
    pub(super) fn merge_props(&mut self, space: SpaceId) {
        let (level, to_group, mut merged) = (self.level, self.world_to_group(), Vec::new());
        for prop in level.contents.props_in(space).iter().filter(|prop| is_merged(level, prop)) {
            let rule = &level.spec.props[prop.rule];
            let own =
                to_group * placement(self.grid.snap(prop.position), prop.degrees, level.contents.shape_of(prop).scale);
            let members = rule.with.iter().map(|member| {
                own * placement(member.offset.map(|metres| metres / rule.scale), member.degrees, [member.scale; 3])
            });
            let first = level.contents.shape_of(prop).model.iter().map(|_| own);
            for (model, transform) in models_of(level, prop).zip(first.chain(members)) {
                merged.push((&**level.assets.baked(model).expect("it was baked when it was loaded"), transform));
            }
        }
        let merged = Baked::merged(&merged);
        if !merged.batches.is_empty() {
            self.surface(Element::Props, Purpose::Seen, None, |_| {});
            self.add_merged(merged);
        }
    }
}

pub(super) fn placement(position: [f64; 3], degrees: f64, scale: [f64; 3]) -> DAffine3 {
    DAffine3::from_mat3_translation(turn_about_y(degrees) * DMat3::from_diagonal(scale.into()), position.into())
}

/// Its own, then those of its set.
fn models_of<'a>(level: &'a Furnished, prop: &Prop) -> impl Iterator<Item = &'a Arc<Model>> + use<'a> {
    let members = level.spec.props[prop.rule].with.iter().map(|member| level.assets.model(&member.model));
    level.contents.shape_of(prop).model.iter().chain(members)
}

/// What a game moves, removes or reads from keeps its own nodes.
pub(super) fn is_merged(level: &Furnished, prop: &Prop) -> bool {
    let rule = &level.spec.props[prop.rule];
    let is_fixed = |model: &Arc<Model>| Baked::can_merge(model) && (!rule.animations || model.clips.all.is_empty());
    level.spec.export.merge
        && rule.merge
        && !rule.place.is_exempt()
        && !rule.is_marker()
        && models_of(level, prop).all(is_fixed)
}

/// A merged mesh holds each piece again for every placing. Refuses that before its memory is taken.
pub(super) fn merged_within_limit(level: &Furnished) -> Result<()> {
    if !level.spec.export.merge {
        return Ok(());
    }
    let props =
        level.contents.props.iter().filter(|prop| is_merged(level, prop)).flat_map(|prop| models_of(level, prop));
    let pieces = level.pieces().map(|placed| &level.assets.pieces[placed.piece].mesh);
    let bytes: u64 =
        props.filter_map(|model| level.assets.baked(model)).chain(pieces).map(|mesh| mesh.byte_count()).sum();
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Diagnostic::error("merged, the model would be past the limit of 1 GiB")
        .label(format!(
            "every piece and prop is then stored for each place that it has, which takes {} MiB",
            grouped(bytes >> 20)
        ))
        .help("use merge = false under [export], simpler models, or fewer rooms")
        .at("export.merge"))
}
