//! Point lights, in each importer's own idea of a candela.

use gltf_json::{
    extensions::scene::khr_lights_punctual::{Light, Type},
    validation::Checked::Valid,
};

use crate::{
    mesh::names,
    spec::{self, Engine},
};

pub(super) const EXTENSION: &str = "KHR_lights_punctual";

/// What three.js needs for a brightness of 1.
const CANDELA: f64 = 16.0;

/// The intensity that gives a brightness of 1.
fn unit(engine: Engine) -> f64 {
    match engine {
        Engine::Generic => CANDELA,
        // It takes the number as its energy, and its light falls off with the distance, not with the square.
        Engine::Godot => 2.0,
        // It converts to watts at 683 lumens each, and then shows a watt as three.js shows a lumen.
        Engine::Blender => CANDELA * 683.0,
        // URP leaves the division by π out of its diffuse term.
        Engine::Unity => CANDELA / std::f64::consts::PI,
    }
}

pub(super) fn light(rule: &str, light: &spec::Light, engine: Engine) -> Light {
    Light {
        name: Some(format!("{}_light", names::rule(rule))),
        type_: Valid(Type::Point),
        color: light.color.linear(),
        intensity: (light.brightness * unit(engine)) as f32,
        range: Some(light.range as f32),
        spot: None,
        extensions: None,
        extras: None,
    }
}

/// What turns an engine's intensity into three.js's.
pub(crate) fn light_scale(engine: Engine) -> f64 {
    unit(Engine::Generic) / unit(engine)
}
