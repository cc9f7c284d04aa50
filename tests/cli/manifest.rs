//! What `manifest.json` records, and what a build does with one that it can't trust.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::Project;

#[test]
fn it_lists_every_level_in_order_and_every_file_with_its_size_and_hash() {
    let project = Project::new();
    project.write("configs/z.toml", "export = { format = 'gltf', plan = true }");
    project.write("configs/act1/crypt.toml", "seed = 42\npack.count = 2\n[corridors]\n[navmesh]");
    project.build(&["--set", "export.textures=shared"]).succeeds();

    let mut manifest = project.json("out/manifest.json");
    let mut recorded = BTreeSet::from(["manifest.json".to_owned()]);
    for level in manifest["levels"].as_array_mut().unwrap() {
        let files = level.as_object_mut().unwrap().remove("files").unwrap();
        let files = files.as_array().unwrap();
        for file in files {
            let path = file["path"].as_str().unwrap();
            let bytes = project.read(&format!("out/{path}"));
            assert_eq!(
                *file,
                json!({ "path": path, "bytes": bytes.len(), "blake3": blake3::hash(&bytes).to_string() })
            );
            recorded.insert(path.to_owned());
        }
        let model = project.model(&format!("out/{}", level["model"].as_str().unwrap()));
        let textures = files.iter().filter(|file| file["path"].as_str().unwrap().starts_with("textures/"));
        assert_eq!(textures.count(), model["images"].as_array().unwrap().len());
    }
    assert!(recorded.iter().eq(project.files("out").keys()));
    let in_pack = |n: u8| {
        json!({ "name": format!("crypt_00{n}"), "spec": "act1/crypt.toml", "index": n, "seed": format!("42/{n}"),
                "model": format!("act1/crypt_00{n}.glb"), "sidecar": format!("act1/crypt_00{n}.meta.json") })
    };
    let z =
        json!({ "name": "z", "spec": "z.toml", "index": -1, "seed": "z", "model": "z.gltf", "sidecar": "z.meta.json" });
    assert_eq!(manifest, json!({ "format_version": 1, "levels": [in_pack(1), in_pack(2), z], "stale": [] }));
}

#[test]
fn a_second_build_touches_no_file() {
    let project = Project::with_crypt("pack.count = 2\nexport.textures = 'shared'");
    project.build(&[]).succeeds();
    let paths: Vec<_> = project.files("out").into_keys().map(|path| project.path("out").join(path)).collect();
    let long_ago = std::time::SystemTime::UNIX_EPOCH;
    for path in &paths {
        std::fs::File::options().write(true).open(path).unwrap().set_modified(long_ago).unwrap();
    }
    project.build(&["--prune"]).succeeds().prints("0 files written, 7 unchanged");
    assert!(paths.iter().all(|path| path.metadata().unwrap().modified().unwrap() == long_ago));
}

/// Every kind of run refuses `manifest`, and leaves all as it was.
#[track_caller]
fn is_refused(manifest: impl Fn(&Project) -> Vec<u8>, phrases: &[&str]) {
    let project = Project::with_specs(&["configs/a.toml"]);
    project.write("mine.txt", "mine");
    project.build(&[]).succeeds();
    project.write("out/manifest.json", manifest(&project));
    let before = project.files(".");
    for flag in ["--prune", "--check", "--dry-run"] {
        project.build(&["--seed", "2", flag]).fails(phrases).fails(&["out/manifest.json", "help: "]);
        assert!(project.files(".") == before);
    }
}

#[test]
fn a_corrupt_one_is_refused() {
    let phrases = &["damaged", "restore it from version control, or move it away"];
    is_refused(|project| project.read("out/manifest.json")[..200].to_vec(), phrases);
    is_refused(|project| [b"<<<<<<< HEAD\n".to_vec(), project.read("out/manifest.json")].concat(), phrases);
    for text in [&b""[..], b"\xff\xfe\0", b"[]", br#"{ "name": "a web app's" }"#, br#"{ "format_version": 1 }"#] {
        is_refused(|_| text.to_vec(), phrases);
    }
}

#[test]
fn one_from_a_newer_format_is_refused() {
    for text in [r#"{ "format_version": 2, "levels": [], "stale": [] }"#, r#"{ "packs": {}, "format_version": 2 }"#] {
        is_refused(|_| text.into(), &["format 2, from a newer Undercroft", "update Undercroft"]);
    }
}

#[test]
fn one_that_names_a_path_outside_the_output_folder_is_refused() {
    let naming = |project: &Project, path: Value| {
        let mut manifest = project.json("out/manifest.json");
        manifest["stale"] = json!([{ "path": path, "bytes": 4, "blake3": blake3::hash(b"mine").to_string() }]);
        manifest.to_string().into_bytes()
    };
    for path in
        ["../mine.txt", "a/../../mine.txt", r"..\mine.txt", "C:mine.txt", "", "manifest.json", ".undercroft/lock"]
    {
        is_refused(|project| naming(project, json!(path)), &["which no build writes"]);
    }
    is_refused(|project| naming(project, json!(project.path("mine.txt"))), &["mine.txt`, which no build writes"]);
}

#[test]
fn without_it_a_build_writes_it_again_and_deletes_nothing() {
    let project = Project::with_specs(&["configs/a.toml", "configs/b.toml"]);
    project.build(&[]).succeeds();
    project.remove("out/manifest.json");
    project.remove("configs/b.toml");
    project.build(&["--prune"]).succeeds().prints("0 files written, 2 unchanged, 0 pruned");
    assert_eq!(project.listed("levels", "name"), ["a"]);
    assert_eq!(project.levels("out"), ["a", "b"]);
}
