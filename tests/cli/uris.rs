//! A model's URIs lead to its files, whatever those are called.

use percent_encoding::percent_decode_str;

use crate::support::{Project, png, textured};

/// Reads what each URI of `list` names, as an importer would.
fn follow(project: &Project, model: &str, list: &str) -> Vec<Vec<u8>> {
    let (folder, _) = model.rsplit_once('/').unwrap();
    let read = |item: &serde_json::Value| {
        let uri = item["uri"].as_str().unwrap();
        // Some importers read `+` as a space, and all stop at `#` or `?`.
        assert!(uri.chars().all(|c| c.is_ascii_alphanumeric() || "%/._-~".contains(c)), "{uri}");
        project.read(&format!("{folder}/{}", percent_decode_str(uri).decode_utf8().unwrap()))
    };
    project.model(model)[list].as_array().unwrap().iter().map(read).collect()
}

#[test]
fn awkward_names_are_escaped_and_found() {
    for folder in ["", "act 1/", "막 #2/100%/"] {
        let project = Project::new();
        project.write(format!("configs/{folder}지하 #1 50%+.toml"), textured("my art/이끼 #2 %20+.png"));
        project.write(format!("configs/{folder}my art/이끼 #2 %20+.png"), png(7));
        project.build(&["--format", "gltf", "--set", "export.textures=shared"]).succeeds();

        let level = format!("out/{folder}지하 #1 50%+");
        let model = format!("{level}.gltf");
        assert_eq!(follow(&project, &model, "images"), [png(7)]);
        assert_eq!(follow(&project, &model, "buffers"), [project.read(&format!("{level}.bin"))]);
        assert_eq!(project.json(&format!("{level}.meta.json"))["model"], "지하 #1 50%+.gltf");
    }
}

#[test]
fn a_shared_image_is_written_once_and_namesakes_stay_apart() {
    let project = Project::new();
    project.write("configs/moss.png", png(1));
    project.write("configs/act1/moss.png", png(2));
    project.write("configs/a.toml", textured("moss.png"));
    project.write("configs/act1/b.toml", textured("../moss.png"));
    project.write("configs/act1/c.toml", textured("moss.png"));
    project.build(&["--set", "export.textures=shared"]).succeeds().prints("8 files written");
    assert_eq!(project.files("out/textures").len(), 2);
    for (model, grey) in [("out/a.glb", 1), ("out/act1/b.glb", 1), ("out/act1/c.glb", 2)] {
        assert_eq!(follow(&project, model, "images"), [png(grey)], "{model}");
    }
}
