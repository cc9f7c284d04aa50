//! The numbers that describe a level. Their one table gives the sidecar's `metrics` and the keys of `[require]`.

use serde::Serialize;

/// Hands the table to another macro. A budget hangs on looks, so missing it is no reason to draw the rooms again.
/// `more` and `less` say what to change.
macro_rules! for_all_metrics {
    ($then:ident) => {
        $then! {
            /// Rooms on all storeys.
            Rooms { rooms: usize, budget: false,
                more: "raise `split.rooms` or `split.iterations`",
                less: "lower `split.rooms` or `split.iterations`" }
            /// Corridors and flights beyond a tree.
            Loops { loops: usize, budget: false,
                more: "raise `corridors.loops` or `rooms.size_weight`",
                less: "lower `corridors.loops` or `storeys.stairs`" }
            /// Rooms with one neighbour, start and exit aside.
            DeadEnds { dead_ends: usize, budget: false,
                more: "raise `split.rooms`, or lower `corridors.loops`",
                less: "raise `corridors.loops`" }
            /// Rooms from the start to the exit, both counted.
            MainPathRooms { main_path_rooms: usize, budget: false,
                more: "raise `split.rooms`, or lower `corridors.loops`",
                less: "lower `split.rooms`, or raise `corridors.loops`" }
            /// Metres along its middle.
            LongestCorridor { longest_corridor: f64, budget: false,
                more: "raise `rooms.offset`, or lower `rooms.size_weight`",
                less: "raise `rooms.size_weight`, or lower `rooms.offset`" }
            /// Square metres of rooms and corridors.
            FloorArea { floor_area: f64, budget: false,
                more: "enlarge [map], or raise `rooms.size_weight`",
                less: "shrink [map], or lower `rooms.size_weight`" }
            /// The fewest links from any key to a door that it opens; -1 with no key, which meets any rule.
            KeyDistance { key_distance: i64, budget: false,
                more: "raise `split.rooms`, use fewer locks, or put more rooms between a flow's key and its lock",
                less: "lower `split.rooms`, use more locks, or put fewer rooms between a flow's key and its lock" }
            /// A budget: every placed prop counts, and no helper geometry.
            Triangles { triangles: u64, budget: true,
                more: "add rooms or props",
                less: "use fewer rooms, fewer props or simpler models" }
            /// A budget: point lights.
            Lights { lights: usize, budget: true,
                more: "place more props with a `light`",
                less: "give props with a light a `light.most`, a lower `count` or a wider `spacing`" }
            /// A budget: the primitives that are drawn, each as often as it is placed.
            DrawCalls { draw_calls: u64, budget: true,
                more: "add rooms or props",
                less: "use fewer rooms, no trim, fewer props, or models with fewer parts and materials" }
        }
    };
}
pub(crate) use for_all_metrics;

macro_rules! define {
    ($($(#[$doc:meta])* $name:ident { $key:ident: $type:tt, budget: $budget:literal, more: $more:literal, less: $less:literal })+) => {
        /// Numbers that describe a level. `[require]` can hold each of them to a range.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
        #[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct Metrics { $($(#[$doc])* pub $key: $type,)+ }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Metric { $($name,)+ }

        impl Metrics {
            pub(crate) fn get(&self, metric: Metric) -> f64 {
                match metric { $(Metric::$name => self.$key as f64,)+ }
            }
        }

        impl Metric {
            pub const ALL: &[Self] = &[$(Self::$name,)+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($key),)+ }
            }

            pub fn is_budget(self) -> bool {
                match self { $(Self::$name => $budget,)+ }
            }

            /// What to change for more of it.
            pub fn to_raise(self) -> &'static str {
                match self { $(Self::$name => $more,)+ }
            }

            pub fn to_lower(self) -> &'static str {
                match self { $(Self::$name => $less,)+ }
            }
        }
    };
}
for_all_metrics!(define);
