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

mod align;
mod doorway;
mod view;

use std::sync::Arc;

use align::Aligner;
pub(crate) use align::turn_about_y;
pub(crate) use doorway::{Leaf, Opening};
use glam::{DAffine3, DMat3};
pub(crate) use view::View;

use super::{Baked, Fault, Model};
use crate::{
    geom::Bounds,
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
        let mut aligner = Aligner::new(&mesh, entry.turns);
        let traits = match entry.kind {
            PieceKind::Wall | PieceKind::Block => {
                let (thickness, front) = (aligner.stand(entry)?, aligner.view(DMat3::IDENTITY));
                if front.cover() < 0.1 {
                    let cause = format!("it is nearly all gaps: it is {}", aligner.measures(entry));
                    return Err(Fault::new(cause, "use it as a `doorway`, or as a prop"));
                }
                Traits::Wall { thickness, battlements: front.closed_under(), front }
            }
            PieceKind::Doorway => Traits::Doorway {
                thickness: aligner.stand(entry)?,
                opening: doorway::opening(&aligner, model, entry)?,
                leaf: leaf.and_then(|is_leaf| Leaf::new(model, &is_leaf, aligner.frame)),
            },
            PieceKind::Pillar => aligner.pillar(entry)?,
            PieceKind::Floor | PieceKind::Ceiling => aligner.lay(entry).map(|()| Traits::Plain)?,
            PieceKind::Stairs => aligner.climb(entry)?,
        };
        let most_planes = if entry.kind == PieceKind::Stairs { MOST_PLANES_OF_STAIRS } else { MOST_PLANES };
        Ok(Self {
            mesh,
            frame: aligner.frame,
            bounds: aligner.bounds(),
            planes: [0, 1, 2].map(|axis| aligner.planes(axis, most_planes)),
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
