//! Spans, icons, shadows, revealing and poses on screen.

use std::time::Duration;

use spritekiln::image::{Rgba, RgbaImage};
use spritekiln::prelude::*;

use super::NIGHT;
use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

const TEN_SPANS: &str = "[color=gold]Gold[/] [b]bold[/] [i]slanted[/] [u]under [size=150%]large[/][/] [s]struck[/] \
    [font=noto]Noto[/] [size=12]small[/] [color=#6cf][link=a][u]link[/][/][/] [weight=900]heavy[/] [icon=coin] 🐉";

fn coin_library() -> (Library, SpriteId) {
    let mut library = Library::new();
    let coin = library.insert("coin", Drawing::new(square(10.0, GREEN)).unwrap()).unwrap();
    (library, coin)
}

fn font() -> Font {
    Font::default().with_fallback(&Font::parse(damascene_fonts_emoji::NOTO_COLOR_EMOJI).unwrap()).unwrap()
}

fn parse(library: &Library, markup: &str) -> RichText {
    Markup::new()
        .icons(library)
        .font("noto", &Font::parse(notosans::REGULAR_TTF).unwrap())
        .parse(markup)
        .unwrap()
}

/// The box around the pixels of exactly one colour, and their number.
fn pixels_of(image: &RgbaImage, color: Color) -> (Rect, usize) {
    let matching = image.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == color.to_array());
    let boxes = Vec::from_iter(matching.map(|(x, y, _)| Rect::new([x as f32, y as f32], [1.0, 1.0])));
    (boxes.iter().copied().fold(Rect::EMPTY, Rect::union), boxes.len())
}

#[test]
fn a_text_with_ten_spans_and_an_icon_is_in_the_sprites_draw_call() {
    let (library, coin) = coin_library();
    let style = TextStyle::new(&font(), 20.0).wrap(330.0).outline(1.0, Color::hex(0x603000));
    let text = style.shadow([2.0, 3.0], 1.5, Color::BLACK).layout_rich(&parse(&library, TEN_SPANS));
    let camera = Camera::with_scale(1.0, [360, 110]);
    for mut gpu in gpus() {
        gpu.headless.renderer().keep_baked(&library, 1.0, Duration::MAX).unwrap();
        let mut list = DrawList::new();
        list.push(Sprite::new(coin).at([8.0, 96.0]));
        list.push(Sprite::new(&text).at([12.0, 8.0]));
        list.push(Sprite::new(coin).at([340.0, 96.0]));
        let image = gpu.headless.render(&list, &camera, NIGHT).unwrap();
        let stats = gpu.headless.stats();
        assert_eq!((stats.draw_calls, stats.missing, stats.invalid), (1, 0, 0));
        assert_matches_reference("text-spans", &gpu.name, &image, Outliers::at_most(48));
    }
}

#[test]
fn a_tint_colours_the_plain_letters_and_only_fades_the_rest() {
    let (library, _) = coin_library();
    let text = TextStyle::new(&font(), 40.0).layout_rich(&parse(&library, "█[color=red]█[/][icon=coin]🟨"));
    let camera = Camera::with_scale(1.0, [200, 60]);
    for mut gpu in gpus() {
        let mut colors = |tint: Color| {
            let image = gpu.picture(&library, [Sprite::new(&text).tinted(tint)], camera, Color::TRANSPARENT);
            let centers = text.clusters().map(|cluster| cluster.area().center());
            Vec::from_iter(centers.map(|center| *image.get_pixel(center.x as u32, center.y as u32)))
        };
        let yellow = colors(Color::WHITE)[3];
        assert!(yellow[0] > 240 && yellow[2] < 80, "{yellow:?}");
        let expected = [BLUE.to_array(), RED.to_array(), GREEN.to_array(), yellow.0];
        for (actual, [red, green, blue, _]) in colors(BLUE.with_alpha(0.4)).iter().zip(expected) {
            assert!(difference(actual, &Rgba([red, green, blue, 102])) <= 2, "{actual:?}");
        }
    }
}

#[test]
fn an_icon_fills_its_box_at_any_zoom_and_an_underline_has_whole_rows_and_no_seams() {
    let (library, _) = coin_library();
    let text = TextStyle::new(&font(), 20.0)
        .layout_rich(&parse(&library, "[color=red][u]\u{a0}\u{a0}\u{a0}[icon=coin][/][/]"));
    for mut gpu in gpus() {
        for zoom in [0.5, 1.0, 4.0] {
            let camera = Camera::with_scale(zoom, [200, 120]);
            gpu.headless.renderer().keep_baked(&library, zoom, Duration::MAX).unwrap();
            let image = gpu.draw([Sprite::new(&text).at([2.0, 2.0])], camera, Color::BLACK);
            let (icon, _) = pixels_of(&image, GREEN);
            assert_eq!(icon.size(), Vec2::splat(20.0 * zoom), "zoom {zoom}");
            assert!((icon.min.x - (2.0 + text.cluster(3).unwrap().area().min.x) * zoom).abs() <= 0.5);
            let (underline, count) = pixels_of(&image, RED);
            // The icon covers the rest of the underline. DejaVu's is 90 units thick, with 2048 to the em.
            let expected = vec2(icon.min.x - 2.0 * zoom, (20.0 * zoom * 90.0 / 2048.0).round().max(1.0));
            assert_eq!(
                (underline.size(), count as f32),
                (expected, expected.element_product()),
                "zoom {zoom}"
            );
        }
    }
}

