//! The models' materials: plain colours.

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    Oak,
    Walnut,
    Iron,
    Gold,
    Stone,
    Slate,
    Flame,
    Ember,
}

impl Paint {
    /// Oak and walnut in turn, so that boards stand apart without a texture.
    pub fn board(index: usize) -> Self {
        [Self::Oak, Self::Walnut][index % 2]
    }

    pub fn material(self) -> Value {
        // Colours are linear. Metals are only partly metallic: a true one is black where there is no sky to reflect.
        let ([r, g, b], metallic, roughness, glow) = match self {
            Self::Oak => ([0.33, 0.165, 0.06], 0.0, 0.8, [0.0; 3]),
            Self::Walnut => ([0.22, 0.1, 0.038], 0.0, 0.8, [0.0; 3]),
            Self::Iron => ([0.075, 0.08, 0.095], 0.3, 0.55, [0.0; 3]),
            Self::Gold => ([0.95, 0.6, 0.1], 0.4, 0.4, [0.1, 0.055, 0.005]),
            Self::Stone => ([0.36, 0.34, 0.31], 0.0, 0.9, [0.0; 3]),
            Self::Slate => ([0.22, 0.21, 0.2], 0.0, 0.9, [0.0; 3]),
            Self::Flame => ([0.0; 3], 0.0, 1.0, [1.0, 0.62, 0.1]),
            Self::Ember => ([0.0; 3], 0.0, 1.0, [1.0, 0.22, 0.015]),
        };
        json!({
            "name": format!("{self:?}").to_lowercase(),
            "pbrMetallicRoughness": {
                "baseColorFactor": [r, g, b, 1.0],
                "metallicFactor": metallic,
                "roughnessFactor": roughness,
            },
            "emissiveFactor": glow,
        })
    }
}
