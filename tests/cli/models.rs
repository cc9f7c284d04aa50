//! Someone else's model: carried whole where it can be, and refused clearly where it can't.

use std::collections::BTreeSet;

use base64::{Engine as _, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::support::{Project, png};

/// One textured triangle, 1 m high. Its buffer is positions, UVs, 8-bit indices, then a matrix that doubles.
fn triangle() -> (Value, Vec<u8>) {
    let floats = |numbers: &[f32]| numbers.iter().flat_map(|n| n.to_le_bytes()).collect::<Vec<_>>();
    let positions = floats(&[0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 1.0, 0.25]);
    let doubling = floats(&[2., 0., 0., 0., 0., 2., 0., 0., 0., 0., 2., 0., 0., 0., 0., 1.]);
    let bytes = [positions, floats(&[0.0; 6]), vec![0, 1, 2, 0], doubling].concat();
    let model = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "base", "children": [1] }, { "name": "lid.001", "mesh": 0, "extras": { "hinge": 3 } }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0 }] }],
        "materials": [{ "name": "oak", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }, { "source": 1 }],
        "images": [{ "uri": "Wood%20grain.png" }, { "uri": data_uri(&png(2)) }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [9, 9, 9] },
            { "bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2" },
            { "bufferView": 0, "byteOffset": 60, "componentType": 5121, "count": 3, "type": "SCALAR" },
            { "bufferView": 0, "byteOffset": 64, "componentType": 5126, "count": 1, "type": "MAT4" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "byteLength": bytes.len(), "uri": "box.bin" }],
    });
    (model, bytes)
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))
}

fn glb(mut model: Value, bin: &[u8]) -> Vec<u8> {
    model["buffers"][0].as_object_mut().unwrap().remove("uri");
    let mut text = model.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |n: usize| (n as u32).to_le_bytes();
    let total = 28 + text.len() + bin.len();
    [&b"glTF"[..], &word(2), &word(total), &word(text.len()), b"JSON", &text, &word(bin.len()), b"BIN\0", bin].concat()
}

const SPEC: &str = "split.rooms = 2\n[props.box]\nmodel = 'my kit/box.gltf'\n";

/// The triangle, with each JSON pointer set to its value.
fn project(edits: &[(&str, Value)]) -> Project {
    let ((mut model, bytes), project) = (triangle(), Project::with_crypt(SPEC));
    for (pointer, value) in edits {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        model.pointer_mut(parent).unwrap()[key] = value.clone();
    }
    project.write("configs/my kit/box.gltf", model.to_string());
    project.write("configs/my kit/box.bin", bytes);
    project.write("configs/my kit/Wood grain.png", png(1));
    project
}

fn node<'a>(model: &'a Value, name: &str) -> &'a Value {
    model["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).expect(name)
}

fn height(project: &Project) -> f64 {
    project.sidecar("crypt")["bounds"]["max"]["y"].as_f64().unwrap()
}

#[test]
fn every_container_gives_the_same_level() {
    let ((model, bytes), loose) = (triangle(), project(&[]));
    let (inline, packed, marked) =
        (project(&[("/buffers/0/uri", data_uri(&bytes).into())]), project(&[]), project(&[]));
    packed.write("configs/my kit/box.gltf", glb(model.clone(), &bytes));
    marked.write("configs/my kit/box.gltf", format!("\u{feff}{model:#}").replace('\n', "\r\n"));
    loose.build(&[]).succeeds();
    for other in [inline, packed, marked] {
        other.build(&[]).succeeds();
        assert!(other.files("out") == loose.files("out"));
    }
    // Measured from the vertices, not from the accessor's loose bounds.
    assert_eq!(height(&loose), 1.0);
    assert_eq!(node(&loose.model("out/crypt.glb"), "room_1_box_0__lid_001_part")["extras"], json!({ "hinge": 3 }));
}

