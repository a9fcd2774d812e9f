//! Reads an animated GIF, WebP or PNG as one clip.

use std::io::Cursor;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, RgbaImage};
use spritekiln_core::Result;
use spritekiln_files::internal::{BitmapError, Description, count_pixels};
use spritekiln_files::limits;

use crate::sheet::builder::Builder;
use crate::sheet::frame::{Frame, SheetClip};

/// Browsers show a frame of 10 ms or less for [`BROWSER_SECONDS`] instead, and files rely on that.
const TOO_SHORT_SECONDS: f32 = 0.0105;
const BROWSER_SECONDS: f32 = 0.1;

pub(super) struct Animation {
    frames: Vec<DecodedFrame>,
    /// How many times the animation plays. With 0 it loops.
    plays: u16,
}

struct DecodedFrame {
    image: RgbaImage,
    seconds: f32,
}

pub(super) fn read(
    animation: Animation,
    description: &Description<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let stem = builder.stem();
    let positions = (0..animation.frames.len()).collect();
    for (number, decoded) in animation.frames.into_iter().enumerate() {
        let mut cutter = builder.prepare_image(decoded.image.into(), description)?;
        let mut frame = Frame::new(format!("{stem}_{number}"), cutter.bounds());
        frame.seconds = Some(decoded.seconds);
        builder.add(frame, &mut cutter)?;
    }
    builder.clips.push(SheetClip { plays: animation.plays, ..SheetClip::new(stem, positions) });
    Ok(())
}

/// Decodes every frame of an animated image. A still image gives `None`.
pub(super) fn decode(bytes: &[u8], pixels_used: &mut u64) -> Result<Option<Animation>, BitmapError> {
    let reader = Cursor::new(bytes);
    match image::guess_format(bytes)? {
        ImageFormat::Gif => {
            check_gif_frames(bytes, *pixels_used)?;
            let gif = GifDecoder::new(reader)?;
            let size = gif.dimensions();
            let animation = decode_frames(gif, size, pixels_used)?;
            Ok(animation.map(|animation| Animation { plays: gif_plays(bytes), ..animation }))
        }
        ImageFormat::WebP => {
            let webp = WebPDecoder::new(reader)?;
            let size = webp.dimensions();
            if webp.has_animation() { decode_frames(webp, size, pixels_used) } else { Ok(None) }
        }
        ImageFormat::Png => {
            let png = PngDecoder::new(reader)?;
            let size = png.dimensions();
            if png.is_apng()? { decode_frames(png.apng()?, size, pixels_used) } else { Ok(None) }
        }
        _ => Ok(None),
    }
}

/// A GIF's frame can be far larger than its canvas, and the decoder allocates all of it before it crops it.
fn check_gif_frames(bytes: &[u8], mut pixels_used: u64) -> Result<(), BitmapError> {
    // Damage is left for the decoder to report.
    let Some(mut decoder) = gif_headers(bytes) else { return Ok(()) };
    while let Ok(Some(frame)) = decoder.next_frame_info() {
        count_pixels((frame.width.into(), frame.height.into()), &mut pixels_used)?;
    }
    Ok(())
}

/// A decoder that passes over the pixels.
fn gif_headers(bytes: &[u8]) -> Option<gif::Decoder<&[u8]>> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    options.read_info(bytes).ok()
}

/// How many times browsers play a GIF, or 0 for ever. Its count is of the repeats after the first time, and with
/// no count it plays once. `image` reports a missing count as endless, so this asks the decoder under it.
fn gif_plays(bytes: &[u8]) -> u16 {
    let Some(mut decoder) = gif_headers(bytes) else { return 1 };
    // The count may come after any frame.
    while let Ok(Some(_)) = decoder.read_next_frame() {}
    match decoder.repeat() {
        gif::Repeat::Finite(repeats) => repeats.checked_add(1).unwrap_or(0),
        gif::Repeat::Infinite => 0,
    }
}

fn decode_frames<'a>(
    decoder: impl AnimationDecoder<'a>,
    size: (u32, u32),
    pixels_used: &mut u64,
) -> Result<Option<Animation>, BitmapError> {
    // The decoder allocates a frame before it can be counted, so the first is checked against a copy of the count.
    let mut pixels_after_first = *pixels_used;
    count_pixels(size, &mut pixels_after_first)?;
    let plays = match decoder.loop_count() {
        LoopCount::Finite(times) => u16::try_from(times.get()).unwrap_or(0),
        LoopCount::Infinite => 0,
    };
    let mut frames = Vec::new();
    // One frame past the limit is enough for the builder to refuse the file.
    for frame in decoder.into_frames().take(limits::SHEET_FRAMES + 1) {
        let frame = frame?;
        count_pixels(size, pixels_used)?;
        let delay = Duration::from(frame.delay()).as_secs_f32();
        let seconds = if delay < TOO_SHORT_SECONDS { BROWSER_SECONDS } else { delay };
        frames.push(DecodedFrame { image: frame.into_buffer(), seconds });
    }
    Ok((frames.len() > 1).then_some(Animation { frames, plays }))
}
