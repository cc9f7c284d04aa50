//! `--jobs`.

use crate::diagnostic::{Diagnostic, Result};

#[derive(clap::Args)]
pub(super) struct Jobs {
    /// How many levels to build at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn start_threads(&self) -> Result<()> {
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from)).use_current_thread();
        threads.build_global().map_err(|error| {
            Diagnostic::error(format!("can't start the threads: {error}")).help("ask for fewer with --jobs")
        })
    }
}
