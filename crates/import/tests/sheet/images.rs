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
