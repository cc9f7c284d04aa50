//! `rooms.height` beside storeys, doors, the agent and tall props, and in packs.

use serde_json::Value;

use super::{ROOFED, mended};
use crate::support::Project;

#[test]
fn a_room_higher_than_its_storey_gets_a_height_that_fits() {
    for (look, advice, key) in [
        ("rooms.height = [3, 6]", "height = [3, 3.9]", "rooms.height"),
        ("rooms.height = 4", "height = 3.9", "rooms.height"),
        ("styles.x.rooms.height = 5\nroles.boss.style = 'x'", "height = 3.9", "styles.x.rooms.height"),
    ] {
        let (error, keys) = mended(&format!("{look}\n{ROOFED}[storeys]"), 1);
        assert!(error.contains("too high for storeys of 4 m") && error.contains(advice), "{error}");
        assert_eq!(keys, [key, "storeys.height"]);
    }
}

#[test]
fn a_room_higher_than_its_storey_is_refused_before_any_search() {
    let spec = "rooms.height = 5\nattempts = 4_000_000\nsplit.rooms = 5\nrequire.dead_ends.min = 10\n[corridors]\n[walls]\n[storeys]";
    Project::with_crypt(spec).build(&[]).fails(&["too high for storeys"]);
}

#[test]
fn a_room_lower_than_its_doors_or_its_stairs_need_is_raised_past_both() {
    let doors = "walls.door_height = 2.4\n[corridors]\n[navmesh]\n";
    let (error, keys) = mended(&format!("rooms.height = [2, 3.5]\n{doors}"), 1);
    assert!(error.contains("lower than its doors of 2.4 m"), "{error}");
    assert_eq!(keys, ["rooms.height", "walls.door_height"]);
    // No agent would pass doors as low as this room.
    assert_eq!(mended(&format!("rooms.height = [1, 3.5]\n{doors}"), 1).1, ["rooms.height"]);
    let (error, keys) = mended(&format!("rooms.height = [1.5, 3.5]\n{doors}[storeys]"), 1);
    assert!(error.contains("headroom on the stairs") && keys == ["rooms.height"], "{error}");
}

#[test]
fn an_agent_too_tall_for_vaults_or_rock_gets_every_height_that_must_rise() {
    for (looks, raised) in [
        ("corridors = {}\nceilings.forms = 'vault'", &["walls.height"][..]),
        ("corridors.shapes = 'tunnel'\nceilings = {}", &["walls.height"]),
        ("corridors = {}\nceilings.forms = 'beams'\nrooms.height = [2.8, 5]", &["rooms.height", "walls.height"]),
        ("corridors = {}\nceilings = {}\nrooms = { shapes = 'cave', height = 3.2 }", &["rooms.height"]),
        ("corridors = {}\nceilings = {}\nrooms.height = [2.5, 4]", &["rooms.height"]),
    ] {
        let (error, keys) = mended(&format!("navmesh.agent_height = 2.6\nsplit.rooms = 4\nwalls = {{}}\n{looks}"), 1);
        assert!(error.contains("an agent of 2.6 m is too tall"), "{error}");
        assert_eq!(keys, [&["navmesh.agent_height"], raised].concat(), "{error}");
    }
}

#[test]
fn an_agent_is_not_refused_for_a_vault_that_is_far_above_it() {
    let agent = "navmesh.agent_height = 2.6";
    let by_role = "roles.boss.style = 'x'\nstyles.x = { rooms.height = 6, ceilings.forms = 'vault' }";
    for looks in [by_role, "rooms = { shapes = 'cave', height = 5 }"] {
        Project::with_crypt(format!("{agent}\n{looks}\n{ROOFED}")).build(&["--dry-run"]).succeeds();
    }
}

#[test]
fn an_agent_too_tall_for_both_doors_and_vaults_hears_of_the_lower() {
    let spec = "navmesh.agent_height = 2.6\nwalls.door_height = 2\nceilings.forms = 'vault'\n[corridors]";
    let project = Project::with_crypt(spec);
    project.build(&[]).fails(&["too tall for doors of 2 m", "use agent_height = 2,"]);
    project.build(&["--dry-run", "--set", "navmesh.agent_height=2"]).succeeds();
}

