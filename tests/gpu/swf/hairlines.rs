//! No line is thinner than a pixel. A line's width is measured as the sum of the coverage across it.

use spritekiln::glam::Vec2;
use spritekiln::image::RgbaImage;
use spritekiln::swf::Options;
use spritekiln::{Camera, Library, Puppets, Rect};
use swf::*;

use super::fixtures::*;
use super::read;
use crate::gpu::{Gpu, gpus};
use crate::puppets::{live_reasons, picture};

const ZOOMS: [f32; 6] = [0.13, 0.5, 1.0, 1.7, 8.0, 40.0];
const VIEWPORT: u32 = 16;
/// Coverage is rounded to 8 bits in each pixel across a line.
const TOLERANCE: f32 = 0.03;
/// The square that most of the tests outline, and the middles of its sides. The first two run down.
const SQUARE: [f64; 4] = [0.0, 0.0, 200.0, 200.0];
const MIDDLES: [[f32; 2]; 4] = [[0.0, 100.0], [200.0, 100.0], [100.0, 0.0], [100.0, 200.0]];

fn outlined(id: u16, area: [f64; 4], width: f64) -> Tag<'static> {
    let style = LineStyle::new().with_width(twips(width)).with_color(RED);
    shape(id, vec![], vec![style], outline(area, [0, 0, 1]))
}

