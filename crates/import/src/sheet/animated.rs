//! Decodes the frames of a GIF, a WebP or a PNG that is animated.

use std::io::Cursor;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, RgbaImage};
use spritekiln_files::internal::{BitmapError, count_pixels};
use spritekiln_files::limits;

/// Browsers show a frame that is this short for 0.1 s, and files rely on it.
const TOO_SHORT: f32 = 0.0105;

pub(super) struct Animation {
    /// Each with its seconds.
    pub frames: Vec<(RgbaImage, f32)>,
    /// 0 is for ever.
    pub plays: u16,
}

/// `None` is a still image.
pub(super) fn decode(bytes: &[u8], pixels_used: &mut u64) -> Result<Option<Animation>, BitmapError> {
    let reader = Cursor::new(bytes);
    match image::guess_format(bytes)? {
        ImageFormat::Gif => {
            let gif = GifDecoder::new(reader)?;
            let size = gif.dimensions();
            collect(gif, size, pixels_used)
        }
        ImageFormat::WebP => {
            let webp = WebPDecoder::new(reader)?;
            let size = webp.dimensions();
            if webp.has_animation() { collect(webp, size, pixels_used) } else { Ok(None) }
        }
        ImageFormat::Png => {
            let png = PngDecoder::new(reader)?;
            let size = png.dimensions();
            if png.is_apng()? { collect(png.apng()?, size, pixels_used) } else { Ok(None) }
        }
        _ => Ok(None),
    }
}

fn collect<'a>(
    decoder: impl AnimationDecoder<'a>,
    size: (u32, u32),
    pixels_used: &mut u64,
) -> Result<Option<Animation>, BitmapError> {
    count_pixels(size, &mut { *pixels_used })?;
    let plays = match decoder.loop_count() {
        LoopCount::Finite(times) => u16::try_from(times.get()).unwrap_or(0),
        LoopCount::Infinite => 0,
    };
    let mut frames = Vec::new();
    for frame in decoder.into_frames().take(limits::SHEET_FRAMES + 1) {
        let frame = frame?;
        count_pixels(size, pixels_used)?;
        let seconds = Duration::from(frame.delay()).as_secs_f32();
        frames.push((frame.into_buffer(), if seconds < TOO_SHORT { 0.1 } else { seconds }));
    }
    Ok((frames.len() > 1).then_some(Animation { frames, plays }))
}
