//! `undercroft completions`: a script for a shell.

use clap_complete::Shell;

use super::{Status, console::Console};
use crate::diagnostic::Result;

const AFTER_HELP: &str = "\
To load it in every new shell:
  bash         add to ~/.bashrc:   eval \"$(undercroft completions bash)\"
  zsh          add to ~/.zshrc, after compinit:   eval \"$(undercroft completions zsh)\"
  elvish       add to rc.elv:   eval (undercroft completions elvish | slurp)
  fish         undercroft completions fish > ~/.config/fish/completions/undercroft.fish
  powershell   add to $PROFILE:   undercroft completions powershell | Out-String | Invoke-Expression";

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Arguments {
    /// The shell that is to read it
    shell: Shell,
}

pub(super) fn run(Arguments { shell }: Arguments, mut command: clap::Command, console: &Console) -> Result<Status> {
    // Into memory first: the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "undercroft", &mut script);
    console.result(String::from_utf8_lossy(&script).trim_end()).map(|()| Status::Done)
}
