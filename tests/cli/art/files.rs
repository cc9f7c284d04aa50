//! The files that art comes in, and those that it goes out in.

use serde_json::json;

use super::{Draft, SPEC};
use crate::support::{Project, png, textured};

#[test]
fn a_git_lfs_pointer_is_named_whichever_file_it_stands_for() {
    // Longer than the buffer that it stands for. `tests/engines/advice.js` runs the command.
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 36\n", "0".repeat(64));
    let buffer = Draft::new().set("/buffers/0/uri", json!("box.bin")).placed();
    for (project, file) in [
        (Project::with_crypt(textured("moss.png")), "moss.png"),
        (Project::with_crypt(SPEC), "box.glb"),
        (Draft::new().paint("oak.png").placed(), "oak.png"),
        (buffer, "box.bin"),
    ] {
        project.write(format!("configs/{file}"), &pointer);
        let cause = format!("configs/{file} is a Git LFS pointer");
        project.build(&[]).fails(&[&cause, "help: run `git lfs pull`", "crypt.toml:"]);
    }
}

#[test]
fn each_spec_s_error_has_its_own_path_to_a_shared_file() {
    let project = Project::new();
    project.write("configs/art/t.png", "version https://git-lfs.github.com/spec/v1");
    for folder in ["a", "b"] {
        project.write(format!("configs/{folder}/crypt.toml"), textured("../art/t.png"));
    }
    project.build(&[]).fails(&["configs/a/../art/t.png is", "configs/b/../art/t.png is"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_model_has_its_own_name_and_finds_the_files_beside_it() {
    let project = Project::new();
    project.write("kit/model.gltf", Draft::new().paint("oak.png").0.to_string());
    let links = [("a", "box", 1), ("b", "box", 2), ("c", "crate", 3)];
    for (folder, name, grey) in links {
        let spec = SPEC.replace("box.glb", &format!("{name}.gltf"));
        project.write(format!("configs/{folder}/crypt.toml"), format!("seed = {grey}\n{spec}"));
        project.write(format!("configs/{folder}/oak.png"), png(grey));
        let link = project.path(format!("configs/{folder}/{name}.gltf"));
        std::os::unix::fs::symlink(project.path("kit/model.gltf"), link).unwrap();
    }
    project.build(&["--set", "export.textures=shared"]).succeeds();
    for (folder, name, grey) in links {
        let level = project.model(&format!("out/{folder}/crypt.glb"));
        assert!(level["meshes"][1]["name"].as_str().unwrap().starts_with(name));
        assert_eq!(project.read(&format!("out/{folder}/{}", level["images"][1]["uri"].as_str().unwrap())), png(grey));
    }
}

#[test]
fn a_gltf_changes_whenever_a_file_that_it_points_to_does() {
    for textures in ["embed", "shared"] {
        let export = format!("[export]\nformat = 'gltf'\ntextures = '{textures}'\n");
        let project = Project::with_crypt(textured("moss.png") + &export);
        let built = |grey: u8, tile_size: u8| {
            project.write("configs/moss.png", png(grey));
            project.build(&["--prune", "--set", &format!("materials.moss.tile_size={tile_size}")]).succeeds();
            project.read("out/crypt.gltf")
        };
        assert_eq!(png(1).len(), png(2).len(), "or a length in the JSON would tell them apart");
        let first = built(1, 1);
        assert!(built(1, 4) != first, "other UVs");
        assert!(built(2, 1) != first, "another image");
        assert!(built(1, 1) == first);
    }
}
