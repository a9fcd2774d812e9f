//! The land that each side holds, as translucent fills. The blue one has a hole around the stone circle.

use spritekiln::FillRule;
use spritekiln::prelude::*;

use super::{curve, ghost};

pub const BLUE: Color = Color::hex(0x1a7dff);
pub const RED: Color = Color::hex(0xf5323c);
const FILL_OPACITY: f32 = 0.14;
/// Bands of these widths lie along the border, so that the colour deepens towards it.
const BAND_WIDTHS: [f32; 2] = [30.0, 16.0];
const BAND_OPACITY: f32 = 0.2;
const BORDER_WIDTH: f32 = 3.0;
const HOLE_RADII: Vec2 = vec2(68.0, 46.0);

#[rustfmt::skip]
const BLUE_LAND: [[f32; 2]; 9] = [
    [60.0, 330.0], [110.0, 190.0], [340.0, 190.0], [470.0, 140.0], [555.0, 210.0],
    [535.0, 340.0], [590.0, 470.0], [440.0, 545.0], [130.0, 470.0],
];
#[rustfmt::skip]
const RED_LAND: [[f32; 2]; 6] = [
    [830.0, 200.0], [880.0, 90.0], [1040.0, 65.0], [1075.0, 200.0], [1010.0, 320.0], [880.0, 300.0],
];

struct Territory {
    area: DrawnPath,
    border: DrawnPath,
    bands: [DrawnPath; 2],
    color: Color,
}

impl Territory {
    fn new(outline: Path, color: Color) -> Self {
        let border = DrawnPath::stroke(outline.clone(), BORDER_WIDTH);
        let bands = BAND_WIDTHS.map(|width| DrawnPath::stroke(outline.clone(), width));
        Self { area: DrawnPath::fill(outline.fill_rule(FillRule::EvenOdd)), border, bands, color }
    }
}

pub struct Territories([Territory; 2]);

impl Territories {
    pub fn new() -> Self {
        let hole = Path::ellipse(ghost::HAUNT, HOLE_RADII);
        Self([
            Territory::new(curve::with_loop(hole, &BLUE_LAND), BLUE),
            Territory::new(curve::with_loop(Path::new(), &RED_LAND), RED),
        ])
    }

    pub fn draw(&self, frame: &mut Frame) {
        for Territory { area, border, bands, color } in &self.0 {
            frame.draw(Sprite::new(area).tinted(color.with_alpha(FILL_OPACITY)));
            frame.masked(Sprite::new(area), |frame| {
                for band in bands {
                    frame.draw(Sprite::new(band).tinted(color.with_alpha(BAND_OPACITY)));
                }
            });
            frame.draw(Sprite::new(border).tinted(*color));
        }
    }
}
