//! What a pack holds besides its art, and what takes the room in it.

use std::path::Path;

use spritekiln::{Result, pack};
use spritekiln_pack::internal::SizeReport;

pub(super) struct PackContents {
    pub maps: Vec<String>,
    pub projects: Vec<String>,
    pub fonts: Vec<String>,
    pub sizes: SizeReport,
}

impl PackContents {
    pub fn of(file: &Path) -> Result<Self> {
        let pack = pack::load(file)?;
        Ok(Self {
            maps: pack.maps().map(str::to_owned).collect(),
            projects: pack.projects().map(str::to_owned).collect(),
            fonts: pack.fonts().map(str::to_owned).collect(),
            sizes: SizeReport::of(&pack),
        })
    }
}
