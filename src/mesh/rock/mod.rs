//! The rough walls and roofs of caves and tunnels.
//!
//! Both are rows of points that are moved at random and joined by flat facets. A wall starts and ends on the floor's edge
//! and only ever bulges away from it, so nothing that stands on the floor is in the rock. Behind a prop that hangs on it,
//! it is flat.

mod cave;
mod tunnel;

pub(super) use cave::Cave;
pub(super) use tunnel::Tunnel;

use super::{
    MeshBuilder,
    builder::{self, twice_area},
    doorway,
};
use crate::{
    furnish::{Furnished, Prop, Socket, Space},
    geom::{Area, Metres, Nearby, Point, Segment, X, Z, lifted, stepped, under},
    rng::Rng,
    spec::{PropPlace, Spec},
};

/// Metres from a tunnel's floor to its outer faces, which leaves its walls room to bulge. It is under half a cell.
pub(super) fn tunnel_thickness(spec: &Spec) -> f64 {
    (0.45 * spec.ornament_scale().across).max(spec.wall_thickness())
}

/// The most metres that a cave's wall bulges.
pub(super) fn cave_bulge(spec: &Spec) -> f64 {
    0.75 * spec.ornament_scale().across
}

/// A cut across a tunnel: up one wall, over the roof, and down the other.
#[derive(Clone, Copy)]
struct Section {
    /// Each from the floor up.
    right: [Point; 4],
    left: [Point; 4],
    /// From right to left.
    roof: [Point; 3],
}

/// Where a wall stands, and the most that it bulges there.
#[derive(Clone, Copy)]
struct Foot {
    at: [f64; 2],
    bulge: [f64; 2],
}

/// Heights in the world.
#[derive(Clone, Copy)]
struct Heights {
    floor: f64,
    eaves: f64,
    crown: f64,
}

impl Section {
    fn new([right, left]: [Foot; 2], Heights { floor, eaves, crown }: Heights, rng: &mut Rng) -> Self {
        let mut wall = |foot: Foot| {
            let top = eaves + (crown - eaves) * rng.within(0.0, 0.3);
            let mut row = |low: f64, high: f64| {
                lifted(
                    stepped(foot.at, foot.bulge, rng.within(0.2, 1.0)),
                    floor + (top - floor) * rng.within(low, high),
                )
            };
            [lifted(foot.at, floor), row(0.16, 0.36), row(0.56, 0.78), lifted(foot.at, top)]
        };
        let (walls, across) = ([wall(right), wall(left)], Segment::<Metres> { from: right.at, to: left.at });
        let roof = [(0.2, 0.5), (0.5, 0.75), (0.8, 0.5)].map(|(share, least)| {
            lifted(
                across.at(share + rng.within(-0.07, 0.07)),
                crown - (crown - eaves) * (1.0 - rng.within(least, least + 0.25)),
            )
        });
        Self { right: walls[0], left: walls[1], roof }
    }

    fn turned_round(self) -> Self {
        Self { right: self.left, left: self.right, roof: [self.roof[2], self.roof[1], self.roof[0]] }
    }

    /// From the top of the right wall to the top of the left.
    fn overhead(&self) -> [Point; 5] {
        [self.right[3], self.roof[0], self.roof[1], self.roof[2], self.left[3]]
    }
}

/// The section that a cave and a tunnel share, for one who leaves the cave.
fn mouth(level: &Furnished, socket: &Socket) -> Section {
    let (spec, doorway::Sides { room: cave, corridor: tunnel }) = (&level.spec, doorway::sides(level, socket));
    let cell = spec.map.cell_size;
    let own = cave.socket_of(socket.door);
    let (door, floor, crown) = (own.line().scaled(cell), spec.floor_of(cave.storey), cave.height.min(tunnel.height));
    let eaves = if spec.has_ceilings { tunnel.eaves().min(socket.height) } else { crown };
    let beside =
        cave.outline.edges().filter(|edge| edge.bounds().touches(&own.span)).map(|edge| edge.scaled(cell).bounds());
    let near = beside.fold(door.bounds().grown(spec.porch()), |near, edge| near.union(&edge));
    let is_dressed =
        [cave, tunnel].into_iter().flat_map(|space| mounts(level, space)).any(|mount| mount.ground.touches(&near));
    // The end of a higher tunnel's wall shows over the cave, and facets that rose from a bulge would come out through it.
    let bulge = if is_dressed || tunnel.height > cave.height { 0.0 } else { 0.2 * spec.ornament_scale().across };
    let foot = |at, by: f64| Foot { at, bulge: door.direction().map(|part| part * by) };
    let rng = &mut Rng::new(&level.layout.seed, "mouths", [socket.door.index(), 0]);
    Section::new(
        [foot(door.from, -bulge), foot(door.to, bulge)],
        Heights { floor, eaves: floor + eaves, crown: floor + crown },
        rng,
    )
}

