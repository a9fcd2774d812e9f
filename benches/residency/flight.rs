//! The whole flight of the example `zoom`, and its map against resvg's at each rest.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;

use crate::report::{Limit, Unit};
use crate::stage::{Playback, REPLAY_FRAME_RATE, SETTLING_FRAMES, SURFACE};
use crate::{Outcome, zoom};

const ATLAS_LIMIT: Limit = Limit::new(128.0, Unit::Mebibytes);
const MEAN_ERROR_LIMIT: Limit = Limit::new(1.0, Unit::Levels);
const OUTLIER_LIMIT: Limit = Limit::new(0.5, Unit::Percent);
/// A pixel is an outlier if a channel is off by more than this.
const OUTLIER_LEVELS: u8 = 32;
const COLOR_CHANNELS: usize = 3;

pub fn run() -> Outcome {
    fly()?;
    let tree =
        usvg::Tree::from_str(&zoom::art::svg_text(), &usvg::Options::default(), &usvg::Resolvers::default())?;
    let screen = Camera::expand(zoom::SIZE, SURFACE);
    for time in zoom::flight::rests() {
        let view = zoom::flight::view_at(time);
        let camera = view.camera(screen);
        print_errors(view.zoom, &draw_map(camera)?, &draw_with_resvg(&tree, camera)?);
    }
    Ok(())
}

fn fly() -> Outcome {
    let (app, library, update) = zoom::game()?;
    let frames = (zoom::flight::seconds() * REPLAY_FRAME_RATE).ceil() as u32;
    let playback = Playback::watch(&mut app.replay(library, SURFACE, update)?, frames)?;
    ATLAS_LIMIT.print(&format!("largest atlas in {frames} frames"), playback.largest_atlas_mebibytes);
    playback.print_missing();
    Ok(())
}

/// The map alone, since resvg is given neither the labels nor the HUD.
fn draw_map(camera: Camera) -> Outcome<RgbaImage> {
    let mut library = Library::new();
    let map = zoom::load_map(&mut library)?;
    let mut replay = zoom::app().replay(library, SURFACE, |frame| {
        frame.set_camera(camera);
        frame.draw(Sprite::new(map));
    })?;
    Ok(replay.play(SETTLING_FRAMES)?.picture()?)
}

fn draw_with_resvg(tree: &usvg::Tree, camera: Camera) -> Outcome<Pixmap> {
    let mut pixmap = Pixmap::new(SURFACE[0], SURFACE[1]).ok_or("the surface has no pixels")?;
    let scale = camera.pixels_per_unit();
    // resvg's origin is the top left of the page.
    let corner = camera.world_to_pixel(zoom::art::PAGE.min);
    resvg::render(
        tree,
        Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y),
        &mut pixmap.as_mut(),
    );
    Ok(pixmap)
}

/// The map is opaque, so resvg's premultiplied colours compare with the picture's straight ones.
fn print_errors(zoom: f32, picture: &RgbaImage, expected: &Pixmap) {
    let mut total_error = 0.0;
    let mut outliers = 0.0;
    for (pixel, expected) in picture.pixels().zip(expected.pixels()) {
        let expected = [expected.red(), expected.green(), expected.blue()];
        let errors: [u8; COLOR_CHANNELS] =
            std::array::from_fn(|channel| pixel[channel].abs_diff(expected[channel]));
        total_error += errors.into_iter().map(f64::from).sum::<f64>();
        if errors.iter().any(|error| *error > OUTLIER_LEVELS) {
            outliers += 1.0;
        }
    }
    let pixels = expected.pixels().len() as f64;
    let mean_error = total_error / (pixels * COLOR_CHANNELS as f64);
    MEAN_ERROR_LIMIT.print(&format!("at {zoom}x, mean absolute error against resvg"), mean_error);
    let label = format!("at {zoom}x, pixels off by more than {OUTLIER_LEVELS} levels");
    OUTLIER_LIMIT.print(&label, 100.0 * outliers / pixels);
}
