//! Polygons with holes, and their edges.

use smallvec::SmallVec;

use super::{Area, Axis, Heading, Metres, Nearby, Rect, Subcells, Unit, X, Z, dot, stepped};

/// One outer ring, then any holes. Along every ring the inside is on the left, so seen from above the outer ring runs
/// anticlockwise and the holes clockwise.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Polygon<U: Unit> {
    /// Most are rectangles, which need no allocation.
    points: SmallVec<[[U::Number; 2]; 4]>,
    /// Where each hole starts in `points`.
    hole_starts: Vec<usize>,
}

/// An edge, which has the inside on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment<U: Unit> {
    pub from: [U::Number; 2],
    pub to: [U::Number; 2],
}

impl<U: Unit> Polygon<U> {
    pub fn new(outer: impl IntoIterator<Item = [U::Number; 2]>) -> Self {
        Self { points: outer.into_iter().collect(), hole_starts: Vec::new() }
    }

    /// Its edges face as [`Heading::ALL`] does, in that order.
    pub fn of_rect(rect: Rect<U>) -> Self {
        let [a, b, c, d] = rect.corners();
        Self::new([b, c, d, a])
    }

    pub fn add_hole(&mut self, ring: impl IntoIterator<Item = [U::Number; 2]>) {
        self.hole_starts.push(self.points.len());
        self.points.extend(ring);
    }

    /// Of all its rings.
    pub fn points(&self) -> &[[U::Number; 2]] {
        &self.points
    }

    pub fn rings(&self) -> impl Iterator<Item = &[[U::Number; 2]]> + Clone {
        let starts = [0].into_iter().chain(self.hole_starts.iter().copied());
        let ends = self.hole_starts.iter().copied().chain([self.points.len()]);
        starts.zip(ends).map(|(start, end)| &self.points[start..end])
    }

    pub fn edges(&self) -> impl Iterator<Item = Segment<U>> + Clone {
        self.rings().flat_map(Segment::round)
    }

    pub fn bounds(&self) -> Rect<U> {
        self.points.iter().fold(Rect::point(self.points[0]), |bounds, &point| bounds.union(&Rect::point(point)))
    }

    pub fn is_rect(&self) -> bool {
        self.points.len() == 4 && self.is_rectilinear()
    }

    /// Every edge is square to the axes.
    pub fn is_rectilinear(&self) -> bool {
        self.edges().all(|edge| edge.axis().is_some())
    }

    pub fn map<V: Unit>(&self, convert: impl Fn(U::Number) -> V::Number) -> Polygon<V> {
        let points = self.points.iter().map(|point| point.map(&convert)).collect();
        Polygon { points, hole_starts: self.hole_starts.clone() }
    }

    pub fn moved(&self, by: [U::Number; 2]) -> Self {
        let points = self.points.iter().map(|point| [X, Z].map(|axis| point[axis] + by[axis])).collect();
        Self { points, hole_starts: self.hole_starts.clone() }
    }

    /// The same shape, with a corner at each of `points` that lies on an edge along an axis.
    pub fn with_corners(&self, points: &[[i32; 2]]) -> Self
    where
        U: Unit<Number = i32>,
    {
        self.divided(|edge, corners| {
            let is_inner = |point: &&[i32; 2]| edge.bounds().contains(**point) && ![edge.from, edge.to].contains(point);
            let mut inner: Vec<_> = points.iter().filter(|_| edge.axis().is_some()).filter(is_inner).copied().collect();
            inner.sort_unstable_by_key(|point| (point[X] - edge.from[X]).abs() + (point[Z] - edge.from[Z]).abs());
            inner.dedup();
            corners.append(&mut inner);
        })
    }

    /// The same shape with more corners: `inner` adds those that lie between an edge's ends, in order.
    pub fn divided(&self, mut inner: impl FnMut(Segment<U>, &mut Vec<[U::Number; 2]>)) -> Self {
        let (mut points, mut hole_starts) = (Vec::with_capacity(2 * self.points.len()), Vec::new());
        for (index, ring) in self.rings().enumerate() {
            if index > 0 {
                hole_starts.push(points.len());
            }
            for edge in Segment::round(ring) {
                points.push(edge.from);
                inner(edge, &mut points);
            }
        }
        Self { points: points.into(), hole_starts }
    }
}

