//! Tells the user what the viewer's atlas lacks.

use spritekiln::Warning;
use spritekiln::app::Frame;

/// The warnings of the last bake, so that each is printed once and not in every frame.
#[derive(Default)]
pub(super) struct BakeWarnings {
    printed: Vec<Warning>,
}

impl BakeWarnings {
    pub fn print_new(&mut self, frame: &Frame) {
        let warnings = &frame.bake_report().warnings;
        for warning in warnings.iter().filter(|warning| !self.printed.contains(warning)) {
            eprintln!("warning: {warning}");
        }
        self.printed.clone_from(warnings);
    }
}
