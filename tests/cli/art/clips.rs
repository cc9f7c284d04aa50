//! Animations: each placed model gets clips of its own.

use std::collections::BTreeSet;

use gltf::animation::util::ReadOutputs;
use serde_json::{Value, json};

use super::{Draft, fixture, names, placing};
use crate::support::Project;

const QUARTER_TURN: [f32; 4] = [0.0, std::f32::consts::FRAC_1_SQRT_2, 0.0, std::f32::consts::FRAC_1_SQRT_2];

impl Draft {
    fn times(&mut self, times: &[f32]) -> usize {
        let bytes: Vec<_> = times.iter().flat_map(|time| time.to_le_bytes()).collect();
        self.accessor(&bytes, json!({ "componentType": 5126, "count": times.len(), "type": "SCALAR" }))
    }

    /// Adds a clip with one channel.
    fn animate(&mut self, name: &str, (node, path): (usize, &str), sampler: Value) -> &mut Self {
        let channels = json!([{ "sampler": 0, "target": { "node": node, "path": path } }]);
        self.0.as_object_mut().unwrap().entry("animations").or_insert(json!([]));
        self.push("/animations", json!({ "name": name, "channels": channels, "samplers": [sampler] }));
        self
    }

    /// A sampler that goes 1 m up in 2 seconds.
    fn rise(&mut self) -> Value {
        json!({ "input": self.times(&[0.0, 2.0]), "output": self.floats(&[[0.0; 3], [0.0, 1.0, 0.0]]) })
    }
}

/// The triangle as a lid on an empty body, with the clip `open`.
fn chest() -> Draft {
    let mut draft = Draft::new();
    draft.set(
        "/nodes",
        json!([{ "name": "body", "children": [1] }, { "name": "lid", "mesh": 0, "translation": [0, 0.5, 0] }]),
    );
    let rise = draft.rise();
    draft.animate("open", (1, "translation"), rise);
    draft
}

/// A clip's one channel, as the level has it.
#[derive(Debug, PartialEq)]
struct Played {
    node: String,
    interpolation: String,
    times: Vec<f32>,
    values: Vec<f32>,
}

fn played(project: &Project, name: &str) -> Played {
    let level = gltf::Gltf::from_slice(&project.read("out/crypt.glb")).unwrap();
    let clip = level.animations().find(|clip| clip.name() == Some(name)).unwrap_or_else(|| panic!("no {name}"));
    let [channel] = &clip.channels().collect::<Vec<_>>()[..] else { panic!("{name} has several channels") };
    let reader = channel.reader(|_| level.blob.as_deref());
    let times: Vec<_> = reader.read_inputs().unwrap().collect();
    let input = channel.sampler().input();
    assert_eq!([input.min(), input.max()], [times[0], times[times.len() - 1]].map(|time| Some(json!([time]))));
    let values = match reader.read_outputs().unwrap() {
        ReadOutputs::Translations(values) | ReadOutputs::Scales(values) => values.flatten().collect(),
        ReadOutputs::Rotations(values) => values.into_f32().flatten().collect(),
        ReadOutputs::MorphTargetWeights(_) => panic!("{name} moves weights"),
    };
    let (node, interpolation) = (channel.target().node().name().unwrap().into(), channel.sampler().interpolation());
    Played { node, interpolation: format!("{interpolation:?}"), times, values }
}

