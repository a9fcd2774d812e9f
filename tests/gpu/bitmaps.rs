//! Bitmaps and the frames of sheets, on screen.

use spritekiln::image::{Rgba, RgbaImage, imageops};
use spritekiln::prelude::*;
use spritekiln::{Files, sheet::Options};

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

#[test]
fn a_bitmap_comes_out_as_it_went_in_even_when_it_is_larger_than_a_page() {
    let (mut library, image) = (Library::new(), noise(301, 150, 1));
    let id = add_bitmap(&mut library, "noise", &image, Options::new());
    let camera = Camera::with_scale(1.0, [301, 150]);
    for mut gpu in gpus() {
        for options in
            [BakeOptions::new(1.0), BakeOptions::new(3.7).page_size(128), BakeOptions::new(0.2).mip_levels(2)]
        {
            gpu.headless.bake(&library, options).unwrap();
            assert_alike("bitmap", &image, &gpu.draw([id], camera, BLUE), EXACT);
        }
        // A pivot inside a pixel must not blur it.
        let mut shifted = library.clone();
        shifted.replace(id, library[id].clone().with_pivot([150.5, 20.25])).unwrap();
        let drawn = gpu.picture(&shifted, [Sprite::new(id).at([150.5, 20.25])], camera, BLUE);
        assert_alike("bitmap-pivot", &image, &drawn, EXACT);
    }
}

#[test]
fn b4_neither_clear_black_nor_a_colour_key_leaves_a_rim() {
    let disc = |outside: [u8; 4]| {
        RgbaImage::from_fn(40, 40, |x, y| {
            Rgba(if vec2(x as f32, y as f32).distance(Vec2::splat(19.5)) < 16.0 { [255; 4] } else { outside })
        })
    };
    let mut library = Library::new();
    let ids = [
        add_bitmap(&mut library, "clear", &disc([0; 4]), Options::new()),
        add_bitmap(
            &mut library,
            "keyed",
            &disc([255, 0, 255, 255]),
            Options::new().color_key(Color::hex(0xff00ff)),
        ),
    ];
    let sprites = ids.map(|id| Sprite::new(id).at([20.3, 0.0]).rotated(17f32.to_radians()).scaled(1.3));
    for mut gpu in gpus() {
        let camera = Camera::with_scale(1.0, [80, 80]);
        let image = gpu.picture(&library, sprites, camera, Color::WHITE);
        assert!(image.iter().all(|channel| *channel >= 254));
        assert!(coverage(&gpu.draw(sprites, camera, Color::TRANSPARENT)) > 1300.0);
    }
}

#[test]
fn s4_the_foot_of_unevenly_trimmed_frames_stays_still_when_flipped() {
    // Each frame is 12 x 10, with a red foot at (4, 9) and another reach to each side.
    let reaches: [(u32, u32, u32); 3] = [(0, 1, 9), (3, 6, 4), (1, 0, 1)];
    let (mut page, mut xml) = (RgbaImage::new(48, 10), String::new());
    for (number, (left, right, height)) in (0..).zip(reaches) {
        let (start, width) = (number * 16, left + 1 + right);
        imageops::replace(
            &mut page,
            &RgbaImage::from_pixel(width, height, Rgba(GREEN.to_array())),
            start.into(),
            0,
        );
        page[(start + left, height - 1)] = Rgba(RED.to_array());
        xml += &format!(
            r#"<SubTexture name="walk{number}" x="{start}" y="0" width="{width}" height="{height}" frameX="-{}" frameY="-{}" frameWidth="12" frameHeight="10"/>"#,
            4 - left,
            10 - height
        );
    }
    let mut library = Library::new();
    let options = Options::new().files(Files::new().with("page.png", png(&page))).numbered_clips();
    library.add(options.parse(format!("<TextureAtlas>{xml}</TextureAtlas>")).unwrap()).unwrap();
    for mut gpu in gpus() {
        for frame in library.clip("walk").unwrap().frames() {
            // The pivot is the middle of the untrimmed frame, (6, 5).
            for (flip, foot) in [([false; 2], (18, 24)), ([true, false], (21, 24)), ([true; 2], (21, 15))] {
                let sprite = Sprite::new(frame.sprite).at([20.0, 20.0]).flipped_x(flip[0]).flipped_y(flip[1]);
                let image = gpu.picture(&library, [sprite], Camera::with_scale(1.0, [40, 40]), BLUE);
                assert_eq!(image[foot].0, RED.to_array(), "{flip:?}");
            }
        }
    }
}

#[test]
fn pixel_art_is_blocks_at_a_whole_scale_and_is_averaged_only_on_their_edges_at_any_other() {
    let (mut library, image) = (Library::new(), noise(8, 8, 2));
    let id = add_bitmap(&mut library, "art", &image, Options::new().pixel_art());
    // The exact area average, from a grid that both the texels and the pixels fall on.
    let averaged = |quarters: u32| {
        RgbaImage::from_fn(2 * quarters, 2 * quarters, |x, y| {
            let samples =
                || (0..16).map(|at| image[((x * 4 + at % 4) / quarters, (y * 4 + at / 4) / quarters)]);
            Rgba(std::array::from_fn(|channel| {
                ((samples().map(|pixel| u32::from(pixel[channel])).sum::<u32>() + 8) / 16) as u8
            }))
        })
    };
    for mut gpu in gpus() {
        for (quarters, tolerance) in [(4, EXACT), (12, EXACT), (5, ROUNDING), (11, ROUNDING), (26, ROUNDING)]
        {
            let camera = Camera::with_scale(quarters as f32 / 4.0, [2 * quarters; 2]);
            assert_alike("crisp", &averaged(quarters), &gpu.picture(&library, [id], camera, BLUE), tolerance);
        }
        let camera = Camera::integer([8.0, 8.0], [31, 28]);
        let snapped = gpu.picture(&library, [Sprite::new(id).at([0.1, -0.15])], camera, BLUE);
        assert_alike("integer", &averaged(12), &imageops::crop_imm(&snapped, 3, 2, 24, 24).to_image(), EXACT);
    }
}
