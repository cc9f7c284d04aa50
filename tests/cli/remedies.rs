//! Errors and warnings about props, agents and rules, with each piece of their advice applied.

use serde_json::Value;

use crate::support::Project;

/// With the specs of `tests/cases` in `cases`.
pub fn cases() -> Project {
    let project = Project::new();
    project.copy_from_repository("tests/cases", "cases");
    project
}

/// The diagnostics of a dry run with these values set.
pub fn diagnostics(project: &Project, spec: &str, settings: &[String]) -> Vec<Value> {
    let mut arguments = vec![spec, "--dry-run", "--message-format", "json"];
    arguments.extend(settings.iter().flat_map(|setting| ["--set", setting]));
    let lines: Vec<Value> = project.build(&arguments).stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines.last().unwrap()["type"], "summary");
    lines.into_iter().filter(|line| line["type"] == "diagnostic").collect()
}

/// For each alternative in a help that gives values, those values as `--set` takes them.
pub fn alternatives(help: &str) -> Vec<Vec<String>> {
    let setting = |text: &str| {
        let (name, rest) = text.split_once(" = ")?;
        let name = name.rsplit(' ').next()?;
        let Some((value, table)) = rest.split_once(" under [") else {
            return Some(format!("{name}={}", rest.split_once(" at the top of the file")?.0));
        };
        Some(format!("{}.{name}={value}", table.split_once(']')?.0))
    };
    let help = help.replace("\n  and ", " and ");
    let all = help.lines().map(|line| line.split(" and ").filter_map(setting).collect::<Vec<_>>());
    all.filter(|settings| !settings.is_empty()).collect()
}

/// Gives the first diagnostic and the keys of its alternatives, each of which is shown to get rid of it.
#[track_caller]
pub fn follow(project: &Project, spec: &str, settings: &[&str]) -> (String, Vec<String>) {
    let settings: Vec<_> = settings.iter().map(|setting| setting.to_string()).collect();
    let first = diagnostics(project, spec, &settings).into_iter().next().expect("a diagnostic");
    let alternatives = alternatives(first["help"].as_str().unwrap());
    for advice in &alternatives {
        let left = diagnostics(project, spec, &[settings.as_slice(), advice].concat());
        let is_mended = left.iter().all(|other| other["severity"] == "warning" && other["message"] != first["message"]);
        assert!(is_mended, "{}\nand with {advice:?}:\n{left:#?}", first["rendered"].as_str().unwrap());
    }
    let keys = alternatives.iter().flatten().map(|setting| setting.split('=').next().unwrap().to_owned());
    (first["rendered"].as_str().unwrap().to_owned(), keys.collect())
}

#[test]
fn a_table_that_fails_a_pack_is_mended_by_optional_or_retry() {
    let (error, keys) = follow(&cases(), "cases/table.toml", &["pack.count=27"]);
    assert!(error.contains("table_026: ") && error.contains("1 of 27 levels fails `props.table`"), "{error}");
    assert_eq!(keys, ["props.table.optional", "retry"]);
}

#[test]
fn a_second_flight_that_crowds_a_room_is_mended_by_optional_or_retry() {
    let (error, keys) = follow(&cases(), "cases/two_stairs.toml", &["pack=false", "seed=tower/83"]);
    assert!(error.contains("with stairs in it"), "{error}");
    assert!(keys[0].ends_with(".optional") && keys[1] == "retry", "{error}");
}

#[test]
fn a_wide_agent_is_mended_by_retry_or_a_narrower_one() {
    let (_, keys) = follow(&cases(), "cases/wide_agent.toml", &["pack.count=10"]);
    assert_eq!(keys, ["navmesh.agent_radius", "retry"]);
}

#[test]
fn a_packs_budget_is_advised_at_a_value_that_every_level_meets() {
    let project = cases();
    let (error, keys) = follow(&project, "cases/budget.toml", &["pack.count=10", "require.lights.max=78"]);
    assert_eq!(keys, ["require.lights.max", "retry"]);
    project.build(&["cases/budget.toml", "--set", "pack.count=10", "--set", "require=false"]).succeeds();
    let lights = project.levels("out").into_iter().map(|level| project.sidecar(&level)["metrics"]["lights"].as_u64());
    let lights: Vec<_> = lights.flatten().collect();
    let over = lights.iter().filter(|&&count| count > 78).count();
    assert!(over > 1 && error.contains(&format!("{over} of 10 levels fail")), "{error}");
    assert!(error.contains(&format!("use max = {} under", lights.iter().max().unwrap())), "{error}");
}

