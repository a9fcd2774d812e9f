//! The `doctor` subcommand.

mod adapters;
mod color;
mod coverage;
mod expectation;
mod frame_timer;
mod guard;
mod json;
mod report;
mod scene;
mod scenes;
#[cfg(test)]
mod tests;
mod text;
mod timing;

use clap::Args;

use self::report::Report;
use crate::{CommandResult, output};

/// Check that each graphics adapter draws correctly, time it, and print a report to paste into a bug
///
/// Set WGPU_BACKEND to vulkan, metal, dx12 or gl to check one back end alone.
#[derive(Args)]
pub struct Doctor {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Doctor {
    pub fn run(self) -> CommandResult {
        let report = Report { adapters: adapters::examine_all(&scenes::all()) };
        let printed =
            if self.json { format!("{:#}\n", json::report(&report)) } else { text::report(&report) };
        output::print(&printed)?;
        report.verdict()
    }
}
