//! `--set` and its short forms, kept in the order typed so that the later one wins.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::{diagnostic::Result, spec::Override};

pub(super) const ENGINES: [&str; 4] = ["generic", "godot", "unity", "blender"];

/// Each flag's name and value. Clap's derive would keep a list for each flag, and lose the order between them.
pub(super) struct Overrides(Vec<(String, String)>);

impl Overrides {
    pub fn parse(&self) -> Result<Vec<Override>> {
        let parse = |(flag, value): &(String, String)| match flag.as_str() {
            "seed" => Ok(Override::text("--seed", "seed", value)),
            "salt" => Ok(Override::text("--salt", "salt", value)),
            "format" => Ok(Override::text("--format", "export.format", value)),
            "engine" => Ok(Override::text("--engine", "export.engine", value)),
            "plan" => Override::parse("export.plan=true"),
            _ => Override::parse(value),
        };
        self.0.iter().map(parse).collect()
    }

    /// The arguments that give these overrides again.
    pub fn as_arguments(&self) -> Vec<String> {
        let arguments = |(flag, value): &(String, String)| match flag.as_str() {
            "plan" => vec!["--plan".to_owned()],
            // On its own, such a value would be taken for a flag.
            _ if value.starts_with('-') => vec![format!("--{flag}={value}")],
            _ => vec![format!("--{flag}"), value.clone()],
        };
        self.0.iter().flat_map(arguments).collect()
    }
}

fn flags() -> Vec<Arg> {
    let flag = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).help(help).action(ArgAction::Append).help_heading("Overrides (the later one wins)")
    };
    vec![
        flag("set", "Set a key in every spec to a TOML value, as in --set map.width=96").value_name("KEY=VALUE"),
        flag("seed", "Set every spec's seed to this text, as typed: --seed 1e3 is seed = \"1e3\"")
            .value_name("TEXT")
            .allow_negative_numbers(true),
        flag("salt", "Set every spec's salt to this text, as typed: redraws every level, each differently")
            .value_name("TEXT")
            .allow_negative_numbers(true),
        flag("format", "Short for --set export.format=FORMAT").value_name("FORMAT").value_parser(["glb", "gltf"]),
        flag("engine", "Short for --set export.engine=ENGINE").value_name("ENGINE").value_parser(ENGINES),
        flag("plan", "Short for --set export.plan=true: also draw each level as an SVG")
            .num_args(0)
            .default_missing_value("true"),
    ]
}

impl Args for Overrides {
    fn augment_args(command: Command) -> Command {
        command.args(flags())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Overrides {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let mut given = Vec::new();
        for flag in flags() {
            let name = flag.get_id().as_str();
            let places = matches.indices_of(name).into_iter().flatten();
            let values = matches.get_many::<String>(name).into_iter().flatten();
            given.extend(places.zip(values).map(|(place, value)| (place, (name.to_owned(), value.clone()))));
        }
        given.sort();
        Ok(Self(given.into_iter().map(|(_, flag)| flag).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
