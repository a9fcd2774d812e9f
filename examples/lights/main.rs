//! A dungeon at night: lights with soft shadows, drifting fog and a chain of post-processing.
//!
//! The torch turns to the pointer, and the explorer follows it. The keys 1 to 6 switch the parts of the picture, and
//! Tab shows the counters.

mod chain;
mod dungeon;
mod explorer;
mod fog;
mod hud;
mod lamps;
mod settings;

use spritekiln::prelude::*;

use self::dungeon::Dungeon;
use self::explorer::Explorer;
use self::fog::Fog;
use self::hud::Hud;
use self::lamps::Lamps;
use self::settings::{Feature, Settings};

const SIZE: Vec2 = vec2(960.0, 560.0);
const AMBIENT: Color = Color::hex(0x1e233a);
/// Everything is on one layer, so the dark covers what is drawn before it and leaves what follows bright.
const LIGHT_LAYER: i32 = 0;

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    library.add(svg::parse(include_bytes!("../../assets/dungeon.svg"))?)?;
    let mut dungeon = Dungeon::new(&library)?;
    let mut explorer = Explorer::new(&library)?;
    let mut fog = Fog::new(&library)?;
    let lamps = Lamps::new(&library)?;
    let hud = Hud::new()?;
    let mut settings = Settings::new();
    let no_occluders = Occluders::new();

    App::new("Lights", SIZE).background(Color::BLACK).run(library, move |frame| {
        settings.read_keys(frame.input());
        explorer.update(frame, &dungeon);

        frame.post_processed(&chain::chosen_by(&settings), |frame| {
            dungeon.draw(frame);
            lamps.draw_stands(frame);
            if settings.is_on(Feature::Fog) {
                fog.draw(frame);
            }
            explorer.draw(frame);
            if settings.is_on(Feature::Lights) {
                let occluders =
                    if settings.is_on(Feature::Shadows) { dungeon.occluders() } else { &no_occluders };
                frame.lit(AMBIENT, LIGHT_LAYER, |frame| {
                    lamps.shine(frame, occluders);
                    explorer.shine(frame, occluders);
                });
            }
            lamps.draw_glowing_parts(frame);
        });
        hud.draw(frame, &settings);
    })
}
