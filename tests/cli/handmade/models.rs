//! A template's `model`.

use serde_json::json;

use super::{corrected, drawn, having, project};

const PLAN: &str = "#........#\n#........#\n#........#\n+........+\n+........+\n#........#\n#........#\n#........#\n#........#\n####++####";
const MODEL: &str = "model = 'models/chapel.glb'";

#[test]
fn a_model_stands_in_for_floor_walls_and_ceiling_but_not_for_their_colliders() {
    let project =
        project(&drawn(PLAN, &format!("{MODEL}\n[walls]\ntrim = 'marble'\n[ceilings]\n[export]\nengine = 'godot'")));
    project.build(&[]).succeeds();
    let (level, model) = (project.sidecar("crypt"), project.model("out/crypt.glb"));
    let stem = format!("{}_", having(&level, "rooms", "role", "crypt")[0]["node"].as_str().unwrap());
    let nodes = model["nodes"].as_array().unwrap().iter();
    let parts = Vec::from_iter(nodes.filter_map(|node| node["name"].as_str()?.strip_prefix(&stem)));
    assert_eq!(
        parts,
        ["walls", "model", "model__0_kit", "floor_body-colonly", "walls_body-colonly", "ceiling_body-colonly"]
    );
}

#[test]
fn a_model_needs_sockets_walls_and_a_plan_that_it_lies_over() {
    let (walled, right) = (format!("{MODEL}\n[walls]"), drawn(PLAN, &format!("{MODEL}\n[walls]")));
    corrected(&drawn(PLAN, MODEL), [14, 9], &["needs [walls]"], &right);
    corrected(&drawn(&PLAN.replace('+', "#"), &walled), [14, 9], &["no + in its plan"], &right);
    corrected(
        &(right.clone() + "[map]\ncell_size = 2"),
        [14, 9],
        &["doesn't lie over the plan", "x = -8 to 8"],
        &right,
    );
    corrected(&right.replace("chapel", "chapell"), [14, 9], &["can't use the model"], &right);
    let storeys = |height| format!("{right}[storeys]\nheight = {height}");
    corrected(&storeys(4.0), [14, 9], &["another storey", "height = 6.7 under [storeys]"], &storeys(6.7));
    let pillar =
        |chance| drawn(&PLAN.replacen("#..", "#.o", 1), &format!("legend.o = {{ wall = true{chance} }}\n{walled}"));
    corrected(&pillar(", chance = 0.5"), [14, 36], &["can't leave a wall or a pit to chance"], &pillar(""));
}

#[test]
fn what_a_rooms_model_loses_is_warned_of() {
    let project = project("");
    let (glb, mut json) = (project.read("configs/models/chapel.glb"), project.model("configs/models/chapel.glb"));
    json["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 1, "znear": 0.1 } }]);
    json["nodes"][0]["camera"] = 0.into();
    json["buffers"][0]["uri"] = "chapel.bin".into();
    // The header, the JSON with its own header, and the header of the binary chunk.
    let data = 28 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    project.write("configs/models/chapel.bin", &glb[data..]);
    project.write("configs/models/chapel.gltf", json.to_string());
    project.write("configs/crypt.toml", drawn(PLAN, "model = 'models/chapel.gltf'\n[walls]"));
    project.build(&[]).warns(&["part of the model", "camera"]);
}
