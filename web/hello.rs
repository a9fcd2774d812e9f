//! A ship that turns in a window, from a pack.

use spritekiln::prelude::*;

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    library.add(pack::parse(spritekiln_example_art::HELLO)?.art())?;
    let [ship, planet] = library.sprites_named(["ship", "planet"])?;

    App::new("Hello", [480.0, 320.0]).background(Color::hex(0x151233)).run(library, move |frame| {
        frame.draw(Sprite::new(planet).at([310.0, 120.0]));
        frame.draw(Sprite::new(ship).at([130.0, 210.0]).rotated(frame.seconds()));
    })
}
