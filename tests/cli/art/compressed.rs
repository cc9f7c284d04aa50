//! Compressed models, and others in an unusual form, become plain glTF that draws the same.

use glam::Mat4;
use serde_json::{Value, json};

use super::{Corner, Draft, TRIANGLE, assert_draws, corners, data_uri, drawn, fixture, names, placing};
use crate::support::png;

/// What gltfpack and Google's Draco encoder were given.
const TORCH: &[u8] = include_bytes!("../../stable/configs/torch.glb");
const COMPRESSED: [&str; 4] = ["quantized.glb", "meshopt.glb", "meshopt_khr.glb", "draco.glb"];

#[test]
fn a_compressed_model_draws_the_triangles_of_its_original() {
    let torch = gltf::Gltf::from_slice(TORCH).unwrap();
    let original = corners(&torch.nodes().next().unwrap(), Mat4::IDENTITY, torch.blob.as_ref().unwrap());
    let is_near = |a: &Corner, b: &Corner| a.position.distance(b.position) < 1e-3 && a.normal.dot(b.normal) > 0.999;
    let is_same = |a: &[Corner], b: &[Corner]| (0..3).any(|turn| (0..3).all(|i| is_near(&a[i], &b[(i + turn) % 3])));
    for name in COMPRESSED {
        let project = placing(&fixture(name));
        project.build(&["--set", "props.box.elevation=1"]).succeeds();
        let seen = drawn(&project);
        assert_eq!(seen.len(), original.len(), "{name}");
        assert!(original.chunks(3).all(|wanted| seen.chunks(3).any(|seen| is_same(wanted, seen))), "{name}");
        assert_eq!(project.model("out/crypt.glb")["extensionsUsed"], Value::Null, "{name}");
    }
}

#[test]
fn a_damaged_compressed_file_never_panics() {
    let textured = |name| Draft::new().paint(name).0.to_string().into_bytes();
    let images = ["lossy.webp", "lossless.webp", "etc1s.ktx2", "uastc.ktx2", "cmyk.jpg", "turned.jpg"];
    for name in COMPRESSED.into_iter().chain(images) {
        let (whole, is_image) = (fixture(name), images.contains(&name));
        let project = placing(&textured(name));
        // In a model, only the binary half.
        let start = if is_image { 0 } else { 28 + u32::from_le_bytes(whole[12..16].try_into().unwrap()) as usize };
        let mut refused = 0;
        for at in (start..whole.len()).step_by((whole.len() - start).div_ceil(150)) {
            let damaged = [&whole[..at], &[!whole[at]], &whole[at + 1..]].concat();
            project.write(format!("configs/{}", if is_image { name } else { "box.glb" }), damaged);
            if let Err(error) = undercroft::Pack::load(project.path("configs/crypt.toml")) {
                assert!(error.to_string().contains("crypt.toml:3:"), "{error}");
                refused += 1;
            }
        }
        assert!(refused > 0, "{name}");
    }
}

#[test]
fn a_meshopt_view_that_claims_too_much_is_refused_before_it_is_unpacked() {
    let stream = json!({ "buffer": 0, "byteLength": 36, "byteStride": 256, "count": 4e9, "mode": "ATTRIBUTES" });
    let mut draft = Draft::new();
    draft.set("/bufferViews/0/extensions", json!({ "EXT_meshopt_compression": stream }));
    // While it is optional, the view's plain data serves.
    draft.placed().build(&[]).succeeds();
    draft.require("EXT_meshopt_compression").placed().build(&[]).fails(&["limit of 1 GiB"]);
}

#[test]
fn every_quantized_type_becomes_floats() {
    // The type, its bytes a number, and the number that stands for 1 when normalized.
    for (kind, width, one) in [(5120, 1, 127), (5121, 1, 255), (5122, 2, 32_767), (5123, 2, 65_535)] {
        for (normalized, unit) in [(true, one), (false, 1)] {
            let mut draft = Draft::new();
            let mut add = |name: &str, numbers: &[i32], normalized: bool| {
                let bytes: Vec<_> = numbers.iter().flat_map(|n| n.to_le_bytes()[..width].to_vec()).collect();
                let shape = format!("VEC{}", numbers.len() / 3);
                let form = json!({ "componentType": kind, "normalized": normalized, "count": 3, "type": shape });
                let accessor = draft.accessor(&bytes, form);
                draft.set(&format!("/meshes/0/primitives/0/attributes/{name}"), accessor.into());
            };
            let is_signed = kind % 2 == 0;
            let side = if is_signed { -1 } else { 1 };
            add("POSITION", &[0, 0, 0, side * unit, 0, 0, 0, unit, 0], normalized);
            add("TEXCOORD_0", &[0, 0, side * unit, 0, 0, unit], normalized);
            add("TANGENT", &[one / 2, 0, 0, side * one].repeat(3), true);
            let project = draft.require("KHR_mesh_quantization").placed();
            project.build(&[]).succeeds();
            let side = side as f32;
            assert_draws(&project, &[[0.0; 3], [side, 0.0, 0.0], [0.0, 1.0, 0.0]]);

            let level = gltf::Gltf::from_slice(&project.read("out/crypt.glb")).unwrap();
            let primitive = level.meshes().nth(1).unwrap().primitives().next().unwrap();
            let reader = primitive.reader(|_| level.blob.as_deref());
            assert!(reader.read_tex_coords(0).unwrap().into_f32().eq([[0.0, 0.0], [side, 0.0], [0.0, 1.0]]));
            assert!(reader.read_tangents().unwrap().eq([[1.0, 0.0, 0.0, side]; 3]));
        }
    }
}

