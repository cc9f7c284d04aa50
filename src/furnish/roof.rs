//! What is overhead in a space, as far as props and walls must know it. `mesh` draws it.
//!
//! The *crown* is a ceiling's highest point, and the *eaves* are the lowest that it comes.

use super::{Socket, Space};
use crate::{
    geom::{Area, Axis, Polygon, Rect, Subcells, Triangulator, X, Z, dot, sin_cos},
    spec::{OrnamentScale, Spec, lowest_eaves},
};

/// Facets from a vault's foot to its crown.
const VAULT_FACETS: u32 = 6;
/// How far each ring of a dome is from the middle, as a share of the way to the wall.
const DOME_RINGS: [f64; 2] = [0.86, 0.64];
const MOST_BEAMS: i32 = 64;
/// The width of a door's frame, and the height of its head, at a scale of 1.
pub(crate) const FRAME: f64 = 0.16;
pub(crate) const CORNICE: f64 = 0.24;
/// How far each stands out from its wall.
pub(crate) const FRAME_DEPTH: f64 = 0.06;
pub(crate) const CORNICE_DEPTH: f64 = 0.11;
pub(crate) const SKIRTING_DEPTH: f64 = 0.04;

/// Heights are metres over the floor.
#[derive(Clone, Debug, Default)]
pub(crate) enum Roof {
    /// Or there is no ceiling.
    #[default]
    Flat,
    Beams {
        eaves: f64,
        beams: Vec<Polygon<Subcells>>,
    },
    Vault(Box<Vault>),
    /// Over a cave.
    Dome {
        eaves: f64,
        rings: Vec<DomeRing>,
    },
    /// Over a tunnel.
    Arch {
        eaves: f64,
    },
}

/// A quarter of an ellipse that rises from every wall and pillar. Where those don't meet, the ceiling is flat.
#[derive(Clone, Debug)]
pub(crate) struct Vault {
    /// From its foot: metres from the wall, and height.
    pub profile: Vec<[f64; 2]>,
    /// What it rises from, if that isn't the outline.
    pub body: Option<Polygon<Subcells>>,
}

/// The cave's outline, shrunk towards the room's middle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DomeRing {
    pub scale: f64,
    /// The rock is between these heights here, and no lower within.
    pub heights: [f64; 2],
}

impl Space {
    pub fn eaves(&self) -> f64 {
        match &self.roof {
            Roof::Flat => self.height,
            Roof::Vault(vault) => vault.profile[0][1],
            Roof::Beams { eaves, .. } | Roof::Dome { eaves, .. } | Roof::Arch { eaves } => *eaves,
        }
    }
}

impl DomeRing {
    /// An area is within the ring if this is within the outline.
    pub fn on_outline(&self, area: Area, middle: [f64; 2]) -> Area {
        area.moved(middle.map(|n| -n)).map(|metres| metres / self.scale).moved(middle)
    }
}

/// Designs roofs for a space that has its outline and its height.
pub(super) struct RoofBuilder<'a> {
    pub spec: &'a Spec,
    pub space: &'a Space,
    /// Flights that go up through the ceiling, with the walls of their shafts.
    pub wells: &'a [Area],
    /// The height that props need everywhere.
    pub headroom: f64,
}

