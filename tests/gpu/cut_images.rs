//! A JPEG that is cut short still decodes, so each format that can hold one must say so.

use base64::Engine;
use serde_json::json;
use spritekiln::image::{ImageFormat, RgbImage};
use spritekiln::{Art, lottie, svg};

use crate::art::document;
use crate::lottie_files::{animation, with};

fn in_svg(url: &str) -> Art {
    svg::parse(document(64, &format!(r#"<image id="photo" width="64" height="64" href="{url}"/>"#))).unwrap()
}

fn in_lottie(url: &str) -> Art {
    let assets = json!({"assets": [{"id": "photo", "p": url}]});
    lottie::parse(with(animation(json!([{"ty": 2, "refId": "photo"}])), assets).to_string()).unwrap()
}

fn in_swf(jpeg_data: &[u8]) -> Art {
    let tags = [swf::Tag::DefineBitsJpeg2 { id: 1, jpeg_data }, swf::Tag::ShowFrame];
    let header = swf::Header {
        frame_rate: swf::Fixed8::ONE,
        stage_size: swf::Rectangle::ZERO,
        ..swf::Header::default_with_swf_version(10)
    };
    let mut bytes = Vec::new();
    swf::write_swf(&header, &tags, &mut bytes).unwrap();
    spritekiln::swf::parse(bytes).unwrap()
}

#[test]
fn a_cut_jpeg_is_a_warning_and_a_whole_one_is_not() {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    let noise = RgbImage::from_fn(64, 64, |x, y| [(x * y) as u8, (x * 37) as u8, (y * 91) as u8].into());
    noise.write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let jpeg = jpeg.into_inner();
    for (bytes, expected) in [(&jpeg[..], 0), (&jpeg[..jpeg.len() * 2 / 3], 1)] {
        let base64 = base64::engine::general_purpose::STANDARD.encode(bytes);
        let url = format!("data:image/jpeg;base64,{base64}");
        for art in [in_svg(&url), in_lottie(&url), in_swf(bytes)] {
            let about_the_cut = art.warnings().iter().filter(|warning| warning.cause.contains("cut short"));
            assert_eq!(about_the_cut.count(), expected, "{:?}", art.warnings());
        }
    }
}
