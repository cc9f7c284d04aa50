//! `[flow]`: each refusal at its step with its advice applied, and how a flow combines with bases, packs and props.

use serde_json::{Value, json};

use crate::support::Project;

const PLOT: &str = "main = ['start', 'shop', [2, 4], 'hub', { lock = 'red' }, [1, 3], 'boss', 'exit']
wing = ['hub', [1, 2], { key = 'red' }]
stash = ['*', { door = 'secret' }, 'vault']
home = ['boss', { door = 'one_way' }, 'start']";

/// Its first path is on line 3.
fn spec(paths: &str) -> String {
    format!("[corridors]\n[flow]\n{paths}\n")
}

/// `wrong` is refused with these phrases, pointing at the last `step` in it, and `right` builds.
#[track_caller]
fn corrected(wrong: &str, step: &str, phrases: &[&str], right: &str) {
    let before = &wrong[..wrong.rfind(step).expect("the step is in the spec")];
    let (line, column) = (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    let place = format!("--> configs/crypt.toml:{line}:{column}\n");
    Project::with_crypt(wrong).build(&["--dry-run"]).fails(&[&[place.as_str()], phrases].concat());
    Project::with_crypt(right).build(&["--dry-run"]).succeeds();
}

fn column<'a>(sidecar: &'a Value, list: &str, key: &str) -> Vec<&'a Value> {
    sidecar[list].as_array().unwrap().iter().map(|entry| &entry[key]).collect()
}

#[test]
fn a_step_that_makes_no_sense_is_pointed_at() {
    let right = spec("main = ['start', 2, 'exit']");
    for (steps, step, phrase) in [
        ("'shop', 2, 'exit'", "'shop'", "must begin with \"start\""),
        ("'start', 2, 'boss'", "'boss'", "must end with \"exit\""),
        ("'start', '2', 'exit'", "'2'", "use 2 without quotes"),
        ("'start', '..', 'exit'", "'..'", "use \"...\" for one or more"),
        ("'start', [4, 2], 'exit'", "[4, 2]", "can't have this step"),
        ("'start', 'normal', 'exit'", "'normal'", "use the number 1"),
        ("'start', { door = 'secert' }, 2, 'exit'", "{ door", "did you mean `secret`?"),
        ("'start', { lok = 'red' }, 2, 'exit'", "{ lok", "did you mean `lock`?"),
        ("'start', 2, { lock = 'red' }, 'exit'", "{ lock", "no room holds the key `red`"),
        ("'start', { key = 'red' }, 'exit'", "{ key", "the key `red` opens nothing"),
        ("'start', { door = 'one_way' }, { door = 'secret' }, 2, 'exit'", "{ door", "no room on its left"),
        ("'start', '*', 'exit'", "'*'", "no room for `*` to stand for"),
    ] {
        corrected(&spec(&format!("main = [{steps}]")), step, &[phrase], &right);
    }
}

#[test]
fn an_unsound_flow_is_refused_at_the_step_that_shows_it() {
    let main = "main = ['start', 1, 'hub', { lock = 'red' }, 'hall', 'exit']";
    let with = |paths: &str| spec(&format!("{main}\n{paths}"));
    let (wing, right) = ("wing = ['hub', { key = 'red' }]", with("wing = ['hub', { key = 'red' }]"));
    corrected(
        &with("wing = ['hall', { key = 'red' }]"),
        "{ lock",
        &["can't be finished", "begins before this lock"],
        &right,
    );
    corrected(
        &with("wing = ['hub', { door = 'secret' }, { key = 'red' }]"),
        "{ lock",
        &["without a secret door"],
        &right,
    );
    corrected(&with(&format!("{wing}\nspur = ['hubb', 'cell']")), "'hubb'", &["no player can reach", "`hub`?"], &right);

    let (pit, back) = ("pit = ['hub', { door = 'one_way' }, 'pit'", ", 1, 'start'");
    let phrases = ["can trap a player", "`hub` → a one-way door → `pit`", "add a path that leads back"];
    corrected(&with(&format!("{wing}\n{pit}]")), "{ door", &phrases, &with(&format!("{wing}\n{pit}{back}]")));
}

#[test]
fn a_flow_with_too_many_rooms_is_told_how_many_will_do() {
    let long = spec("main = ['start', 10, 'hub', 8, 'exit']");
    corrected(&long, "8", &["needs 21 rooms", "rooms = 26 under [split]"], &format!("split.rooms = 26\n{long}"));
    let named = spec("main = ['start', 'hub', 'exit']");
    corrected(&named, "['start'", &["13 rooms over", "rooms = 3 under [split]"], &format!("split.rooms = 3\n{named}"));
}

#[test]
fn a_ring_that_would_cross_a_floor_needs_two_flights() {
    let tower = |stairs: u8| {
        format!(
            "storeys = {{ count = 2, stairs = {stairs} }}\n{}",
            spec("main = ['start', [2, 4], 'exit']\nhome = ['exit', { door = 'one_way' }, [2, 4], 'start']")
        )
    };
    corrected(&tower(1), "'start']", &["can't span 2 storeys", "stairs = 2 under [storeys]"], &tower(2));
}

#[test]
fn a_room_that_no_partition_can_link_is_named() {
    let spokes = |count: usize| String::from_iter((0..count).map(|n| format!("\nspoke_{n} = ['hub', 'cell_{n}']")));
    let wheel =
        |count| format!("split.rooms = 30\n{}", spec(&format!("main = ['start', 'hub', 2, 'exit']{}", spokes(count))));
    let run = Project::with_crypt(wheel(14)).build(&["--dry-run"]);
    run.fails(&[
        "no partition took the flow",
        "`hub` found no room with neighbours for its 16 links",
        "4 links at most",
    ]);
    Project::with_crypt(wheel(2)).build(&["--dry-run"]).succeeds();
}

