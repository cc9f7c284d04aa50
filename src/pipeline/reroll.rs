//! The search for another draw of one wing, once the level's seed is settled.
//!
//! As for the level itself, a draw that can't be furnished as asked is followed by the next only with `retry`.

use super::search::{Found, Search, Stop};
use crate::{
    diagnostic::{Diagnostic, counted},
    layout::reroll::{Wing, refusal},
    miss::{Failure, Miss},
    spec::Reroll,
};

impl Search<'_> {
    pub fn reroll(&self, before: Found, reroll: &Reroll) -> Result<Found, Stop> {
        let Found { level, is_retried, mut warnings, .. } = before;
        let (spec, wing) = (&*self.spec, Wing::of(&self.spec, &level.layout, reroll));
        if wing.rooms.len() > 1 && wing.rooms.len() == spec.split.leaves.count() {
            warnings.push(whole_storey(reroll, &wing));
        }
        let (mut rejections, mut missed, mut misses, mut wasted) = (Vec::new(), None, 0, 0);
        for number in 0..wing.attempts(&level.layout) {
            let drawn = wing.attempt(spec, &level.layout, number, self.cancel);
            if self.cancel.is_set() {
                return Err(Stop::Cancelled);
            }
            match drawn.map(|layout| self.furnish_and_mesh(layout, level.fitting, Some(&level), &mut wasted)) {
                Err(rejection) => rejections.push(rejection),
                Ok(Ok(found)) => return Ok(Found { is_retried: is_retried || misses > 0, warnings, ..found }),
                Ok(Err(refusal @ Failure::Refused(_))) => return Err(Stop::Failed(refusal)),
                Ok(Err(Failure::Missed(miss))) => (missed, misses) = (Some(miss), misses + 1),
            }
            if misses > 0 && !(spec.retry && self.retry_limit.allows(misses, wasted)) {
                break;
            }
        }
        Err(Stop::Failed(match missed {
            Some(miss) => {
                let note =
                    format!("the level builds without [{}], so another `seed` there may do", reroll.key().table());
                Miss { error: miss.error.clone().note(note), ..*miss }.into()
            }
            None => refusal(spec, &level.layout, reroll, &wing, &mut rejections).into(),
        }))
    }
}

fn whole_storey(reroll: &Reroll, wing: &Wing) -> Diagnostic {
    Diagnostic::warning(format!("the wing of [{}] is the whole storey", reroll.key().table()))
        .label(format!(
            "they lie on both sides of its first cut, so all {} are drawn again",
            counted(wing.rooms.len(), "room")
        ))
        .help("to keep more, give the rooms on each side a [reroll] table of their own")
        .at(reroll.key())
}
