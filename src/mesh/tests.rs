//! Floors, walls and the navmesh of outlines that aren't rectangles, measured against sums that are done by hand.

use std::collections::BTreeMap;

use super::{
    navmesh::inset::{Clearance, Corners},
    spaces::ground,
    walls::WallBuilder,
    *,
};
use crate::{
    furnish::{Space, samples},
    geom::{Polygon, Steps},
};

const GRID: FloatGrid = FloatGrid::FINE;
const THICKNESS: f64 = 0.25;

struct Sample {
    space: Space,
    area: f64,
    perimeter: f64,
    /// The ground under its walls: the perimeter × the thickness, and t² tan(θ / 2) for each turn θ.
    footing: f64,
    /// The floor that an agent of radius 0.5 m can stand on.
    walkable: f64,
}

fn all() -> [Sample; 3] {
    let corner = THICKNESS * THICKNESS;
    // The slanted wall turns by angles whose halves have tangents of 1/3 and 1/2.
    let turns = 3.0 + 1.0 / 3.0 + 1.0 / 2.0;
    [
        Sample { space: samples::l(), area: 64.0, perimeter: 40.0, footing: 10.0 + 4.0 * corner, walkable: 45.0 },
        Sample { space: samples::ring(), area: 84.0, perimeter: 56.0, footing: 26.0 + 4.0 * corner, walkable: 56.0 },
        Sample {
            space: samples::slanted(),
            area: 76.0,
            perimeter: 36.0,
            // Only the lintel: `backs` makes the tops behind a slanted wall, and the judge of levels measures those.
            footing: 2.0 * THICKNESS,
            walkable: 58.0 + turns / 4.0,
        },
    ]
}

/// The corners and the stated normal of each triangle that `draw` builds.
fn triangles(draw: impl FnOnce(&mut MeshBuilder, &mut Triangulator)) -> Vec<([glam::DVec3; 3], glam::DVec3)> {
    let mut mesh = MeshBuilder::new(0);
    mesh.start([0.0; 3], GRID, Some(Texturing { material: MaterialId::new(0), tile_size: 1.0 }));
    draw(&mut mesh, &mut Triangulator::default());
    mesh.finish(MeshName::SplitLines).unwrap();
    let Geometry { positions, face_lists, index_lists, .. } = mesh.geometry;
    let vector = |floats: [f32; 3]| glam::DVec3::from(floats.map(f64::from));
    let normals: Vec<_> =
        face_lists.all[0].iter().flat_map(|face| vec![face.normal(); face.vertices as usize]).collect();
    let triangle = |at: &[u32; 3]| (at.map(|index| vector(positions[index as usize])), vector(normals[at[0] as usize]));
    index_lists.all[0].as_chunks().0.iter().map(triangle).collect()
}

/// Of the triangles whose normals are chosen. Each must have area, and be wound as its normal says.
fn area(triangles: &[([glam::DVec3; 3], glam::DVec3)], is_chosen: impl Fn(glam::DVec3) -> bool) -> f64 {
    let area = |([a, b, c], normal): &([glam::DVec3; 3], glam::DVec3)| {
        let cross = (b - a).cross(c - a);
        assert!(cross.normalize().distance(*normal) < 1e-3, "{a} {b} {c} isn't wound as {normal}");
        cross.length() / 2.0
    };
    triangles.iter().filter(|(_, normal)| is_chosen(*normal)).map(area).sum()
}

fn floor(space: &Space, mesh: &mut MeshBuilder, triangulator: &mut Triangulator, y: f64, facing: Facing) {
    mesh.triangles(triangulator.any(&ground(&space.runs(), GRID, 1.0)), y, facing);
}

