//! Programs decode and encode their own images with `spritekiln::image`.
//!
//! Cargo joins the features of all the workspace here, so `scripts/compat` also checks the facade alone.

use std::io::Cursor;

use spritekiln::image::{self, ImageFormat, Rgb, RgbImage};

#[test]
fn the_exported_image_crate_writes_and_reads_each_format() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, WebP};

    let grey = RgbImage::from_pixel(8, 8, Rgb([128; 3]));
    for format in [Png, Bmp, Gif, Jpeg, Tga, WebP] {
        let mut file = Cursor::new(Vec::new());
        grey.write_to(&mut file, format).unwrap();
        let read = image::load_from_memory_with_format(file.get_ref(), format).unwrap();
        assert_eq!(read.into_rgb8(), grey, "{format:?}");
    }
}
