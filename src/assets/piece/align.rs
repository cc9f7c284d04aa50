//! Turns and moves a piece into its own frame, by looking at it from each side, and refuses one that can't play its part.

use glam::{DAffine3, DMat3, DVec3};

use super::{
    Baked, Fault, Traits,
    view::{RAYS, Triangle, View, median},
};
use crate::{
    geom::{Bounds, sin_cos},
    spec::{PieceKind, PieceRef},
};

/// A piece while it is turned and moved into its frame.
pub(super) struct Aligner {
    pub triangles: Vec<Triangle>,
    pub frame: DAffine3,
}

/// It is exact at each quarter.
pub(crate) fn turn_about_y(degrees: f64) -> DMat3 {
    let (sin, cos) = sin_cos(degrees);
    DMat3::from_cols(DVec3::new(cos, 0.0, -sin), DVec3::Y, DVec3::new(sin, 0.0, cos))
}

fn quarter_turns(turns: u8) -> DMat3 {
    turn_about_y(90.0 * f64::from(turns))
}

/// Brings +Y to the front, and leaves x as it is.
const FROM_ABOVE: DMat3 = DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y);
const UPSIDE_DOWN: DMat3 = DMat3::from_cols(DVec3::X, DVec3::NEG_Y, DVec3::NEG_Z);

impl Aligner {
    pub fn new(mesh: &Baked, turns: u8) -> Self {
        let triangles = mesh.triangles().map(|corners| corners.map(|corner| corner.map(f64::from))).collect();
        let mut aligner = Self { triangles, frame: DAffine3::IDENTITY };
        aligner.apply(DAffine3::from_mat3(quarter_turns(turns)));
        aligner
    }

    fn apply(&mut self, change: DAffine3) {
        self.frame = change * self.frame;
        self.triangles
            .iter_mut()
            .flatten()
            .for_each(|corner| *corner = change.transform_point3((*corner).into()).into());
    }

    pub fn bounds(&self) -> Bounds {
        self.triangles.iter().flatten().copied().collect()
    }

    /// Where triangles lie square to an axis, for the largest of them.
    pub fn planes(&self, axis: usize, most: usize) -> Vec<f64> {
        let rounding = 1e-5 * DVec3::from(self.bounds().size()).max_element();
        let is_square = |[a, b, c]: &&Triangle| (a[axis] - b[axis]).abs().max((a[axis] - c[axis]).abs()) <= rounding;
        let area = |corners: &Triangle| {
            let [a, b, c] = corners.map(DVec3::from);
            (b - a).cross(c - a).length()
        };
        let mut square = Vec::from_iter(self.triangles.iter().filter(is_square).map(|t| (area(t), t[0][axis])));
        square.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut planes: Vec<f64> = Vec::new();
        for (_, at) in square {
            if planes.len() < most && planes.iter().all(|plane| (plane - at).abs() > rounding) {
                planes.push(at);
            }
        }
        planes
    }

    /// Puts the origin at this height and depth, and in the middle of its width.
    fn set_origin(&mut self, y: f64, z: f64) {
        self.apply(DAffine3::from_translation(-DVec3::new(self.bounds().middle()[0], y, z)));
    }

    pub fn view(&self, turn: DMat3) -> View {
        View::new(&Vec::from_iter(
            self.triangles.iter().map(|corners| corners.map(|corner| (turn * DVec3::from(corner)).into())),
        ))
    }

    /// As in "4 wide, 4 high and 1 deep".
    pub fn measures(&self, entry: &PieceRef) -> String {
        let [x, y, z] = self.bounds().size().map(|side| (side * entry.scale * 1000.0).round() / 1000.0);
        format!("{x} m wide, {y} m high and {z} m deep")
    }

    /// Sets the origin on the main face of something upright, and gives its thickness.
    pub fn stand(&mut self, entry: &PieceRef) -> Result<f64, Fault> {
        let (bounds, front, back) = (self.bounds(), self.view(DMat3::IDENTITY), self.view(quarter_turns(2)));
        let ([width, height, depth], measures) = (bounds.size(), self.measures(entry));
        let turned = |turns: u8| {
            let (model, degrees) = (serde_json::json!(entry.file.written), 90 * u32::from((entry.turns + turns) % 4));
            format!("a {} faces +Z: write it as {{ model = {model}, rotation = {degrees} }}", entry.kind.word())
        };
        if height < 0.1 * width.min(depth) || height == 0.0 {
            return Err(Fault::new(
                format!("it lies flat: it is {measures}"),
                "stand it upright with +Y up, or use it as a `floor`",
            ));
        }
        if entry.kind == PieceKind::Block {
            if width.min(depth) < 0.3 * width.max(depth) || width == 0.0 {
                return Err(Fault::new(
                    format!("it is too thin to fill a cell: it is {measures}"),
                    "use it as a `wall`",
                ));
            }
            self.set_origin(bounds.min[1], bounds.max[2]);
            return Ok(depth);
        }
        if depth > 1.25 * width || width == 0.0 {
            let [left, right] = [1, 3].map(|turns| self.view(quarter_turns(turns)).facing);
            return Err(Fault::new(
                format!("it faces sideways: it is {measures}"),
                &turned(if right > left + 0.1 { 3 } else { 1 }),
            ));
        }
        if front.facing < 0.25 * back.facing {
            return Err(Fault::new(
                format!("it faces away: it is {measures}, and only its back can be seen"),
                &turned(2),
            ));
        }
        self.set_origin(bounds.min[1], front.face());
        Ok((front.face() + back.face()).max(0.0))
    }

