//! The tests, and the ways they bring specs before the judge.

mod advice;
mod cases;
mod draws;
mod engine_keys;
mod fit;
mod flows;
mod forms;
mod furnishing;
mod handmade;
mod looks;
mod options;
mod plots;
mod properties;
mod rare;
mod refusals;
mod rerolls;
mod sabotage;

use std::panic::{RefUnwindSafe, catch_unwind};

use rayon::prelude::*;

use crate::{
    checks::judge,
    proof::{doubts, doubts_of_refused},
    read::{Level, export},
    runs::setting,
    spec::Spec,
};

#[derive(Debug, PartialEq)]
enum Failure {
    Refused(String),
    Broken(String),
}

impl Failure {
    fn text(self) -> String {
        let (Self::Refused(text) | Self::Broken(text)) = self;
        text
    }
}

/// Builds a spec that fits and judges its level.
fn trial(spec: &Spec) -> Result<Level, Failure> {
    catch_unwind(|| {
        let files = export(&spec.name, &spec.to_string()).map_err(Failure::Refused)?;
        let level = Level::decode(spec, &files).map_err(Failure::Broken)?;
        judge(&level).map_err(Failure::Broken)?;
        Ok(level)
    })
    .unwrap_or_else(|_| Err(Failure::Broken("a panic".into())))
}

/// What may rightly become of a drawn spec.
enum Outcome {
    Sound {
        was_proved: bool,
    },
    /// For the very thing that wasn't proved to fit.
    RightlyRefused,
}

/// As `trial`, for a spec that may not fit.
fn try_drawn(spec: &Spec) -> Result<Outcome, Failure> {
    match trial(spec) {
        Ok(Level { sidecar, .. }) => Ok(Outcome::Sound { was_proved: doubts(spec, &sidecar).is_empty() }),
        Err(Failure::Refused(error)) if doubts_of_refused(spec).iter().any(|doubt| doubt.explains(&error)) => {
            // Of shapes, forms and trim, only a cave may fail a level.
            let has_caves = spec.looks_in_use().any(|look| look.may_be("cave"));
            match spec.has_looks() && !has_caves && export(&spec.name, &spec.unshaped().to_string()).is_ok() {
                true => Err(Failure::Refused(format!("it builds without its shapes, forms and trim: {error}"))),
                false => Ok(Outcome::RightlyRefused),
            }
        }
        Err(failure) => Err(failure),
    }
}

/// A level that the judge has passed.
fn sound(spec: &Spec) -> Level {
    trial(spec).unwrap_or_else(|failure| panic!("{}\n\n{spec}", failure.text()))
}

/// Runs a test for each number below `count`, on all cores.
fn each(count: u64, test: impl Fn(u64) + Sync + RefUnwindSafe) {
    // What a worker prints is shown under another test, so the first failure is run again here.
    if let Some(number) = (0..count).into_par_iter().find_first(|&number| catch_unwind(|| test(number)).is_err()) {
        test(number);
        panic!("case {number} failed, and then passed");
    }
}
