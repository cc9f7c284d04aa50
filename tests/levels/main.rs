//! The judge of levels: it reads only the exported bytes and shares no code with the generator.
//!
//! `read` decodes a level's files, `checks` holds what every level must keep, and `suites` holds
//! the tests. A new feature adds its keys to `spec` and `random`, a line to `checks::ALL`, and a
//! broken level that its check catches to `suites::sabotage`.

/// Ends a check with a complaint unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($complaint:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($complaint)+));
        }
    };
}

mod barriers;
mod checks;
mod faces;
mod flight;
mod kit;
mod modular;
mod outline;
mod placed;
mod player;
mod proof;
mod random;
mod read;
mod runs;
mod space;
mod spec;
mod states;
mod suites;
mod survey;
mod tree;
mod ways;

/// The first thing found wrong.
type Verdict = Result<(), String>;