#[test]
fn material_extensions_keep_their_textures() {
    let transform = json!({ "KHR_texture_transform": { "scale": [2, 2] } });
    let coat = json!({ "clearcoatFactor": 0.5, "clearcoatTexture": { "index": 1, "extensions": transform } });
    let names = json!(["KHR_materials_clearcoat", "KHR_texture_transform"]);
    let project = project(&[
        ("/materials/0/extensions", json!({ "KHR_materials_clearcoat": coat })),
        ("/extensionsUsed", names.clone()),
        ("/extensionsRequired", json!(["KHR_texture_transform"])),
    ]);
    project.build(&["--set", "export.textures=shared"]).succeeds();
    let model = project.model("out/crypt.glb");
    assert_eq!((&model["extensionsUsed"], &model["extensionsRequired"]), (&names, &Value::Null));
    let image = |reference: &Value| {
        let source = &model["textures"][reference["index"].as_u64().unwrap() as usize]["source"];
        project.read(&format!("out/{}", model["images"][source.as_u64().unwrap() as usize]["uri"].as_str().unwrap()))
    };
    let oak = model["materials"].as_array().unwrap().iter().find(|material| material["name"] == "oak").unwrap();
    let reference = &oak["extensions"]["KHR_materials_clearcoat"]["clearcoatTexture"];
    assert_eq!([image(&oak["pbrMetallicRoughness"]["baseColorTexture"]), image(reference)], [png(1), png(2)]);
    assert_eq!(reference["extensions"], transform);
}

#[test]
fn keys_that_gltf_leaves_optional_may_be_missing() {
    let mut accessors = triangle().0["accessors"].take();
    accessors[1] = json!({ "componentType": 5126, "count": 3, "type": "VEC2" });
    let edits = [
        ("/scenes", json!([{ "nodes": [0] }, { "name": "unused" }])),
        ("/textures", json!([{ "source": 0 }, {}])),
        ("/accessors", accessors),
    ];
    let (sparing, full) = (project(&edits), project(&[]));
    sparing.build(&[]).succeeds();
    full.build(&[]).succeeds();
    assert!(sparing.files("out") == full.files("out"));
    let pointer = json!([{ "channels": [{ "sampler": 0, "target": { "path": "pointer" } }], "samplers": [] }]);
    project(&[("/animations", pointer)]).build(&[]).warns(&["its animations"]);
}

#[test]
fn a_material_has_one_name_whatever_else_is_placed() {
    let project = project(&[]);
    for (file, name, roughness) in [("box", "oak", 0.25), ("other", "Oak", 0.5), ("third", "brick", 0.75)] {
        let (mut model, _) = triangle();
        model["materials"][0] = json!({ "name": name, "pbrMetallicRoughness": { "roughnessFactor": roughness } });
        project.write(format!("configs/my kit/{file}.gltf"), model.to_string());
    }
    let models = "['my kit/box.gltf', 'my kit/other.gltf', 'my kit/third.gltf']";
    let spec = "rooms.materials = 'brick'\nsplit.rooms = 2\npack.count = 20";
    project.write("configs/crypt.toml", format!("{spec}\nprops.box.model = {models}"));
    project.build(&[]).succeeds();
    let materials = (1..=20).flat_map(|n| {
        let model = project.model(&format!("out/crypt_{n:03}.glb"));
        model["materials"].as_array().unwrap().clone()
    });
    let pairs: BTreeSet<_> = materials
        .map(|m| (m["name"].to_string().to_lowercase(), m["pbrMetallicRoughness"]["roughnessFactor"].to_string()))
        .collect();
    let names: BTreeSet<_> = pairs.iter().map(|(name, _)| name).collect();
    assert_eq!([pairs.len(), names.len()], [4, 4], "{pairs:?}");
}

