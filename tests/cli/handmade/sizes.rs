//! A role's `size`: what is refused at once, what no attempt can place, and bases and packs.

use super::{corrected, drawn, having, project, sidecar};

#[test]
fn a_room_too_large_for_the_map_gets_a_map_that_holds_it() {
    for roles in ["size = 70", "size = 60", "size = [40, 30]\ncount = 3", "size = [10, 200]\nplace = 'dead_end'"] {
        let spec = format!("attempts = 6_000_000\n[roles.arena]\n{roles}\n[corridors]\n");
        let run = project(&spec).build(&[]);
        run.fails(&["crypt.toml:3:8", "the `arena` room of", "fit on a 64 × 64 map"]);
        let advice = run.stderr.split("help: use ").nth(1).unwrap().split(" under [map]").next().unwrap();
        project(&format!("{spec}[map]\n{}", advice.replace(" and ", "\n"))).build(&["--dry-run"]).succeeds();
    }
    let spec = |rooms| format!("split.rooms = {rooms}\nroles.arena.size = 56\n[corridors]");
    corrected(&spec(30), [2, 20], &["space beside for 19 of the 29 rooms more", "rooms = 20 under [split]"], &spec(20));
}

#[test]
fn a_size_agrees_with_the_other_keys() {
    for (wrong, at, phrase, right) in [
        ("size = [3, 9]", [3, 8], "use size = [4, 9]", "size = [4, 9]"),
        ("size = 6\nmin_size = 8", [4, 12], "use min_size = 6", "size = 6\nmin_size = 6"),
        (
            "size = 4\nplace = 'largest'\n[rooms]\nmin_size = 5",
            [4, 9],
            "can't be the largest",
            "size = 4\nplace = 'any'",
        ),
        ("size = [4, 5, 6]", [3, 8], "a list of exactly two", "size = [4.0, 5]"),
        ("count = 1\n[roles.normal]\nsize = 6", [5, 8], "a role of your own", "size = 6\ncount = 14"),
    ] {
        let spec = |keys| format!("[corridors]\n[roles.arena]\n{keys}");
        corrected(&spec(wrong), at, &[phrase], &spec(right));
    }
}

#[test]
fn a_template_suits_its_place_and_leaves_a_room_for_flights() {
    let spec =
        |keys: &str| drawn("##++##\n#....#", "").replace("[corridors]", &format!("{keys}\n[corridors]\n[progression]"));
    corrected(&spec("place = 'main_path'"), [9, 9], &["only one door", "\"dead_end\""], &spec("place = 'dead_end'"));
    corrected(&spec("size = 8"), [9, 8], &["both a `size` and `templates`"], &spec(""));
    let tower = |rooms| spec(&format!("[storeys]\ncount = 3\n[split]\nrooms = {rooms}"));
    corrected(&tower(1), [8, 13], &["no flight stands in a handmade room", "rooms = 2"], &tower(2));
}

#[test]
fn a_room_that_no_corridor_can_reach_is_named() {
    // Its one socket faces off the map.
    let spec = |map| {
        drawn("##++##\n#....#\n#....#\n#....#\n#....#", &format!("turn = false\n[split]\nrooms = 2\n[map]\n{map}"))
    };
    let phrases = ["no corridor could reach the `crypt` room", "use width = 18 and depth = 12 under [map]"];
    corrected(&spec("width = 12\ndepth = 6"), [16, 13], &phrases, &spec("width = 18\ndepth = 12"));
}

#[test]
fn a_place_that_cuts_other_rooms_off_is_named() {
    let spec = |place| {
        format!(
            "roles.hall = {{ size = 8, count = 2, place = '{place}' }}\nsplit.rooms = 4\nmap = {{ width = 60, depth = 10 }}\nroles.start.size = 8\nroles.exit.size = 8\n[corridors]\n[progression]"
        )
    };
    corrected(&spec("off_path"), [5, 19], &["the `hall` room", "use place = \"any\" under [roles.hall]"], &spec("any"));
}

#[test]
fn a_size_replaces_the_templates_of_a_base_and_grows_through_a_pack() {
    let project = project(
        "extends = '_base.toml'\nroles.crypt.size = [10, 6]\npack = { count = 3, at.3.roles.crypt.size = [20, 6] }",
    );
    project.write("configs/_base.toml", drawn("....\n....", ""));
    project.build(&[]).succeeds();
    let cells = [1, 2, 3].map(|number| {
        let level = project.sidecar(&format!("crypt_00{number}"));
        let room = having(&level, "rooms", "role", "crypt")[0];
        assert_eq!(room["template"], "");
        room["rect"]["width"].as_i64().unwrap() * room["rect"]["depth"].as_i64().unwrap()
    });
    assert_eq!(cells, [60, 90, 120]);
}

#[test]
fn a_count_is_lowered_until_its_rooms_fit() {
    let level = sidecar("roles.hall = { size = 25, count = [1, 1_000_000_000] }\n[corridors]\n[progression]");
    assert!((2..=4).contains(&having(&level, "rooms", "role", "hall").len()));
}

#[test]
fn a_place_that_too_few_rooms_have_is_named_in_the_roles_own_script() {
    let spec = |place| {
        format!(
            "roles.'गुफा' = {{ place = '{place}', size = 6, count = 14 }}\nattempts = 20\n[corridors]\n[progression]"
        )
    };
    let phrases = ["the `गुफा` room couldn't be at \"main_path\"", "use place = \"any\" under [roles.\"गुफा\"]"];
    corrected(&spec("main_path"), [1, 26], &phrases, &spec("any"));
}
