//! Loose images, grids, keys and masks.

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame};
use spritekiln_core::{Color, Sampling};
use spritekiln_import::sheet::Grid;

use super::*;

fn options() -> Options {
    Options::new().file_name("art/coin.png").frame_rate(10.0)
}

#[test]
fn a_loose_image_of_each_format_is_one_sprite() {
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP] {
        let art = options().parse(encode(image_from_letters(&["ab.", ".cd"]), format)).unwrap();
        assert_eq!(frames(&art), ["coin: ab./.cd at [1, 1]"], "{format:?}");
    }
    let flat = DynamicImage::from(image_from_letters(&["xx", "xx"])).into_rgb8();
    let art = options().pixel_art().parse(encode(flat, ImageFormat::Jpeg)).unwrap();
    assert_eq!(frames(&art), ["coin: xx/xx at [1, 1]"]);
    assert_eq!(art.sprites().next().unwrap().1.sampling(), Sampling::Crisp);
}

#[test]
fn a_grid_has_an_origin_a_margin_spacing_and_a_count() {
    let image = png(&["xxxxxxxxxx", "xxabx..xef", "xxxxxxxxxx", "xxghx..x.."]);
    let grid = Grid::new([2, 1]).origin([1, 0]).margin([1, 1]).spacing([1, 1]);
    let art = options().grid(grid).parse(&image).unwrap();
    assert_eq!(
        frames(&art),
        ["coin_0: ab at [1, 0]", "coin_1: .. at [1, 0]", "coin_2: ef at [1, 0]", "coin_3: gh at [1, 0]"]
    );
    let art = options().grid(grid.columns(1).count(2)).parse(&image).unwrap();
    assert_eq!(frames(&art), ["coin_0: ab at [1, 0]", "coin_1: gh at [1, 0]"]);
    assert_eq!(clips(&art), ["coin x0: coin_0 100, coin_1 100"]);
    assert_says(
        options().grid(grid.count(7)).parse(&image).unwrap_err(),
        &["coin.png", "holds 6 cels", "7 are asked"],
    );
    assert_says(options().grid(Grid::new([0, 4])).parse(&image).unwrap_err(), &["holds 0 cels"]);
}

#[test]
fn a_key_and_each_kind_of_mask_give_the_same_cels() {
    let cels = options().grid(Grid::new([2, 1]));
    let mask = |rows: &[&str]| cels.clone().mask("mask.png").files(Files::new().with("mask.png", png(rows)));
    let cases = [
        (cels.clone().color_key(Color::rgb(b'k', b'k', b'k')), png(&["akkb", "kkcd"])),
        (mask(&["#  #", "  ##"]), png(&["a##b", "##cd"])),
        (mask(&[" ## ", "##  "]).white_is_opaque(), png(&["axxb", "xxcd"])),
        (cels.clone().mask_row(), png(&["a##b", "#  #", "##cd", "  ##"])),
    ];
    for (options, image) in cases {
        let shown =
            Vec::from_iter(options.parse(image).unwrap().sprites().flat_map(|(_, asset)| letters(asset)));
        assert_eq!(shown, ["a.", ".b", "..", "cd"], "{options:?}");
    }
    assert_eq!(frames(&options().mask_row().parse(png(&["ab", " #"])).unwrap()), ["coin: .b at [1, 0]"]);
    assert_says(mask(&["#"]).parse(png(&["ab"])).unwrap_err(), &["mask mask.png", "1 x 1", "2 x 1"]);
}

#[test]
fn an_animated_gif_is_a_clip() {
    let mut gif = Vec::new();
    let mut encoder = GifEncoder::new(&mut gif);
    encoder.set_repeat(Repeat::Infinite).unwrap();
    for (row, milliseconds) in [("ab", 250), ("cd", 0)] {
        encoder
            .encode_frame(Frame::from_parts(
                image_from_letters(&[row]),
                0,
                0,
                Delay::from_numer_denom_ms(milliseconds, 1),
            ))
            .unwrap();
    }
    drop(encoder);
    let art = options().parse(gif).unwrap();
    assert_eq!(frames(&art), ["coin_0: ab at [1, 0]", "coin_1: cd at [1, 0]"]);
    assert_eq!(clips(&art), ["coin x0: coin_0 250, coin_1 100"]);
}

