//! The names on the map. They lie in the world and grow with it, so each shows only near its own zoom.

use spritekiln::prelude::*;

const INK: Color = Color::hex(0x2c2a3a);
const PAPER: Color = Color::hex(0xfffaea);
const OUTLINE_PER_EM: f32 = 0.1;

/// A name is solid within this factor of its own zoom.
const SOLID_WITHIN: f32 = 1.7;
/// A name has faded away beyond this factor of its own zoom.
const GONE_BEYOND: f32 = 2.8;

struct Name {
    words: &'static str,
    position: Vec2,
    /// The zoom that the name is made for.
    zoom: f32,
    /// The em at that zoom, in design units.
    size: f32,
}

const NAMES: &[Name] = &[
    Name { words: "Ladybird Island", position: vec2(310.0, -375.0), zoom: 1.0, size: 38.0 },
    Name { words: "The Kiln Peaks", position: vec2(-340.0, -192.0), zoom: 1.0, size: 20.0 },
    Name { words: "Owlwood", position: vec2(-540.0, -190.0), zoom: 1.0, size: 18.0 },
    Name { words: "Mirror Lake", position: vec2(-315.0, -105.0), zoom: 1.0, size: 15.0 },
    Name { words: "Port Ember", position: vec2(0.0, -112.0), zoom: 1.0, size: 22.0 },
    Name { words: "Barley End", position: vec2(-505.0, 108.0), zoom: 1.0, size: 15.0 },
    Name { words: "Whale Sound", position: vec2(350.0, 128.0), zoom: 1.0, size: 20.0 },
    Name { words: "Crow Castle", position: vec2(70.0, -182.0), zoom: 1.3, size: 18.0 },
    Name { words: "Lantern Point", position: vec2(150.0, 44.0), zoom: 3.0, size: 20.0 },
    Name { words: "Crescent Bay", position: vec2(0.0, 85.0), zoom: 3.0, size: 24.0 },
    Name { words: "Miller's Fields", position: vec2(-160.0, -40.0), zoom: 3.0, size: 20.0 },
    Name { words: "Herring Quay", position: vec2(0.0, 21.0), zoom: 10.0, size: 20.0 },
    Name { words: "Market Square", position: vec2(35.0, -4.5), zoom: 10.0, size: 18.0 },
    Name { words: "The Walled Garden", position: vec2(0.0, -6.5), zoom: 12.0, size: 20.0 },
    Name { words: "Carp Pond", position: vec2(3.7, -0.05), zoom: 100.0, size: 22.0 },
    Name { words: "Kitchen Beds", position: vec2(-4.3, -0.45), zoom: 100.0, size: 22.0 },
    Name { words: "Tea for Two", position: vec2(-3.9, 0.32), zoom: 100.0, size: 22.0 },
    Name { words: "The Daisy Round", position: vec2(0.0, 1.42), zoom: 130.0, size: 24.0 },
    Name { words: "Seven-spot ladybird", position: vec2(0.4, -0.2), zoom: 1000.0, size: 26.0 },
    Name { words: "Ox-eye daisy", position: vec2(-0.36, 0.22), zoom: 1000.0, size: 26.0 },
];

pub struct Labels {
    /// One for each of the names.
    texts: Vec<Text>,
}

impl Labels {
    pub fn new() -> spritekiln::Result<Self> {
        let font = Font::parse(notosans::BOLD_ITALIC_TTF)?;
        let lay_out = |name: &Name| {
            let style = TextStyle::new(&font, name.size).anchor([0.5, 0.5]);
            style.outline(name.size * OUTLINE_PER_EM, INK).layout(name.words)
        };
        Ok(Self { texts: NAMES.iter().map(lay_out).collect() })
    }

    /// Draws through the frame's present camera, which must be the map's.
    pub fn draw(&self, frame: &mut Frame, zoom: f32) {
        for (name, text) in NAMES.iter().zip(&self.texts) {
            let opacity = opacity(zoom / name.zoom);
            if opacity > 0.0 {
                let label = Sprite::new(text).at(name.position).scaled(name.zoom.recip());
                frame.draw(label.tinted(PAPER.with_alpha(opacity)));
            }
        }
    }
}

fn opacity(magnification: f32) -> f32 {
    let factor = magnification.max(magnification.recip());
    let share = (GONE_BEYOND - factor) / (GONE_BEYOND - SOLID_WITHIN);
    share.clamp(0.0, 1.0)
}
