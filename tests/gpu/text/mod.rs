//! Text on screen.

mod color_fonts;
mod fields;
mod spans;

use spritekiln::image::{Rgba, RgbaImage, imageops};
use spritekiln::prelude::*;
use spritekiln::{Files, Overlay};

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

const NIGHT: Color = Color::hex(0x202838);

/// What resvg draws for the same string, which it shapes and fills by other means.
fn text_oracle(string: &str, size: f32, baseline: Vec2, picture: [u32; 2]) -> RgbaImage {
    let source = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}"><text x="{}" y="{}" font-size="{size}" font-family="DejaVu Sans" fill="white">{string}</text></svg>"#,
        picture[0], picture[1], baseline.x, baseline.y
    );
    oracle(&source, 1.0, 8)
}

fn check_line(name: &str, string: &str, missing: &[char]) {
    let text = TextStyle::new(&Font::default(), 32.0).layout(string);
    assert_eq!(text.missing(), missing);
    // DejaVu Sans has an ascent of 1901 in 2048, and a baseline is put on a whole pixel.
    let expected = text_oracle(string, 32.0, vec2(6.0, 8.0 + (32.0 * 1901.0 / 2048.0f32).round()), [500, 52]);
    for mut gpu in gpus() {
        let (sprite, camera) = (Sprite::new(&text).at([6.0, 8.0]), Camera::with_scale(1.0, [500, 52]));
        // A glyph lies within an eighth of a pixel of its place, which is 32 levels on an edge.
        let near = Tolerance::within(44);
        assert_alike(
            &format!("text-{name}-oracle"),
            &expected,
            &gpu.draw([sprite], camera, Color::TRANSPARENT),
            near,
        );
        let image = gpu.draw([sprite], camera, NIGHT);
        assert_matches_reference(&format!("text-{name}"), &gpu.name, &image, Outliers::at_most(32));
    }
}

#[test]
fn latin_with_accents() {
    check_line("latin", "Ångström AVA façade, œuf", &[]);
}

#[test]
fn arabic() {
    check_line("arabic", "مرحبا بالعالم لا", &[]);
}

#[test]
fn a_missing_glyph() {
    check_line("missing", "box 語 here", &['語']);
}

#[test]
fn styles() {
    let font = Font::parse(notosans::REGULAR_TTF).unwrap().with_fallback(&Font::default()).unwrap();
    let prose = |align| {
        TextStyle::new(&font, 13.0)
            .wrap(110.0)
            .align(align)
            .layout("The kiln fires small glyphs ♞ at the size they show.")
    };
    let paragraphs = [Align::Left, Align::Center, Align::Right, Align::Justify].map(prose);
    let title =
        TextStyle::new(&font, 44.0).outline(3.0, Color::hex(0x8030c0)).anchor([0.5, 0.5]).layout("Wavy 10");
    let mut list = DrawList::new();
    for (text, number) in paragraphs.iter().zip(0..) {
        let sprite = Sprite::new(text).at([8.0 + 124.0 * number as f32, 8.0]);
        list.push(Sprite::rect(text.bounds().transformed(sprite.transform())).tinted(Color::BLACK));
        list.push(sprite);
    }
    list.push(Sprite::new(&title).at([120.0, 125.0]).tinted(Color::hex(0xffc83d)));
    list.push(Sprite::new(&title).at([370.0, 125.0]).rotated(-0.15).scaled(1.2));
    for mut gpu in gpus() {
        let image = gpu.headless.render(&list, &Camera::with_scale(1.25, [625, 215]), NIGHT).unwrap();
        assert_matches_reference("text-styles", &gpu.name, &image, Outliers::at_most(64));
    }
}

#[test]
fn text_is_baked_for_the_size_that_it_shows_at() {
    let font = Font::default();
    let [small, large] = [8.0, 64.0].map(|size| TextStyle::new(&font, size).layout("Sharp"));
    for mut gpu in gpus() {
        let expected = gpu.draw([Sprite::new(&large)], Camera::with_scale(1.0, [200, 80]), NIGHT);
        assert_alike(
            "text-zoomed",
            &expected,
            &gpu.draw([Sprite::new(&small).scaled(2.0)], Camera::with_scale(4.0, [200, 80]), NIGHT),
            ROUNDING,
        );
    }
}

#[test]
fn a_bitmap_font_is_copied_pixel_for_pixel() {
    let page = noise(8, 6, 7);
    let description = "info size=6\ncommon lineHeight=8\npage id=0 file=a.png\nchar id=65 x=2 y=1 width=5 height=4 xoffset=1 yoffset=2 xadvance=7";
    let font = Font::parse_with(description, &Files::new().with("a.png", png(&page))).unwrap();
    let text = TextStyle::new(&font, 6.0).layout("AA");
    let mut expected = RgbaImage::from_pixel(20, 10, Rgba(BLUE.to_array()));
    for left in [4, 11] {
        imageops::replace(&mut expected, &*imageops::crop_imm(&page, 2, 1, 5, 4), left, 3);
    }
    for mut gpu in gpus() {
        assert_alike(
            "bmfont",
            &expected,
            &gpu.draw([Sprite::new(&text).at([3.2, 0.9])], Camera::with_scale(1.0, [20, 10]), BLUE),
            EXACT,
        );
    }
}

