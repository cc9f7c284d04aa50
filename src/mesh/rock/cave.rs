//! A cave: a column of points on each corner of its outline, and two rings of them shrinking towards the crown.
//!
//! Every point stays on the ray from the room's middle through its corner, so no facet can fold over another. Nearer
//! to the middle the rays would crowd, so the cap of the roof has fewer points, and is triangulated.

use rustc_hash::FxHashMap;

use super::{Mounts, Section, above_roof, cave_bulge, join, mouth};
use crate::{
    furnish::{Furnished, Roof, Run, Space, kit},
    geom::{Area, Metres, Nearby, Point, Polygon, Segment, Steps, Triangulator, X, Z, lifted, stepped, under},
    mesh::{FloatGrid, MeshBuilder, doorway::Doorway},
    rng::Rng,
    spec::Spec,
};

/// A row of points between the floor and the roof. Each range is in shares of the most.
struct Row {
    height: [f64; 2],
    bulge: [f64; 2],
}

const ROWS: [Row; 3] = [
    Row { height: [0.1, 0.3], bulge: [0.0, 0.85] },
    Row { height: [0.38, 0.6], bulge: [0.25, 1.0] },
    Row { height: [0.68, 0.86], bulge: [0.0, 0.9] },
];

/// A round of the cap's own points.
struct CapRing {
    /// How many corners share one point.
    every: usize,
    /// Its share of the way out, and the least of the way up.
    scale: f64,
    rise: f64,
}

const CAP: [CapRing; 2] = [CapRing { every: 2, scale: 0.68, rise: 0.1 }, CapRing { every: 5, scale: 0.34, rise: 0.4 }];

pub(in crate::mesh) struct Cave<'a> {
    space: &'a Space,
    floor: f64,
    /// Metres that the roof keeps its own points from a shaft.
    margin: f64,
    columns: Vec<Column>,
    rng: Rng,
}

struct Column {
    /// From the floor to the roof's edge.
    rows: [Point; 5],
    /// What lies between it and the next.
    next: Span,
    /// The roof stays this high for a while, to clear what stands in a doorway.
    least_roof: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Span {
    Wall,
    /// A door in a frame, which is built like any other.
    Frame,
    /// The rock over a tunnel's mouth, which has only the top two rows.
    Brow,
}

struct CaveWalls<'a> {
    spec: &'a Spec,
    space: &'a Space,
    rect: Area,
    mounts: &'a Mounts,
}

/// In the world: where the roof begins at one corner.
fn drawn_eaves(space: &Space, floor: f64, rng: &mut Rng) -> f64 {
    floor + space.eaves() + (space.height - space.eaves()) * rng.within(0.0, 0.3)
}

impl CaveWalls<'_> {
    /// On the corner between two runs, neither of which is a tunnel's mouth.
    fn column(&self, before: &Run, run: &Run, rng: &mut Rng) -> Column {
        let Self { spec, space, rect, mounts } = *self;
        let (floor, middle) = (spec.floor_of(space.storey), space.anchor);
        let [last, line] = [before, run].map(|run| run.line.scaled(spec.map.cell_size));
        let door = run.socket.or(before.socket);
        // A kit's ceiling may stand a hair out of the door, and the roof must miss it.
        let spare = if spec.has_kit() { 2.0 * kit::hair(spec) } else { 0.0 };
        let least_roof = floor + door.map_or(0.0, |door| (door.height + spare).min(space.height.max(door.height)));
        let top = drawn_eaves(space, floor, rng).max(least_roof);
        // Under a prop that hangs well up, the rows crowd down, and the wall is flat only from its foot.
        let mount = mounts.lowest_on([last.from, line.from, line.to]).map(|low| floor + low);
        let flat_from = mount.filter(|&y| (0.25..0.9).contains(&((y - floor) / (top - floor))));
        let is_flat = door.is_some() || mount.is_some() && flat_from.is_none();
        let ray = Segment::<Metres> { from: middle, to: line.from };
        // The corridors outside need the wall to stay in the rect.
        let share = [X, Z].map(|axis| (line.from[axis] - middle[axis]).abs() * 2.0 / rect.side(axis));
        let space_behind = ray.length() * (1.0 / share[X].max(share[Z]) - 1.0);
        let most = if is_flat { 0.0 } else { cave_bulge(spec).min(space_behind).max(0.0) };
        let [a, b, c] = ROWS.map(|Row { height: [low, high], bulge: [near, far] }| {
            let at = stepped(line.from, ray.direction(), most * rng.within(near, far));
            lifted(at, floor + (top - floor) * rng.within(low, high))
        });
        let crowded = |[x, y, z]: Point, below: f64| [x, floor + (y - floor) * (below - floor) / (c[1] - floor), z];
        let [a, b, c] = flat_from.map_or([a, b, c], |y| [crowded(a, y), crowded(b, y), lifted(line.from, y)]);
        let next = if run.socket.is_some() { Span::Frame } else { Span::Wall };
        Column { rows: [lifted(line.from, floor), a, b, c, lifted(line.from, top)], next, least_roof }
    }
}