impl<U: Unit> Segment<U> {
    /// The edges of a ring, from its first point.
    pub fn round(ring: &[[U::Number; 2]]) -> impl Iterator<Item = Self> + Clone {
        let next = |index: usize| if index + 1 == ring.len() { 0 } else { index + 1 };
        (0..ring.len()).map(move |index| Self { from: ring[index], to: ring[next(index)] })
    }

    pub fn bounds(&self) -> Rect<U> {
        Rect::spanning(self.from, self.to)
    }

    /// The axis that it runs along, unless it is slanted.
    pub fn axis(&self) -> Option<Axis> {
        [X, Z].into_iter().find(|axis| self.from[axis.other()] == self.to[axis.other()])
    }

    /// The way that it runs, unless it is slanted.
    pub fn heading(&self) -> Option<Heading> {
        self.axis().map(|axis| Heading { axis, forward: self.to[axis] > self.from[axis] })
    }

    pub fn map<V: Unit>(&self, convert: impl Fn(U::Number) -> V::Number) -> Segment<V> {
        Segment { from: self.from.map(&convert), to: self.to.map(&convert) }
    }
}

impl Polygon<Subcells> {
    /// Its edges, in metres.
    pub fn filed(&self, cell_size: f64) -> Nearby<Segment<Metres>> {
        self.edges().map(|edge| edge.scaled(cell_size)).map(|edge| (edge.bounds(), edge)).collect()
    }
}

impl Segment<Subcells> {
    pub fn scaled(&self, cell_size: f64) -> Segment<Metres> {
        self.map(|subcells| Subcells::metres(subcells, cell_size))
    }
}

impl Segment<Metres> {
    pub fn length(&self) -> f64 {
        let along = stepped(self.to, self.from, -1.0);
        dot(along, along).sqrt()
    }

    /// One unit long, and exact along an axis.
    pub fn direction(&self) -> [f64; 2] {
        match self.heading() {
            Some(heading) => heading.vector(),
            None => stepped(self.to, self.from, -1.0).map(|part| part / self.length()),
        }
    }

    /// One unit long, to its left.
    pub fn inward(&self) -> [f64; 2] {
        let [x, z] = self.direction();
        [z + 0.0, 0.0 - x]
    }

    pub fn outward(&self) -> [f64; 2] {
        super::opposite(self.inward())
    }

    /// The point `share` of the way along.
    pub fn at(&self, share: f64) -> [f64; 2] {
        stepped(self.from, stepped(self.to, self.from, -1.0), share)
    }

    pub fn nearest_to(&self, point: [f64; 2]) -> [f64; 2] {
        let along = stepped(self.to, self.from, -1.0);
        self.at((dot(stepped(point, self.from, -1.0), along) / dot(along, along)).clamp(0.0, 1.0))
    }

    /// The part of it that lies in `area`, edge included. It may be a single point.
    pub fn within(&self, area: &Area) -> Option<Self> {
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for axis in [X, Z] {
            let (start, along) = (self.from[axis], self.to[axis] - self.from[axis]);
            if along == 0.0 {
                (area.min[axis] <= start && start <= area.max[axis]).then_some(())?;
            } else {
                let [a, b] = [area.min[axis], area.max[axis]].map(|side| (side - start) / along);
                (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
            }
        }
        (first <= last).then(|| Self { from: self.at(first), to: self.at(last) })
    }

    /// Whether a ray from `point` along +X crosses it. A point is inside a polygon if an odd number of edges say so.
    pub fn is_crossed_from(&self, point: [f64; 2]) -> bool {
        let Self { from, to } = *self;
        (from[Z] > point[Z]) != (to[Z] > point[Z]) && point[X] < self.at((point[Z] - from[Z]) / (to[Z] - from[Z]))[X]
    }
}
