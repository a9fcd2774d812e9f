//! Names the files that people try and that no reader takes, and says what to export instead.

const EXPORT_IMAGE: &str = "export a PNG";
const EXPORT_VECTORS: &str = "export SVG";
const EXPORT_SHEET: &str = "export its frames as a sprite sheet";

/// What a file is and what to do about it, if its first bytes show that it is in a format that is not read.
pub fn foreign_format(bytes: &[u8]) -> Option<String> {
    if bytes.starts_with(b"\x89KILN") {
        return Some("it is a Spritekiln pack; open it with `pack::load`".to_owned());
    }
    let (name, advice) = identify(bytes)?;
    Some(format!("it is {name}, which is not read; {advice}"))
}

fn identify(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let starts = |signature: &[u8]| bytes.starts_with(signature);
    let has_at =
        |offset: usize, signature: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    // A signature that could also start a line of text is taken with the byte after it.
    let found = if matches!(bytes, [b'R', b'I', b'V', b'E', 0..=8, ..]) {
        ("a Rive file", "export its frames as a sequence of PNGs or as a GIF")
    } else if starts(b"8BPS\0") {
        ("a Photoshop document", EXPORT_IMAGE)
    } else if starts(b"%PDF-") {
        ("a PDF or Illustrator document", EXPORT_VECTORS)
    } else if starts(b"%!PS") || starts(b"\xc5\xd0\xd3\xc6") {
        ("a PostScript or EPS document", EXPORT_VECTORS)
    } else if starts(b"gimp xcf ") {
        ("a GIMP document", EXPORT_IMAGE)
    } else if starts(b"CSFCHUNK") {
        ("a Clip Studio document", EXPORT_IMAGE)
    } else if starts(b"\0\xffKA") {
        ("an Affinity document", "export SVG or a PNG")
    } else if starts(b"fig-kiwi") {
        ("a Figma document", EXPORT_VECTORS)
    } else if starts(b"RIFX") && has_at(8, b"Egg!") {
        ("an After Effects project", "export Lottie")
    } else if starts(b"\xd0\xcf\x11\xe0") {
        ("an old Flash project or Office document", "from Flash, publish a SWF")
    } else if starts(b"DBDT\0") {
        ("a DragonBones skeleton", EXPORT_SHEET)
    } else if is_spine_skeleton(bytes) {
        ("a Spine skeleton", EXPORT_SHEET)
    } else if starts(b"ASEF\0") {
        ("an Adobe palette of swatches", "only Aseprite's `.ase` files hold art")
    } else if has_at(4, b"\xe0\xa5") && has_at(13, b"\0") {
        ("an Aseprite file", "load it as a sheet with the `aseprite` feature, or export a PNG")
    } else if starts(b"bplist0") {
        ("a binary property list", "convert it with `plutil -convert xml1`")
    } else if starts(b"II*\0") || starts(b"MM\0*") {
        ("a TIFF image", EXPORT_IMAGE)
    } else if starts(b"\0") && has_at(4, b"ftyp") {
        ("an AVIF or HEIC image, or an MP4 video", "export a PNG, a WebP or a GIF")
    } else if starts(b"\xabKTX") || starts(b"DDS |") || starts(b"PVR\x03") || starts(b"CCZ!") {
        ("a KTX, DDS or PVR texture", EXPORT_IMAGE)
    } else if starts(b"PK\x03\x04") {
        identify_zip(bytes)?
    } else {
        return None;
    };
    Some(found)
}

/// A binary skeleton has no signature. It starts with a hash, and then the editor's version, such as `4.2.43`.
fn is_spine_skeleton(bytes: &[u8]) -> bool {
    // The hash is 8 bytes from version 4 on, and a string of 27 letters before. A string starts with its length.
    let has_version_at = |offset: usize| {
        matches!(bytes.get(offset..), Some([4..=16, b'2'..=b'9', b'.', b'0'..=b'9', b'.' | b'-', ..]))
    };
    // A line break or a tab has such a length too, but no text has a NUL.
    (has_version_at(8) || has_version_at(28)) && bytes.contains(&0)
}

/// Several editors save a zip. The names of its entries are not compressed.
fn identify_zip(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let holds = |name: &[u8]| bytes.windows(name.len()).any(|window| window == name);
    let found = if holds(b"mergedimage.png") {
        ("a Krita or OpenRaster document", EXPORT_IMAGE)
    } else if holds(b"DOMDocument.xml") {
        ("an Adobe Animate project", "publish a SWF, or export a sprite sheet")
    } else if holds(b"canvas.fig") {
        ("a Figma document", EXPORT_VECTORS)
    } else if holds(b"document.json") {
        ("a Sketch document", EXPORT_VECTORS)
    } else {
        return None;
    };
    Some(found)
}