fn library_of(options: Options, tags: &[Tag<'_>]) -> Library {
    let library = read(options, &movie(tags)).unwrap();
    assert_eq!(library.warnings(), []);
    library
}

fn camera(zoom: f32, center: impl Into<Vec2>) -> Camera {
    Camera::with_scale(zoom, [VIEWPORT; 2]).looking_at(center)
}

/// The width of the one line that runs through a picture, either down or across.
fn line_width(image: &RgbaImage, runs_down: bool) -> f32 {
    let middle = VIEWPORT / 2;
    let pixels = (0..VIEWPORT).map(|along| if runs_down { (along, middle) } else { (middle, along) });
    pixels.map(|pixel| f32::from(image[pixel][3]) / 255.0).sum()
}

/// Checks each side of the square. `draw` gives a picture whose middle is at a point.
#[track_caller]
fn assert_sides(case: &str, expected: [f32; 2], mut draw: impl FnMut(Vec2) -> RgbaImage) {
    for (side, middle) in MIDDLES.into_iter().enumerate() {
        let width = line_width(&draw(middle.into()), side < 2);
        assert!(
            (width - expected[side / 2]).abs() <= TOLERANCE,
            "{case}: side {side} is {width} pixels wide"
        );
    }
}

fn settled(gpu: &mut Gpu, library: &Library, camera: Camera) -> RgbaImage {
    picture(gpu, library, [library.sprite("movie").unwrap()], camera)
}

#[test]
fn a_line_has_its_own_width_or_that_of_a_pixel_at_any_zoom() {
    for mut gpu in gpus() {
        for width in [0.0, 0.25, 2.0] {
            let library = library_of(Options::new(), &[outlined(1, SQUARE, width), place(1, 1)]);
            for zoom in [0.125, 0.3, 0.5, 1.0, 2.0, 6.0] {
                let expected = (width as f32 * zoom).max(1.0);
                assert_sides(&format!("{width} at {zoom}"), [expected; 2], |middle| {
                    settled(&mut gpu, &library, camera(zoom, middle))
                });
            }
        }
    }
}

#[test]
fn a_hairline_is_one_pixel_wide_in_the_frames_of_a_clip_and_in_a_puppet() {
    let tags = [outlined(1, SQUARE, 0.0), walker(2, 1, 3), export(2, "walker")];
    let frames = library_of(Options::new(), &tags);
    let parts = library_of(Options::new().puppets(), &tags);
    let frame = frames.clip("walker").unwrap().frames()[2].sprite;
    let puppet = parts.puppet("walker").unwrap();
    assert_eq!(live_reasons(&puppet), [""; 0]);
    for mut gpu in gpus() {
        for zoom in ZOOMS {
            let view = |middle: Vec2| camera(zoom, middle + Vec2::X * 20.0);
            assert_sides(&format!("a frame at {zoom}"), [1.0; 2], |middle| {
                picture(&mut gpu, &frames, [frame], view(middle))
            });
            assert_sides(&format!("a pose at {zoom}"), [1.0; 2], |middle| {
                picture(&mut gpu, &parts, [spritekiln::Sprite::new(puppet.at_frame(2))], view(middle))
            });
        }
    }
}

#[test]
fn a_hairline_is_about_one_pixel_wide_while_a_puppet_scales_it() {
    // Such a part is shown at up to 6% from the size of its copy.
    const LADDER_ERROR: f32 = 0.06;
    let sizes = [1.0, 0.5, 3.0];
    let mut tags = vec![outlined(1, SQUARE, 0.0), place(1, 1)];
    for size in sizes {
        tags.push(change(1, PlaceObjectAction::Modify, |place| place.matrix = Some(scale(size, size))));
        tags.push(Tag::ShowFrame);
    }
    let library = library_of(Options::new().puppets(), &tags);
    let puppet = library.puppet("movie").unwrap();
    for mut gpu in gpus() {
        for (frame, size) in sizes.into_iter().enumerate() {
            for zoom in [0.3, 8.0] {
                let sprite = spritekiln::Sprite::new(puppet.at_frame(frame));
                let image = picture(&mut gpu, &library, [sprite], camera(zoom, [200.0 * size, 100.0 * size]));
                let width = line_width(&image, true);
                assert!((width - 1.0).abs() <= LADDER_ERROR + TOLERANCE, "frame {frame} at {zoom}: {width}");
            }
        }
    }
}

#[test]
fn a_stretched_sprite_keeps_a_pixel_on_each_axis() {
    let stretch = Vec2::new(4.0, 0.25);
    for mut gpu in gpus() {
        for (width, expected) in [(0.0, [1.0, 1.0]), (1.0, [4.0, 1.0])] {
            let library = library_of(Options::new(), &[outlined(1, SQUARE, width), place(1, 1)]);
            assert_sides(&format!("a width of {width}"), expected, |middle| {
                let sprite = spritekiln::Sprite::new(library.sprite("movie").unwrap()).stretched(stretch);
                picture(&mut gpu, &library, [sprite], camera(1.0, middle * stretch))
            });
        }
    }
}

#[test]
fn neither_a_whole_bake_nor_a_filter_cuts_a_hairline() {
    let mut identity = [0.0; 20];
    for channel in 0..4 {
        identity[channel * 6] = 1.0;
    }
    identity[0] = 0.5;
    let filter = Filter::ColorMatrixFilter(ColorMatrixFilter { matrix: identity }.into());
    for mut gpu in gpus() {
        for filters in [None, Some(vec![filter.clone()])] {
            let tags = [outlined(1, SQUARE, 0.0), place_with(1, 1, |place| place.filters = filters)];
            let library = library_of(Options::new(), &tags);
            let sprite = library.sprite("movie").unwrap();
            for zoom in [0.124, 0.3, 3.0] {
                assert_sides(&format!("at {zoom}"), [1.0; 2], |middle| {
                    gpu.picture(&library, [sprite], camera(zoom, middle), spritekiln::Color::TRANSPARENT)
                });
            }
        }
    }
}

#[test]
fn a_hairline_at_the_edge_of_large_art_is_whole_wherever_the_cells_end() {
    const ZOOM: f32 = 0.125;
    let mut gpu = gpus().next().unwrap();
    // The far side moves a pixel at a time, past the end of the third cell of 512.
    for pixels in 1525..1540 {
        let side = (pixels as f32 + 0.2) / ZOOM;
        let area = [0.0, 0.0, f64::from(side) / 8.0, 100.0];
        let tags = [outlined(1, area, 0.0), place_with(1, 1, |place| place.matrix = Some(scale(8.0, 8.0)))];
        let image = settled(&mut gpu, &library_of(Options::new(), &tags), camera(ZOOM, [side, 400.0]));
        let width = line_width(&image, true);
        assert!((width - 1.0).abs() <= TOLERANCE, "at {pixels} pixels it is {width} wide");
    }
}

#[test]
fn a_hairline_stays_inside_a_crop() {
    let mut library = library_of(Options::new(), &[outlined(1, SQUARE, 0.0), place(1, 1)]);
    let drawing = library[library.sprite("movie").unwrap()].drawing().clone();
    let cropped = spritekiln::Asset::new(drawing.cropped(Rect::new([0.0, 0.0], [96.0, 96.0])));
    let sprite = library.insert("cropped", cropped).unwrap();
    for mut gpu in gpus() {
        let image = picture(&mut gpu, &library, [sprite], camera(0.125, [0.0, 48.0]));
        assert!((line_width(&image, true) - 0.5).abs() <= TOLERANCE);
    }
}

#[test]
fn lines_that_differ_only_below_a_design_unit_do_not_share_their_texels() {
    let tags = [outlined(1, SQUARE, 0.0), outlined(2, SQUARE, 0.5)];
    let library = library_of(Options::new().all_symbols(), &tags);
    for mut gpu in gpus() {
        for (name, expected) in [("1", 1.0), ("2", 4.0)] {
            assert_sides(name, [expected; 2], |middle| {
                picture(&mut gpu, &library, [library.sprite(name).unwrap()], camera(8.0, middle))
            });
        }
    }
}
