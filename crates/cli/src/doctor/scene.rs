//! A scene: a way to draw a small picture, and what the picture must hold.

use image::RgbaImage;
use spritekiln::glam::{UVec2, Vec2, Vec4};
use spritekiln::{BakeOptions, Camera, DrawList, Headless, Library, Rect, Sprite, SpriteId, svg};

use super::color::{BACKDROP, css, to_color};
use super::expectation::{Expectation, Expected, SIDE, Statistic};
use crate::CommandResult;

/// All of a picture. A design unit is one pixel.
pub const PICTURE: Rect = area(0.0, 0.0, SIDE as f32, SIDE as f32);

type DrawPicture = dyn Fn(&mut Headless) -> CommandResult<RgbaImage>;

pub struct Scene {
    pub name: &'static str,
    pub draw: Box<DrawPicture>,
    pub expectation: Expectation,
}

impl Scene {
    /// `expect` is given the centre of each pixel.
    pub fn new(
        name: &'static str,
        draw: impl Fn(&mut Headless) -> CommandResult<RgbaImage> + 'static,
        expect: impl Fn(Vec2) -> Expected,
    ) -> Self {
        Self { name, draw: Box::new(draw), expectation: Expectation::new(expect) }
    }

    /// A scene of one sprite that fills the picture. `elements` is what its `<svg>` holds.
    pub fn svg(name: &'static str, elements: String, expect: impl Fn(Vec2) -> Expected) -> Self {
        Self::svg_with(name, BakeOptions::default(), elements, expect)
    }

    pub fn svg_with(
        name: &'static str,
        options: BakeOptions,
        elements: String,
        expect: impl Fn(Vec2) -> Expected,
    ) -> Self {
        let draw = move |headless: &mut Headless| {
            let mut library = Library::new();
            let page = add_svg(&mut library, name, SIDE, &elements)?;
            headless.bake(&library, options)?;
            render(headless, &DrawList::from_iter([Sprite::new(page)]))
        };
        Self::new(name, draw, expect)
    }

    pub fn with_statistic(mut self, statistic: Statistic) -> Self {
        self.expectation.statistics.push(statistic);
        self
    }
}

/// Adds a square sprite whose pivot is its top left corner.
pub fn add_svg(library: &mut Library, name: &str, side: u32, elements: &str) -> CommandResult<SpriteId> {
    let source =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{elements}</svg>"#);
    let art = svg::Options::new().file_name(name).page(name).parse(source)?;
    library.add(art)?;
    Ok(library.sprite(name)?)
}

pub fn camera() -> Camera {
    Camera::with_scale(1.0, UVec2::splat(SIDE))
}

/// Draws a list over the backdrop, from what was baked last.
pub fn render(headless: &mut Headless, list: &DrawList) -> CommandResult<RgbaImage> {
    Ok(headless.render(list, &camera(), to_color(BACKDROP))?)
}

pub const fn area(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
}

/// The attributes that place an SVG element on an area.
pub fn placed(area: Rect) -> String {
    let size = area.size();
    format!(r#"x="{}" y="{}" width="{}" height="{}""#, area.min.x, area.min.y, size.x, size.y)
}

/// The SVG element that fills an area.
pub fn rect(area: Rect, color: Vec4) -> String {
    format!(r#"<rect {} fill="{}"/>"#, placed(area), css(color))
}

/// The colour that [`rect`] gives a point.
pub fn rect_at(point: Vec2, area: Rect, color: Vec4) -> Vec4 {
    if area.contains(point) { color } else { Vec4::ZERO }
}
