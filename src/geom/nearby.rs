//! Things filed by the ground that they cover.

use rstar::{AABB, RTree, RTreeObject};

use super::{Area, Metres, Segment, Z};

/// Most rooms hold fewer things than this, and looking through a list of them is quicker than keeping a tree.
const FEW: usize = 48;

pub(crate) struct Nearby<T> {
    first: Vec<Filed<T>>,
    rest: Option<RTree<Filed<T>>>,
}

struct Filed<T> {
    area: Area,
    item: T,
}

impl<T> RTreeObject for Filed<T> {
    type Envelope = AABB<[f64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        AABB::from_corners(self.area.min, self.area.max)
    }
}

impl<T> Nearby<T> {
    pub fn new() -> Self {
        Self { first: Vec::new(), rest: None }
    }

    pub fn insert(&mut self, area: Area, item: T) {
        if self.first.len() < FEW {
            // Growing step by step would take longer than all the searches.
            self.first.reserve(if self.first.is_empty() { FEW / 4 } else { 0 });
            self.first.push(Filed { area, item });
        } else {
            self.rest.get_or_insert_default().insert(Filed { area, item });
        }
    }

    /// The first thing whose area touches `area` and that `is_wanted`. The order of the search isn't fixed.
    pub fn find<'a>(&'a self, area: Area, mut is_wanted: impl FnMut(&'a T) -> bool) -> Option<&'a T> {
        let in_list = self.first.iter().find(|filed| filed.area.touches(&area) && is_wanted(&filed.item));
        let in_tree = || {
            let envelope = AABB::from_corners(area.min, area.max);
            self.rest.as_ref()?.locate_in_envelope_intersecting(envelope).find(|filed| is_wanted(&filed.item))
        };
        in_list.or_else(in_tree).map(|filed| &filed.item)
    }

    /// Calls `visit` with each thing whose area touches `area`.
    pub fn for_each<'a>(&'a self, area: Area, mut visit: impl FnMut(&'a T)) {
        self.find(area, |item| {
            visit(item);
            false
        });
    }
}

impl<T> FromIterator<(Area, T)> for Nearby<T> {
    fn from_iter<I: IntoIterator<Item = (Area, T)>>(items: I) -> Self {
        let all: Vec<_> = items.into_iter().map(|(area, item)| Filed { area, item }).collect();
        if all.len() <= FEW {
            Self { first: all, rest: None }
        } else {
            Self { first: Vec::new(), rest: Some(RTree::bulk_load(all)) }
        }
    }
}

impl Nearby<Segment<Metres>> {
    /// Whether `point` is inside the polygon that these are the edges of.
    pub fn surround(&self, point: [f64; 2]) -> bool {
        let (mut is_inside, ray) = (false, Area::spanning(point, [f64::MAX, point[Z]]));
        self.for_each(ray, |edge| is_inside ^= edge.is_crossed_from(point));
        is_inside
    }

    /// Whether all of `area` is inside it, and touches no edge.
    pub fn enclose(&self, area: Area) -> bool {
        self.find(area, |edge| edge.within(&area).is_some()).is_none() && self.surround(area.center())
    }
}
