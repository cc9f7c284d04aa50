//! Whether a prop stays under the ceiling of its space.

use crate::{
    furnish::{Roof, Space},
    geom::{Area, Metres, Nearby, Segment},
    spec::Spec,
};

/// Metres. A model made as high as the ceiling is a hair over in 32 bits.
pub(super) const HAIR: f64 = 1e-4;

pub(super) struct Headroom {
    /// Metres over the floor. Without a ceiling both are infinite.
    pub eaves: f64,
    crown: f64,
    middle: [f64; 2],
    roof: Roof,
    /// What a vault or a dome rises from.
    walls: Nearby<Segment<Metres>>,
    /// Beams, and where a tunnel narrows to its doors, each with the height under it.
    low_places: Nearby<(Area, f64)>,
}

impl Headroom {
    pub fn open() -> Self {
        let (eaves, crown) = (f64::INFINITY, f64::INFINITY);
        Self { eaves, crown, middle: [0.0; 2], roof: Roof::Flat, walls: Nearby::new(), low_places: Nearby::new() }
    }

    pub fn new(spec: &Spec, space: &Space) -> Self {
        if !spec.has_ceilings {
            return Self::open();
        }
        let (cell, eaves) = (spec.map.cell_size, space.eaves());
        let mut headroom = Self { eaves, crown: space.height, middle: space.anchor, ..Self::open() };
        match &space.roof {
            Roof::Flat => {}
            Roof::Beams { beams, .. } => {
                let areas = beams.iter().map(|beam| beam.bounds().scaled(cell));
                headroom.low_places = areas.map(|area| (area, (area, eaves))).collect();
            }
            Roof::Arch { .. } => {
                let porches =
                    space.sockets.iter().map(|socket| (socket.span.scaled(cell).grown(spec.porch()), socket.height));
                headroom.low_places = porches.map(|(area, height)| (area, (area, height))).collect();
                (headroom.crown, headroom.eaves) = (eaves, eaves.min(spec.door_height()));
            }
            Roof::Vault(vault) => {
                (headroom.walls, headroom.roof) =
                    (vault.body.as_ref().unwrap_or(&space.outline).filed(cell), space.roof.clone());
            }
            Roof::Dome { .. } => (headroom.walls, headroom.roof) = (space.outline.filed(cell), space.roof.clone()),
        }
        headroom
    }

    /// Whether `top` is too high for every place, so that no search is needed.
    pub fn rules_out(&self, top: f64) -> bool {
        let highest = match &self.roof {
            Roof::Dome { rings, .. } => rings.last().map_or(self.eaves, |ring| ring.heights[0]),
            _ => self.crown,
        };
        top - HAIR > highest
    }

    /// Whether something that stands on `area` can reach up to `top`.
    pub fn allows(&self, area: Area, top: f64) -> bool {
        let top = top - HAIR;
        if top <= self.eaves {
            return true;
        }
        let is_under_roof = match &self.roof {
            _ if top > self.crown => false,
            Roof::Vault(vault) => vault.profile.windows(2).find(|facet| top <= facet[1][1]).is_some_and(|facet| {
                let [[near, low], [far, high]] = [facet[0], facet[1]];
                self.walls.enclose(area.grown(near + (far - near) * (top - low) / (high - low)))
            }),
            Roof::Dome { rings, .. } => {
                let ring = rings.iter().find(|ring| top <= ring.heights[0]);
                ring.is_some_and(|ring| self.walls.enclose(ring.on_outline(area, self.middle)))
            }
            Roof::Flat | Roof::Beams { .. } | Roof::Arch { .. } => true,
        };
        is_under_roof && self.low_places.find(area, |&(_, height)| top > height).is_none()
    }
}
