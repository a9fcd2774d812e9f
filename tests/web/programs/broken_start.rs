//! A game that fails before it has an `App`.

use spritekiln::prelude::*;

fn main() -> spritekiln::Result<()> {
    spritekiln::app::report_errors(|| Library::new().sprite("<b>ship</b>").map(drop))
}
