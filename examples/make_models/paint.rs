//! The models' materials: plain colours.

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    Oak,
    Walnut,
    Iron,
    Gold,
    Stone,
    Ashlar,
    Slate,
    Flame,
    Ember,
    Rust,
    Bone,
    Straw,
    Sacking,
    Soot,
    Moonlight,
    Timber,
    Rubble,
    Crystal,
    Alabaster,
    Crimson,
    Pool,
    Ruby,
    Sapphire,
    Amber,
}

impl Paint {
    /// Oak and walnut in turn, so that boards stand apart without a texture.
    pub fn board(index: usize) -> Self {
        [Self::Oak, Self::Walnut][index % 2]
    }

    /// Its colour, how metallic and how rough it is, and its glow.
    fn finish(self) -> ([f64; 3], f64, f64, [f64; 3]) {
        // Colours are linear. Metals are only partly metallic: a true one is black where there is no sky to reflect.
        match self {
            Self::Oak => ([0.33, 0.165, 0.06], 0.0, 0.8, [0.0; 3]),
            Self::Walnut => ([0.22, 0.1, 0.038], 0.0, 0.8, [0.0; 3]),
            Self::Iron => ([0.075, 0.08, 0.095], 0.3, 0.55, [0.0; 3]),
            Self::Gold => ([0.95, 0.6, 0.1], 0.4, 0.4, [0.1, 0.055, 0.005]),
            Self::Stone => ([0.36, 0.34, 0.31], 0.0, 0.9, [0.0; 3]),
            Self::Ashlar => ([0.45, 0.4, 0.32], 0.0, 0.9, [0.0; 3]),
            Self::Slate => ([0.22, 0.21, 0.2], 0.0, 0.9, [0.0; 3]),
            Self::Flame => ([0.0; 3], 0.0, 1.0, [1.0, 0.62, 0.1]),
            Self::Ember => ([0.0; 3], 0.0, 1.0, [1.0, 0.22, 0.015]),
            Self::Rust => ([0.17, 0.075, 0.04], 0.2, 0.8, [0.0; 3]),
            Self::Bone => ([0.72, 0.66, 0.5], 0.0, 0.7, [0.0; 3]),
            Self::Straw => ([0.46, 0.33, 0.1], 0.0, 1.0, [0.0; 3]),
            Self::Sacking => ([0.27, 0.24, 0.17], 0.0, 1.0, [0.0; 3]),
            Self::Soot => ([0.01; 3], 0.0, 1.0, [0.0; 3]),
            Self::Moonlight => ([0.0; 3], 0.0, 1.0, [0.25, 0.42, 0.8]),
            Self::Timber => ([0.27, 0.17, 0.09], 0.0, 0.9, [0.0; 3]),
            Self::Rubble => ([0.17, 0.15, 0.13], 0.0, 0.9, [0.0; 3]),
            Self::Crystal => ([0.04, 0.3, 0.42], 0.0, 0.25, [0.02, 0.25, 0.42]),
            Self::Alabaster => ([0.72, 0.69, 0.62], 0.0, 0.6, [0.0; 3]),
            Self::Crimson => ([0.33, 0.015, 0.025], 0.0, 0.9, [0.0; 3]),
            Self::Pool => ([0.02, 0.16, 0.22], 0.0, 0.15, [0.01, 0.09, 0.13]),
            Self::Ruby => ([0.0; 3], 0.0, 1.0, [0.75, 0.05, 0.06]),
            Self::Sapphire => ([0.0; 3], 0.0, 1.0, [0.05, 0.16, 0.75]),
            Self::Amber => ([0.0; 3], 0.0, 1.0, [0.95, 0.7, 0.25]),
        }
    }

    /// As a vertex has it.
    pub fn color(self) -> [u8; 4] {
        let ([r, g, b], ..) = self.finish();
        [r, g, b, 1.0].map(|part| (part * 255.0).round() as u8)
    }

    pub fn material(self) -> Value {
        let ([r, g, b], metallic, roughness, glow) = self.finish();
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
