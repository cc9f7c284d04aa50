//! `--set` and its short forms.

use crate::support::Project;

#[test]
fn set_overrides_every_spec_and_keeps_its_other_keys() {
    let project = Project::with_specs(&["configs/empty.toml"]);
    project.write("configs/own.toml", "[map]\nwidth = 50\ndepth = 70\n[split]\niterations = 2");
    let sets = ["map.width=96", "split.rooms = 5", "rooms.materials=['marble']", "extras.music=low drone"];
    project.build(&sets.map(|set| ["--set", set]).concat()).succeeds();
    for (name, depth) in [("empty", 64), ("own", 70)] {
        let sidecar = project.json(&format!("out/{name}.meta.json"));
        assert_eq!([&sidecar["map"]["width"], &sidecar["map"]["depth"]], [96, depth]);
        assert_eq!(sidecar["rooms"].as_array().unwrap().len(), 5);
        assert_eq!(sidecar["rooms"][0]["material"], "marble");
        assert_eq!(sidecar["extras"]["music"], "low drone");
    }
}

#[test]
fn the_later_flag_wins() {
    let cases: &[(&[&str], &str, &[&str])] = &[
        (&["--seed", "1", "--seed", "2"], "2", &["glb"]),
        (&["--seed", "1", "--set", "seed=2"], "2", &["glb"]),
        (&["--set", "seed=2", "--seed=1"], "1", &["glb"]),
        (&["--seed", "1", "--set", "seed=2", "--seed", "3"], "3", &["glb"]),
        (&["--format", "gltf", "--set", "export.format=glb"], "crypt", &["glb"]),
        (&["--set", "export.format=glb", "--format", "gltf"], "crypt", &["bin", "gltf"]),
        (&["--plan", "--set", "export.plan=false"], "crypt", &["glb"]),
        (&["--plan", "--set", "export.plan=false", "--plan", "configs"], "crypt", &["glb", "svg"]),
        (&["--out", "elsewhere", "--out", "out"], "crypt", &["glb"]),
    ];
    for (arguments, seed, extensions) in cases {
        let project = Project::with_crypt("");
        project.build(arguments).succeeds();
        assert_eq!(project.json("out/crypt.meta.json")["seed"], *seed, "{arguments:?}");
        let files = project.files("out");
        let written = files.keys().filter_map(|path| path.strip_prefix("crypt.")).filter(|end| *end != "meta.json");
        assert_eq!(written.collect::<Vec<_>>(), *extensions, "{arguments:?}");
    }
}

#[test]
fn engine_is_short_for_its_key() {
    let model = |arguments: &[&str]| {
        let project = Project::with_crypt("");
        project.build(arguments).succeeds();
        project.read("out/crypt.glb")
    };
    for engine in ["generic", "godot", "unity", "blender"] {
        assert!(model(&["--engine", engine]) == model(&["--set", &format!("export.engine={engine}")]), "{engine}");
    }
    assert!(model(&["--engine", "godot"]) != model(&[]));
}

#[test]
fn a_bad_flag_is_blamed_once_and_nothing_is_written() {
    let cases: &[(&[&str], &[&str])] = &[
        (&["--set", "map.width"], &["--set", "KEY=VALUE"]),
        (&["--set", "=3"], &["--set"]),
        (&["--set", "map.widht=3"], &["--set", "widht", "did you mean `width`?"]),
        (&["--set", "map.width=wide"], &["--set", "map.width"]),
        (&["--set", "map.width=99999"], &["--set", "16,384"]),
        (&["--set", "map.cell_size=nan"], &["--set", "cell_size"]),
        (&["--format", "fbx"], &["--format", "glb, gltf"]),
        (&["--dryrun"], &["--dry-run"]),
    ];
    for (arguments, phrases) in cases {
        let project = Project::with_specs(&["configs/a.toml", "configs/b.toml"]);
        let run = project.build(arguments);
        assert_eq!(run.fails(phrases).count("error"), 1, "{}", run.stderr);
        assert!(!project.path("out").exists());
    }
}
