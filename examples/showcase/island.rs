//! Where things are. The artist marks them with named points in `island.svg`.

use spritekiln::prelude::*;

use super::route::Route;

pub const AREA: Rect = Rect { min: Vec2::ZERO, max: vec2(2400.0, 1500.0) };
pub const ROAD_WIDTH: f32 = 76.0;

pub struct Island {
    pub routes: [Route; 2],
    /// Where a soldier can be posted.
    pub plots: Vec<Vec2>,
    pub cottages: Vec<Vec2>,
    pub keep: Vec2,
    pub mill: Vec2,
}

impl Island {
    pub fn new(library: &Library) -> spritekiln::Result<Self> {
        let art = &library[library.sprite("island")?];
        let numbered = |name: &str| -> Vec<Vec2> {
            (0..).map_while(|number| art.point(&format!("point_{name}_{number}")).ok()).collect()
        };
        Ok(Self {
            routes: [Route::through(&numbered("north")), Route::through(&numbered("south"))],
            plots: numbered("plot"),
            cottages: numbered("cottage"),
            keep: art.point("point_keep")?,
            mill: art.point("point_mill")?,
        })
    }

    /// Where the gloams come from.
    pub fn rifts(&self) -> impl Iterator<Item = Vec2> {
        self.routes.iter().map(|route| route.points()[0])
    }
}