#[test]
fn a_packs_rule_is_advised_at_a_value_that_every_level_meets() {
    let spec = "attempts = 5\npack.count = 12\ncorridors = {}\nprogression = {}\nrequire.main_path_rooms.min = 14";
    let (error, keys) = follow(&Project::with_crypt(spec), "configs", &[]);
    assert!(error.contains("(enough for every level)") && keys == ["require.main_path_rooms.min"], "{error}");
}

#[test]
fn the_search_through_a_failing_pack_is_bounded() {
    let spec = "pack.count = 100000\nattempts = 40\nmap = { width = 200, depth = 200 }\nsplit.rooms = 500\nrequire.floor_area.min = 39000";
    Project::with_crypt(spec).build(&[]).fails(&["17 of the first 17 levels fail", "(enough for those levels)"]);
}

#[test]
fn the_role_that_never_holds_is_the_one_blamed() {
    let (error, keys) = follow(&cases(), "cases/role_blame.toml", &[]);
    assert!(
        error.contains("role_blame.toml:2") && error.contains("`roles.treasure.count` failed 1,000 times"),
        "{error}"
    );
    assert!(!error.contains("more `attempts`") && keys == ["roles.treasure.count"], "{error}");
}

#[test]
fn rules_that_never_fail_alone_are_advised_together() {
    let spec = "attempts = 20\ncorridors = {}\nprogression.locks = 15\nroles.a = { place = 'dead_end', count = 13 }";
    let (_, keys) = follow(&Project::with_crypt(spec), "configs", &[]);
    assert_eq!(keys, ["progression.locks", "roles.a.count"]);
}

#[test]
fn two_props_that_want_the_centre_are_both_named() {
    let project = cases();
    let (error, keys) = follow(&project, "cases/two_centres.toml", &["props.statue.scale=0.1"]);
    assert!(error.contains("`brazier` and `statue` both want the centre"), "{error}");
    assert_eq!(keys, ["props.statue.optional", "props.statue.place"]);
    assert!(error.contains("different `roles`"), "{error}");
    project.build(&["cases/two_centres.toml", "--set", "props.statue.roles=treasure"]).succeeds();
}

#[test]
fn only_remedies_that_work_are_advised_for_a_prop_that_does_not_fit() {
    let room = "map = { width = 10, depth = 10 }\nsplit.rooms = 1\nrooms.size_weight = 0.5\n";
    let advised = |prop: &str| follow(&Project::with_crypt(format!("{room}props.p = {prop}")), "configs", &[]).1;
    assert_eq!(advised("{ size = 7.5, elevation = 3 }"), ["props.p.optional", "props.p.size", "rooms.min_size"]);
    assert_eq!(advised("{ size = 100 }"), ["props.p.optional"]);
    assert_eq!(advised("{ size = 12, elevation = 3 }"), ["props.p.optional", "props.p.size"]);
}

#[test]
fn a_level_that_floats_can_not_hold_gets_a_warning() {
    let project = cases();
    let (warning, keys) = follow(&project, "cases/far_props.toml", &[]);
    assert!(warning.contains("too large for its props") && keys == ["map.cell_size"], "{warning}");
    let (warning, keys) = follow(&project, "cases/far_props.toml", &["props=false"]);
    assert!(warning.contains("garbled") && keys.len() == 4, "{warning}");
    Project::with_crypt("map = { width = 16384, depth = 16384 }\nprops.p = {}").build(&[]).succeeds();
}

#[test]
fn a_role_that_loses_its_only_room_to_the_largest_is_explained() {
    let spec =
        "seed = 2\nattempts = 1\nsplit.rooms = 6\nroles = { a = { place = 'largest', count = 2 }, b.min_size = 16 }";
    assert_eq!(follow(&Project::with_crypt(spec), "configs", &[]).1, ["roles.b.count"]);
}

#[test]
fn a_value_is_not_called_enough_for_levels_that_fail_another_rule_first() {
    let lamps = "props.lamp = { count = [0, 2], light = {} }\nrequire.lights.max = 1\n";
    let project = Project::with_crypt(format!("{lamps}pack.count = 4\npack.level.3.require.triangles.max = 1"));
    project.build(&[]).fails(&["3 of 4 levels fail `require.lights.max`", "(enough for those levels)", "1 more"]);
}

#[test]
fn a_least_number_of_triangles_that_the_first_release_met_is_met_with_a_warning() {
    let project = Project::new();
    project.copy_from_repository("configs", "configs");
    project.build(&["configs/storeys.toml", "--set", "require.triangles.min=2099"]).warns(&["2,076 triangles"]);
    project.build(&["configs/storeys.toml", "--set", "require.triangles.min=9000"]).fails(&["2,076 triangles"]);
}
