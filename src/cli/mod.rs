//! The command line: arguments in, an exit code out. Each command has a file, and prints through `console`.

mod build;
mod completions;
mod console;
mod diff;
mod init;
mod jobs;
mod messages;
mod overrides;
mod plugin;
mod preview;
mod project;
mod replace;
mod report;
mod schema;
mod showing;
mod summary;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use console::Console;

/// Compiles a folder of TOML dungeon specs into glTF levels, each with a JSON sidecar.
#[derive(Parser)]
#[command(name = "undercroft", bin_name = "undercroft", version, args_override_self = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print only errors and warnings
    #[arg(short, long, global = true, help_heading = "Messages", display_order = 100)]
    quiet: bool,

    /// When to color messages
    #[arg(long, global = true, value_name = "WHEN", default_value_t, help_heading = "Messages", display_order = 101)]
    color: ColorChoice,

    /// Who the messages are for
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    #[arg(help_heading = "Messages", display_order = 102)]
    message_format: messages::Format,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Arguments),
    Build(build::Arguments),
    Preview(preview::Arguments),
    Report(report::Arguments),
    Diff(diff::Arguments),
    Plugin(plugin::Arguments),
    Schema(schema::Arguments),
    Completions(completions::Arguments),
}

/// How a command ended, and its exit code. Clap exits with 2 for bad arguments too.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    /// `--check` found outputs that aren't current, or `diff` found a change.
    Differs = 1,
    Failed = 2,
}

/// Runs the command that the process's arguments name. It is public only for the binary.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.color, cli.quiet, cli.message_format);
    let ending = match cli.command {
        Command::Init(arguments) => init::run(arguments, &console),
        Command::Build(arguments) => build::run(arguments, &console),
        Command::Preview(arguments) => preview::run(arguments, &console),
        Command::Report(arguments) => report::run(arguments, &console),
        Command::Diff(arguments) => diff::run(arguments, &console),
        Command::Plugin(arguments) => plugin::run(arguments, &console),
        Command::Schema(arguments) => schema::run(arguments, &console),
        Command::Completions(arguments) => completions::run(arguments, Cli::command(), &console),
    };
    let status = ending.unwrap_or_else(|error| {
        console.diagnostics(&[error]);
        Status::Failed
    });
    ExitCode::from(status as u8)
}
