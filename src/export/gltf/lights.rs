//! Point lights, in each importer's own idea of a candela.

use gltf_json::{
    extensions::scene::khr_lights_punctual::{Light, Type},
    validation::Checked::Valid,
};

use crate::{
    export::names,
    spec::{self, Engine},
};

pub(super) const EXTENSION: &str = "KHR_lights_punctual";

/// What three.js needs for a brightness of 1.
const CANDELA: f64 = 12.0;

/// The intensity that gives a brightness of 1. `tests/engines/run pictures` compares all but Unity.
fn unit(engine: Engine) -> f64 {
    match engine {
        Engine::Generic => CANDELA,
        // Godot takes the number as its energy. Both leave the division by π out of their diffuse term.
        Engine::Godot | Engine::Unity => CANDELA / std::f64::consts::PI,
        // It converts to watts at 683 lumens each, and then shows a watt as three.js shows a lumen.
        // It gets a little less because it ignores the range, towards which the others fade.
        Engine::Blender => 0.85 * CANDELA * 683.0,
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