/// A prop that hangs on a wall.
#[derive(Clone, Copy)]
struct Mount {
    ground: Area,
    /// Metres from the floor to its foot.
    low: f64,
}

fn mounts<'a>(level: &'a Furnished, space: &Space) -> impl Iterator<Item = Mount> + use<'a> {
    let scale = level.spec.ornament_scale();
    let is_on_wall = |prop: &&Prop| matches!(level.spec.props[prop.rule].place, PropPlace::Wall | PropPlace::Corner);
    // On a cave's slanted wall, the corner of its back that touches may be outside the bounds of its model.
    let askew = if space.id.room().is_some() { 0.5 } else { 0.0 };
    let margin = move |body: Area| (askew * body.side(X).max(body.side(Z))).max(0.05 * scale.across);
    let mount = move |prop: &Prop| Mount {
        ground: prop.body.union(&Area::point(under(prop.position))).grown(margin(prop.body)),
        low: level.contents.shape_of(prop).heights_over_floor().low,
    };
    level
        .contents
        .props_in(space.id)
        .iter()
        .filter(is_on_wall)
        .map(mount)
        .filter(move |mount| mount.low > 0.05 * scale.up)
}

struct Mounts(Nearby<Mount>);

impl Mounts {
    fn new(level: &Furnished, space: &Space) -> Self {
        Self(mounts(level, space).map(|mount| (mount.ground, mount)).collect())
    }

    /// The height from which the walls on both sides of the middle point must be flat, if anything hangs on them.
    fn lowest_on(&self, points: [[f64; 2]; 3]) -> Option<f64> {
        let mut lowest = None;
        for wall in points.windows(2).map(|pair| Segment::<Metres> { from: pair[0], to: pair[1] }) {
            self.0.for_each(wall.bounds(), |mount| {
                if wall.within(&mount.ground).is_some() {
                    lowest = Some(mount.low.min(lowest.unwrap_or(f64::MAX)));
                }
            });
        }
        lowest
    }
}

/// Joins two lines of points that go up from the floor. Seen from inside, `before` is on the right.
fn join(before: &[Point], after: &[Point], mesh: &mut MeshBuilder) {
    for (row, (a, b)) in before.windows(2).zip(after.windows(2)).enumerate() {
        let rising = [[a[0], a[1], b[1]], [a[0], b[1], b[0]]];
        let falling = [[a[0], a[1], b[0]], [a[1], b[1], b[0]]];
        // Diagonals take turns, unless one lies outside its four points, where a facet would fold over the other.
        let [usual, other] = if row % 2 == 0 { [rising, falling] } else { [falling, rising] };
        let facets = if is_folded(usual) && !is_folded(other) { other } else { usual };
        facets.into_iter().for_each(|facet| mesh.facet(facet));
    }
}

fn is_folded(facets: [[Point; 3]; 2]) -> bool {
    let [a, b] = facets.map(twice_area);
    builder::dot(a, b) < 0.0
}

/// The wall that goes on above the roof's edge, up to its top at `y`.
fn above_roof(before: Point, after: Point, y: f64, mesh: &mut MeshBuilder) {
    join(&[before, lifted(under(before), y)], &[after, lifted(under(after), y)], mesh);
}

/// A wall with flat edges that bulges by up to `most` metres between them, to pass for a part of a cave's.
pub(super) fn rough_face(
    foot: Segment<Metres>,
    [floor, top]: [f64; 2],
    most: f64,
    rng: &mut Rng,
    mesh: &mut MeshBuilder,
) {
    let mut column = |share: f64, most: f64| {
        let mut row = |low: f64, high: f64| {
            let at = stepped(foot.at(share), foot.inward(), -most * rng.within(0.0, 1.0));
            lifted(at, floor + (top - floor) * rng.within(low, high))
        };
        [lifted(foot.at(share), floor), row(0.16, 0.4), row(0.55, 0.82), lifted(foot.at(share), top)]
    };
    let columns = [column(0.0, 0.0), column(0.36, most), column(0.68, most), column(1.0, 0.0)];
    columns.windows(2).for_each(|pair| join(&pair[0], &pair[1], mesh));
}