#[test]
fn an_image_under_two_names_is_written_once_a_pack() {
    let project = project(&[]);
    let (mut other, _) = triangle();
    other["images"][0] = json!({ "name": "atlas", "uri": data_uri(&png(1)) });
    project.write("configs/my kit/other.gltf", other.to_string());
    let spec = "rooms.materials = 'brick'\nexport.textures = 'shared'\nsplit.rooms = 1\npack.count = 12\n";
    project.write("configs/crypt.toml", format!("{spec}props.box.model = ['my kit/box.gltf', 'my kit/other.gltf']"));
    project.build(&[]).succeeds();
    let drawn = |n: usize| project.sidecar(&format!("crypt_{n:03}"))["props"][0]["model"].to_string();
    assert!((2..=12).any(|n| drawn(n) != drawn(1)));
    assert_eq!(project.files("out/textures").into_values().filter(|bytes| *bytes == png(1)).count(), 1);
}

#[test]
fn sparse_positions_and_matrices_count_towards_the_bounds() {
    // The UVs' zeros serve as a position, and the indices' second byte on as its place: the tip comes down.
    let sparse = json!({
        "count": 1,
        "indices": { "bufferView": 0, "byteOffset": 62, "componentType": 5121 },
        "values": { "bufferView": 0, "byteOffset": 36 },
    });
    let matrix = json!([0, 3, 0, 0, -3, 0, 0, 0, 0, 0, 3, 0, 0, 1, 0, 1]);
    let cases = [(vec![("/accessors/0/sparse", sparse)], 0.0), (vec![("/nodes/0/matrix", matrix)], 2.5)];
    for (edits, top) in cases {
        let project = project(&edits);
        project.build(&[]).succeeds();
        assert!((height(&project) - top).abs() < 1e-5, "{}", height(&project));
    }
}

#[test]
fn what_is_left_out_is_said_once_a_pack() {
    let project = project(&[
        ("/skins", json!([{ "joints": [0], "inverseBindMatrices": 3 }])),
        ("/nodes/1/skin", json!(0)),
        ("/animations", json!([{ "channels": [{ "sampler": 0, "target": { "node": 0, "path": "weights" } }] }])),
        ("/extensionsUsed", json!(["MSFT_lod"])),
        ("/materials/0/extensions", json!({ "MSFT_lod": { "ids": [7] } })),
    ]);
    let run = project.build(&["--set", "pack.count=3"]);
    run.warns(&["`my kit/box.gltf`", "crypt.toml:3:", "its animations", "its skin", "MSFT_lod"]);
    assert_eq!(run.count("warning"), 1);
    let model = project.model("out/crypt_001.glb").to_string();
    assert!(["skin", "animations", "MSFT_lod"].iter().all(|word| !model.contains(word)));
    // It stands where its joints put it.
    assert_eq!(project.sidecar("crypt_001")["bounds"]["max"]["y"], 2.0);
}