/// 4.5 m high.
const PILLAR: &str = "model = 'models/pillar.glb', scale = 1.5, place = 'wall'";

#[test]
fn a_tall_prop_under_vaults_or_rock_fits_by_either_piece_of_advice() {
    for looks in ["ceilings.forms = 'vault'", "ceilings.forms = 'beams'", "ceilings = {}\nrooms.shapes = 'cave'"] {
        let spec =
            format!("props.p = {{ {PILLAR} }}\n{looks}\nrooms.height = [3, 4]\nsplit.rooms = 4\n[corridors]\n[walls]");
        let project = Project::with_crypt(spec);
        project.copy_from_repository("configs/models", "configs/models");
        project.build(&[]).fails(&["crypt.toml:1:", "use scale = 1.33, or raise `rooms.height` to 4.5"]);
        for advice in ["props.p.scale=1.33", "rooms.height=4.5"] {
            project.build(&["--set", advice]).succeeds();
            assert_eq!(project.sidecar("crypt")["props"].as_array().unwrap().len(), 4, "{looks} {advice}");
        }
    }
}

#[test]
fn a_prop_too_tall_for_some_spaces_is_told_the_key_that_gives_their_height() {
    let high_boss = "roles.boss.style = 'x'\nstyles.x.rooms.height = 5";
    let low_boss = "roles.boss.style = 'x'\nstyles.x.rooms.height = 3.5\nrooms.height = 5";
    for (roles, looks, key) in [
        ("", high_boss, "rooms.height"),
        ("", low_boss, "styles.x.rooms.height"),
        (", roles = 'corridor'", "rooms.height = 5", "walls.height"),
    ] {
        let (error, keys) = mended(&format!("props.p = {{ {PILLAR}{roles} }}\n{looks}\n{ROOFED}"), 1);
        assert!(error.contains("it reaches up 4.5 m") && keys.contains(&key.to_owned()), "{error}");
    }
}

fn heights(level: &Value) -> Vec<f64> {
    level["rooms"].as_array().unwrap().iter().map(|room| room["height"].as_f64().unwrap()).collect()
}

#[test]
fn a_pack_ramps_heights_and_a_level_or_a_flag_overrides_them() {
    let pack = "[pack]\ncount = 4\n[pack.level.4]\nrooms.height = [8, 9]\n[pack.at.3]\nrooms.height = 5";
    let project = Project::with_crypt(format!("rooms.height = 3\n{ROOFED}{pack}"));
    let built = |flags: &[&str]| {
        project.build(flags).succeeds();
        project.levels("out").iter().map(|level| heights(&project.sidecar(level))).collect::<Vec<_>>()
    };
    let levels = built(&[]);
    assert_eq!(levels[..3], [[3.0; 4], [4.0; 4], [5.0; 4]]);
    assert!(levels[3].iter().all(|height| (8.0..=9.0).contains(height)) && levels[3] != [levels[3][0]; 4]);
    assert_eq!(built(&["--set", "rooms.height=3.5"]), [[3.5; 4]; 4]);
}

#[test]
fn a_height_from_a_ramp_a_level_or_a_flag_is_blamed_where_it_was_typed() {
    let refused = |pack: &str, flags: &[&str], phrases: &[&str]| {
        let project = Project::with_crypt(format!("{pack}\npack.count = 3\n{ROOFED}[storeys]"));
        project.build(flags).fails(&["too high for storeys"]).fails(phrases);
    };
    refused("pack.at.3.rooms.height = 4.5\nrooms.height = 3", &[], &["crypt_003", "crypt.toml:1:"]);
    refused("pack.level.2.rooms.height = 7", &[], &["crypt_002", "crypt.toml:1:"]);
    refused("", &["--set", "rooms.height=[3, 9]"], &["--> --set"]);
}
