//! Every output form holds the same level, and the defaults are the documented ones.

use super::{each, sound};
use crate::random;
use crate::read::{FOLDER, Level, export};
use crate::spec::{Spec, Walls};

#[test]
fn glb_equals_gltf_and_embedded_equals_shared() {
    each(16, |number| {
        let spec = random::any(number);
        let first = Level::of(&Spec { format: "glb", textures: "embed", ..spec.clone() });
        for (format, textures) in [("glb", "shared"), ("gltf", "embed"), ("gltf", "shared")] {
            let mut other = Level::of(&Spec { format, textures, ..spec.clone() });
            other.sidecar.model.clone_from(&first.sidecar.model);
            assert_eq!(other.sidecar, first.sidecar, "{spec}");
            assert!(other.model == first.model && other.nav == first.nav, "{format}, {textures}:\n{spec}");
        }
    });
}

#[test]
fn each_form_writes_its_own_files_and_no_others() {
    let paths = |spec: Spec| Vec::from_iter(export("level", &spec.to_string()).unwrap().into_keys());
    assert_eq!(paths(Spec::default()), ["level.glb", "level.meta.json"]);
    assert_eq!(
        paths(Spec { format: "gltf", plan: true, ..Spec::default() }),
        ["level.bin", "level.gltf", "level.meta.json", "level.svg"]
    );
    let shared = paths(Spec { textures: "shared", floors: vec!["dirt", "dirt"], ..Spec::default() });
    assert!(
        matches!(&shared[2..], [image] if image.starts_with("textures/dirt_") && image.ends_with(".png")),
        "{shared:?}"
    );
}

#[test]
fn a_users_images_pass_through_with_tangents_on_every_face() {
    let mut spec = Spec { floors: vec!["bumpy"], tile_sizes: vec![("bumpy", 2.5)], ..Spec::enclosed() };
    spec.walls.as_mut().unwrap().materials = vec!["bumpy"];
    spec.ceilings = Some(vec!["bumpy"]);
    let materials = sound(&spec).model.materials;
    let bumpy = materials.iter().find(|material| material.name == "bumpy").unwrap();
    assert_eq!(bumpy.texture, std::fs::read(FOLDER.join("moss.png")).ok());
    assert_eq!(bumpy.normal_map, std::fs::read(FOLDER.join("moss_n.png")).ok());
    assert_eq!((bumpy.color, bumpy.metallic, bumpy.roughness), ([1.0; 4], 0.0, 0.9));
}

#[test]
fn a_colour_is_written_in_linear_light() {
    let spec = Spec { floors: vec!["tinted"], tile_sizes: vec![("tinted", 1.0)], ..Spec::default() };
    let color = sound(&spec).model.materials[0].color;
    // #804020
    let expected = [0.215_861, 0.051_269, 0.014_444, 1.0];
    assert!(color.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{color:?}");
}

#[test]
fn empty_tables_mean_the_documented_defaults() {
    let all = Spec { walls: Some(Walls::default()), ..Spec::enclosed() };
    for (spec, toml) in [(Spec::default(), ""), (all, "[corridors]\n[walls]\n[ceilings]\n[navmesh]")] {
        assert!(export("level", toml).unwrap() == export("level", &spec.to_string()).unwrap(), "{spec}");
    }
}