#[test]
fn a_blurred_shadow_agrees_with_resvg() {
    let text = TextStyle::new(&Font::default(), 64.0)
        .color(Color::TRANSPARENT)
        .shadow([5.0, 4.0], 3.0, RED)
        .layout("R");
    let source = r##"<svg xmlns="http://www.w3.org/2000/svg" width="80" height="90">
        <filter id="f" x="-1" y="-1" width="3" height="3" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="3"/></filter>
        <text x="15" y="63" font-size="64" font-family="DejaVu Sans" fill="red" filter="url(#f)">R</text></svg>"##;
    for mut gpu in gpus() {
        let image = gpu.draw(
            [Sprite::new(&text).at([10.0, 0.0])],
            Camera::with_scale(1.0, [80, 90]),
            Color::TRANSPARENT,
        );
        assert_alike("text-shadow", &oracle(source, 1.0, 4), &image, Tolerance::within(8));
    }
}

#[test]
fn the_shadow_of_an_emoji_is_its_silhouette() {
    let style = TextStyle::new(&font(), 40.0).shadow([60.0, 0.0], 0.0, BLUE);
    let text = style.layout("🐉");
    for mut gpu in gpus() {
        let image = gpu.draw([Sprite::new(&text)], Camera::with_scale(1.0, [120, 60]), Color::TRANSPARENT);
        let silhouette = RgbaImage::from_fn(60, 60, |x, y| Rgba([0, 0, 255, image.get_pixel(x, y)[3]]));
        let shadow = RgbaImage::from_fn(60, 60, |x, y| *image.get_pixel(x + 60, y));
        assert!(coverage(&shadow) > 500.0);
        assert_alike("text-emoji-shadow", &silhouette, &shadow, Tolerance::within(4));
    }
}

#[test]
fn revealing_and_moving_clusters_bake_nothing_new() {
    let style = TextStyle::new(&Font::default(), 24.0).outline(1.0, RED);
    let mut text = style.layout("Hello there");
    let camera = Camera::with_scale(1.0, [160, 60]);
    for mut gpu in gpus() {
        gpu.draw([Sprite::new(&text)], camera, NIGHT);
        let bytes = gpu.headless.renderer().glyph_bytes();
        let revealed = gpu.draw([Sprite::new(&text.revealed(5))], camera, NIGHT);
        assert_alike(
            "text-revealed",
            &gpu.draw([Sprite::new(&style.layout("Hello"))], camera, NIGHT),
            &revealed,
            EXACT,
        );

        text.animate(|cluster| match cluster.index() {
            0..5 => ClusterPose::new().moved([3.0, 20.0]),
            5..8 => ClusterPose::new().tinted(Color::TRANSPARENT),
            8 => ClusterPose::new().scaled(0.0),
            _ => ClusterPose::new().moved([f32::NAN, 0.0]),
        });
        let moved = gpu.draw([Sprite::new(&text)], camera, NIGHT);
        let expected = gpu.draw([Sprite::new(&style.layout("Hello")).at([3.0, 20.0])], camera, NIGHT);
        assert_alike("text-moved", &expected, &moved, ROUNDING);
        assert_eq!(gpu.headless.renderer().glyph_bytes(), bytes);
        text.animate(|_| ClusterPose::new());
    }
}

#[test]
fn a_rich_text_looks_the_same_in_a_retained_layer_and_as_a_mask() {
    let (library, _) = coin_library();
    let rich = parse(&library, "[color=lime][u]i[/u][icon=coin]xx[/]");
    let mut text = TextStyle::new(&Font::default(), 30.0).layout_rich(&rich).revealed(3);
    // The text's own box is out of sight, so only its pose brings it in.
    text.animate(|_| ClusterPose::new().moved([0.0, 200.0]));
    let sprite = Sprite::new(&text).at([4.0, -196.0]);
    let camera = Camera::with_scale(1.0, [100, 50]);
    for mut gpu in gpus() {
        gpu.headless.renderer().keep_baked(&library, 1.0, Duration::MAX).unwrap();
        let expected = gpu.draw([sprite], camera, Color::BLACK);
        assert!(pixels_of(&expected, GREEN).1 > 900);
        let mut layer = RetainedLayer::new();
        layer.push(sprite);
        assert_alike(
            "text-retained",
            &expected,
            &gpu.draw([Sprite::new(&layer)], camera, Color::BLACK),
            ROUNDING,
        );

        let mut list = DrawList::new();
        list.masked(sprite, |list| list.push(Sprite::rect(camera.visible_area()).tinted(GREEN)));
        let masked = gpu.headless.render(&list, &camera, Color::BLACK).unwrap();
        assert_alike("text-as-mask", &expected, &masked, Tolerance::within(4).with_outliers_if_coarse(40));
    }
}
