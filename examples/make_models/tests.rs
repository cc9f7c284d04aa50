//! The committed models are current, and nothing in them flickers.

use std::fs;

use glam::DVec3;

use crate::{
    glb, models,
    paint::Paint::{Iron, Oak},
    shape::{Face, block},
};

/// Metres. Faces nearer than this fight for the depth buffer across a room.
const LEAST_GAP: f64 = 0.001;

#[test]
fn the_committed_models_are_current() {
    for (path, model) in models() {
        let current = fs::read(path).unwrap() == glb::encode(&model).unwrap();
        assert!(current, "{}.glb is out of date: run `cargo run --example make_models`", model.name);
    }
}

/// Whether two faces look the same way from the same plane, and overlap there.
fn overlap(a: &Face, b: &Face) -> bool {
    let normal = DVec3::from(a.normal());
    let [own, other] = [a, b].map(|face| Vec::from_iter(face.corners.iter().copied().map(DVec3::from)));
    let is_parted = |one: &[DVec3], other: &[DVec3]| {
        one.iter().zip(one.iter().cycle().skip(1)).any(|(&from, &to)| {
            let inward = normal.cross(to - from).normalize();
            other.iter().all(|&corner| inward.dot(corner - from) < LEAST_GAP)
        })
    };
    normal.dot(b.normal().into()) > 0.999
        && other.iter().all(|&corner| normal.dot(corner - own[0]).abs() < LEAST_GAP)
        && !is_parted(&own, &other)
        && !is_parted(&other, &own)
}

/// Each pair of faces that overlap in different paints, unless they lie on the floor or against a third face.
fn flickers(faces: &[Face]) -> Vec<String> {
    let is_hidden = |face: &Face| {
        let back = Face { corners: face.corners.iter().rev().copied().collect(), ..*face };
        face.corners.iter().all(|[_, y, _]| *y == 0.0) || faces.iter().any(|other| overlap(&back, other))
    };
    let pairs = faces.iter().enumerate().flat_map(|(index, a)| faces[..index].iter().map(move |b| (a, b)));
    let seen = pairs.filter(|(a, b)| a.paint != b.paint && overlap(a, b) && !(is_hidden(a) && is_hidden(b)));
    seen.map(|(a, b)| format!("{:?} on {:?} at {:.2?}", a.paint, b.paint, a.corners)).collect()
}

#[test]
fn no_two_paints_share_a_plane() {
    for (_, model) in models() {
        for part in model.children.iter().chain([&model]) {
            assert_eq!(flickers(&part.shape.0), [""; 0], "{}", part.name);
        }
    }
}

#[test]
fn a_plate_set_flush_flickers() {
    let plated =
        |front| block(Oak, [0.0, 3.0], [0.0, 3.0], [0.0, 1.0]) + block(Iron, [1.0, 2.0], [1.0, 2.0], [0.5, front]);
    assert_eq!([1.0, 1.01].map(|front| flickers(&plated(front).0).len()), [1, 0]);
}
