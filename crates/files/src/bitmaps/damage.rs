//! Finds the damage that a decoder passes over in silence.

const MARKER: u8 = 0xff;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;

/// A warning's text, if a bitmap will decode but may not look as it should.
pub(super) fn bitmap_damage(bytes: &[u8]) -> Option<&'static str> {
    // The JPEG decoder paints missing rows grey. The decoders of the other formats give an error.
    let segments = bytes.strip_prefix(&[MARKER, START_OF_IMAGE])?;
    (!reaches_end_of_image(segments)).then_some("the JPEG is cut short, so part of it may be grey or blurred")
}

/// Walks the segments by their lengths, since a thumbnail inside one has an end marker of its own.
fn reaches_end_of_image(mut rest: &[u8]) -> bool {
    loop {
        rest = match rest {
            [] => return false,
            [MARKER, END_OF_IMAGE, ..] => return true,
            // The codes that are left out are padding, restarts and escaped data, which have no length.
            [MARKER, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                rest[2..].get(length..).unwrap_or_default()
            }
            [_, after @ ..] => after,
        };
    }
}
