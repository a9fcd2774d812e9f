//! Scenes of what is done to sprites in each frame.

use spritekiln::glam::{Vec2, Vec4, vec2, vec4};
use spritekiln::{
    Asset, BlendMode, Color, DrawList, Effect, Font, Headless, Library, Rect, Sprite, TextStyle,
};

use super::sample_art::{cards, cards_at};
use crate::doctor::color::{BACKDROP, ORANGE, PLUM, TEAL, over, to_color};
use crate::doctor::coverage;
use crate::doctor::expectation::{Expected, SIDE};
use crate::doctor::scene::{PICTURE, Scene, add_svg, area, camera, rect, rect_at, render};

pub fn scenes() -> Vec<Scene> {
    vec![
        tint(),
        flash(),
        blend("add sprite", BlendMode::Add, |source, under| with_alpha_of(under, source + under)),
        blend("multiply sprite", BlendMode::Multiply, |source, under| over(source * under, under)),
        blend("screen sprite", BlendMode::Screen, |source, under| source + under - source * under),
        blend("erase sprite", BlendMode::Erase, |source, under| under * (1.0 - source.w)),
        blend("copy sprite", BlendMode::Copy, |source, _| source),
        blend("invert sprite", BlendMode::Invert, |source, under| {
            with_alpha_of(under, source + under - 2.0 * source * under)
        }),
        panel(),
        text(),
        effect(),
        off_screen(),
    ]
}

/// The cards as one sprite, which `style` changes.
fn styled_cards(
    name: &'static str,
    style: impl Fn(Sprite) -> Sprite + 'static,
    expect: impl Fn(Vec4) -> Vec4,
) -> Scene {
    let draw = move |headless: &mut Headless| {
        let mut library = Library::new();
        let art = add_svg(&mut library, name, SIDE, &cards())?;
        headless.bake(&library, 1.0)?;
        render(headless, &DrawList::from_iter([style(Sprite::new(art))]))
    };
    Scene::new(name, draw, |point| Expected::painted(expect(cards_at(point))))
}

fn tint() -> Scene {
    let tint = ORANGE * 0.8;
    styled_cards("tint", move |sprite| sprite.tinted(to_color(tint)), |art| art * tint)
}

fn flash() -> Scene {
    let flash = PLUM * 0.6;
    styled_cards(
        "flash",
        move |sprite| sprite.flashed(to_color(flash)),
        |art| (art + flash).min(Vec4::splat(art.w)),
    )
}

/// A translucent sprite that covers the cards and the backdrop. `formula` is given its colour and what is under it.
fn blend(name: &'static str, mode: BlendMode, formula: fn(Vec4, Vec4) -> Vec4) -> Scene {
    let source = PLUM * 0.6;
    let draw = move |headless: &mut Headless| {
        let mut library = Library::new();
        let under = add_svg(&mut library, "cards", SIDE, &cards())?;
        let veil = add_svg(&mut library, "veil", SIDE, &rect(PICTURE, source))?;
        headless.bake(&library, 1.0)?;
        render(headless, &DrawList::from_iter([Sprite::new(under), Sprite::new(veil).blend(mode)]))
    };
    Scene::new(name, draw, |point| {
        let under = over(cards_at(point), BACKDROP);
        Expected::exactly(formula(source, under).min(Vec4::ONE))
    })
}

fn with_alpha_of(other: Vec4, color: Vec4) -> Vec4 {
    color.with_w(other.w)
}

