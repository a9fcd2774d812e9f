//! Compiles each game's art into a pack.

use spritekiln_core::Result;
use spritekiln_import::{lottie, svg};
use spritekiln_pack::{Builder, Characters};

/// Where the fox stands, as a share of its art.
const SOLES: [f32; 2] = [0.5, 0.9];

fn main() -> Result<()> {
    Builder::new().file("../../assets/space.svg")?.write_for_cargo("hello")?;
    with_font()?.file("../../assets/puzzle.svg")?.write_for_cargo("puzzle")?;
    pack_runner()?;
    pack_shooter()?;
    pack_showcase()
}

/// The small games' words are all in ASCII, so that is all that they keep of the font.
fn with_font() -> Result<Builder> {
    let ascii: String = (' '..='~').collect();
    let mut builder = Builder::new();
    builder.font("bold", notosans::BOLD_TTF, &Characters::of(&ascii))?;
    Ok(builder)
}

fn pack_runner() -> Result<()> {
    with_font()?
        .file("../../assets/meadow/trail.tmx")?
        .art(svg::Options::new().numbered_clips().frame_rate(8.0).load("../../assets/meadow/things.svg")?)?
        .art(lottie::Options::new().anchor(SOLES).puppets().load("../../assets/fox.json")?)?
        .write_for_cargo("runner")
}

fn pack_shooter() -> Result<()> {
    with_font()?
        .file("../../assets/space.svg")?
        .group("large")
        .file("../../assets/blast.json")?
        .write_for_cargo("shooter")
}

fn pack_showcase() -> Result<()> {
    let path = |name: &str| format!("../../assets/showcase/{name}.svg");
    // The player types a name, so the fonts keep more than the game's own words.
    let punctuation: String = (' '..='~').chain(['’', '…', '×']).collect();
    let characters =
        Characters::of(&punctuation).with_script("Latin")?.with_script("Greek")?.with_script("Cyrillic")?;
    Builder::new()
        .font("regular", notosans::REGULAR_TTF, &characters)?
        .font("bold", notosans::BOLD_TTF, &characters)?
        .file(path("gear"))?
        .file(path("icons"))?
        .file(path("island"))?
        .file(path("scenery"))?
        .art(svg::Options::new().numbered_clips().load(path("gloams"))?)?
        .art(svg::Options::new().puppets().load(path("watch"))?)?
        .write_for_cargo("showcase")
}
