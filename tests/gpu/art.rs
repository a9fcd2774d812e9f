//! Small art that several tests use.

use base64::Engine;
use spritekiln::image::{ImageFormat, RgbaImage};
use spritekiln::prelude::*;

pub const RED: Color = Color::hex(0xff0000);
pub const GREEN: Color = Color::hex(0x00ff00);
pub const BLUE: Color = Color::hex(0x0000ff);
pub const SPACE: &str = include_str!("../../assets/space.svg");

pub fn library_of(group: Group) -> (Library, SpriteId) {
    let mut library = Library::new();
    let id = library.insert("art", Drawing::new(group).unwrap()).unwrap();
    (library, id)
}

pub fn space() -> Library {
    let mut library = Library::new();
    library.add(svg::parse(SPACE).unwrap()).unwrap();
    library
}

/// Centred on its pivot.
pub fn square(side: f32, color: Color) -> Group {
    Group::new().fill(Path::rect(Rect::new([-side / 2.0; 2], [side; 2])), color)
}

pub fn disc(radius: f32, color: Color) -> Group {
    Group::new().fill(Path::circle(Vec2::ZERO, radius), color)
}

pub fn document(side: u32, body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{body}</svg>"#)
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

/// Adds an image under `name`, with its pivot at the top left.
pub fn add_bitmap(library: &mut Library, name: &str, image: &RgbaImage, options: sheet::Options) -> SpriteId {
    library.add(options.file_name(name).anchor([0.0, 0.0]).parse(png(image)).unwrap()).unwrap();
    library.sprite(name).unwrap()
}

pub fn noise(width: u32, height: u32, seed: u64) -> RgbaImage {
    let mut random = fastrand::Rng::with_seed(seed);
    RgbaImage::from_fn(width, height, |_, _| [random.u8(..), random.u8(..), random.u8(..), 255].into())
}

pub fn data_url(image: &RgbaImage) -> String {
    format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(png(image)))
}
