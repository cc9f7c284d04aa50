//! Where a prop's back meets a kit's wall, which has plinths, recesses and loose bricks.

use std::sync::Arc;

use super::block::Heights;
use crate::{
    assets::{Piece, Traits},
    furnish::{Furnished, Placed, Space},
    geom::{Area, Heading, Nearby, dot, sin_cos, stepped, turned, under},
};

/// Metres. A prop hangs flat on a part of the wall that is this even.
const EVEN: f64 = 0.03;
/// Metres by which it may miss that wall.
const TOUCHING: f64 = 0.005;

pub(super) struct Fronts {
    panels: Nearby<(Placed, Arc<Piece>)>,
    floor: f64,
    /// Metres along a wall from a corner to where it is free.
    pub corner: f64,
    /// Pieces stand in place of all the walls.
    has_walls: bool,
}

/// How far the wall behind a prop stands in from the floor's edge, in metres.
pub(super) struct Seat {
    pub depth: f64,
    pub is_even: bool,
}

impl Fronts {
    pub fn new(level: &Furnished, space: &Space) -> Option<Self> {
        let lining = space.lining.as_ref()?;
        let filed = |placed: &Placed| {
            let piece = level.assets.pieces[placed.piece].clone();
            let corners = [piece.bounds.min, piece.bounds.max]
                .map(|corner| under(placed.transform().transform_point3(corner.into()).into()));
            (Area::around(corners).grown(level.spec.map.cell_size / 4.0), (*placed, piece))
        };
        let panels = lining.panels.iter().map(filed).collect();
        Some(Self {
            panels,
            floor: level.spec.floor_of(space.storey),
            corner: lining.corner,
            has_walls: lining.has_walls,
        })
    }

    /// `back` is the line on the floor's edge behind the prop. None where there is no wall piece, as at a pillar.
    pub fn seat(&self, back: Area, facing: Heading, heights: Heights) -> Option<Seat> {
        if !self.has_walls {
            return Some(Seat { depth: 0.0, is_even: true });
        }
        let (right, mut range) = (turned([1.0, 0.0], sin_cos(facing.degrees())), None);
        self.panels.for_each(back, |(placed, piece)| {
            let Traits::Wall { front, .. } = &piece.traits else { return };
            let [a, b] =
                [back.min, back.max].map(|end| dot(stepped(end, under(placed.at), -1.0), right) / placed.scale[0]);
            let (across, up) = (
                [a.min(b), a.max(b)],
                [heights.low, heights.high].map(|y| (self.floor + y - placed.at[1]) / placed.scale[1]),
            );
            let is_behind = across[0] <= piece.bounds.max[0] && across[1] >= piece.bounds.min[0];
            if placed.facing == facing && is_behind {
                let [least, most]: &mut [f64; 2] = range.get_or_insert([f64::MAX, f64::MIN]);
                if up[0] <= piece.bounds.max[1] && up[1] >= piece.bounds.min[1] {
                    let face = facing.sign() * (under(placed.at)[facing.axis] - back.min[facing.axis]);
                    let [near, mut far] = front.depths_in(across, up, 0.0);
                    // A detail's edge may lie anywhere between two rays, so close to one the triangles decide.
                    let [inner, outer] = [-0.5, 0.5].map(|margin| front.depths_in(across, up, margin)[1]);
                    if (outer - inner) * placed.scale[2] > TOUCHING {
                        far = piece.exact_front(across, up).unwrap_or(far).max(near.min(0.0));
                    }
                    let [near, far] = [near.min(far), far].map(|depth| face + depth * placed.scale[2]);
                    (*least, *most) = (least.min(near), most.max(far));
                }
            }
        });
        let [least, most] = range?;
        // What stands on the floor stays on it, out of any recess. What is over the wall has nothing to touch.
        let depth = if heights.low < Heights::IN_THE_WAY.low || least > most { most.max(0.0) } else { most };
        Some(Seat { depth, is_even: heights.low < Heights::IN_THE_WAY.low || least > most || most - least <= EVEN })
    }
}