fn plays(bytes: &[u8]) -> String {
    clips(&options().parse(bytes).unwrap())[0].split(':').next().unwrap().to_owned()
}

#[test]
fn f4_a_gif_plays_once_more_than_its_loop_count() {
    for (repeat, expected) in [(None, "coin x1"), (Some(Repeat::Finite(2)), "coin x3")] {
        let mut gif = Vec::new();
        let mut encoder = GifEncoder::new(&mut gif);
        if let Some(repeat) = repeat {
            encoder.set_repeat(repeat).unwrap();
        }
        encoder.encode_frames(["a", "b"].map(|row| Frame::new(image_from_letters(&[row])))).unwrap();
        drop(encoder);
        assert_eq!(plays(&gif), expected);
    }
}

#[test]
fn f4_a_webp_plays_as_often_as_its_loop_count() {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let still = encode(image_from_letters(&["a"]), ImageFormat::WebP);
    // A frame of 1 x 1 at the origin lasts 50 ms, and holds what follows the still image's header.
    let frame = chunk(b"ANMF", &[&[0; 12][..], &[50, 0, 0, 0], &still[12..]].concat());
    for (count, expected) in [(0, "coin x0"), (2, "coin x2")] {
        let header = chunk(b"VP8X", &[0x12, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        let animation = chunk(b"ANIM", &[0, 0, 0, 0, count, 0]);
        assert_eq!(
            plays(&chunk(b"RIFF", &[&b"WEBP"[..], &header, &animation, &frame, &frame].concat())),
            expected
        );
    }
}

#[test]
fn f8_a_jpeg_that_is_cut_short_is_never_read_in_silence() {
    let noise = image::RgbImage::from_fn(24, 24, |x, y| [(x * y * 37) as u8, (x * 91) as u8, y as u8].into());
    let plain = encode(noise, ImageFormat::Jpeg);
    // A segment that holds an end marker, as a thumbnail does.
    let whole = [&plain[..2], &[0xff, 0xe5, 0, 4, 0xff, 0xd9], &plain[2..]].concat();
    assert_eq!(warnings(&options().parse([&whole[..], b"trailer"].concat()).unwrap()), "");
    for length in 0..whole.len() {
        if let Ok(art) = options().parse(&whole[..length]) {
            assert_says(warnings(&art), &["coin.png", "cut short"]);
        }
    }

    let with_cut = options().files(Files::new().with("page.png", &whole[..whole.len() - 40]));
    assert_says(warnings(&with_cut.parse(packers::XML).unwrap()), &["image page.png", "cut short"]);
    assert_says(warnings(&with_cut.mask("page.png").parse(&whole).unwrap()), &["mask page.png", "cut short"]);
}

#[test]
fn a_gif_frame_that_is_far_larger_than_its_canvas_is_refused_before_it_is_allocated() {
    let mut gif = Vec::new();
    GifEncoder::new(&mut gif)
        .encode_frames(["a", "b"].map(|row| Frame::new(image_from_letters(&[row]))))
        .unwrap();
    // An image descriptor is a comma, the frame's place and its size.
    let descriptor = [b',', 0, 0, 0, 0, 1, 0, 1, 0];
    let starts = Vec::from_iter((0..gif.len()).filter(|start| gif[*start..].starts_with(&descriptor)));
    assert_eq!(starts.len(), 2);
    for start in starts {
        let mut damaged = gif.clone();
        damaged[start + 5..start + 9].fill(0xff);
        let error = Options::new().parse(damaged).unwrap_err().to_string();
        assert!(error.contains("65535 x 65535") && error.contains("limit"), "{error}");
    }
}
