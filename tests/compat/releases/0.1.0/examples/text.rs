//! Text on panels: wrapping, alignment, right-to-left scripts, an outline and a scissored list.
//!
//! All of it is one draw call. Resize the window, and the glyphs are baked again at their new size.

use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(960.0, 540.0);
const GOLD: Color = Color::hex(0xffc83d);
const PALE: Color = Color::hex(0xdfe6ff);
const STORY: &str = "The kiln had been cold for a hundred years when the first spark fell in. \
                     By morning, every tile in the city was glowing, and no two were the same size.";
const GREETINGS: &str =
    "Grüß dich, Ångström!\nΚαλημέρα κόσμε\nЗдравствуй, мир\nمرحبا بالعالم\nשלום עולם\n♞ ★ ♥ → ½ ∞";

/// Its corners are 14 units, and all else stretches.
fn plate() -> spritekiln::Result<Asset> {
    let outline = Path::rounded_rect(Rect::new([1.0, 1.0], [38.0, 38.0]), 12.0);
    let fill = Gradient::linear([0.0, 0.0], [0.0, 40.0])
        .stop(0.3, Color::hex(0x353c70))
        .stop(0.7, Color::hex(0x23264d));
    let plate = Group::new().fill(outline.clone(), fill).stroke(outline, 2.0, Color::hex(0x8fa3f0));
    Ok(Asset::new(Drawing::new(plate)?).with_borders(14.0))
}

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    let plate = library.insert("plate", plate()?)?;

    // What never changes is laid out once.
    let font = Font::default();
    let title = TextStyle::new(&font, 72.0)
        .outline(5.0, Color::hex(0x7a2d8f))
        .anchor([0.5, 0.5])
        .layout("Spritekiln");
    let body = TextStyle::new(&font, 22.0).line_height(1.4);
    let greetings = body.clone().align(Align::Center).anchor([0.5, 0.0]).layout(GREETINGS);
    let score = TextStyle::new(&font, 34.0).anchor([0.5, 0.5]);

    App::new("Text", SIZE).background(Color::hex(0x151233)).run(library, move |frame| {
        let seconds = frame.seconds();
        frame.draw(Sprite::new(&title).at([480.0, 85.0]).rotated(0.04 * (seconds * 2.0).sin()).tinted(GOLD));

        // The panel takes its size from the text.
        let width = 430.0 + 70.0 * seconds.cos();
        let story = body.clone().wrap(width).align(Align::Justify).layout(STORY);
        let corner = vec2(64.0, 194.0);
        frame.draw(Sprite::panel(plate, story.bounds().translated(corner).expanded([24.0, 20.0])));
        frame.draw(Sprite::new(&story).at(corner).tinted(PALE));

        let window = Rect::new([620.0, 174.0], [300.0, 230.0]);
        frame.draw(Sprite::panel(plate, window));
        frame.scissored(window.expanded([-6.0; 2]), |frame| {
            let period = greetings.size().y;
            for copy in [0.0, 1.0, 2.0] {
                let top = window.min.y + period * copy - (seconds * 40.0) % period;
                frame.draw(Sprite::new(&greetings).at([window.center().x, top]).tinted(PALE));
            }
        });

        let points = score.layout(&format!("Score {:06}", (seconds * 1234.0) as u32));
        frame.draw(Sprite::new(&points).at([480.0, 480.0]).tinted(GOLD));
    })
}