/// A frame whose rim keeps its width while its middle stretches.
fn panel() -> Scene {
    const ART_SIDE: u32 = 20;
    const RIM: f32 = 4.0;
    /// The borders are wider than the rim, so that what stretches is of one colour.
    const BORDER: f32 = 6.0;
    const PANEL: Rect = area(4.0, 10.0, 60.0, 50.0);
    let draw = |headless: &mut Headless| {
        let bounds = Rect::new(Vec2::ZERO, Vec2::splat(ART_SIDE as f32));
        let elements = rect(bounds, ORANGE) + &rect(bounds.expanded(Vec2::splat(-RIM)), TEAL);
        let mut library = Library::new();
        let frame = add_svg(&mut library, "frame", ART_SIDE, &elements)?;
        library.set_borders(frame, BORDER)?;
        headless.bake(&library, 1.0)?;
        render(headless, &DrawList::from_iter([Sprite::panel(frame, PANEL)]))
    };
    let middle = PANEL.expanded(Vec2::splat(-RIM));
    Scene::new("panel", draw, |point| {
        Expected::painted(over(rect_at(point, middle, TEAL), rect_at(point, PANEL, ORANGE)))
    })
}

/// An H in the built-in font, whose outline is three rectangles.
fn text() -> Scene {
    const SIZE: f32 = 64.0;
    const CORNER: Vec2 = vec2(8.0, -4.0);
    // These are DejaVu Sans's own figures, in its units, with y down from the baseline.
    const UNITS_PER_EM: f32 = 2048.0;
    const ASCENT: f32 = 1901.0;
    const BARS: [Rect; 3] = [
        area(201.0, -1493.0, 403.0, 0.0),
        area(1137.0, -1493.0, 1339.0, 0.0),
        area(201.0, -881.0, 1339.0, -711.0),
    ];
    let draw = |headless: &mut Headless| {
        let text = TextStyle::new(&Font::default(), SIZE).layout("H");
        render(headless, &DrawList::from_iter([Sprite::new(&text).at(CORNER).tinted(to_color(ORANGE))]))
    };
    let pixels_per_unit = SIZE / UNITS_PER_EM;
    // A baseline is put on a whole pixel.
    let origin = CORNER + vec2(0.0, (ASCENT * pixels_per_unit).round());
    let distance = |point: Vec2| {
        let in_font = (point - origin) / pixels_per_unit;
        let distances = BARS.map(|bar| (bar.min - in_font).max(in_font - bar.max).max_element());
        distances.into_iter().fold(f32::INFINITY, f32::min) * pixels_per_unit
    };
    Scene::new("text", draw, |center| coverage::painted(center, 1, ORANGE, distance))
}

/// An effect that reads the art at an offset, and swaps its red and blue.
fn effect() -> Scene {
    const WGSL: &str = "fn effect(pixel: Pixel) -> vec4f { return art_at(pixel.parameters.xy).bgra; }";
    const OFFSET: Vec2 = vec2(3.0, -2.0);
    let draw = |headless: &mut Headless| {
        let effect = Effect::new("effect", WGSL)?;
        let mut library = Library::new();
        let art = add_svg(&mut library, "cards", SIDE, &(rect(PICTURE, PLUM) + &cards()))?;
        headless.bake(&library, 1.0)?;
        render(headless, &DrawList::from_iter([effect.on(Sprite::new(art), [OFFSET.x, OFFSET.y, 0.0, 0.0])]))
    };
    Scene::new("effect", draw, |point| {
        let read = point + OFFSET;
        let art = over(cards_at(read), rect_at(read, PICTURE, PLUM));
        Expected::painted(vec4(art.z, art.y, art.x, art.w))
    })
}

/// The cards, drawn to a texture that is then shown as a sprite.
fn off_screen() -> Scene {
    let draw = |headless: &mut Headless| {
        let mut library = Library::new();
        let art = add_svg(&mut library, "cards", SIDE, &cards())?;
        let screen = library.insert("screen", Asset::blank(PICTURE.size()))?;
        headless.bake(&library, 1.0)?;
        let contents = DrawList::from_iter([Sprite::new(art)]);
        headless.renderer().render_to_sprite(&library, screen, &contents, &camera(), Color::TRANSPARENT)?;
        render(headless, &DrawList::from_iter([Sprite::new(screen).at(PICTURE.center())]))
    };
    Scene::new("off-screen sprite", draw, |point| Expected::painted(cards_at(point)))
}