#[test]
fn s1_cells_of_panels_icons_digits_light_and_rectangles_keep_their_order_in_one_draw_call() {
    let mut library = Library::new();
    let [panel, icon] = [("panel", RED), ("icon", GREEN)]
        .map(|(name, color)| library.insert(name, Drawing::new(square(48.0, color)).unwrap()).unwrap());
    library.set_borders(panel, 2.0).unwrap();
    let digit = TextStyle::new(&Font::default(), 20.0).anchor([0.5, 0.5]).layout("1");
    let cell = |list: &mut DrawList, center: Vec2| {
        list.push(Sprite::panel(panel, Rect::centered(center, [20.0, 20.0])));
        list.push(Sprite::new(icon).at(center).scaled(0.25));
        list.push(Sprite::new(&digit).at(center).tinted(Color::BLACK));
        list.push(Sprite::new(panel).at(center - 5.0).scaled(0.125).blend(BlendMode::Add));
        list.push(Sprite::rect(Rect::new(center, [3.0, 2.0])).tinted(BLUE));
    };
    let (mut one, mut all) = (DrawList::new(), DrawList::new());
    cell(&mut one, Vec2::splat(10.0));
    // Each cell covers a third of the one before it.
    (0..5000).for_each(|number| {
        cell(&mut all, vec2((number % 100) as f32 * 14.0, (number / 100) as f32 * 20.0) + 10.0)
    });
    for mut gpu in gpus() {
        gpu.headless.bake(&library, BakeOptions::new(1.0).page_size(64)).unwrap();
        let pages = [panel, icon].map(|id| gpu.headless.renderer().regions(id)[0].page);
        assert_ne!(pages[0], pages[1]);
        let single = gpu.headless.render(&one, &Camera::with_scale(1.0, [20, 20]), NIGHT).unwrap();
        assert_eq!(
            [(0, 0), (4, 6), (5, 12), (11, 11)].map(|at| single[at].0),
            [RED, Color::hex(0xffff00), GREEN, BLUE].map(Color::to_array)
        );
        assert!(single.pixels().any(|pixel| pixel.0 == [0, 0, 0, 255]));
        let image = gpu.headless.render(&all, &Camera::with_scale(1.0, [1400, 1000]), NIGHT).unwrap();
        assert_alike(
            "s1",
            &RgbaImage::from_fn(1400, 1000, |x, y| single[(x % 14, y % 20)]),
            &image,
            ROUNDING,
        );
        assert_eq!((gpu.headless.stats().draw_calls, gpu.headless.stats().quads), (1, 25_000));
    }
}

#[test]
fn s7_a_growing_score_stays_legible_and_its_memory_levels_off() {
    let (font, camera) = (Font::default(), Camera::with_scale(1.0, [660, 240]));
    for mut gpu in gpus() {
        let (mut batch, mut peaks) = (gpu.headless.renderer().create_batch(), [0; 3]);
        for frame in 0..1800 {
            // After the 600 frames of the case it grows twice more, through other sizes and digits.
            let (round, size) = (frame / 600, 12.0 + 188.0 * (frame % 600) as f32 / 599.0);
            let (size, score) = (size * [1.0, 0.97, 1.004][round], (10_000 + frame * 37).to_string());
            let text = TextStyle::new(&font, size).layout(&score);
            let list = DrawList::from_iter([Sprite::new(&text)]);
            gpu.headless.renderer().prepare(&mut batch, &list, &camera).unwrap();
            gpu.queue.submit([]);
            assert_eq!((batch.stats().quads, batch.stats().missing), (5, 0));
            peaks[round] = peaks[round].max(gpu.headless.renderer().glyph_bytes());
            if round == 0 && frame % 100 == 99 || frame == 0 {
                let expected =
                    text_oracle(&score, size, vec2(0.0, (size * 1901.0 / 2048.0).round()), [660, 240]);
                let image = gpu.headless.render(&list, &camera, Color::TRANSPARENT).unwrap();
                assert!((coverage(&image) / coverage(&expected) - 1.0).abs() < 0.02);
                assert_alike("s7", &expected, &image, Tolerance::within(110));
            }
        }
        assert!(peaks[0] <= 8 << 20 && peaks[2] <= peaks[0].max(peaks[1]) * 5 / 4, "{peaks:?}");
    }
}

#[test]
fn a_text_that_is_kept_outlives_the_eviction_of_its_glyphs() {
    let font = Font::default();
    let (text, camera) = (TextStyle::new(&font, 20.0).layout("Kept"), Camera::with_scale(1.0, [64, 64]));
    for mut gpu in gpus() {
        let expected = gpu.draw([Sprite::new(&text)], camera, NIGHT);
        for size in 0..60 {
            let other = TextStyle::new(&font, 150.0 + 3.0 * size as f32).anchor([0.5, 0.5]).layout("@");
            gpu.draw([Sprite::new(&other)], camera, NIGHT);
        }
        assert_alike(
            "evicted",
            &expected,
            &gpu.draw([Sprite::new(&text)], camera, NIGHT),
            EXACT.with_outliers_if_coarse(6),
        );
    }
}

#[test]
fn the_overlay_shows_in_the_corner_once_it_has_figures() {
    let (mut overlay, camera) = (Overlay::new(), Camera::fit([100.0, 100.0], [720, 720]));
    for mut gpu in gpus().take(1) {
        let mut list = DrawList::new();
        overlay.draw(&mut list, &camera, gpu.headless.stats(), 0.3);
        let image = gpu.headless.render(&list, &camera, Color::BLACK).unwrap();
        let lit = Vec::from_iter(image.enumerate_pixels().filter(|(.., pixel)| pixel[1] > 200));
        assert!(lit.len() > 500 && lit.iter().all(|(x, y, _)| *x < 260 && *y < 110));
        assert_eq!(gpu.headless.stats().draw_calls, 1);
    }
}
