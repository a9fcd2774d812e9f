//! A talk with a smith: typewriter text with emoji, icons and links, and a chat field.
//!
//! Space or a click goes on, and the underlined words are choices. Enter opens the chat, and Escape leaves it.

mod chat;
mod script;
mod speech;

use spritekiln::prelude::*;

use self::chat::Chat;
use self::speech::Speech;

pub(crate) const SIZE: Vec2 = vec2(960.0, 600.0);
const GOLD: Color = Color::hex(0xffc83d);
const PALE: Color = Color::hex(0xe9edfa);

fn main() -> spritekiln::Result<()> {
    let (app, library, update) = game()?;
    app.run(library, update)
}

pub(crate) fn game() -> spritekiln::Result<(App, Library, impl FnMut(&mut Frame) + 'static)> {
    let mut library = Library::new();
    library.add(svg::parse(include_bytes!("../../assets/smithy.svg"))?)?;
    let [forge, smith, plate] = library.sprites_named(["forge", "smith", "plate"])?;
    let panel = library.insert("panel", library[plate].clone().with_borders(14.0))?;

    // Inter has a weight axis and an italic face. DejaVu adds Arabic and Hebrew, and Noto the emoji.
    let font = Font::parse(damascene_fonts_inter::INTER_VARIABLE)?
        .with_face(&Font::parse(damascene_fonts_inter::INTER_VARIABLE_ITALIC)?)?
        .with_fallback(&Font::default())?
        .with_fallback(&Font::parse(damascene_fonts_emoji::NOTO_COLOR_EMOJI)?)?;
    let markup = Markup::new()
        .icons(&library)
        .style("name", Span::new().bold().color(GOLD))
        .style("price", Span::new().weight(600.0).color(GOLD))
        .style("wave", Span::new().color(Color::hex(0x8fd8e8)))
        .style("shake", Span::new().weight(800.0).color(Color::hex(0xff7a5c)));
    let mut speech = Speech::new(&font, &markup, panel)?;
    let mut chat = Chat::new(&font, &markup, panel)?;

    let app = App::new("Dialogue", SIZE).background(Color::hex(0x130f1e));
    Ok((app, library, move |frame: &mut Frame| {
        let result = chat.update(frame).and_then(|took_keys| speech.update(frame, !took_keys));
        if let Err(error) = result {
            frame.fail(error);
        }
        let breath = 1.0 + (frame.seconds() * 2.0).sin() * 0.006;
        frame.draw(Sprite::new(forge).at([1.0, 1.0]));
        frame.draw(Sprite::new(smith).at([270.0, 420.0]).stretched([1.0, breath]));
        speech.draw(frame);
        chat.draw(frame);
    }))
}
