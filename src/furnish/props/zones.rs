//! The parts of a floor that props stand in: the open floor, the strip along a wall, or a corner.
//!
//! A zone is a rectangle, so the search for a place is the same everywhere. Along a wall that is slanted or curved it
//! is a rectangle of that wall unrolled, and a place in it is then rolled back on to the wall.

use crate::geom::{Area, Heading, Metres, Segment, X, Z, degrees_of, dot, stepped};

#[derive(Clone, Copy)]
pub(super) struct Zone {
    pub area: Area,
    /// The way that a prop in it faces.
    pub facing: Heading,
    pub backing: Backing,
    /// Its index among the site's curves, if its `area` is one of them unrolled.
    pub curve: Option<usize>,
}

/// The sides of a zone that a prop must touch.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Backing {
    None,
    /// The one behind it.
    Wall,
    /// That, and this one beside it.
    Corner(Heading),
    /// The wall behind it, where a room with no corners comes nearest to one of its rect's.
    Bend {
        corner: [f64; 2],
        /// Metres along the wall to the prop's middle, and how far that may slide either way.
        along: f64,
        play: f64,
    },
}

impl Zone {
    pub fn open(area: Area) -> Self {
        Self { area, facing: Heading::ALL[0], backing: Backing::None, curve: None }
    }

    pub fn along_wall(area: Area, facing: Heading) -> Self {
        Self { area, facing, backing: Backing::Wall, curve: None }
    }

    /// The sides that a prop must touch.
    pub fn walls(&self) -> impl Iterator<Item = Heading> + use<> {
        let behind = (self.backing != Backing::None).then_some(self.facing.back());
        behind.into_iter().chain(if let Backing::Corner(side) = self.backing { Some(side) } else { None })
    }

    /// Where its two walls meet, if it is a corner.
    pub fn corner(&self) -> Option<[f64; 2]> {
        let side = match self.backing {
            Backing::Corner(side) => side,
            Backing::Bend { corner, .. } => return Some(corner),
            Backing::None | Backing::Wall => return None,
        };
        let mut corner = [self.area.edge(self.facing.back()); 2];
        corner[side.axis] = self.area.edge(side);
        Some(corner)
    }

    /// The length or the area in which a prop is free to move.
    pub fn freedom(&self) -> f64 {
        match self.backing {
            Backing::None => self.area.side(X) * self.area.side(Z),
            Backing::Wall => self.area.side(self.facing.axis.other()),
            Backing::Corner(_) | Backing::Bend { .. } => 1.0,
        }
    }
}

/// A wall that isn't square to the axes: one slanted edge, or a chain of edges that turns gently. Unrolled, it runs
/// along +X from the origin and faces +Z.
pub(super) struct Curve {
    /// Against the outline's order, as +X is to the right of a prop's back.
    points: Vec<[f64; 2]>,
    /// Metres along it to each point.
    distances: Vec<f64>,
}

/// Where a prop's frame lies in the world.
pub(super) struct Seat {
    /// On the wall's face, behind the prop's middle.
    pub origin: [f64; 2],
    pub degrees: f64,
}

impl Curve {
    /// `edges` follow each other round an outline.
    pub fn new(edges: &[Segment<Metres>]) -> Self {
        let (mut points, mut distances) = (vec![edges[edges.len() - 1].to], vec![0.0]);
        for edge in edges.iter().rev() {
            points.push(edge.from);
            distances.push(distances[distances.len() - 1] + edge.length());
        }
        Self { points, distances }
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Of the pieces that count, the middle of the one that is furthest along `way`: how far that is, and where on the
    /// curve.
    pub fn furthest(&self, way: [f64; 2], counts: impl Fn(Segment<Metres>) -> bool) -> Option<(f64, f64)> {
        let pieces = (0..self.points.len() - 1).filter(|&index| counts(self.piece(index)));
        let middles = pieces.map(|index| (self.distances[index] + self.distances[index + 1]) / 2.0);
        middles.map(|along| (dot(self.at(along), way), along)).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn piece_at(&self, distance: f64) -> usize {
        self.distances.partition_point(|&start| start <= distance).clamp(1, self.points.len() - 1) - 1
    }

    fn piece(&self, index: usize) -> Segment<Metres> {
        Segment { from: self.points[index], to: self.points[index + 1] }
    }

    fn at(&self, distance: f64) -> [f64; 2] {
        let index = self.piece_at(distance);
        let (start, end) = (self.distances[index], self.distances[index + 1]);
        self.piece(index).at((distance - start) / (end - start))
    }

    /// For a prop whose middle is `distance` along it. The prop is turned as the chord under its back is, and moved
    /// out until no part of the wall is in it.
    pub fn seat(&self, distance: f64, width: f64) -> Seat {
        let half = (width / 2.0).max(0.01);
        let chord = Segment::<Metres> { from: self.at(distance - half), to: self.at(distance + half) };
        let (middle, along, out) = (chord.at(0.5), chord.direction(), chord.outward());
        let local = |point: [f64; 2]| [along, out].map(|way| dot(stepped(point, middle, -1.0), way));
        let behind = Area { min: [-half, f64::MIN], max: [half, f64::MAX] };
        let pieces = (self.piece_at(distance - width)..=self.piece_at(distance + width)).map(|index| self.piece(index));
        let parts = pieces.filter_map(|piece| Segment { from: local(piece.from), to: local(piece.to) }.within(&behind));
        let bulge = parts.map(|part| part.from[Z].max(part.to[Z])).fold(0.0, f64::max);
        Seat { origin: stepped(middle, out, bulge), degrees: degrees_of(out) }
    }
}
