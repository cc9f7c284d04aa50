//! `retry` and `optional`: packs that don't fail on one seed.

use serde_json::Value;

use crate::support::Project;

/// Of its twelve levels, some have a room that is too small for the table.
const TABLES: &str =
    "pack.count = 12\nsplit.rooms = 4\nmap = { width = 28, depth = 28 }\nprops.table = { size = 6.5, elevation = 3 }\n";

fn sidecars(project: &Project, arguments: &[&str]) -> (String, Vec<Value>) {
    let run = project.build(arguments);
    (run.succeeds().stdout.clone(), project.levels("out").iter().map(|level| project.sidecar(level)).collect())
}

fn holds_a_table(room: &Value) -> bool {
    room["rect"]["width"].as_f64() > Some(6.5) && room["rect"]["depth"].as_f64() > Some(6.5)
}

#[test]
fn retry_changes_only_the_levels_that_would_fail_and_says_how_many() {
    let project = Project::with_crypt(TABLES);
    let (_, plain) = sidecars(&project, &["--set", "props=false"]);
    let (summary, retried) = sidecars(&project, &["--set", "retry=true"]);
    let mut changed = 0;
    for (plain, retried) in plain.iter().zip(&retried) {
        let fits = plain["rooms"].as_array().unwrap().iter().all(holds_a_table);
        assert_eq!((fits, fits), (plain["seed"] == retried["seed"], plain["rooms"] == retried["rooms"]));
        assert_eq!(retried["props"].as_array().unwrap().len(), 4);
        changed += usize::from(!fits);
    }
    assert!(
        (1..12).contains(&changed) && summary.contains(&format!("12 levels ({changed} changed by retry)")),
        "{summary}"
    );
    project.build(&["--set", "retry=true", "--message-format", "json"]).prints(&format!("\"retried\":{changed},"));
}

#[test]
fn optional_places_the_drawn_count_wherever_it_fits() {
    let project = Project::with_crypt(TABLES);
    let (summary, levels) = sidecars(&project, &["--set", "props.table.optional=true"]);
    assert!(!summary.contains("retry"), "{summary}");
    for level in levels {
        let large =
            level["rooms"].as_array().unwrap().iter().filter(|room| holds_a_table(room)).map(|room| &room["id"]);
        let furnished = level["props"].as_array().unwrap().iter().map(|prop| &prop["room"]);
        assert_eq!(Vec::from_iter(large), Vec::from_iter(furnished));
    }
}

#[test]
fn an_optional_prop_gives_way_to_one_that_is_required() {
    let room = "map = { width = 8, depth = 8 }\nsplit.rooms = 1\nrooms.min_size = 6\n";
    let project = Project::with_crypt(format!(
        "{room}props.large = {{ size = 5, elevation = 3, optional = true }}\nprops.small = {{ size = 2, elevation = 3 }}"
    ));
    let (_, levels) = sidecars(&project, &[]);
    assert_eq!(Vec::from_iter(levels[0]["props"].as_array().unwrap().iter().map(|prop| &prop["name"])), ["small"]);
}

#[test]
fn a_retry_that_finds_no_level_says_so_and_gives_the_nearest() {
    let spec = "retry = true\nattempts = 30\nprops.lamp = { count = [1, 3], light = {} }\nrequire.lights.max = 16";
    let (error, keys) = crate::remedies::follow(&Project::with_crypt(spec), "configs", &[]);
    assert!(error.contains("`retry` found no level in 30 attempts") && keys == ["require.lights.max"], "{error}");
}

#[test]
fn what_no_seed_can_mend_is_not_retried() {
    let spec = "retry = true\nattempts = 6000000\nwalls = {}\nceilings = {}\nprops.p.elevation = 4";
    Project::with_crypt(spec).build(&[]).fails(&["would pierce the ceiling"]);
}

#[test]
fn optional_on_a_door_is_said_to_do_nothing() {
    let spec = "corridors = {}\nprops.p = { place = 'door', optional = true }";
    Project::with_crypt(spec).build(&[]).warns(&["`optional` does nothing"]);
}
