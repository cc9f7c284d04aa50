//! Polygons cut out of each other, and cut into triangles, by `i_overlay` and `i_triangle`. Both work in whole numbers.
//!
//! They take anticlockwise to mean from the first axis towards the second. Seen from above that is from z towards x, so
//! their `x` is our z.

use i_triangle::{
    i_overlay::{
        core::{
            fill_rule::FillRule,
            overlay::{Overlay, ShapeType},
            overlay_rule::OverlayRule,
        },
        i_float::int::point::IntPoint,
    },
    int::{triangulation::IntTriangulation, triangulator::IntTriangulator, unchecked::IntUncheckedTriangulatable},
};

use super::{Polygon, Unit, X, Z};

/// It keeps its buffers from one polygon to the next.
#[derive(Default)]
pub(crate) struct Triangulator {
    engine: IntTriangulator<i32, u32>,
    rings: Vec<Vec<IntPoint>>,
    result: IntTriangulation<i32, u32>,
}

/// Every corner of the polygon is a vertex, even one on a straight edge.
#[derive(Clone, Copy)]
pub(crate) struct Triangles<'a>(&'a IntTriangulation<i32, u32>);

impl Triangles<'_> {
    pub fn points(&self) -> impl ExactSizeIterator<Item = [i32; 2]> + Clone {
        self.0.points.iter().map(ours)
    }

    /// Wound to face up.
    pub fn corners(&self) -> &[[u32; 3]] {
        self.0.indices.as_chunks().0
    }
}

fn theirs(&[x, z]: &[i32; 2]) -> IntPoint {
    IntPoint::new(z, x)
}

fn ours(point: &IntPoint) -> [i32; 2] {
    [point.y, point.x]
}

impl Triangulator {
    /// The quickest way that leaves no sliver, for what is only drawn. The polygon must not cross itself.
    pub fn any<U: Unit<Number = i32>>(&mut self, polygon: &Polygon<U>) -> Triangles<'_> {
        // Most floors of a large level are these, and need no search.
        if polygon.is_rect() {
            self.result.points.clear();
            self.result.points.extend(polygon.points().iter().map(theirs));
            self.result.indices.clear();
            self.result.indices.extend([0, 1, 2, 0, 2, 3]);
            return Triangles(&self.result);
        }
        // Three corners on one diagonal are a hair off it once rounded. A rectangle's edge has no such three.
        let bounds = polygon.bounds();
        let is_on_bounds = |point: &[i32; 2]| {
            [X, Z].iter().any(|&axis| point[axis] == bounds.min[axis] || point[axis] == bounds.max[axis])
        };
        self.engine.delaunay = !polygon.points().iter().all(is_on_bounds);
        self.run(polygon)
    }

    /// With triangles as near to equilateral as its corners allow.
    pub fn delaunay<U: Unit<Number = i32>>(&mut self, polygon: &Polygon<U>) -> Triangles<'_> {
        self.engine.delaunay = true;
        self.run(polygon)
    }

    /// The same, with more vertices: `inner` are distinct, and inside the polygon.
    pub fn delaunay_through<U: Unit<Number = i32>>(
        &mut self,
        polygon: &Polygon<U>,
        inner: &[[i32; 2]],
    ) -> Triangles<'_> {
        self.copy(polygon);
        let inner: Vec<_> = inner.iter().map(theirs).collect();
        self.result = self.rings.uncheck_triangulate_with_steiner_points(&inner).into_delaunay().into_triangulation();
        Triangles(&self.result)
    }

    fn run<U: Unit<Number = i32>>(&mut self, polygon: &Polygon<U>) -> Triangles<'_> {
        self.copy(polygon);
        self.engine.uncheck_triangulate_shape_into(&self.rings, &mut self.result);
        Triangles(&self.result)
    }

    fn copy<U: Unit<Number = i32>>(&mut self, polygon: &Polygon<U>) {
        self.rings.resize_with(polygon.rings().count(), Vec::new);
        for (copy, ring) in self.rings.iter_mut().zip(polygon.rings()) {
            copy.clear();
            copy.extend(ring.iter().map(theirs));
        }
    }

    /// The separate pieces of the ground that `floor` goes round, less what `holes` go round. Rings may cross
    /// themselves and each other: ground counts where they have gone round it anticlockwise more often than clockwise.
    pub fn subtract<'a, U: Unit<Number = i32>>(
        &mut self,
        floor: impl IntoIterator<Item = &'a [[i32; 2]]>,
        holes: impl IntoIterator<Item = impl AsRef<[[i32; 2]]>>,
    ) -> Vec<Polygon<U>> {
        self.combine(floor, holes, OverlayRule::Difference)
    }

    /// The same, of all the ground that `rings` go round.
    pub fn union<'a, U: Unit<Number = i32>>(
        &mut self,
        rings: impl IntoIterator<Item = &'a [[i32; 2]]>,
    ) -> Vec<Polygon<U>> {
        self.combine(rings, [[[0; 2]; 0]; 0], OverlayRule::Subject)
    }

    /// The same, of the ground that both go round.
    pub fn intersection<'a, U: Unit<Number = i32>>(
        &mut self,
        rings: impl IntoIterator<Item = &'a [[i32; 2]]>,
        others: impl IntoIterator<Item = impl AsRef<[[i32; 2]]>>,
    ) -> Vec<Polygon<U>> {
        self.combine(rings, others, OverlayRule::Intersect)
    }

    fn combine<'a, U: Unit<Number = i32>>(
        &mut self,
        floor: impl IntoIterator<Item = &'a [[i32; 2]]>,
        holes: impl IntoIterator<Item = impl AsRef<[[i32; 2]]>>,
        rule: OverlayRule,
    ) -> Vec<Polygon<U>> {
        let overlay: &mut Overlay<i32> = &mut self.engine.overlay;
        overlay.clear();
        overlay.options = Default::default();
        // Or a pocket between holes that touch at their corners would count as part of the piece round them.
        overlay.options.ogc = true;
        floor.into_iter().for_each(|ring| overlay.add_path_iter(ring.iter().map(theirs), ShapeType::Subject));
        holes.into_iter().for_each(|ring| overlay.add_path_iter(ring.as_ref().iter().map(theirs), ShapeType::Clip));
        let polygon = |rings: Vec<Vec<IntPoint>>| {
            let mut polygon = Polygon::new(rings[0].iter().map(ours));
            rings[1..].iter().for_each(|hole| polygon.add_hole(hole.iter().map(ours)));
            polygon
        };
        overlay.overlay(rule, FillRule::Positive).into_iter().map(polygon).collect()
    }
}
