//! Keys that take one of a few words.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Setting, setting};

/// A set of words, as an enum.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub(crate) enum $name { $(#[serde(rename = $word)] $variant),+ }

        impl From<$name> for &str {
            fn from(choice: $name) -> Self {
                match choice { $($name::$variant => $word),+ }
            }
        }

        impl Setting for $name {
            fn read(value: &Value) -> Result<Self, String> {
                match value.as_str().unwrap_or_default() {
                    $($word => Ok(Self::$variant),)+
                    other => Err(crate::diagnostic::suggestion(other, &[$($word),+])),
                }
            }

            fn schema() -> Value {
                json!({ "type": "string", "enum": [$($word),+] })
            }
        }

        setting!($name);
    };
}

choice!(Engine { Generic = "generic", Godot = "godot", Unity = "unity", Blender = "blender" });
choice!(Direction { Up = "up", Down = "down" });
choice!(RolePlace {
    Any = "any",
    DeadEnd = "dead_end",
    Largest = "largest",
    MainPath = "main_path",
    OffPath = "off_path",
    BeforeExit = "before_exit",
});
choice!(PropPlace {
    Floor = "floor",
    Wall = "wall",
    Corner = "corner",
    Center = "center",
    Grid = "grid",
    Door = "door",
    Lock = "lock",
    Secret = "secret",
    OneWay = "one_way",
    Key = "key",
    Plan = "plan",
});
choice!(
    /// A material that needs no file.
    BuiltIn {
        Brick = "brick",
        Cobblestone = "cobblestone",
        Dirt = "dirt",
        Flagstone = "flagstone",
        Marble = "marble",
        Planks = "planks",
        Rock = "rock",
        Water = "water",
    }
);
choice!(RoomShape {
    Rect = "rect",
    L = "l",
    T = "t",
    Cross = "cross",
    Octagon = "octagon",
    Round = "round",
    Ring = "ring",
    Hall = "hall",
    Cave = "cave",
});
choice!(
    /// North is the top of a plan.
    Compass { North = "north", East = "east", South = "south", West = "west" }
);
choice!(CorridorShape { Plain = "plain", Tunnel = "tunnel" });
choice!(CeilingForm { Flat = "flat", Beams = "beams", Vault = "vault" });
choice!(Filter { Linear = "linear", Nearest = "nearest" });
choice!(Format { Glb = "glb", Gltf = "gltf" });
choice!(Textures { Embed = "embed", Shared = "shared" });
