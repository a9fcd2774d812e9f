//! Atlases of libGDX and Cocos, GIFs and binary BMFonts that are past each of their limits.

use spritekiln::limits::*;

use crate::times;

pub fn files() -> Vec<(&'static str, Vec<u8>)> {
    let too_many = SHEET_FRAMES as u64 + 1;
    let too_long = u64::from(SHEET_NUMBER) * 2;
    vec![
        ("ATLAS_LINES.atlas", [libgdx("small.linked", 1, 1), b"a:1\n".repeat(15 << 20)].concat()),
        ("SHEET_FRAMES.atlas", libgdx("small.linked", too_many, 1)),
        ("FRAME_PIXELS.atlas", libgdx("big.linked", 64, 4000)),
        ("SHEET_NUMBER.atlas", libgdx("small.linked", 1, too_long)),
        ("ELEMENTS.plist", format!("<plist>{}</plist>", "<key/>".repeat(10 << 20)).into()),
        ("SHEET_FRAMES.plist", cocos("small.linked", too_many, 1)),
        ("FRAME_PIXELS.plist", cocos("big.linked", 64, 4000)),
        ("SHEET_NUMBER.plist", cocos("small.linked", 1, too_long)),
        ("BITMAP_PIXELS.gif", gif(u16::MAX, 2)),
        ("BITMAP_PIXELS-frames.gif", gif(1024, 100)),
        ("SHEET_FRAMES.gif", gif(1, 2 << 20)),
        ("ELEMENTS.fnt", kerning_pairs(6 << 20)),
    ]
}

fn libgdx(image: &str, count: u64, side: u64) -> Vec<u8> {
    let region = |number| format!("r{number}\nbounds:{},0,{side},{side}\n", number % 64);
    format!("{image}\nfilter:Linear,Linear\n{}", times(count, region)).into()
}

fn cocos(image: &str, count: u64, side: u64) -> Vec<u8> {
    let frame = |number| {
        let area = format!("{{{{{},0}},{{{side},{side}}}}}", number % 64);
        format!("<key>r{number}</key><dict><key>frame</key><string>{area}</string></dict>")
    };
    let frames = format!("<key>frames</key><dict>{}</dict>", times(count, frame));
    let metadata =
        format!("<key>metadata</key><dict><key>textureFileName</key><string>{image}</string></dict>");
    format!("<plist><dict>{frames}{metadata}</dict></plist>").into()
}

/// Each frame draws one pixel on a square canvas.
fn gif(side: u16, frame_count: usize) -> Vec<u8> {
    const PALETTE: [u8; 9] = [0x80, 0, 0, 0, 0, 0, 255, 255, 255];
    const FRAME: [u8; 15] = [b',', 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0];
    let size = side.to_le_bytes().repeat(2);
    [&b"GIF89a"[..], &size, &PALETTE, &FRAME.repeat(frame_count), b";"].concat()
}

fn kerning_pairs(count: usize) -> Vec<u8> {
    const KERNING_BLOCK: u8 = 5;
    const PAIR_BYTES: usize = 10;
    let pairs = vec![1; count * PAIR_BYTES];
    [&b"BMF\x03"[..], &[KERNING_BLOCK], &(pairs.len() as u32).to_le_bytes(), &pairs].concat()
}
