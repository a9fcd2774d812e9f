//! Scenes of the atlas: mip levels and pages.

use spritekiln::glam::{Vec4, uvec2};
use spritekiln::{BakeOptions, DrawList, Headless, Library, Sprite};

use super::sample_art::{cards, cards_at};
use crate::doctor::color::{ORANGE, PLUM, TEAL, WHITE, over};
use crate::doctor::expectation::{Expected, SIDE};
use crate::doctor::scene::{PICTURE, Scene, add_svg, area, rect, render};

pub fn scenes() -> Vec<Scene> {
    vec![mip_levels(), several_pages(), cut_art()]
}

/// Stripes, shrunk until each pixel holds one stripe and its gap. Without mip levels a pixel would miss the stripe.
fn mip_levels() -> Scene {
    const LEVELS: u32 = 2;
    const PERIOD: u32 = 1 << LEVELS;
    /// The sprite overhangs the picture by this many pixels, so that its soft edges are out of sight.
    const OVERHANG: u32 = 4;
    const ART_SIDE: u32 = (SIDE + 2 * OVERHANG) * PERIOD;
    let stripe = |left: u32| rect(area(left as f32, 0.0, left as f32 + 1.0, ART_SIDE as f32), WHITE);
    let stripes: String = (0..ART_SIDE).step_by(PERIOD as usize).map(stripe).collect();
    let draw = move |headless: &mut Headless| {
        let mut library = Library::new();
        let art = add_svg(&mut library, "stripes", ART_SIDE, &stripes)?;
        headless.bake(&library, BakeOptions::default().mip_levels(LEVELS))?;
        let sprite = Sprite::new(art).at(PICTURE.min - OVERHANG as f32).scaled(1.0 / PERIOD as f32);
        render(headless, &DrawList::from_iter([sprite]))
    };
    Scene::new("mip levels", draw, |_| Expected::painted(WHITE / PERIOD as f32))
}

/// Four squares. With their gutters, no two fit on one page.
fn several_pages() -> Scene {
    const COLORS: [Vec4; 4] = [ORANGE, TEAL, PLUM, WHITE];
    const HALF: u32 = SIDE / 2;
    let draw = |headless: &mut Headless| {
        let mut library = Library::new();
        let mut list = DrawList::new();
        for (number, color) in (0..).zip(COLORS) {
            let square = add_svg(&mut library, &format!("square {number}"), HALF, &rect(PICTURE, color))?;
            let corner = uvec2(number % 2, number / 2) * HALF;
            list.push(Sprite::new(square).at(corner.as_vec2()));
        }
        let report = headless.bake(&library, BakeOptions::default().page_size(SIDE))?;
        if report.pages == 1 {
            return Err("the atlas has only one page".into());
        }
        render(headless, &list)
    };
    Scene::new("several pages", draw, |point| {
        let square = point.as_uvec2() / HALF;
        Expected::painted(COLORS[(square.x + 2 * square.y) as usize])
    })
}

/// With its gutter the art is larger than a page, so it is cut into pieces, which must meet with no seam.
fn cut_art() -> Scene {
    let options = BakeOptions::default().page_size(SIDE);
    Scene::svg_with("art larger than a page", options, rect(PICTURE, PLUM) + &cards(), |point| {
        Expected::painted(over(cards_at(point), PLUM))
    })
}
