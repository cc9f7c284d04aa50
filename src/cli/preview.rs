//! `undercroft preview`: the page, served live while the specs are watched.

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, TcpListener},
    thread,
    time::Instant,
};

use super::{Status, console::Console, messages::Message, showing::Showing};
use crate::{
    build::{self, Watcher},
    diagnostic::{Diagnostic, Result, counted},
    preview::{self, Live},
};

const AFTER_HELP: &str = "\
Examples:
  undercroft preview                                 every spec in configs
  undercroft preview configs/crypt.toml --seeds 11   one spec, beside other seeds of it

It prints the page's address, writes no file, and runs until Ctrl+C. Only the 3D view needs a network, for three.js.";

/// Show levels in a browser as their specs are edited
///
/// Serves the report's page on 127.0.0.1, and keeps it current whenever a spec, or a file that it uses, is saved. A
/// level opens in 3D, to orbit or to walk.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Arguments {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7370)]
    port: u16,

    #[command(flatten)]
    showing: Showing,
}

pub(super) fn run(Arguments { port, showing }: Arguments, console: &Console) -> Result<Status> {
    let selection = showing.selection()?;
    let mut loaded = build::load(&selection);
    if loaded.sources.is_empty() {
        console.diagnostics(&loaded.diagnostics);
        return Ok(Status::Failed);
    }
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| unavailable(port, &error))?;
    let address = listener.local_addr().map_err(|error| unavailable(port, &error))?;
    let live = Live::new(showing.seeds());
    let server = preview::Server::new(listener, live.clone()).map_err(|error| unavailable(port, &error))?;
    thread::spawn(|| server.run());
    let mut watcher = Watcher::new();
    watcher.follow(&loaded.inputs)?;
    console.message(&Message::Address { url: format!("http://{address}/") })?;
    console.status("open that address in a browser; Ctrl+C ends the preview");
    thread::scope(|scope| {
        loop {
            let (start, pass) = (Instant::now(), live.update(loaded));
            scope.spawn(move || {
                let Some(tally) = pass.run() else { return };
                console.diagnostics(&tally.diagnostics);
                let (levels, failed) = (counted(tally.levels, "level"), counted(tally.failed_specs, "spec"));
                console.status(&format!("showing {levels}, {failed} failed ({:.2} s)", start.elapsed().as_secs_f64()));
            });
            watcher.wait();
            loaded = build::load(&selection);
            watcher.follow(&loaded.inputs)?;
        }
    })
}

fn unavailable(port: u16, error: &io::Error) -> Diagnostic {
    let choice = "choose another with --port N, or any free one with --port 0";
    if error.kind() == ErrorKind::AddrInUse {
        return Diagnostic::error(format!("port {port} is in use"))
            .label(format!("a preview may be running already, at http://127.0.0.1:{port}/"))
            .help(choice);
    }
    Diagnostic::error(format!("can't listen on port {port}: {error}")).help(choice)
}