#[test]
fn each_prop_and_member_has_clips_of_its_own_on_shared_keyframes() {
    let project = chest().placed();
    project.build(&[]).succeeds();
    let accessors =
        project.model("out/crypt.glb")["accessors"].as_array().unwrap().iter().filter(|a| a["count"] == 2).count();
    let rule =
        "model = 'box.glb'\ncount = [0, 2]\nroles = ['normal', 'corridor']\noptional = true\nlight = {}\nsolid = true";
    let spec = format!("[corridors]\n[walls]\n[props.box]\n{rule}\nwith = [{{ model = 'box.glb' }}]\n[props.mark]");
    project.write("configs/crypt.toml", spec);
    project.build(&["--engine", "godot"]).succeeds();

    let (sidecar, mut expected) = (project.sidecar("crypt"), vec!["rest".to_owned()]);
    for prop in sidecar["props"].as_array().unwrap().iter().filter(|prop| prop["name"] == "box") {
        let stem = prop["node"].as_str().unwrap().strip_suffix("_prop").unwrap();
        for (owner, part) in [("_prop", "__lid_part"), ("__0_member", "__0_lid_piece")] {
            expected.push(format!("{stem}{owner}__open_clip"));
            let (times, values) = (vec![0.0, 2.0], vec![0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
            let wanted = Played { node: format!("{stem}{part}"), interpolation: "Linear".into(), times, values };
            assert_eq!(played(&project, expected.last().unwrap()), wanted);
        }
    }
    assert!(expected.len() > 20);
    assert_eq!(names(&project, "animations"), expected);
    let all = project.model("out/crypt.glb")["accessors"].take();
    assert_eq!(all.as_array().unwrap().iter().filter(|accessor| accessor["count"] == 2).count(), accessors);
}

#[test]
fn the_first_clip_holds_a_part_as_it_stands() {
    let project = chest().placed();
    project.build(&[]).succeeds();
    let rest = played(&project, "rest");
    assert_eq!((rest.node.as_str(), rest.values), ("room_0_box_0__lid_part", vec![0.0, 0.5, 0.0]));
}

#[test]
fn animations_change_nothing_else_and_can_be_turned_off() {
    let (moving, mut still) = (chest().placed(), chest());
    let still = still.set("/animations", json!([])).placed();
    still.build(&[]).succeeds();
    moving.build(&[]).succeeds();
    assert_eq!(moving.sidecar("crypt"), still.sidecar("crypt"));
    assert_eq!(moving.model("out/crypt.glb")["nodes"], still.model("out/crypt.glb")["nodes"]);
    moving.build(&["--set", "props.box.animations=false"]).succeeds();
    assert!(moving.files("out") == still.files("out"));
}

#[test]
fn every_interpolation_and_storage_comes_through_as_floats() {
    let mut draft = Draft::new();
    let times = draft.times(&[0.5, 1.0]);
    let bytes = [0, 0, 0, 127, 0, 90, 0, 90];
    let small =
        draft.accessor(&bytes, json!({ "componentType": 5120, "normalized": true, "count": 2, "type": "VEC4" }));
    draft.animate("small", (0, "rotation"), json!({ "input": times, "output": small, "interpolation": "STEP" }));
    let tangent = [0.0, 3.0, 0.0, 0.0];
    let spline = draft.floats(&[[0.0; 4], [0.0, 0.0, 0.0, 2.0], tangent, tangent, QUARTER_TURN, [0.0; 4]]);
    draft.animate(
        "spline",
        (0, "rotation"),
        json!({ "input": times, "output": spline, "interpolation": "CUBICSPLINE" }),
    );
    let (places, values) = (draft.view(&[1]), draft.view(&[2.0f32; 3].map(f32::to_le_bytes).concat()));
    let sparse = json!({ "count": 1, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": values } });
    let sparse =
        draft.push("/accessors", json!({ "componentType": 5126, "count": 2, "type": "VEC3", "sparse": sparse }));
    draft.animate("sparse", (0, "scale"), json!({ "input": times as f64, "output": sparse }));
    let project = draft.placed();
    project.build(&[]).succeeds();

    let still = [0.0, 0.0, 0.0, 1.0];
    for (name, interpolation, values) in [
        ("small", "Step", [still, QUARTER_TURN].concat()),
        ("spline", "CubicSpline", [[0.0; 4], still, tangent, tangent, QUARTER_TURN, [0.0; 4]].concat()),
        ("sparse", "Linear", vec![0.0, 0.0, 0.0, 2.0, 2.0, 2.0]),
    ] {
        let found = played(&project, &format!("room_0_box_0_prop__{name}_clip"));
        assert_eq!((found.interpolation.as_str(), found.times, found.values), (interpolation, vec![0.5, 1.0], values));
    }
}

#[test]
fn a_compressed_clip_ends_as_its_original_does() {
    let [plain, packed] = ["lever.glb", "lever_meshopt.glb"].map(|file| {
        let project = placing(&fixture(file));
        project.build(&[]).succeeds();
        played(&project, "room_0_box_0_prop__spring_back_clip").values
    });
    let ends = |values: &[f32]| [&values[..4], &values[values.len() - 4..]].concat();
    assert!(ends(&plain).iter().zip(ends(&packed)).all(|(a, b)| (a - b).abs() < 1e-3), "{packed:?}");
}

#[test]
fn names_are_unique_and_safe() {
    let (mut draft, long) = (Draft::new(), "x".repeat(200));
    let rise = draft.rise();
    for name in ["Rig|Open door", "open", "Open", "open", "", "idle-loop", "열기", &long, &format!("{long}y")] {
        draft.animate(name, (0, "translation"), rise.clone());
    }
    let project = draft.placed();
    project.build(&[]).succeeds();
    let names = names(&project, "animations");
    for (index, word) in [(1, "Rig_Open_door"), (2, "open"), (5, "animation_4"), (6, "idle_loop")] {
        assert_eq!(names[index], format!("room_0_box_0_prop__{word}_clip"));
    }
    assert_eq!(BTreeSet::from_iter(names.iter().map(|name| name.to_lowercase())).len(), 10);
    assert!(names.iter().all(|name| name.len() <= 63 && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')));
}

#[test]
fn only_what_carries_a_whole_skin_moves() {
    let mut draft = Draft::new();
    let nodes = json!([
        { "name": "all", "children": [1, 2] },
        { "name": "rig", "children": [3] },
        { "name": "skinned", "mesh": 0, "skin": 0 },
        { "name": "hand", "children": [4] },
        { "name": "sword", "mesh": 0 },
    ]);
    draft.set("/nodes", nodes).set("/skins", json!([{ "joints": [3] }]));
    let rise = draft.rise();
    for (node, name) in ["all", "rig", "skinned", "hand", "sword"].into_iter().enumerate() {
        draft.animate(name, (node, "translation"), rise.clone());
    }
    let project = draft.animate("smile", (4, "weights"), rise).placed();
    project.build(&[]).warns(&["crypt.toml:3:", "what its animations do to joints, morph weights", "its skin"]);
    assert_eq!(names(&project, "animations"), ["rest", "room_0_box_0_prop__all_clip", "room_0_box_0_prop__sword_clip"]);
}

#[test]
fn a_damaged_animation_is_an_error_unless_the_model_built_before() {
    let mut draft = chest();
    let (back, early, one) = (draft.times(&[1.0, 1.0]), draft.times(&[-1.0, 1.0]), draft.times(&[0.0]));
    let (zeros, endless) = (draft.floats(&[[0.0; 4]; 2]), draft.floats(&[[f32::INFINITY; 3]; 2]));
    let channel = draft.0["animations"][0]["channels"][0].clone();
    let faults = [
        (vec![("samplers/0/input", json!(back))], "don't rise"),
        (vec![("samplers/0/input", json!(early))], "negative"),
        (vec![("samplers/0/input", json!(99))], "accessor 99 doesn't exist"),
        (vec![("samplers/0/input", json!(0))], "wrong type"),
        (vec![("samplers/0/input", json!(-1))], "[0].samplers[0].input"),
        (vec![("samplers/0/output", json!(0))], "3 values for 2 keyframes"),
        (vec![("samplers/0/output", json!(endless))], "isn't finite"),
        (vec![("samplers/0/interpolation", json!("BEZIER"))], "BEZIER"),
        (vec![("samplers/0", json!({ "input": one, "output": 0, "interpolation": "CUBICSPLINE" }))], "one keyframe"),
        (vec![("channels/0/sampler", json!(1))], "`open` uses sampler 1"),
        (vec![("channels/0/target/node", json!(7))], "node 7, which doesn't exist"),
        (vec![("channels", json!([channel, channel]))], "two channels"),
        (vec![("channels/0/target/path", json!("rotation")), ("samplers/0/output", json!(zeros))], "no length"),
    ];
    for (edits, cause) in faults {
        let mut damaged = draft.clone();
        for (pointer, value) in edits {
            match damaged.0.pointer_mut(&format!("/animations/0/{pointer}")) {
                Some(old) => *old = value,
                None => drop(damaged.set(&format!("/animations/0/{pointer}"), value)),
            }
        }
        let project = damaged.placed();
        project.build(&[]).warns(&["crypt.toml:3:", "without its animations", cause, "animations = false"]);
        assert!(project.model("out/crypt.glb").get("animations").is_none());
        project.build(&["--set", "props.box.animations=false"]).succeeds();
        // The first release refused this extension.
        damaged.require("KHR_mesh_quantization").placed().build(&[]).fails(&[
            "crypt.toml:3:",
            cause,
            "export it again",
        ]);
    }
}

#[test]
fn clips_that_would_bog_godot_down_are_warned_of() {
    let project = chest().placed();
    project.write("configs/crypt.toml", "[props.box]\nmodel = 'box.glb'\ntotal = 1500\nscale = 0.1");
    project.build(&[]).succeeds();
    project.build(&["--engine", "godot"]).warns(&[
        "crypt.toml:2:",
        "1,500 clips",
        "2,250,000 tracks",
        "animations = false",
    ]);
    project.build(&["--engine", "godot", "--set", "props.box.animations=false"]).succeeds();
}

#[test]
fn past_the_limit_on_channels_nothing_is_animated() {
    let mut draft = Draft::new();
    let rise = draft.rise();
    (0..1001).for_each(|clip| _ = draft.animate(&format!("clip {clip}"), (0, "translation"), rise.clone()));
    let project = draft.placed();
    let spec =
        "split.rooms = 1\n[props.box]\nmodel = 'box.glb'\ncount = 1000\nscale = 0.1\n[props.one]\nmodel = 'box.glb'";
    project.write("configs/crypt.toml", spec);
    let advice = "use animations = false under [props.box]";
    project.build(&[]).warns(&["crypt.toml:3:", "1,002,001 channels", "limit of 1,000,000", advice]);
    assert!(project.model("out/crypt.glb").get("animations").is_none());
    project.build(&["--set", "props.box.animations=false"]).succeeds();
    assert_eq!(names(&project, "animations").len(), 1002);
}
