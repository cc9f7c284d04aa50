//! `count_at_exit` and `total`.

use super::{assert_refused_and_mended, project, props};
use crate::support::Project;

const PLOT: &str = "[corridors]\n[progression]\nlocks = 2";

fn in_each_room(project: &Project, name: &str) -> Vec<usize> {
    let mut counts = vec![0; project.sidecar("crypt")["rooms"].as_array().unwrap().len()];
    props(project, name).iter().for_each(|prop| counts[prop["room"].as_u64().unwrap() as usize] += 1);
    counts
}

#[test]
fn a_count_moves_evenly_to_the_exits() {
    let project = project("count = 1\ncount_at_exit = 13", PLOT);
    project.build(&[]).succeeds();
    let sidecar = project.sidecar("crypt");
    let steps = sidecar["main_path"].as_array().unwrap().len() as f64 - 1.0;
    let rooms = sidecar["rooms"].as_array().unwrap().iter();
    let expected =
        rooms.map(|room| (1.0 + 12.0 * room["distance"].as_f64().unwrap().min(steps) / steps).round() as usize);
    assert_eq!(in_each_room(&project, "thing"), expected.collect::<Vec<_>>());
}

#[test]
fn a_total_is_exact_and_even_in_every_place() {
    for (place, total) in
        [("floor", 35), ("wall", 7), ("corner", 20), ("center", 5), ("door", 9), ("lock", 1), ("key", 1)]
    {
        let project = project(&format!("place = '{place}'\ntotal = {total}"), PLOT);
        project.build(&[]).succeeds();
        let counts = in_each_room(&project, "thing");
        assert_eq!(counts.iter().sum::<usize>(), total, "{place}");
        assert!(counts.iter().all(|count| (total / 16..=total.div_ceil(16)).contains(count)), "{place}: {counts:?}");
    }
}

#[test]
fn a_range_is_drawn_once_a_level() {
    let project = project("total = [2, 5]", "[pack]\ncount = 30");
    project.build(&[]).succeeds();
    let total = |level: &String| project.sidecar(level)["props"].as_array().unwrap().len();
    let totals: std::collections::BTreeSet<_> = project.levels("out").iter().map(total).collect();
    assert_eq!(totals, [2, 3, 4, 5].into());
}

#[test]
fn other_rooms_make_up_for_those_that_are_full() {
    let sizes = "[rooms]\nsize_weight = 0.1";
    let fits = project("size = 7\noptional = true\nelevation = 2.5", sizes);
    fits.build(&[]).succeeds();
    let large = in_each_room(&fits, "thing");
    let count = large.iter().sum::<usize>();
    assert!((2..12).contains(&count), "{large:?}");

    let others = "[props.coin]\ntotal = 40\nsize = 0.2\n[props.rat]\ncount = [1, 3]";
    let project =
        project(&format!("size = 7\nelevation = 2.5\ntotal = {count}\ncount = 1"), &format!("{sizes}\n{others}"));
    project.build(&[]).succeeds();
    assert_eq!(in_each_room(&project, "thing"), large);
    assert_eq!(props(&project, "coin").len(), 40);
    assert!(in_each_room(&project, "rat").iter().all(|count| (1..=3).contains(count)));

    let one_more = format!("props.thing.total={}", count + 1);
    let advice = format!("use total = {count} under [props.thing]");
    project.build(&["--set", &one_more]).fails(&[&format!("only {count} of"), "is full", &advice]);
    project.build(&["--set", &one_more, "--set", "props.thing.optional=true"]).succeeds();
    assert_eq!(in_each_room(&project, "thing"), large);
}

#[test]
fn a_room_gives_up_a_shape_that_has_no_place_for_its_share() {
    let project =
        project("total = 16\nsize = 8\nelevation = 2.5", "[rooms]\nshapes = 'ring'\nmin_size = 12\nsize_weight = 1");
    let rings = |project: &Project| {
        project.sidecar("crypt")["rooms"].as_array().unwrap().iter().filter(|room| room["shape"] == "ring").count()
    };
    project.build(&["--set", "props.thing.total=0"]).succeeds();
    assert!(rings(&project) > 8);
    project.build(&[]).succeeds();
    assert_eq!((in_each_room(&project, "thing"), rings(&project)), (vec![1; 16], 0));
}

#[test]
fn a_total_keeps_its_bases_count_and_clears_its_spacing() {
    let project = project("", "");
    project
        .write("configs/_base.toml", "props.a.count = [0, 1]\nprops.b.spacing = 2\nprops.c = { total = 1, count = 1 }");
    project.write(
        "configs/crypt.toml",
        "extends = '_base.toml'\nprops.a.total = 16\nprops.b.total = 3\nprops.c.spacing = 2",
    );
    project.build(&[]).succeeds();
    assert_eq!((in_each_room(&project, "a"), props(&project, "b").len()), (vec![1; 16], 3));
    assert!(props(&project, "c").len() > 16);
    project.build(&["--set", "props.a.total=17"]).fails(&["`count` allow 16"]);
}

#[test]
fn totals_and_exit_counts_move_along_a_pack() {
    let project = project("total = 1", "[pack]\ncount = 3\n[pack.at.3]\nprops.thing.total = 9");
    project.build(&[]).succeeds();
    assert_eq!(project.sidecar("crypt_002")["props"].as_array().unwrap().len(), 5);
}

#[test]
fn a_least_beside_a_total_is_warned_of() {
    let project = project("total = 3\ncount = [1, 2]", "");
    project.build(&[]).warns(&["crypt.toml:3:9", "only the most in a room", "use count = 2"]);
    project.build(&["--set", "props.thing.count=2"]).succeeds();
}

#[test]
fn each_refusal_has_advice_that_works() {
    let optional = &["props.thing.optional=true"];
    assert_refused_and_mended(&[
        ("count_at_exit = 3", "[corridors]", &[":2:17", "needs [progression]"], &["progression={}"]),
        ("count_at_exit = 3\nspacing = 2", PLOT, &["both a `count_at_exit` and"], &["props.thing.spacing=2"]),
        ("total = 3\nspacing = 2", "", &["both a `total` and"], &["props.thing.total=3"]),
        ("total = 3\ncount_at_exit = 2", PLOT, &["no `count` to move from"], &["props.thing.count=1"]),
        (
            "count_at_exit = 2\nplace = 'door'",
            PLOT,
            &[":2:17", "use count_at_exit = 1"],
            &["props.thing.count_at_exit=1"],
        ),
        ("count_at_exit = 5\nplace = 'corner'", PLOT, &["only 4 corners"], &["props.thing.count_at_exit=4"]),
        ("count_at_exit = 900\nsize = 1", PLOT, &[":2:17", "props fit in room", "optional = true"], optional),
        ("count_at_exit = 1000000", PLOT, &[":2:17", "lower its `count_at_exit`"], &["props.thing.count_at_exit=4"]),
        ("total = 3\nplace = 'key'", PLOT, &[":2:9", "only 2 of 3", "use total = 2"], &["props.thing.total=2"]),
        ("total = 20\ncount = 1", "", &["only 16 of 20", "use count = 2"], &["props.thing.count=2"]),
        ("total = 17\nplace = 'center'", "", &["allow 16", "use place = \"floor\""], &["props.thing.place=floor"]),
        ("total = 1\nroles = 'vault'", "[roles.vault]\ncount = 0", &["no room of this level"], optional),
        ("total = 1000000", "[props.other]", &["lower its `total`"], &["props.thing.total=10"]),
    ]);
}