#[test]
fn each_fault_is_named_with_the_model_and_the_line() {
    let bomb = json!({
        "componentType": 5126, "count": 4_000_000_000u64, "type": "VEC2",
        "sparse": { "count": 1, "indices": { "bufferView": 0, "componentType": 5121 }, "values": { "bufferView": 0 } },
    });
    let cases = [
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "accessor 9, which doesn't exist"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(1), "POSITION of the wrong type"),
        ("/meshes/0/primitives/0/attributes/NORMAL", json!(1), "NORMAL of the wrong type"),
        ("/meshes/0/primitives/0/material", json!(5), "primitives[0].material: index out of bounds"),
        ("/meshes/0/primitives/0/indices", json!(0), "wrong type for indices"),
        ("/meshes/0/primitives", json!([]), "no mesh"),
        ("/accessors/2/byteOffset", json!(67), "has the index 64, and only 3 vertices"),
        ("/accessors/2/count", json!(2), "a corner missing"),
        ("/accessors/1/count", json!(2), "different lengths"),
        ("/accessors/0/count", json!(0), "accessor 0 is empty"),
        ("/accessors/0/count", json!(u64::MAX), "accessor 0 runs past the end"),
        ("/accessors/0/byteOffset", json!(u64::MAX), "accessor 0 runs past the end"),
        ("/accessors", json!([triangle().0["accessors"][0], bomb, triangle().0["accessors"][2]]), "limit of 1 GiB"),
        ("/bufferViews/0/byteLength", json!(999), "buffer view 0 runs past the end"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "buffer view 0 runs past the end"),
        ("/bufferViews/0/byteStride", json!(4), "runs past the end"),
        ("/nodes/1/children", json!([0]), "cycle"),
        ("/nodes/1/children", json!([1]), "cycle"),
        ("/nodes/1/scale", json!([1e38, 1, 1]), "impossibly far"),
        ("/scenes/0/nodes", json!([0, 1]), "node 1 is in the scene twice"),
        ("/scenes/0/nodes", json!([]), "no mesh"),
        ("/extensionsRequired", json!(["EXT_texture_avif"]), "needs the extension EXT_texture_avif"),
        (
            "/materials/0/extensions",
            json!({ "KHR_materials_sheen": { "sheenColorTexture": { "index": 8 } } }),
            "texture 8",
        ),
        ("/images/0/uri", json!("https://example.invalid/a.png"), "remote"),
        ("/buffers/0/uri", json!("//example.invalid/a.bin"), "remote"),
        ("/buffers/0/uri", json!("../crypt.toml"), "outside its folder"),
        ("/buffers/0/uri", json!("data:;base64,*"), "isn't base64"),
        ("/buffers/0/uri", json!("gone.bin"), "there is no file configs/my kit/gone.bin"),
        ("/buffers/0/uri", json!(null), "buffer 0 has no data"),
        ("/images/0/uri", json!("box.bin"), "isn't a PNG, JPEG"),
        ("/images/0/uri", json!(null), "image 0 has no data"),
        ("/textures", json!([{}]), "has no image"),
        ("/nodes/0/children", json!("all"), "nodes[0].children"),
        ("/asset/version", json!("1.0"), "not 2.0"),
    ];
    for (pointer, value, cause) in cases {
        let project = project(&[(pointer, value)]);
        project.build(&[]).fails(&["the model `my kit/box.gltf`", "configs/crypt.toml:3:9", cause, "help: "]);
        assert!(project.levels("out").is_empty());
    }
}

#[test]
fn files_that_are_no_model_are_refused() {
    let project = project(&[]);
    project.write("configs/my kit/box.bin", [f32::NAN.to_le_bytes(); 32].concat());
    project.build(&[]).fails(&["isn't finite"]);
    for (bytes, cause) in [
        (&b""[..], "isn't a GLB or glTF"),
        (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        (b"glTF\x02\0\0\0\x03\0\0\0", "cut short"),
        (b"{\"asset\":", "JSON can't be read"),
    ] {
        project.write("configs/my kit/box.gltf", bytes);
        project.build(&[]).fails(&["box.gltf", cause]);
    }
    let file = std::fs::File::create(project.path("configs/my kit/box.gltf")).unwrap();
    file.set_len((256 << 20) + 1).unwrap();
    project.build(&[]).fails(&["box.gltf", "limit of 256 MiB"]);
}

#[test]
fn a_glb_cut_anywhere_is_refused_and_one_changed_anywhere_never_panics() {
    let ((model, bytes), project) = (triangle(), project(&[]));
    let whole = glb(model, &bytes);
    let build = |bytes: &[u8]| {
        project.write("configs/my kit/box.gltf", bytes);
        undercroft::Pack::load(project.path("configs/crypt.toml"))?.generate(0)?.export()
    };
    assert!(build(&whole).is_ok());
    for at in 0..whole.len() {
        assert!(build(&whole[..at]).is_err(), "cut at {at}");
        for byte in [b'9', 0xff] {
            let outcome = build(&[&whole[..at], &[byte], &whole[at + 1..]].concat());
            assert!(outcome.is_ok() || outcome.is_err_and(|error| error.to_string().contains("crypt.toml:")));
        }
    }
}
