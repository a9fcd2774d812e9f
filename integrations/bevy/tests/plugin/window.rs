//! The example under Xvfb. What the screen shows is held to Spritekiln's own picture.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bevy::color::Srgba;
use spritekiln::image::{Rgb, RgbImage, imageops};
use spritekiln::prelude::*;
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

const BACKGROUND: [u8; 3] = [0xa8, 0xd8, 0xf0];
const SHIP: Vec2 = vec2(100.0, 160.0);
const ROBOT: Vec2 = vec2(240.0, 160.0);
const STAR: Vec2 = vec2(380.0, 160.0);
const HEART: Vec2 = vec2(16.0, 16.0);
/// The side of the square that is compared, around each of those.
const SIDE: f32 = 136.0;
/// Levels of 255. Bevy blends on the GPU, and the test by arithmetic.
const TOLERANCE: u8 = 3;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The fields are dropped in this order.
struct Example {
    process: Process,
    screen: RustConnection,
    _xvfb: Process,
    folder: TempDir,
    density: f32,
}

impl Example {
    fn start(density: f32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("assets")).unwrap();
        for name in ["assets/space.svg", "assets/robot.svg"] {
            std::fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(name), folder.path().join(name))
                .unwrap();
        }
        let arguments = ["-displayfd", "1", "-screen", "0", "1000x700x24", "-nocursor", "-nolisten", "tcp"];
        let mut xvfb =
            Process(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("Xvfb"));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let (screen, _) = x11rb::connect(Some(&display)).unwrap();

        // `cargo test` builds the examples beside the folder of the tests.
        let program = std::env::current_exe().unwrap().parent().unwrap().with_file_name("examples/hello");
        let process = Command::new(program)
            .env("DISPLAY", display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", density.to_string())
            .env("BEVY_ASSET_ROOT", folder.path())
            .env("RUST_LOG", "warn")
            .spawn();
        Self { process: Process(process.unwrap()), screen, _xvfb: xvfb, folder, density }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("assets").join(name)
    }

    /// With no window manager, the window lies at the top left.
    fn screenshot(&self) -> RgbImage {
        let [width, height] = [480.0, 320.0].map(|side| (side * self.density) as u16);
        let root = self.screen.setup().roots[0].root;
        let request = self.screen.get_image(ImageFormat::Z_PIXMAP, root, 0, 0, width, height, u32::MAX);
        let bytes = request.unwrap().reply().unwrap().data;
        let pixels = bytes.chunks(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]);
        RgbImage::from_vec(width.into(), height.into(), pixels.collect()).unwrap()
    }

    /// Waits until the square at this corner has shown this many of the pictures.
    fn wait_for(&mut self, what: &str, corner: Vec2, pictures: &[RgbImage], count: usize) {
        let deadline = Instant::now() + Duration::from_secs(120);
        let corner = (corner * self.density).as_uvec2();
        let mut seen = HashSet::new();
        while seen.len() < count {
            assert!(self.process.0.try_wait().unwrap().is_none(), "the example has ended");
            let screenshot = self.screenshot();
            let (width, height) = pictures[0].dimensions();
            let square = imageops::crop_imm(&screenshot, corner.x, corner.y, width, height).to_image();
            let differences = Vec::from_iter(pictures.iter().map(|picture| difference(picture, &square)));
            seen.extend(differences.iter().position(|difference| *difference <= TOLERANCE));
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{what}-{}.png", self.density));
            if seen.len() == count || Instant::now() > deadline {
                screenshot.save(&path).unwrap();
            }
            assert!(Instant::now() <= deadline, "{} is off by {differences:?}", path.display());
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    /// Spritekiln's picture of a sprite with its pivot at this point, blended over the background in linear light.
    fn own_picture(&self, library: &Library, sprite: Sprite, side: f32) -> RgbImage {
        let mut headless = Headless::new().unwrap();
        headless.renderer().keep_baked(library, self.density, Duration::ZERO).unwrap();
        let camera = Camera::with_scale(self.density, [(side * self.density) as u32; 2]);
        let art = headless.render(&DrawList::from_iter([sprite]), &camera, Color::TRANSPARENT).unwrap();
        RgbImage::from_fn(art.width(), art.height(), |x, y| {
            let linear = |level: u8| Srgba::gamma_function(f32::from(level) / 255.0);
            let alpha = f32::from(art[(x, y)][3]) / 255.0;
            Rgb(std::array::from_fn(|channel| {
                let light =
                    linear(art[(x, y)][channel]) * alpha + linear(BACKGROUND[channel]) * (1.0 - alpha);
                (Srgba::gamma_function_inverse(light) * 255.0).round() as u8
            }))
        })
    }

    fn wait_for_sprites(&mut self, what: &str, pivot: Vec2, library: &Library, ids: &[SpriteId]) {
        let picture = |id: &SpriteId| self.own_picture(library, Sprite::new(*id).at([SIDE / 2.0; 2]), SIDE);
        let pictures = Vec::from_iter(ids.iter().map(picture));
        self.wait_for(what, pivot - SIDE / 2.0, &pictures, ids.len().min(3));
    }

    fn library(&self, name: &str) -> Library {
        let mut library = Library::new();
        library.add(svg::Options::new().numbered_clips().load(self.path(name)).unwrap()).unwrap();
        library
    }
}

fn difference(first: &RgbImage, second: &RgbImage) -> u8 {
    first.iter().zip(second.iter()).map(|(first, second)| first.abs_diff(*second)).max().unwrap()
}

/// The star has the background's colour, so any fringe that Bevy's filter gave its turned edge would show.
const EDITED: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100">
  <g id="ship"><path d="M10 90 50 10 90 90z" fill="#d02040"/><circle cx="70" cy="40" r="25" fill="#102080" opacity=".5"/></g>
  <path id="star" d="M110 20h60v50l-30 20-30-20z" fill="#a8d8f0"/>
  <path id="heart" d="M210.3 20.6h30l-15 24z" fill="#206020"/>
</svg>"##;

fn check_example(density: f32) {
    let mut example = Example::start(density);
    let space = example.library("space.svg");
    example.wait_for_sprites("sprite", SHIP, &space, &[space.sprite("ship").unwrap()]);
    let robot = example.library("robot.svg");
    let frames = Vec::from_iter(robot.clip("walk").unwrap().frames().iter().map(|frame| frame.sprite));
    example.wait_for_sprites("clip", ROBOT, &robot, &frames);

    std::fs::write(example.path("space.svg"), EDITED).unwrap();
    let mut edited = example.library("space.svg");
    example.wait_for_sprites("edit", SHIP, &edited, &[edited.sprite("ship").unwrap()]);
    let side = (SIDE * density) as u32;
    example.wait_for("edges", STAR - SIDE / 2.0, &[RgbImage::from_pixel(side, side, Rgb(BACKGROUND))], 1);

    let heart = edited.sprite("heart").unwrap();
    edited.replace(heart, edited[heart].clone().with_pivot([0.0, 0.0])).unwrap();
    let icon = example.own_picture(&edited, Sprite::new(heart).at(HEART), 64.0);
    example.wait_for("node", Vec2::ZERO, &[icon], 1);
}

#[test]
fn the_example_agrees_with_our_own_picture_at_density_1_and_follows_an_edit() {
    check_example(1.0);
}

#[test]
fn the_example_agrees_with_our_own_picture_at_density_2_and_follows_an_edit() {
    check_example(2.0);
}
