//! How often each shape is drawn.

use crate::support::Project;

const BUILT: [&str; 7] = ["l", "t", "cross", "octagon", "round", "ring", "hall"];

#[test]
fn on_the_default_map_nine_rooms_in_ten_get_a_shape_and_none_is_rare() {
    let spec = format!("pack.count = 100\nexport.textures = 'shared'\nrooms.shapes = {BUILT:?}\n[corridors]\n[walls]");
    let project = Project::with_crypt(spec);
    project.build(&[]).succeeds();
    let rooms = project.levels("out").into_iter().map(|level| project.sidecar(&level)["rooms"].take());
    let rooms: Vec<_> = rooms.flat_map(|rooms| rooms.as_array().unwrap().clone()).collect();
    let share = |shape: &str| rooms.iter().filter(|room| room["shape"] == shape).count() as f64 / 1600.0;
    let shares = BUILT.map(share);
    assert_eq!(rooms.len(), 1600);
    assert!(shares.iter().sum::<f64>() >= 0.9 && shares.iter().all(|&share| share >= 0.04), "{shares:?}");
}