#[test]
fn numbered_locks_stand_only_beside_a_flow_with_none_of_its_own() {
    let locked = |locks: u8, paths| format!("progression.locks = {locks}\n{}", spec(paths));
    let short = "main = ['start', 2, 'exit']";
    Project::with_crypt(locked(1, PLOT)).build(&[]).fails(&["crypt.toml:1:21", "use locks = 0"]);
    corrected(&locked(5, short), "5", &["can't hold 5 locks", "use locks = 3"], &locked(3, short));
}

#[test]
fn gates_and_keys_are_named_in_the_sidecar_and_take_props_of_their_own() {
    let props = "[props]\nbars = { place = 'lock', key = 'red' }\ndraught.place = 'secret'\ngrate.place = 'one_way'";
    let project = Project::with_crypt(spec(PLOT) + props);
    project.build(&[]).succeeds();
    let level = project.sidecar("crypt");
    assert_eq!(column(&level, "keys", "name"), [&json!("red")]);
    let kinds = column(&level, "doors", "kind");
    let doors = column(&level, "props", "door").into_iter().map(|door| kinds[door.as_u64().unwrap() as usize]);
    let mut pairs = Vec::from_iter(column(&level, "props", "name").into_iter().zip(doors).map(|pair| json!(pair)));
    pairs.sort_by_key(Value::to_string);
    assert_eq!(pairs, [json!(["bars", "lock"]), json!(["draught", "secret"]), json!(["grate", "one_way"])]);

    let misspelt = spec(PLOT) + &props.replace("'red'", "'rde'");
    corrected(&misspelt, "'rde'", &["unknown key `rde`", "`red`"], &(spec(PLOT) + props));
}

#[test]
fn a_flow_overrides_the_roles_of_a_base_and_grows_through_a_pack() {
    let project =
        Project::with_crypt("extends = '_base.toml'\nflow.stash = false\npack = { count = 3, at.3.split.rooms = 40 }");
    project.write("configs/_roles.toml", "[roles.shop]\ncount = 3\nplace = 'dead_end'");
    project.write(
        "configs/_base.toml",
        format!("extends = '_roles.toml'\nsplit.rooms = 16\n{}", spec(&PLOT.replace("[2, 4]", "'...'"))),
    );
    project.build(&[]).succeeds();
    let lengths = [1, 2, 3].map(|number| {
        let level = project.sidecar(&format!("crypt_00{number}"));
        let count = |role: &str| column(&level, "rooms", "role").into_iter().filter(|&own| own == role).count();
        assert_eq!([count("shop"), count("vault")], [1, 0]);
        level["main_path"].as_array().unwrap().len()
    });
    assert!(lengths[0] < lengths[1] && lengths[1] < lengths[2], "{lengths:?}");
}

#[test]
fn a_key_can_be_kept_out_of_the_room_of_its_lock() {
    let project = Project::with_crypt("pack.count = 40\nsplit.rooms = 8\nprogression.locks = 3\n[corridors]");
    let least = || {
        let distance = |number| project.sidecar(&format!("crypt_{number:03}"))["metrics"]["key_distance"].as_i64();
        (1..=40).filter_map(distance).min()
    };
    project.build(&[]).succeeds();
    assert_eq!(least(), Some(0));
    project.build(&["--set", "require.key_distance.min=1"]).succeeds();
    assert_eq!(least(), Some(1));
}

#[test]
fn a_step_with_no_letter_or_with_a_space_round_it_is_no_name() {
    let with = |step: &str| spec(&format!("main = ['start', {step}, 1, 'exit']"));
    corrected(&with("'2-4'"), "'2-4'", &["as in [2, 4]"], &with("[2, 4]"));
    corrected(&with("'boss '"), "'boss '", &["as in \"boss\""], &with("'boss'"));
}

#[test]
fn a_rule_that_the_flow_rules_out_is_refused_at_once() {
    let guarded =
        |place: &str| format!("roles.guard.place = '{place}'\n{}", spec("main = ['start', '...', 'boss', 'exit']"));
    corrected(&guarded("before_exit"), "'before_exit'", &["the flow has `boss` there"], &guarded("main_path"));
    let locked = |between: &str| {
        let main = format!("main = ['start', {{ key = 'a' }}, {between}{{ lock = 'a' }}, 'exit']");
        format!("require.key_distance.min = 1\n{}", spec(&main))
    };
    corrected(&locked(""), "{ key", &["in the very room of its lock", "the step 1"], &locked("1, "));
}

#[test]
fn a_mistyped_name_is_blamed_before_the_lock_whose_key_it_cuts_off() {
    corrected(&spec(&PLOT.replace("['hub', [1", "['hbu', [1")), "'hbu'", &["did you mean `hub`?"], &spec(PLOT));
}

#[test]
fn a_range_that_the_flow_rules_out_says_to_change_the_flow() {
    let short = PLOT.replace("[2, 4], ", "").replace("[1, 3], ", "");
    for (rule, advice, right) in [
        ("main_path_rooms.min = 13", "more rooms in `flow.main`", PLOT.replace("[2, 4]", "7").replace("\nhome", "\n#")),
        ("main_path_rooms.max = 6", "take rooms out of `flow.main`", short),
        ("loops.max = 0", "remove a path of [flow]", PLOT.replace("\nhome", "\n#")),
    ] {
        let with_rule = |paths: &str| {
            format!("split.rooms = 32\nrequire.{rule}\n{}", spec(paths)).replace("[corridors]", "corridors.loops = 0")
        };
        Project::with_crypt(with_rule(PLOT)).build(&["--dry-run"]).fails(&[advice]);
        Project::with_crypt(with_rule(&right)).build(&["--dry-run"]).succeeds();
    }
}
