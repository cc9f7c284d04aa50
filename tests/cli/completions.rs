//! `completions`.

use crate::support::Project;

#[test]
fn each_shell_learns_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = Project::new().run(&["completions", shell]);
        for word in ["init", "build", "preview", "report", "schema", "dry-run", "seeds", "engine"] {
            run.succeeds().prints(word);
        }
    }
    Project::new().run(&["completions", "dos"]).fails(&["bash", "zsh"]);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_command_a_flag_and_a_value() {
    let project = Project::new();
    project.write("completions", &project.run(&["completions", "bash"]).succeeds().stdout);
    for (typed, expected) in [("pre", "preview"), ("build --dry", "--dry-run"), ("build --engine go", "godot")] {
        let script = format!(
            r#". ./completions; COMP_WORDS=(undercroft {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _undercroft undercroft "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo -n "${{COMPREPLY[*]}}""#
        );
        let run = crate::support::Run::of(&mut project.command_of("bash".as_ref(), &["-c", &script]));
        assert_eq!(run.succeeds().stdout, expected);
    }
}
