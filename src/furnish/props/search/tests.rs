//! Props in outlines that aren't rectangles, judged by sums that are done by hand for each.

use super::*;
use crate::{
    assets::Assets,
    furnish::{Fitting, Space, samples},
    spec::{Quantity, Spec},
};

/// The corners of each prop that one rule gets in the space, at a metre a cell.
fn place(space: &Space, rule: &str) -> Vec<[[f64; 2]; 4]> {
    let spec = Spec::of_text(&format!("props.thing = {{ size = [0.8, 0.4], {rule} }}"));
    let (id, site) = (RuleId::new(0), Site::room(space, 1.0));
    let rule = &spec.props[id];
    let shapes = Shape::all(rule, &spec, &Assets::default(), Fitting::Exact);
    let (clearance, rng) = (&mut Clearance::new(&site), Rng::new("outlines", "props", [0, 0]));
    let mut search = Search { id, rule, shapes: &shapes, is_panelling: false, site: &site, clearance, rng };
    let spots = match rule.quantity {
        Quantity::Count(counts) => search.scatter(counts.at_start.most, counts.at_start.most),
        Quantity::Total { total, .. } => search.scatter(total.most, total.most),
        Quantity::Grid(spacing) => search.grid(spacing),
        Quantity::Spacing(spacing) => search.space(spacing),
    };
    let in_world = |spot: &Spot, corner| stepped(spot.origin, turned(corner, sin_cos(spot.pose.degrees)), 1.0);
    spots.iter().map(|spot| shapes[0].footprint.corners().map(|corner| in_world(spot, corner))).collect()
}

/// Metres from a point to a sample's wall, negative inside the wall.
type ToWall = fn([f64; 2]) -> f64;

const SAMPLES: [(fn() -> Space, ToWall); 3] = [
    (samples::l, |[x, z]| in_square([x, z]).min((4.0 - x).max(4.0 - z))),
    (samples::ring, |[x, z]| in_square([x, z]).min((x - 5.0).abs().max((z - 5.0).abs()) - 2.0)),
    (samples::slanted, |[x, z]| in_square([x, z]).min(slant([x, z]))),
];

fn in_square([x, z]: [f64; 2]) -> f64 {
    x.min(z).min(10.0 - x).min(10.0 - z)
}

fn slant([x, z]: [f64; 2]) -> f64 {
    (46.0 - 3.0 * x - 4.0 * z) / 5.0
}

#[test]
fn floor_props_stay_on_the_floor() {
    for (space, depth) in SAMPLES {
        let props = place(&space(), "count = 30, rotation = 'random'");
        assert_eq!(props.len(), 30);
        assert!(props.as_flattened().iter().all(|&corner| depth(corner) > -1e-5), "{props:?}");
    }
}

#[test]
fn wall_props_have_their_backs_on_a_wall() {
    for ((space, depth), rule) in
        SAMPLES.into_iter().flat_map(|sample| [(sample, "spacing = 2"), (sample, "count = 18, place = 'wall'")])
    {
        let props = place(&space(), rule);
        assert!(props.len() >= 15, "{rule}: {}", props.len());
        for [back_left, front_left, front_right, back_right] in props {
            assert!(depth(back_left).abs() < 1e-5 && depth(back_right).abs() < 1e-5, "{rule}: {back_left:?}");
            assert!(depth(front_left) > -1e-5 && depth(front_right) > -1e-5, "{rule}: {front_left:?}");
        }
    }
}

#[test]
fn a_slanted_wall_gets_its_row() {
    let props = place(&samples::slanted(), "spacing = 2");
    let on_slant = props.iter().filter(|corners| slant(corners[0]).abs() < 1e-5 && slant(corners[3]).abs() < 1e-5);
    assert_eq!(on_slant.inspect(|corners| assert!((slant(corners[1]) - 0.4).abs() < 1e-5)).count(), 5);
}

#[test]
fn only_square_corners_of_the_room_take_corner_props() {
    let counts = SAMPLES.map(|(space, _)| place(&space(), "count = [0, 9], place = 'corner'").len());
    assert_eq!(counts, [5, 4, 3]);
}
