//! Where text goes on a plan, and how large it is. All measures are cells.

use rstar::{AABB, RTree, primitives::Rectangle};

use crate::geom::{Area, Polygon, Subcells, X, Z};

/// Shares of its full size that a label tries in turn.
const SHRINKS: [f64; 5] = [1.0, 0.8, 0.6, 0.45, 0.3];
/// How many places it tries across its room, and down it.
const PLACES: u32 = 7;

/// The space that a line of text takes. It is as high as its font.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub area: Area,
}

impl Label {
    /// As large as `size`, or as `within` holds, and in its middle.
    pub fn centered(text: &str, size: f64, within: Area) -> Self {
        let size = size.min(within.side(Z)).min(within.side(X) / width_in_ems(text));
        Self { area: Area::point(within.center()).inset([-size * width_in_ems(text) / 2.0, -size / 2.0]) }
    }

    pub fn font_size(&self) -> f64 {
        self.area.side(Z)
    }

    pub fn baseline(&self) -> f64 {
        self.area.min[Z] + 0.82 * self.font_size()
    }
}

/// The viewer chooses the font, so this allows for a wide one.
fn width_in_ems(text: &str) -> f64 {
    let width = |letter: char| match letter {
        'm' | 'w' | 'A'..='Z' => 0.9,
        _ if letter.is_ascii() => 0.64,
        _ => 1.0,
    };
    text.chars().map(width).sum()
}

/// Where in its room a label would rather be. Both leave the middle to the marks.
#[derive(Clone, Copy)]
pub(super) enum Home {
    TopLeft,
    Foot,
}

impl Home {
    /// Places in a room, best first, as shares of the way across and down it.
    fn places(self) -> impl Iterator<Item = [f64; 2]> {
        let share = |step: u32| f64::from(step) / f64::from(PLACES - 1);
        let steps = (0..PLACES).flat_map(|row| (0..PLACES).map(move |column| (row, column)));
        steps.map(move |(row, column)| match self {
            Self::TopLeft => [share(column), share(row)],
            Self::Foot => {
                let side = if column % 2 == 0 { 1.0 } else { -1.0 };
                [0.5 + side * share(column.div_ceil(2)), 1.0 - share(row)]
            }
        })
    }
}

/// What a storey's labels keep off.
pub(super) struct Obstacles(RTree<Rectangle<[f64; 2]>>);

impl Obstacles {
    pub fn new(areas: impl Iterator<Item = Area>) -> Self {
        Self(RTree::bulk_load(areas.map(|area| Rectangle::from_corners(area.min, area.max)).collect()))
    }

    /// The largest label for `text` on `floor` that is clear of the obstacles and of `other`.
    /// Where marks fill the room, it is the smallest, at home.
    pub fn place(&self, text: &str, floor: &Polygon<Subcells>, home: Home, other: Option<Label>) -> Label {
        let (room, walls) = (floor.bounds().scaled(1.0), (!floor.is_rect()).then(|| floor.filed(1.0)));
        let is_on_floor = |label: &Label| walls.as_ref().is_none_or(|walls| walls.enclose(label.area));
        let size = (room.side(X).min(room.side(Z)) * 0.2).max(0.9);
        let inside = room.grown(-size * 0.2);
        let full = Label::centered(text, size, inside).area;
        let at = |shrink: f64, place: [f64; 2]| {
            let sides = [X, Z].map(|axis| full.side(axis) * shrink);
            let min = [X, Z].map(|axis| inside.min[axis] + place[axis] * (inside.side(axis) - sides[axis]));
            Label { area: Area { min, max: [X, Z].map(|axis| min[axis] + sides[axis]) } }
        };
        let is_clear = |label: &Label| {
            let space = label.area.grown(label.font_size() * 0.1);
            let mut marks = self.0.locate_in_envelope_intersecting(AABB::from_corners(space.min, space.max));
            marks.next().is_none() && other.is_none_or(|other| !other.area.overlaps(&space))
        };
        let tries = |shrink: f64| home.places().map(move |place| at(shrink, place));
        let last_resort =
            || tries(SHRINKS[SHRINKS.len() - 1]).min_by_key(|label| !is_on_floor(label)).expect("there are places");
        SHRINKS.into_iter().flat_map(tries).filter(is_on_floor).find(is_clear).unwrap_or_else(last_resort)
    }
}
