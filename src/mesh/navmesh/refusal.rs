//! The error for an agent that can't get everywhere.

use crate::{
    diagnostic::{Diagnostic, Key},
    furnish::{Furnished, SpaceId},
    geom::tidy,
    miss::{Miss, Remedy},
    spec::Agent,
};

/// `goal` is as in "a door". `has_props` says that the space has some that the agent can hit.
pub(super) fn too_wide(level: &Furnished, agent: &Agent, goal: &str, id: SpaceId, has_props: bool) -> Miss {
    let (spec, space, radius) = (&level.spec, &level.spaces[id], agent.radius);
    let has_flight = id.room().is_some_and(|room| level.layout.flights_of(room).next().is_some());
    let (way, remedy) = match (&space.handmade, has_flight, has_props) {
        (Some(room), ..) => {
            (format!("through the template `{}`", spec.templates[room.stamp.template].name), "wider ways in its plan")
        }
        (_, true, false) => ("past a flight".into(), "larger rooms: fewer of them, or a larger map"),
        (_, true, true) => ("past a flight or a solid prop".into(), "larger rooms and fewer solid props"),
        (_, false, false) if space.lining.is_some() => {
            ("past the kit's pillars".into(), "wider corridors, or a smaller `kit.scale`")
        }
        (_, false, _) => ("past a solid prop".into(), "fewer solid props"),
    };
    // Every flight has a cell round it, and solid props and plans leave a metre.
    let narrowest = if level.layout.flights.is_empty() { 1.0 } else { spec.map.cell_size.min(1.0) };
    let (rule, sure) = (Key::from("navmesh.agent_radius"), tidy(narrowest * 0.4));
    // A kit's relief takes from any way, so there a radius has to be tried.
    let is_sure = sure < radius && space.lining.is_none();
    let (values, label) = match is_sure {
        true => (vec![sure.into()], format!("the way {way} can be as narrow as {narrowest} m")),
        false => {
            ([0.75, 0.5, 0.25].map(|share| tidy(radius * share).into()).into(), format!("the way {way} is too narrow"))
        }
    };
    let error = Diagnostic::error(format!("an agent of radius {radius} m can't reach {goal} in {id}"))
        .label(label)
        .help(format!("use {remedy}"))
        .at(rule.clone());
    Miss { rule: rule.clone(), error, limit: None, remedies: vec![Remedy { key: rule, values, effect: "", is_sure }] }
}
