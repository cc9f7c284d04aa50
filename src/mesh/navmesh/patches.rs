//! The patches of a navmesh, joined into one mesh of well-shaped triangles.
//!
//! Where two patches meet, each gets the corners that the other has on that seam, so that they share every vertex
//! there. Each is then triangulated on its own, which keeps the time linear in the size of the level.
//!
//! Engines search from the middle of one triangle to the next, and then pull the path tight inside those triangles. Long
//! slivers, which fan out from a room's corners to its barrels, mislead that search into a detour. So the edges of a
//! patch with obstacles in it are divided first. An empty room needs no more vertices, and engines search only so many
//! polygons.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::thinning::filed;
use crate::{
    geom::{Heading, Nearby, Polygon, Rect, Segment, Steps, Triangulator, X, Z, lifted},
    mesh::{Facing, MeshBuilder, NavmeshPart, grid::FloatGrid},
};

/// A patch with obstacles has no edge much longer than its longer side over this.
const DIVISIONS: i32 = 4;
/// Metres. Shorter edges aren't divided, and the new corners keep clear of an engine's lattice.
const SHORTEST_PART: f64 = 1.0;

#[derive(Clone, Copy)]
pub(super) struct PatchId(usize);

pub(super) struct Patch {
    pub part: NavmeshPart,
    pub polygon: Polygon<Steps>,
    /// Metres; at the foot, if it slopes.
    pub height: f64,
    pub slope: Option<Slope>,
    pub is_cluttered: bool,
    /// Where it meets other patches.
    pub seams: Vec<Seam>,
}

/// A ramp has corners only at its two ends.
pub(super) struct Slope {
    pub up: Heading,
    /// Where it starts along that axis.
    pub foot: i32,
    /// Metres.
    pub top: f64,
}

pub(super) struct Seam {
    line: Rect<Steps>,
    /// Those of both patches.
    corners: Vec<[i32; 2]>,
}

#[derive(Default)]
pub(super) struct Patches {
    all: Vec<Patch>,
    meetings: Vec<([PatchId; 2], Rect<Steps>)>,
}

impl Patch {
    pub fn flat(part: NavmeshPart, polygon: Polygon<Steps>, height: f64) -> Self {
        Self { part, polygon, height, slope: None, is_cluttered: false, seams: Vec::new() }
    }

    fn height_at(&self, point: [i32; 2]) -> f64 {
        self.slope.as_ref().filter(|slope| point[slope.up.axis] != slope.foot).map_or(self.height, |slope| slope.top)
    }

    /// With the corners of its seams, and more on its long edges if it is cluttered.
    fn divided(&self, grid: FloatGrid) -> Polygon<Steps> {
        let seams: Nearby<_> = self.seams.iter().map(|seam| (seam.line.map(f64::from), seam)).collect();
        let joined = self.polygon.divided(|edge, corners| {
            let (first, bounds) = (corners.len(), edge.bounds());
            let is_inner = |corner: &&[i32; 2]| bounds.contains(**corner) && ![edge.from, edge.to].contains(corner);
            if edge.axis().is_some() {
                seams.for_each(bounds.map(f64::from), |seam| corners.extend(seam.corners.iter().filter(is_inner)));
            }
            let mut inner = corners.split_off(first);
            inner.sort_unstable_by_key(|corner| (corner[X] - edge.from[X]).abs() + (corner[Z] - edge.from[Z]).abs());
            inner.dedup();
            corners.append(&mut inner);
        });
        if !self.is_cluttered {
            return joined;
        }
        let bounds = joined.bounds();
        let longest =
            (bounds.side(X).max(bounds.side(Z)) / DIVISIONS).max((SHORTEST_PART / grid.step()).max(64.0) as i32);
        joined.divided(|edge: Segment<Steps>, corners| {
            let (Some(axis), line) = (edge.axis(), edge.bounds()) else { return };
            if seams
                .find(line.map(f64::from), |seam| seam.line.contains(line.min) && seam.line.contains(line.max))
                .is_some()
            {
                return;
            }
            let (length, parts) = (edge.to[axis] - edge.from[axis], line.side(axis) / longest);
            corners.extend((1..parts).map(|part| {
                let mut corner = edge.from;
                corner[axis] += length / parts * part;
                corner
            }));
        })
    }
}

impl Patches {
    pub fn add(&mut self, patch: Patch) -> PatchId {
        self.all.push(patch);
        PatchId(self.all.len() - 1)
    }

    /// Notes that two patches meet along `line`, or along a part of it.
    pub fn seam(&mut self, a: PatchId, b: PatchId, line: Rect<Steps>) {
        self.meetings.push(([a, b], line));
    }

    /// The patches of each part, ready to [`join`].
    pub fn into_parts(mut self) -> BTreeMap<NavmeshPart, Vec<Patch>> {
        self.share_corners();
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        self.all.into_iter().for_each(|patch| parts.entry(patch.part).or_default().push(patch));
        parts
    }

    fn share_corners(&mut self) {
        let corners: Vec<_> = self.all.iter().map(|patch| filed(&patch.polygon)).collect();
        for &(patches, line) in &self.meetings {
            let mut shared = vec![line.min, line.max];
            patches
                .iter()
                .for_each(|patch| corners[patch.0].for_each(line.map(f64::from), |&corner| shared.push(corner)));
            patches.iter().for_each(|patch| self.all[patch.0].seams.push(Seam { line, corners: shared.clone() }));
        }
    }
}

pub(super) fn join(patches: &[Patch], mesh: &mut MeshBuilder, triangulator: &mut Triangulator, grid: FloatGrid) {
    let corners: usize = patches.iter().map(|patch| patch.polygon.points().len()).sum();
    let mut vertices = FxHashMap::with_capacity_and_hasher(2 * corners, Default::default());
    let mut own = Vec::new();
    for patch in patches {
        let triangles = triangulator.delaunay(&patch.divided(grid));
        own.clear();
        own.extend(triangles.points().map(|point| {
            let y = patch.height_at(point);
            let add = || mesh.vertices([lifted(grid.metres(point), y)], &Facing::UP);
            *vertices.entry((point, y.to_bits())).or_insert_with(add)
        }));
        mesh.indices(triangles.corners().as_flattened().iter().map(|&corner| own[corner as usize]));
    }
}