    /// A ceiling may be a floor tile, which is then turned over: its detail, or its only side, is on top.
    pub fn lay(&mut self, entry: &PieceRef) -> Result<(), Fault> {
        let ([width, height, depth], above) = (self.bounds().size(), self.view(FROM_ABOVE));
        if height > width.min(depth) || above.cover() < 0.3 {
            let cause = format!("it isn't a flat tile: it is {}", self.measures(entry));
            return Err(Fault::new(cause, "lay it flat with +Y up, or use it as a `wall` or a `block`"));
        }
        let below = self.view(FROM_ABOVE * UPSIDE_DOWN);
        let rising = |corners: &Triangle| {
            let [a, b, c] = corners.map(DVec3::from);
            (b - a).cross(c - a).normalize_or_zero().y
        };
        let [ups, downs] =
            [1.0, -1.0].map(|sign| self.triangles.iter().filter(|corners| rising(corners) * sign > 0.3).count());
        let is_floor = entry.kind == PieceKind::Floor;
        let is_turned = match is_floor {
            true => above.facing < 0.25 * below.facing,
            false => below.facing < above.facing - 0.1 || ups > downs && above.facing > below.facing - 0.1,
        };
        let surface = if is_floor != is_turned { above.face() } else { -below.face() };
        self.set_origin(surface, self.bounds().middle()[2]);
        if is_turned {
            self.apply(DAffine3::from_mat3(UPSIDE_DOWN));
        }
        Ok(())
    }

    /// Turns stairs to rise along +Z.
    pub fn climb(&mut self, entry: &PieceRef) -> Result<Traits, Fault> {
        let bounds = self.bounds();
        self.set_origin(bounds.min[1], bounds.middle()[2]);
        // Seen from above, the rows run from +Z to -Z.
        let tread = |view: &View, row: usize| {
            median((RAYS / 3..2 * RAYS / 3).filter_map(|column| view.depth(column, row))).unwrap_or(0.0)
        };
        let gain = |turns: u8| {
            let view = self.view(FROM_ABOVE * quarter_turns(turns));
            (0..RAYS / 2).map(|row| tread(&view, row) - tread(&view, RAYS - 1 - row)).sum::<f64>() / (RAYS / 2) as f64
        };
        let (turns, gain) =
            (0..4).map(|turns| (turns, gain(turns))).max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are four");
        if gain <= 0.15 * bounds.size()[1] || bounds.size().contains(&0.0) {
            let cause = format!("it doesn't rise from one end to the other: it is {}", self.measures(entry));
            return Err(Fault::new(cause, "use one straight flight, or remove `stairs` to have them generated"));
        }
        self.apply(DAffine3::from_mat3(quarter_turns(turns)));
        let view = self.view(FROM_ABOVE);
        let rise = (0..RAYS / 4).map(|row| tread(&view, row)).fold(0.0, f64::max);
        let clear = |row: usize| {
            let is_banister =
                |column: usize| view.depth(column, row).is_some_and(|y| y > tread(&view, row) + 0.04 * rise);
            (0..RAYS / 2).take_while(|out| !is_banister(RAYS / 2 + out) && !is_banister(RAYS / 2 - 1 - out)).count()
                as f64
        };
        let treads = median((0..RAYS).map(clear)).unwrap_or(0.0) / (RAYS / 2) as f64;
        Ok(Traits::Stairs { rise, treads })
    }

    /// Sets the origin in the middle of its foot.
    pub fn pillar(&mut self, entry: &PieceRef) -> Result<Traits, Fault> {
        let bounds = self.bounds();
        if bounds.size().contains(&0.0) {
            return Err(Fault::new(
                format!("it is flat: it is {}", self.measures(entry)),
                "use a model with some width and depth",
            ));
        }
        self.set_origin(bounds.min[1], bounds.middle()[2]);
        let view = self.view(turn_about_y(45.0));
        let reach = median((0..RAYS).filter_map(|row| view.depth(RAYS / 2, row))).unwrap_or(0.0);
        let [width, _, depth] = bounds.size();
        Ok(Traits::Pillar { waist: (reach / (width + depth) * 8.0_f64.sqrt()).clamp(0.0, 1.0) })
    }
}
