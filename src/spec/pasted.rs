//! A seed that was pasted from a sidecar to keep its level, and that makes another.

use super::Spec;
use crate::diagnostic::Diagnostic;

/// Whether the spec's seed has what a build adds to one: an attempt's number, as in `42#3`, or the spec's own salt.
/// Any other pasted seed can't be told from a typed one.
pub(super) fn is_pasted(spec: &Spec) -> bool {
    let has_attempt = spec.seed.rsplit_once('#').is_some_and(|(first, attempt)| {
        let is_a_later_one = attempt.parse::<u64>().is_ok_and(|number| number > 1 && number.to_string() == attempt);
        // `Dungeon #2` is a name.
        is_a_later_one && first.ends_with(|last: char| !last.is_whitespace())
    });
    has_attempt || spec.salt.as_ref().is_some_and(|salt| spec.seed.contains(&format!("+{salt}")))
}

/// `made` is the seed that the level came from. `is_numbered` if a pack joined the level's number to the spec's.
pub(super) fn warning(spec: &Spec, made: &str, is_numbered: bool) -> Diagnostic {
    let (pasted, in_toml) = (&spec.seed, toml::Value::from(made));
    let warning = Diagnostic::warning(format!("the seed `{pasted}` doesn't keep its level: this one is `{made}`"));
    let (cause, cure) = match (spec.salt.is_some(), is_numbered) {
        (false, false) => (
            "its level misses a rule of this spec, so later attempts were made",
            format!("set `attempts = 1` to see which, and loosen that rule; or keep this level: `seed = {in_toml}`"),
        ),
        (true, false) => ("the salt is joined to it", "remove `salt`, and set `attempts = 1`".into()),
        (false, true) => (
            "a pack joins each level's number to it",
            "move it under [pack.level.N], with `attempts = 1`, or remove [pack]".into(),
        ),
        (true, true) => (
            "the salt and each level's number are joined to it",
            "remove `salt`, and move the seed under [pack.level.N], with `attempts = 1`".into(),
        ),
    };
    warning.at("seed").label(cause).help(cure)
}
