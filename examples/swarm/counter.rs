//! Writes numbers with sprites.

use spritekiln::prelude::*;

const ADVANCE: f32 = 22.0;

pub struct Counter {
    digits: Vec<SpriteId>,
    dot: SpriteId,
}

impl Counter {
    pub fn new(library: &Library) -> spritekiln::Result<Self> {
        let digits = (0..10).map(|digit| library.sprite(&format!("digit-{digit}")));
        Ok(Self { digits: digits.collect::<Result<_, _>>()?, dot: library.sprite("digit-dot")? })
    }

    /// `start` is the left end of the line's middle.
    pub fn draw(&self, frame: &mut Frame, start: Vec2, number: &str, unit: SpriteId) {
        let mut pen = start;
        for letter in number.chars() {
            let (glyph, width, drop) = match letter.to_digit(10) {
                Some(digit) => (self.digits[digit as usize], ADVANCE, 0.0),
                None => (self.dot, ADVANCE / 2.0, 11.5),
            };
            frame.draw(Sprite::new(glyph).at(pen + vec2(width / 2.0, drop)));
            pen.x += width;
        }
        pen.x += ADVANCE / 2.0 + frame.library()[unit].pivot().x;
        frame.draw(Sprite::new(unit).at(pen).tinted(Color::hex(0x8fd8ff)));
    }
}
