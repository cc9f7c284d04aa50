//! A model measured for the part that it plays in a kit, so that a kit needs no numbers, wherever its origins are.
//!
//! Each piece gets a frame of its own, in the model's units:
//!
//! | Piece | Origin | +Z is |
//! |---|---|---|
//! | Wall, doorway | The foot of its main face, in the middle | Into the room |
//! | Block | The foot of its front bound, in the middle | Into the room |
//! | Pillar | The middle of its foot | |
//! | Floor, ceiling | The middle of the surface that is seen | |
//! | Stairs | The middle of its foot | The way up |

mod doorway;
mod view;

use std::sync::Arc;

pub(crate) use doorway::{Leaf, Opening};
use glam::{DAffine3, DMat3, DVec3};
pub(crate) use view::View;
use view::{RAYS, Triangle, median};

use super::{Baked, Fault, Model};
use crate::{
    geom::{Bounds, sin_cos},
    spec::{PieceKind, PieceRef},
};

/// Measuring takes up to a pass over the grid of rays for each.
const MAX_TRIANGLES: usize = 200_000;
/// Along one axis. Each is looked at for each place that a piece has.
const MOST_PLANES: usize = 16;
/// Stairs have some for every step, and stand only once in a flight.
const MOST_PLANES_OF_STAIRS: usize = 128;

#[derive(Debug)]
pub(crate) struct Piece {
    pub mesh: Arc<Baked>,
    /// From the model's frame to the piece's. It only turns by quarters and moves.
    pub frame: DAffine3,
    pub bounds: Bounds,
    /// Along each axis, where it has a face that is square to that axis.
    pub planes: [Vec<f64>; 3],
    pub traits: Traits,
}

#[derive(Debug)]
pub(crate) enum Traits {
    /// Its bounds say it all.
    Plain,
    /// A wall or a block.
    Wall {
        /// From its origin to its main face on the other side.
        thickness: f64,
        front: View,
        /// The height of the gaps in its top, if it has any.
        battlements: Option<f64>,
    },
    Doorway {
        thickness: f64,
        opening: Opening,
        leaf: Option<Leaf>,
    },
    Pillar {
        /// How far its shaft reaches towards a corner of its bounds, as a share of the way.
        waist: f64,
    },
    Stairs {
        /// To its top tread.
        rise: f64,
        /// The share of its width that is between its banisters.
        treads: f64,
    },
}

/// A piece while it is turned and moved into its frame.
struct Bench {
    triangles: Vec<Triangle>,
    frame: DAffine3,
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

impl Bench {
    fn new(mesh: &Baked, turns: u8) -> Self {
        let triangles = mesh.triangles().map(|corners| corners.map(|corner| corner.map(f64::from))).collect();
        let mut bench = Self { triangles, frame: DAffine3::IDENTITY };
        bench.apply(DAffine3::from_mat3(quarter_turns(turns)));
        bench
    }

    fn apply(&mut self, change: DAffine3) {
        self.frame = change * self.frame;
        self.triangles
            .iter_mut()
            .flatten()
            .for_each(|corner| *corner = change.transform_point3((*corner).into()).into());
    }

    fn bounds(&self) -> Bounds {
        self.triangles.iter().flatten().copied().collect()
    }