impl<'a> Cave<'a> {
    pub fn new(level: &Furnished, space: &'a Space, rect: Area, runs: &[Run]) -> Self {
        let (spec, mounts) = (&level.spec, Mounts::new(level, space));
        let (floor, walls) = (spec.floor_of(space.storey), CaveWalls { spec, space, rect, mounts: &mounts });
        let mut rng = space.id.stream(&level.layout, "rock");
        let mouth_at = |run: &Run| {
            run.socket.filter(|socket| Doorway::new(level, socket).is_seamless).map(|socket| mouth(level, &socket))
        };
        let (mut columns, mut before) =
            (Vec::with_capacity(runs.len() + 3 * space.sockets.len()), &runs[runs.len() - 1]);
        let mut mouth_before: Option<Section> = mouth_at(before);
        for run in runs {
            let mouth = mouth_at(run);
            let mut eaves = || drawn_eaves(space, floor, &mut rng);
            let brow = |[a, b, c, top]: [Point; 4], eaves: f64| [a, b, c, top, lifted(under(top), eaves.max(top[1]))];
            if let Some(mouth) = mouth {
                let points = [mouth.right].into_iter().chain(mouth.roof.map(|point| [point; 4]));
                columns.extend(points.map(|rows| Column {
                    rows: brow(rows, eaves()),
                    next: Span::Brow,
                    least_roof: floor,
                }));
            } else if let Some(mouth) = mouth_before {
                columns.push(Column { rows: brow(mouth.left, eaves()), next: Span::Wall, least_roof: floor });
            } else {
                columns.push(walls.column(before, run, &mut rng));
            }
            (before, mouth_before) = (run, mouth);
        }
        flatten_behind(&mounts, floor, &mut columns);
        Self { space, floor, margin: spec.ornament_scale().across / 2.0, columns, rng }
    }

    /// The inner faces.
    pub fn walls(&self, mesh: &mut MeshBuilder) {
        for (this, next) in self.columns.iter().zip(self.columns.iter().cycle().skip(1)) {
            match this.next {
                Span::Wall => {
                    join(&this.rows, &next.rows, mesh);
                    above_roof(this.rows[4], next.rows[4], self.floor + self.space.height, mesh);
                }
                Span::Brow if self.space.finish.ceiling.is_some() => join(&this.rows[3..], &next.rows[3..], mesh),
                Span::Brow | Span::Frame => {}
            }
        }
    }

    /// `wells` are the holes for flights, clockwise.
    pub fn roof(
        &mut self,
        wells: Vec<Vec<[i32; 2]>>,
        grid: FloatGrid,
        mesh: &mut MeshBuilder,
        cutter: &mut Triangulator,
    ) {
        let Roof::Dome { rings, .. } = &self.space.roof else { return };
        let (middle, crown) = (self.space.anchor, self.floor + self.space.height);
        let (rng, floor) = (&mut self.rng, self.floor);
        let mut rib = |column: &Column| {
            let edge = column.rows[4];
            let inner = rings.iter().enumerate().map(|(index, ring)| {
                let [low, high] = ring.heights.map(|y| floor + y);
                let y = rng.within(low, high).max(if index == 0 { column.least_roof } else { floor });
                lifted(stepped(middle, stepped(under(edge), middle, -1.0), ring.scale), y)
            });
            [edge].into_iter().chain(inner).collect::<Vec<_>>()
        };
        let ribs: Vec<_> = self.columns.iter().map(&mut rib).collect();
        for (this, next) in ribs.iter().zip(ribs.iter().cycle().skip(1)) {
            join(this, next, mesh);
        }

        let in_steps = |point: Point| under(point).map(|metres| grid.steps(metres));
        let rim: Vec<_> = ribs.iter().map(|rib| rib[rings.len()]).collect();
        let mut heights: FxHashMap<_, _> = rim.iter().map(|&point| (in_steps(point), point[1])).collect();
        let lowest = floor + rings.last().map_or(self.space.eaves(), |ring| ring.heights[0]);
        let mut wished = vec![lifted(middle, crown)];
        for CapRing { every, scale, rise } in CAP {
            wished.extend(rim.iter().step_by(every).map(|&edge| {
                let at = stepped(middle, stepped(under(edge), middle, -1.0), scale * rng.within(0.85, 1.15));
                lifted(at, lowest + (crown - lowest) * rng.within(rise, 1.0))
            }));
        }
        let mut cap = Polygon::<Steps>::new(rim.iter().copied().map(in_steps));
        let shafts: Nearby<_> =
            wells.iter().map(|well| (Area::around(well.iter().map(|&at| grid.metres(at))), ())).collect();
        wells.into_iter().for_each(|well| cap.add_hole(well));
        wished.retain(|&point| shafts.find(Area::point(under(point)).grown(self.margin), |()| true).is_none());
        wished.retain(|&point| heights.insert(in_steps(point), point[1]).is_none());
        let triangles = cutter.delaunay_through(&cap, &Vec::from_iter(wished.into_iter().map(in_steps)));
        let raised = |at| lifted(grid.metres(at), heights.get(&at).copied().unwrap_or(crown));
        let points: Vec<_> = triangles.points().map(raised).collect();
        triangles.corners().iter().for_each(|&[a, b, c]| mesh.facet([a, c, b].map(|index| points[index as usize])));
    }
}

/// A facet can reach from a bulge in one column up to the next one's last row. Where that is behind a prop, as it may be
/// beside a door, both columns stand upright.
fn flatten_behind(mounts: &Mounts, floor: f64, columns: &mut [Column]) {
    for index in 0..columns.len() {
        let pair = [index, (index + 1) % columns.len()];
        let [from, to] = pair.map(|index| under(columns[index].rows[0]));
        let is_too_high = |low: f64| pair.iter().any(|&index| columns[index].rows[3][1] > floor + low);
        if columns[index].next == Span::Wall && mounts.lowest_on([from, to, from]).is_some_and(is_too_high) {
            for (index, foot) in pair.into_iter().zip([from, to]) {
                columns[index].rows = columns[index].rows.map(|row| lifted(foot, row[1]));
            }
        }
    }
}