impl RoofBuilder<'_> {
    /// What a ceiling must be above to pass over the doors.
    fn door_top(&self) -> f64 {
        let has_frames = self.space.finish.trim.is_some() && self.space.id.room().is_some();
        self.space.door_height(self.spec) + if has_frames { FRAME * self.spec.ornament_scale().up } else { 0.0 }
    }

    /// The wished eaves, raised as far as players and props need.
    fn eaves(&self, wished: f64) -> f64 {
        let crown = self.space.height;
        wished.max(lowest_eaves(crown).min(self.spec.door_height())).max(self.headroom).min(crown)
    }

    pub fn arch(&self) -> Roof {
        Roof::Arch { eaves: self.eaves(lowest_eaves(self.space.height)) }
    }

    pub fn dome(&self) -> Roof {
        let (crown, middle) = (self.space.height, self.space.anchor);
        let eaves = self.eaves((0.55 * crown).max(lowest_eaves(crown).min(2.2)));
        let ring = |scale: f64| {
            let rise = (crown - eaves) * (1.0 - scale * scale).sqrt();
            DomeRing { scale, heights: [eaves + (1.1 - 0.5 * scale) * rise, (eaves + 1.2 * rise).min(crown)] }
        };
        let mut rings = DOME_RINGS.map(ring).to_vec();
        if !self.wells.is_empty() {
            let walls = self.space.outline.filed(self.spec.map.cell_size);
            let margin = self.spec.ornament_scale().across / 8.0;
            rings.retain(|ring| {
                self.wells.iter().all(|well| walls.enclose(ring.on_outline(well.grown(margin), middle)))
            });
        }
        Roof::Dome { eaves, rings }
    }

    /// None where there is too little height or width for one.
    pub fn vault(&self, body: Option<&Polygon<Subcells>>) -> Option<Roof> {
        let (crown, cell, scale) = (self.space.height, self.spec.map.cell_size, self.spec.ornament_scale());
        let mut reach = self.widest_reach(body.unwrap_or(&self.space.outline));
        let rise = reach.min(0.45 * crown);
        let is_over_doors = crown - self.door_top() >= rise.min(0.4 * scale.up);
        // The cornice hangs under the vault's foot, and should clear the props too.
        let has_cornice = self.space.finish.trim.is_some() && self.headroom > 0.0;
        let over_props =
            if has_cornice { (self.headroom + CORNICE * scale.up).min(crown - 0.4 * scale.up) } else { 0.0 };
        let eaves = if is_over_doors {
            self.eaves((crown - rise).max(self.door_top()).max(over_props))
        } else {
            self.eaves((crown - rise).max(lowest_eaves(crown)))
        };
        if eaves < self.space.door_height(self.spec) && body.is_none() && self.space.id.room().is_some() {
            // It is cut away before each door, and those cuts must stay clear of the room's corners.
            if self.space.sockets.iter().any(|socket| socket.is_flush.contains(&true)) {
                return None;
            }
            reach = reach.min(0.95 * cell);
        }
        reach = reach.min(5.0 * (crown - eaves));
        let point = |facet: u32| {
            let (sin, cos) = sin_cos(90.0 * f64::from(facet) / f64::from(VAULT_FACETS));
            [reach * (1.0 - cos), crown - (crown - eaves) * (1.0 - sin)]
        };
        (crown - eaves >= 0.2 * scale.up && reach >= 0.2 * scale.across).then(|| {
            Roof::Vault(Box::new(Vault { profile: (0..=VAULT_FACETS).map(point).collect(), body: body.cloned() }))
        })
    }

    /// Metres that every wall can move in before an edge vanishes, two walls meet, or one comes to a shaft.
    fn widest_reach(&self, walls: &Polygon<Subcells>) -> f64 {
        let cell = self.spec.map.cell_size;
        let mut reach =
            0.48 * if self.space.is_stepped() { cell } else { Subcells::metres(self.space.narrowest, cell) };
        let edges: Vec<_> = walls.edges().map(|edge| edge.scaled(cell)).collect();
        if !walls.is_rectilinear() {
            // These are convex, and turn equally at each corner.
            let cos = dot(edges[0].direction(), edges[1].direction());
            let shortest = edges.iter().map(|edge| edge.length()).fold(f64::MAX, f64::min);
            reach = reach.min(0.85 * shortest / (2.0 * ((1.0 - cos) / (1.0 + cos)).sqrt()));
        }
        let filed = (!self.wells.is_empty()).then(|| walls.filed(cell));
        let is_clear =
            |reach: f64| filed.iter().all(|walls| self.wells.iter().all(|well| walls.enclose(well.grown(reach))));
        std::iter::successors(Some(reach), |reach| Some(reach * 0.8))
            .take(24)
            .find(|&reach| is_clear(reach))
            .unwrap_or(0.0)
    }

    /// Across each of `bays`, which cover the floor, each with the axis that it runs along.
    pub fn beams(&self, bays: impl Iterator<Item = (Rect<Subcells>, Axis)>, cutter: &mut Triangulator) -> Option<Roof> {
        let (crown, cell, OrnamentScale { across, up }) =
            (self.space.height, self.spec.map.cell_size, self.spec.ornament_scale());
        let eaves = self.eaves(crown - (0.09 * crown).clamp(0.2 * up, 0.4 * up));
        let subcells = |metres: f64| ((metres / cell * f64::from(Subcells::PER_CELL)).round() as i32).max(2);
        let mut beams = Vec::new();
        for (bay, axis) in bays.filter(|_| crown - eaves >= 0.1 * up) {
            let half = subcells(0.15 * across);
            let strips: Vec<_> = self
                .beam_lines(bay, axis, subcells(2.2 * across))
                .map(|at| bay.with_span(axis, at - half, at + half))
                .collect();
            if self.space.id.corridor().is_some() || self.space.outline.is_rect() {
                beams.extend(strips.into_iter().map(Polygon::of_rect));
            } else {
                beams.extend(cutter.intersection(self.space.outline.rings(), strips.iter().map(Rect::corners)));
            }
        }
        let doorway = |socket: &Socket| socket.span.scaled(cell).grown(socket.thickness + 0.3 * across);
        let doorways =
            self.space.sockets.iter().filter(|_| self.door_top() > eaves || self.space.id.corridor().is_some());
        let kept_clear: Vec<_> = doorways.map(doorway).chain(self.wells.iter().copied()).collect();
        // A stub that only grazes a wall's corner isn't worth drawing.
        let is_whole = |bounds: Area| bounds.side(X).min(bounds.side(Z)) >= 0.2 * across;
        beams.retain(|beam| {
            let bounds = beam.bounds().scaled(cell);
            is_whole(bounds) && kept_clear.iter().all(|area| !area.touches(&bounds))
        });
        (!beams.is_empty()).then_some(Roof::Beams { eaves, beams })
    }

    /// On each row of a hall's pillars, or else evenly and about `spacing` apart.
    fn beam_lines(&self, bay: Rect<Subcells>, axis: Axis, spacing: i32) -> impl Iterator<Item = i32> {
        let pillars = self.space.outline.rings().skip(1).filter(|_| self.space.handmade.is_none());
        let mut lines: Vec<_> = pillars.map(|hole| (hole[0][axis] + hole[2][axis]) / 2).collect();
        lines.sort_unstable();
        lines.dedup();
        if lines.len() < 2 {
            let count = (bay.side(axis) / spacing).clamp(1, MOST_BEAMS);
            let pitch = bay.side(axis) / count;
            lines = (0..count).map(|index| bay.min[axis] + pitch / 2 + index * pitch).collect();
        }
        lines.into_iter()
    }
}