    /// Where triangles lie square to an axis, for the largest of them.
    fn planes(&self, axis: usize, most: usize) -> Vec<f64> {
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

    fn view(&self, turn: DMat3) -> View {
        View::new(&Vec::from_iter(
            self.triangles.iter().map(|corners| corners.map(|corner| (turn * DVec3::from(corner)).into())),
        ))
    }

    /// As in "4 wide, 4 high and 1 deep".
    fn measures(&self, entry: &PieceRef) -> String {
        let [x, y, z] = self.bounds().size().map(|side| (side * entry.scale * 1000.0).round() / 1000.0);
        format!("{x} m wide, {y} m high and {z} m deep")
    }

    /// Sets the origin on the main face of something upright, and gives its thickness.
    fn stand(&mut self, entry: &PieceRef) -> Result<f64, Fault> {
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
    fn lay(&mut self, entry: &PieceRef) -> Result<(), Fault> {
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
    fn climb(&mut self, entry: &PieceRef) -> Result<Traits, Fault> {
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
}

impl Piece {
    /// `whole` gives the model baked, with every part.
    pub(super) fn new(model: &Arc<Model>, entry: &PieceRef, whole: impl FnOnce() -> Arc<Baked>) -> Result<Self, Fault> {
        if model.extent.triangles > MAX_TRIANGLES {
            return Err(Fault::new(
                "it has more triangles than a piece's limit of 200,000",
                "export it with less detail",
            ));
        }
        let leaf = doorway::leaf_parts(model, entry)?;
        let mesh =
            leaf.as_ref().map_or_else(whole, |is_leaf| Arc::new(Baked::new(model, |part| !is_leaf[part], [0.0; 3])));
        if mesh.batches.is_empty() {
            let help = if leaf.is_some() {
                "name only the door as the `leaf`, and not its frame"
            } else {
                "use another model"
            };
            return Err(Fault::new(
                if leaf.is_some() { "nothing is left of it without its leaf" } else { "it has no triangles" },
                help,
            ));
        }
        let mut bench = Bench::new(&mesh, entry.turns);
        let traits = match entry.kind {
            PieceKind::Wall | PieceKind::Block => {
                let (thickness, front) = (bench.stand(entry)?, bench.view(DMat3::IDENTITY));
                if front.cover() < 0.1 {
                    let cause = format!("it is nearly all gaps: it is {}", bench.measures(entry));
                    return Err(Fault::new(cause, "use it as a `doorway`, or as a prop"));
                }
                Traits::Wall { thickness, battlements: front.closed_under(), front }
            }
            PieceKind::Doorway => Traits::Doorway {
                thickness: bench.stand(entry)?,
                opening: doorway::opening(&bench, model, entry)?,
                leaf: leaf.and_then(|is_leaf| Leaf::new(model, &is_leaf, bench.frame)),
            },
            PieceKind::Pillar => {
                let bounds = bench.bounds();
                if bounds.size().contains(&0.0) {
                    return Err(Fault::new(
                        format!("it is flat: it is {}", bench.measures(entry)),
                        "use a model with some width and depth",
                    ));
                }
                bench.set_origin(bounds.min[1], bounds.middle()[2]);
                let view = bench.view(turn_about_y(45.0));
                let reach = median((0..RAYS).filter_map(|row| view.depth(RAYS / 2, row))).unwrap_or(0.0);
                let [width, _, depth] = bounds.size();
                Traits::Pillar { waist: (reach / (width + depth) * 8.0_f64.sqrt()).clamp(0.0, 1.0) }
            }
            PieceKind::Floor | PieceKind::Ceiling => bench.lay(entry).map(|()| Traits::Plain)?,
            PieceKind::Stairs => bench.climb(entry)?,
        };
        Ok(Self {
            mesh,
            frame: bench.frame,
            bounds: bench.bounds(),
            planes: [0, 1, 2].map(|axis| {
                bench.planes(
                    axis,
                    if matches!(traits, Traits::Stairs { .. }) { MOST_PLANES_OF_STAIRS } else { MOST_PLANES },
                )
            }),
            traits,
        })
    }

    /// With a doorway of the same model and leaf, so that they are stored once however each is turned.
    pub(super) fn share_meshes(&mut self, other: &Self) {
        self.mesh = other.mesh.clone();
        if let (Traits::Doorway { leaf: Some(own), .. }, Traits::Doorway { leaf: Some(other), .. }) =
            (&mut self.traits, &other.traits)
        {
            own.mesh = other.mesh.clone();
        }
    }
}
