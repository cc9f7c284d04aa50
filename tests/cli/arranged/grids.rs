//! `place = "grid"`.

use super::{assert_refused_and_mended, project, props};
use crate::support::Project;

/// One room, from 1 to 11 along x and from 1 to 7 along z.
const HALL: &str = "[map]\nwidth = 12\ndepth = 8\n[split]\nrooms = 1\n[rooms]\ncorner_weight = 0\nsize_weight = 1";

fn points(project: &Project) -> Vec<[f64; 2]> {
    project.build(&[]).succeeds();
    props(project, "thing").iter().map(|prop| ["x", "z"].map(|axis| prop["position"][axis].as_f64().unwrap())).collect()
}

#[test]
fn a_grid_is_symmetric_and_numbered_row_by_row() {
    let grid = project("place = 'grid'\nspacing = [2.5, 3]\nsize = 0.5\nsolid = true", HALL);
    let rows = [2.5, 5.5].map(|z| [2.25, 4.75, 7.25, 9.75].map(|x| [x, z]));
    assert_eq!(points(&grid), rows.as_flattened());
}

#[test]
fn a_blocked_point_takes_its_mirror_images_with_it() {
    let statue = "[props.statue]\nplace = 'center'\nsize = 0.5\noffset = [1.25, 0, 1.5]";
    let grid = project("place = 'grid'\nspacing = [2.5, 3]\nsize = 0.5", &format!("{HALL}\n{statue}"));
    assert_eq!(points(&grid), [[2.25, 2.5], [9.75, 2.5], [2.25, 5.5], [9.75, 5.5]]);
}

#[test]
fn a_grid_with_no_free_point_drops_a_line() {
    // Its one row of two would stand in the benches.
    let benches = "[props.benches]\nplace = 'center'\nsize = [6, 0.5]\nelevation = 2.5";
    let grid = project("place = 'grid'\nspacing = [5, 2]\nsize = 0.5\nelevation = 2.5", &format!("{HALL}\n{benches}"));
    assert_eq!(points(&grid), [[3.5, 2.0], [8.5, 2.0], [3.5, 6.0], [8.5, 6.0]]);
    let wall = "[props.wall]\nplace = 'center'\nsize = [0.5, 6]\noffset = [2.5, 0, 0]\nelevation = 2.5";
    let grid = project("place = 'grid'\nspacing = [5, 6]\nsize = 0.5\nelevation = 2.5", &format!("{HALL}\n{wall}"));
    assert_eq!(points(&grid), [[6.0, 4.0]]);
}

#[test]
fn a_grid_is_laid_out_in_the_rect_of_any_shape() {
    let shapes = "[rooms]\nshapes = ['round', 'cave', 'l']\nmin_size = 10\n[corridors]\n[walls]";
    let project = project("place = 'grid'\nspacing = 2\nsize = 0.5", shapes);
    let (points, sidecar) = (points(&project), project.sidecar("crypt"));
    for (point, prop) in points.into_iter().zip(props(&project, "thing")) {
        let rect = &sidecar["rooms"][prop["room"].as_u64().unwrap() as usize]["rect"];
        for (at, [low, side]) in point.into_iter().zip([["x", "width"], ["z", "depth"]]) {
            let middle = rect[low].as_f64().unwrap() + rect[side].as_f64().unwrap() / 2.0;
            assert_eq!((at - middle).fract(), 0.0, "{prop}");
        }
    }
}

#[test]
fn tiles_as_large_as_their_spacing_touch() {
    assert_eq!(points(&project("place = 'grid'\nspacing = 2\nsize = 2\nelevation = 2.5", HALL)).len(), 5 * 3);
}

#[test]
fn a_grid_leaves_room_for_what_is_required() {
    let tables = format!("{HALL}\n[props.cart]\nsize = 2\nelevation = 2.5");
    let project = project("place = 'grid'\nspacing = 1\nsize = 1\nelevation = 2.5", &tables);
    assert!((24..60).contains(&points(&project).len()));
    assert_eq!(props(&project, "cart").len(), 1);
}

#[test]
fn each_refusal_has_advice_that_works() {
    let (spaced, optional) = (&["props.thing.spacing=2"], &["props.thing.optional=true"]);
    assert_refused_and_mended(&[
        ("place = 'grid'", "", &["has no `spacing`", "spacing = 2.0"], spaced),
        ("place = 'grid'\ntotal = 4", "", &["has no `spacing`"], spaced),
        ("place = 'grid'\nspacing = 2\ncount = 4", "", &["both a `count` and a `spacing`"], spaced),
        ("spacing = [2, 3]", "", &["one spacing", "place = \"grid\""], &["props.thing.place=grid"]),
        (
            "place = 'grid'\nspacing = 2\nroles = 'corridor'",
            "[corridors]",
            &["only rooms have this place"],
            &["props.thing.roles=normal"],
        ),
        (
            "place = 'grid'\nspacing = [1, 3]\nsize = [1.5, 1]",
            "",
            &[":3:11", "stand in each other", "use spacing = [1.5, 3]"],
            &["props.thing.spacing=[1.5, 3]"],
        ),
        (
            "place = 'grid'\nspacing = 1\nsize = 1\nrotation = 'random'",
            "",
            &["as it turns", "use spacing = [1.42, 1.42]"],
            &["props.thing.spacing=1.42"],
        ),
        ("place = 'grid'\nspacing = 70\nsize = 70", "", &["no point of its grid is free", "optional = true"], optional),
        ("place = 'grid'\nspacing = 0.001", "", &["limit of 1,000,000 props", "raise its `spacing`"], spaced),
    ]);
}
