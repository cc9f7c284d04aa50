//! What users stored with a release: specs keep their levels, and the manifest still opens.

use serde_json::Value;

use crate::support::Project;

fn project() -> Project {
    let project = Project::new();
    project.copy_from_repository("tests/stable", "");
    project
}

/// A later release may add keys.
#[track_caller]
fn assert_holds(stored: &Value, now: &Value, at: &str) {
    match stored {
        _ if at.ends_with(".bounds") || at.ends_with(".metrics.triangles") => {}
        Value::Object(keys) => {
            keys.iter().for_each(|(key, value)| assert_holds(value, &now[key], &format!("{at}.{key}")))
        }
        Value::Array(items) => {
            assert_eq!(Some(items.len()), now.as_array().map(Vec::len), "the length of {at}");
            items.iter().enumerate().for_each(|(n, item)| assert_holds(item, &now[n], &format!("{at}[{n}]")));
        }
        _ => assert_eq!(stored, now, "{at}"),
    }
}

#[test]
fn stored_specs_keep_their_levels() {
    let project = project();
    project.build(&[]).succeeds();
    assert_eq!(project.levels("stored"), project.levels("out"));
    for level in project.levels("stored") {
        assert_holds(&project.json(&format!("stored/{level}.meta.json")), &project.sidecar(&level), &level);
    }
}

#[test]
fn every_file_has_its_golden_hash() {
    let project = project();
    project.build(&[]).succeeds();
    let line = |(path, bytes): (String, Vec<u8>)| format!("{} {path}\n", &blake3::hash(&bytes).to_hex()[..16]);
    let hashes: String = project.files("out").into_iter().map(line).collect();
    assert!(hashes.as_bytes() == project.read("hashes.txt"), "the hashes are now:\n{hashes}");
}

#[test]
fn a_stored_manifest_opens_whole() {
    let project = project();
    project.copy_from_repository("tests/stable/stored", "out");
    project.remove("configs/tight.toml");
    project.build(&["configs/floors.toml"]).succeeds();
    let [stored, now] =
        ["stored", "out"].map(|folder| project.json(&format!("{folder}/manifest.json"))["levels"].take());
    for (stored, now) in stored.as_array().unwrap().iter().zip(now.as_array().unwrap()) {
        assert_eq!(stored["name"], now["name"]);
        assert!(stored["name"] == "floors" || stored == now, "{now}");
    }
    project.build(&["--prune"]).succeeds();
    assert_eq!(project.levels("out").len() + 1, project.levels("stored").len());
}

#[test]
fn the_samples_are_current() {
    let project = Project::new();
    ["configs", "samples"].into_iter().for_each(|folder| project.copy_from_repository(folder, folder));
    let specs = ["configs/floors.toml", "configs/walled.toml", "configs/locks.toml"];
    let run = project.build(&[&specs[..], &["--out", "samples", "--check"]].concat());
    assert_eq!(run.code, Some(0), "samples/README.md says how to bring them up to date:\n{}", run.stdout);
}