fn with_floats(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.iter().map(with_floats).collect(),
        Value::Object(object) => object.iter().map(|(key, value)| (key.clone(), with_floats(value))).collect(),
        other => other.clone(),
    }
}

#[test]
fn whole_numbers_may_be_written_as_floats_anywhere() {
    let mut draft = Draft::new();
    let sheen = json!({ "KHR_materials_sheen": { "sheenColorTexture": { "index": 0, "texCoord": 0 } } });
    let instances = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    draft
        .paint(&data_uri(&png(1)))
        .set("/materials/0/extensions", sheen)
        .set("/nodes/0/extensions", instances)
        .set("/nodes/0/extras", json!({ "weight": 2.0 }))
        .set("/samplers", json!([{ "wrapS": 33071 }]))
        .set("/textures/0/sampler", json!(0))
        .set("/meshes/0/primitives/0/mode", json!(4));
    let floats = Draft(with_floats(&draft.0));
    assert!(floats.0.to_string().contains("\"count\":3.0"));
    let [clean, odd] = [draft.placed(), floats.placed()];
    clean.build(&[]).succeeds();
    odd.build(&[]).succeeds();
    assert!(clean.files("out") == odd.files("out"));
    assert!(odd.model("out/crypt.glb").to_string().contains("\"weight\":2.0"), "extras stay as they are");
    Draft::new().set("/accessors/0/count", json!(2.5)).placed().build(&[]).fails(&["accessors[0].count"]);
}

#[test]
fn what_has_no_positions_is_passed_over() {
    let (mut draft, blank) = (Draft::new(), json!({ "attributes": { "NORMAL": 1 } }));
    draft.push("/meshes/0/primitives", blank.clone());
    for primitives in [json!([blank]), json!([])] {
        let mesh = draft.push("/meshes", json!({ "primitives": primitives }));
        let node = draft.push("/nodes", json!({ "mesh": mesh }));
        draft.push("/scenes/0/nodes", node.into());
    }
    let project = draft.set("/accessors/0/min", Value::Null).placed();
    project.build(&[]).succeeds();
    assert_draws(&project, &TRIANGLE);
}

#[test]
fn of_material_variants_the_default_is_drawn() {
    let mappings = json!({ "KHR_materials_variants": { "mappings": [{ "material": 0, "variants": [0] }] } });
    let project = Draft::new()
        .set("/materials", json!([{ "name": "winter" }, { "name": "summer" }]))
        .set("/extensions", json!({ "KHR_materials_variants": { "variants": [{ "name": "snow" }] } }))
        .set("/meshes/0/primitives/0/material", json!(1))
        .set("/meshes/0/primitives/0/extensions", mappings)
        .require("KHR_materials_variants")
        .placed();
    project.build(&[]).warns(&["its other material variants"]);
    assert_eq!(names(&project, "materials")[1..], ["summer"]);
    assert!(!project.model("out/crypt.glb").to_string().contains("variants"));
}

#[test]
fn a_material_extension_that_some_importers_ignore_is_warned_of() {
    let using = |name: &str| {
        let mut draft = Draft::new();
        draft.set("/materials", json!([{ "extensions": { name: {} } }])).require(name);
        draft.set("/meshes/0/primitives/0/material", json!(0)).clone()
    };
    using("KHR_materials_unlit").placed().build(&[]).succeeds();

    let mut glass = using("KHR_materials_transmission");
    glass.placed().build(&[]).warns(&["in every importer", "KHR_materials_transmission", "`extensionsRequired`"]);
    glass.set("/extensionsRequired", json!([])).placed().build(&[]).succeeds();
    glass
        .set("/materials/0/extensions", json!({}))
        .require("KHR_materials_transmission")
        .placed()
        .build(&[])
        .succeeds();

    // `tests/engines/advice.js` runs the command.
    let mut glossy = using("KHR_materials_pbrSpecularGlossiness");
    glossy.placed().build(&[]).warns(&["KHR_materials_pbrSpecularGlossiness", "metalrough", "crypt.toml:3:"]);
    glossy.set("/extensionsRequired", json!([])).placed().build(&[]).warns(&["metalrough"]);
}

#[test]
fn json_that_would_fill_memory_is_refused_unparsed() {
    let nodes = "{},".repeat(2_000_000);
    placing(format!("{{\"nodes\":[{nodes}").as_bytes()).build(&[]).fails(&["limit of 2,000,000 objects"]);
}
