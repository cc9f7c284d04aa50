//! The library, through what is public, beside what the command gives.

use serde_json::Value;
use undercroft::{Diagnostic, Level, Pack, Severity};

use crate::support::{Project, png, textured};

/// From the project's files as they are now, under a folder that no disk has.
fn load(project: &Project, spec: &str) -> Result<Pack, Diagnostic> {
    let files = project.files("");
    Pack::load_from(format!("archive/{spec}"), |path| files.get(path.strip_prefix("archive/")?).cloned())
}

#[track_caller]
fn assert_is_built(level: &Level, project: &Project) {
    for file in level.export().unwrap() {
        assert!(file.bytes == project.read(&format!("out/{}", file.path)), "{}", file.path);
    }
}

/// A triangle, with its buffer and its image in files of their own.
const TRIANGLE: &str = r#"{
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"emissiveTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "../glow.png"}],
    "buffers": [{"byteLength": 36, "uri": "./a%20b.bin"}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, "min": [0, 0, 0], "max": [1, 1, 1]}]
}"#;

#[test]
fn every_kind_of_file_is_read_from_memory() {
    let project = Project::with_crypt("extends = '../shared/base.toml'\nprops.sail.model = '../art/kit/sail.gltf'");
    let corners = [0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes);
    project.write("shared/base.toml", textured("./../art/moss.png"));
    project.write("art/moss.png", png(1));
    project.write("art/glow.png", png(2));
    project.write("art/kit/sail.gltf", TRIANGLE);
    project.write("art/kit/a b.bin", corners.as_flattened());
    project.build(&[]).succeeds();
    assert_is_built(&load(&project, "configs/crypt.toml").unwrap().generate(0).unwrap(), &project);

    // Each is on disk, at the path that is asked for, and is missed all the same.
    for missing in ["crypt.toml", "base.toml", "moss.png", "glow.png", "sail.gltf", "a b.bin"] {
        let read = |path: &str| std::fs::read(path).ok().filter(|_| !path.ends_with(missing));
        let error = Pack::load_from(project.path("configs/crypt.toml"), read).unwrap_err().to_string();
        assert!(error.contains(missing) && error.contains("there is no"), "{error}");
    }
}

#[test]
fn a_circle_of_bases_in_memory_is_refused() {
    let project = Project::with_crypt("extends = '../configs/./crypt.toml'");
    assert_eq!(load(&project, "configs/crypt.toml").unwrap_err().message(), "`extends` goes round in a circle");
}

#[test]
fn a_seed_at_run_time_gives_the_level_that_the_flag_gives() {
    let pack = "[pack]\ncount = 3\nlevel.2.seed = 'own'\nat.3.split.rooms = 9";
    for spec in ["seed = 1", "salt = 'winter'", &format!("salt = 5\n{pack}"), pack] {
        let project = Project::with_crypt(format!("split.rooms = 5\n{spec}"));
        let pack = load(&project, "configs/crypt.toml").unwrap();
        for seed in ["42", "cafe\u{301}"] {
            project.build(&["--seed", seed]).succeeds();
            for index in 0..pack.level_count() {
                assert_is_built(&pack.generate_with_seed(index, seed).unwrap(), &project);
            }
        }
        assert_eq!(pack.generate_with_seed(0, "").unwrap_err().message(), "the seed is empty");
        assert!(pack.generate_with_seed(3, "42").unwrap_err().message().contains("no level at index 3"));
    }
}

#[test]
fn a_diagnostic_has_the_parts_that_the_command_prints() {
    let cases = [
        ("# é\n'é' = 1", Severity::Error),
        ("extends = '_base.toml'", Severity::Error),
        (&textured("moss.png"), Severity::Error),
        ("require.triangles.max = 1", Severity::Error),
        ("salt = 'a'\nseed = '1+a'", Severity::Warning),
    ];
    for (spec, severity) in cases {
        let project = Project::with_crypt(spec);
        project.write("configs/_base.toml", "\nextras = { 'é' = 1, b = [[]] }\nsplit.rooms = 0");
        let path = project.path("configs/crypt.toml");
        let level = Pack::load(&path).and_then(|pack| pack.generate(0));
        let diagnostic = level.map_or_else(|error| error, |level| level.warnings()[0].clone());
        let run = project.build(&[path.to_str().unwrap(), "--message-format=json"]);
        let printed: Value = serde_json::from_str(run.stdout.lines().next().unwrap()).unwrap();

        let place = diagnostic.place().unwrap();
        assert_eq!(diagnostic.severity(), severity);
        assert_eq!(diagnostic.message(), printed["message"]);
        assert_eq!(diagnostic.label_text(), printed["label"].as_str());
        assert_eq!(diagnostic.help_text().unwrap(), printed["help"]);
        let arrow = format!("--> {}:{}:{}", place.file, place.line.unwrap(), place.column.unwrap());
        assert!(printed["rendered"].as_str().unwrap().contains(&arrow), "{arrow} in {printed}");
    }
    let missing = Pack::load_from("crypt.toml", |_| None).unwrap_err();
    assert_eq!(missing.place().map(|place| (place.file, place.line, place.column)), Some(("crypt.toml", None, None)));
}

#[test]
fn the_typed_sidecar_is_the_exported_one() {
    let project = Project::new();
    project.copy_from_repository("configs", "configs");
    for name in ["floors", "showcase", "storeys", "locks"] {
        let level = load(&project, &format!("configs/{name}.toml")).unwrap().generate(0).unwrap();
        let (typed, written) = (level.sidecar(), &level.export().unwrap()[1].bytes);
        let written: Value = serde_json::from_slice(written).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&serde_json::to_string(&typed).unwrap()).unwrap(), written);
        assert_eq!(typed.seed, written["seed"]);
        assert_eq!(typed.rooms.len(), written["rooms"].as_array().unwrap().len());
    }
}
