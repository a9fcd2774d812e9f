//! What a pack holds besides its art, and what takes the room in it.

use spritekiln::pack::Pack;
use spritekiln_pack::internal::SizeReport;

pub(super) struct PackContents {
    pub maps: Vec<String>,
    pub projects: Vec<String>,
    pub fonts: Vec<String>,
    pub sizes: SizeReport,
}

impl PackContents {
    pub fn of(pack: &Pack) -> Self {
        Self {
            maps: pack.maps().map(str::to_owned).collect(),
            projects: pack.projects().map(str::to_owned).collect(),
            fonts: pack.fonts().map(str::to_owned).collect(),
            sizes: SizeReport::of(pack),
        }
    }
}