fn walls(space: &Space, mesh: &mut MeshBuilder, triangulator: &mut Triangulator) {
    let doorway = &|_: &_| doorway::Doorway {
        height: 2.4,
        depth: THICKNESS,
        gable: None,
        room_height: 3.0,
        has_soffit: true,
        is_seamless: false,
        secret: None,
    };
    WallBuilder {
        panel_shifts: &mut Default::default(),
        mesh,
        space,
        doorway,
        cell_size: 1.0,
        thickness: THICKNESS,
        floor: 0.0,
    }
    .build(&space.runs(), GRID, triangulator);
}

#[test]
fn floors_and_ceilings_fill_the_outline_and_have_the_doors_corners() {
    for (sample, facing) in all().into_iter().zip([Facing::UP, Facing::DOWN, Facing::UP]) {
        let triangles = triangles(|mesh, triangulator| floor(&sample.space, mesh, triangulator, 0.0, facing));
        assert_eq!(area(&triangles, |_| true), sample.area);
        for x in [1.0, 3.0] {
            assert!(triangles.iter().any(|(corners, _)| corners.contains(&glam::dvec3(x, 0.0, 0.0))));
        }
    }
}

#[test]
fn walls_have_a_top_all_round_and_a_face_along_every_edge() {
    for sample in all() {
        let triangles = triangles(|mesh, triangulator| walls(&sample.space, mesh, triangulator));
        assert!((area(&triangles, |normal| normal.y > 0.5) - sample.footing).abs() < 1e-3);
        assert_eq!(area(&triangles, |normal| normal.y < -0.5), 2.0 * THICKNESS, "the lintel's underside");
        let corners: Vec<_> = sample.space.runs().iter().map(|run| run.line.scaled(1.0).from).collect();
        let mut inner = triangles;
        inner.retain(|(triangle, _)| triangle.iter().all(|corner| corners.contains(&[corner.x, corner.z])));
        assert!((area(&inner, |normal| normal.y == 0.0) - (3.0 * sample.perimeter - 2.0 * 2.4)).abs() < 1e-3);
    }
}

#[test]
fn the_tops_of_walls_meet_without_a_gap() {
    for sample in all().into_iter().filter(|sample| sample.space.outline.is_rectilinear()) {
        let triangles = triangles(|mesh, triangulator| walls(&sample.space, mesh, triangulator));
        // Each edge at the walls' height lies between two faces, which go along it in opposite ways.
        let mut edges = BTreeMap::new();
        for [from, to] in triangles.iter().flat_map(|&([a, b, c], _)| [[a, b], [b, c], [c, a]]) {
            let [from_bits, to_bits] = [from, to].map(|point| point.to_array().map(f64::to_bits));
            if from.y == 3.0 && to.y == 3.0 {
                *edges.entry((from_bits.min(to_bits), from_bits.max(to_bits))).or_insert(0) +=
                    if from_bits < to_bits { 1 } else { -1 };
            }
        }
        assert!(edges.len() > 12 && edges.values().all(|&balance| balance == 0));
    }
}

#[test]
fn the_navmesh_keeps_the_radius_from_every_wall() {
    let walkable = |space: &Space, radius: f64| {
        let rings = Clearance::new(radius, 1.0, GRID).inset(space, Corners::Mitred);
        let pieces: Vec<Polygon<Steps>> =
            Triangulator::default().subtract(rings.iter().map(Vec::as_slice), [[[0; 2]; 4]; 0]);
        let piece_area =
            |piece| area(&triangles(|mesh, cutter| mesh.triangles(cutter.delaunay(piece), 0.0, Facing::UP)), |_| true);
        pieces.iter().map(piece_area).collect::<Vec<_>>()
    };
    for sample in all() {
        let areas = walkable(&sample.space, 0.5);
        assert!(areas.len() == 1 && (areas[0] - sample.walkable).abs() < 1e-3, "{areas:?}");
    }
    // The L's arms are 4 m wide and the ring's 3 m.
    assert!(walkable(&samples::l(), 2.1).is_empty());
    assert!(walkable(&samples::ring(), 1.6).is_empty());
}
