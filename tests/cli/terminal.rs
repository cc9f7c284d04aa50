//! The progress bar, on a pseudo-terminal and in a log.

use std::{fs::File, io::Read, process::Stdio};

use rustix::pty::{self, OpenptFlags};

use crate::support::{Project, Running};

/// The bar appears after 0.3 s, so this doubles a pack until stderr gets something, or the build takes `seconds`.
fn stderr_of_a_long_build(flags: &[&str], on_terminal: bool, seconds: u64) -> String {
    let project = Project::with_crypt("");

    for count in (7..17).map(|power| format!("pack.count={}", 1 << power)) {
        let mut command = project.command(&[&["build", "--dry-run", "--jobs=1", "--set", &count], flags].concat());
        command.env("TERM", "xterm").stdout(Stdio::null());
        let mut reader: Box<dyn Read> = if on_terminal {
            let screen = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
            pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).unwrap();
            let name = pty::ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
            command.stderr(File::options().read(true).write(true).open(name).unwrap());
            Box::new(File::from(screen))
        } else {
            let (reader, writer) = std::io::pipe().unwrap();
            command.stderr(writer);
            Box::new(reader)
        };
        let start = std::time::Instant::now();
        let mut build = Running::start(&mut command);
        drop(command);
        let mut text = Vec::new();
        // A terminal ends with an error rather than an end of file.
        let _ = reader.read_to_end(&mut text);
        assert!(build.0.wait().unwrap().success());
        if !text.is_empty() || start.elapsed().as_secs() >= seconds {
            return String::from_utf8(text).unwrap();
        }
    }
    panic!("no pack took long enough");
}

#[test]
fn a_long_build_shows_a_bar_on_a_terminal_and_clears_it() {
    let text = stderr_of_a_long_build(&[], true, 20);
    assert!(text.contains(" levels, ") && text.ends_with("\x1b[2K"), "{text:?}");
}

#[test]
fn there_is_no_bar_in_a_log_or_with_quiet() {
    assert_eq!(stderr_of_a_long_build(&[], false, 1), "");
    assert_eq!(stderr_of_a_long_build(&["--quiet"], true, 1), "");
}
