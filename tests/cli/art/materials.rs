//! A spec's materials: the built-ins, and what a table makes of them.

use std::{fs, path::Path};

use serde_json::{Value, json};

use super::{Draft, SPEC};
use crate::support::{Project, REPOSITORY, png};

fn floored(name: &str, tables: &str) -> Project {
    Project::with_crypt(format!("split.rooms = 1\nrooms.materials = ['{name}']\n{tables}"))
}

fn built_in(name: &str) -> Option<Vec<u8>> {
    Some(fs::read(Path::new(REPOSITORY).join(format!("src/assets/textures/{name}.png"))).unwrap())
}

/// A level's one material, with its images' bytes.
#[derive(Debug, PartialEq)]
struct Seen {
    texture: Option<Vec<u8>>,
    rough_and_metal: Option<Vec<u8>>,
    occlusion: Option<Vec<u8>>,
    roughness: f32,
    metallic: f32,
    emissive: [f32; 3],
}

const BLANK: Seen =
    Seen { texture: None, rough_and_metal: None, occlusion: None, roughness: 0.9, metallic: 0.0, emissive: [0.0; 3] };

fn seen_in(project: &Project, level: &str) -> Seen {
    let level = gltf::Gltf::from_slice(&project.read(&format!("out/{level}.glb"))).unwrap();
    let bytes = |texture: gltf::Texture| {
        let gltf::image::Source::View { view, .. } = texture.source().source() else { panic!() };
        level.blob.as_ref().unwrap()[view.offset()..][..view.length()].to_vec()
    };
    assert_eq!(level.materials().len(), 1);
    let material = level.materials().next().unwrap();
    let pbr = material.pbr_metallic_roughness();
    Seen {
        texture: pbr.base_color_texture().map(|info| bytes(info.texture())),
        rough_and_metal: pbr.metallic_roughness_texture().map(|info| bytes(info.texture())),
        occlusion: material.occlusion_texture().map(|info| bytes(info.texture())),
        roughness: pbr.roughness_factor(),
        metallic: pbr.metallic_factor(),
        emissive: material.emissive_factor(),
    }
}

#[track_caller]
fn seen(name: &str, tables: &str) -> Seen {
    let project = floored(name, tables);
    project.write("configs/art.png", png(40));
    project.build(&[]).succeeds();
    seen_in(&project, "crypt")
}

#[test]
fn a_base_is_the_built_in_as_shipped() {
    for name in ["brick", "cobblestone", "dirt", "flagstone", "marble", "planks", "rock", "water"] {
        let shipped = Seen { texture: built_in(name), roughness: if name == "water" { 0.15 } else { 0.9 }, ..BLANK };
        assert_eq!(seen(name, ""), shipped);
        assert_eq!(seen(name, &format!("materials.{name} = false")), shipped);
        let adjusted = format!("materials.{name} = {{ texture = 'art.png', roughness = 0.5 }}");
        assert_eq!(seen("mine", &format!("materials.mine.base = '{name}'\n{adjusted}")), shipped);
    }
}

#[test]
fn a_tables_own_keys_win_over_its_base() {
    let own = seen("mud", "materials.mud = { base = 'water', texture = 'art.png', metallic = 0.5 }");
    assert_eq!(own, Seen { texture: Some(png(40)), roughness: 0.15, metallic: 0.5, ..BLANK });
    assert_eq!(seen("brick", "materials.brick.base = 'rock'").texture, built_in("rock"));
}

#[test]
fn an_unknown_base_gets_a_suggestion() {
    floored("a", "materials.a.base = 'rokc'").build(&[]).fails(&["crypt.toml:3:20", "did you mean `rock`?"]);
    floored("a", "materials.a.base = 'b'\nmaterials.b.color = '#f00'").build(&[]).fails(&["one of `brick`", "`water`"]);
}

#[test]
fn a_table_replaces_rock_or_water_and_a_blank_one_is_told_of_base() {
    for name in ["rock", "water"] {
        assert_eq!(seen(name, &format!("materials.{name}.color = '#fff'")), BLANK);
        let table = format!("[materials.{name}]\ntile_size = 2\n");
        let (project, advice) = (floored(name, &table), format!("base = \"{name}\""));
        project.build(&[]).warns(&["crypt.toml:3", "no texture and no colour", &advice]);
        assert_eq!(seen_in(&project, "crypt"), BLANK);
        assert_eq!(seen(name, &(table + &advice)).texture, built_in(name));
    }
}

#[test]
fn a_blank_material_may_have_a_name_near_rock_or_water() {
    for name in ["lock", "rocks", "Rock", "wafer"] {
        assert_eq!(seen(name, &format!("[materials.{name}]")), BLANK);
    }
}

#[test]
fn orm_shows_as_authored_unless_a_factor_is_given() {
    let authored =
        Seen { rough_and_metal: Some(png(40)), occlusion: Some(png(40)), roughness: 1.0, metallic: 1.0, ..BLANK };
    assert_eq!(seen("dirty", "materials.dirty.orm = 'art.png'"), authored);
    let scaled = seen("a", "materials.a = { base = 'water', orm = 'art.png', metallic = 0.25 }");
    assert_eq!(scaled, Seen { texture: built_in("water"), metallic: 0.25, ..authored });
    floored("a", "materials.a.orm = 'gone.png'").build(&[]).fails(&["crypt.toml:3:19", "`gone.png`"]);
}

#[test]
fn a_glow_is_written_in_linear_light() {
    let glow = seen("rock", "materials.rock.emissive = '#804020'").emissive;
    assert!(glow.iter().zip([0.215_861, 0.051_269, 0.014_444]).all(|(a, b)| (a - b).abs() < 1e-4), "{glow:?}");
}

#[test]
fn a_pack_moves_roughness_from_the_default_of_each_material() {
    for (table, halfway) in [("color = '#f00'", 0.7), ("base = 'water'", 0.325), ("orm = 'art.png'", 0.75)] {
        let project =
            floored("a", &format!("materials.a.{table}\npack.count = 3\npack.at.3.materials.a.roughness = 0.5"));
        project.write("configs/art.png", png(40));
        project.build(&[]).succeeds();
        assert_eq!(seen_in(&project, "crypt_002").roughness, halfway);
    }
}

#[test]
fn a_models_water_keeps_its_name_unless_ours_is_used() {
    let mut model = Draft::new();
    model.0["materials"] = json!([{ "name": "water" }]);
    model.0["meshes"][0]["primitives"][0]["material"] = json!(0);
    let project = model.placed();
    let names = |floor: &str| -> Vec<Value> {
        project.write("configs/crypt.toml", format!("rooms.materials = ['{floor}']\n{SPEC}"));
        project.build(&[]).succeeds();
        project.model("out/crypt.glb")["materials"].as_array().unwrap().iter().map(|m| m["name"].clone()).collect()
    };
    assert!(names("dirt").contains(&json!("water")));
    let both = names("water");
    assert!(both.len() == 2 && both[0] != both[1] && both.contains(&json!("water")), "{both:?}");
}
