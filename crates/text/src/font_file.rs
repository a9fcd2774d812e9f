//! Reads font files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use image::{DynamicImage, Rgba, RgbaImage};
use spritekiln_core::internal::{ArtExt, AssetExt, GlyphArt, PixelRect};
use spritekiln_core::{Art, Asset, Error, Result, Sampling, Warning};
use spritekiln_files::internal::{Cutter, Description, Links, Record, check_size, decode_text, xml};
use spritekiln_files::{Files, Folder, limits};

const OUTLINE_MAGIC: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];
const KINDS: &str = "the fonts that are read are TrueType, OpenType, and BMFont as text or XML";
/// A packed font's `chnl` values for red, green, blue and alpha.
const CHANNEL_BITS: [f32; 4] = [4.0, 2.0, 1.0, 8.0];

/// What a font file turned out to be.
pub enum FontFile {
    /// TrueType or OpenType, not yet checked.
    Outline(Vec<u8>),
    /// A BMFont.
    Bitmap(BitmapFont, Vec<Warning>),
}

/// A BMFont. Lengths are in its pixels.
#[derive(Debug, Default)]
pub struct BitmapFont {
    /// The size that it was made at.
    pub size: f32,
    /// From one line to the next.
    pub line_height: f32,
    /// By character.
    pub glyphs: HashMap<char, BitmapGlyph>,
    /// For a character that it lacks.
    pub unknown: BitmapGlyph,
    /// For a kind of space that it lacks.
    pub blank: BitmapGlyph,
    /// What is added to the step between two characters.
    pub kerning: HashMap<(char, char), f32>,
}

/// One character of a BMFont.
#[derive(Clone, Debug, Default)]
pub struct BitmapGlyph {
    /// With its pivot at the pen, on the top of the line.
    pub art: Option<Arc<GlyphArt>>,
    /// The step to the next.
    pub advance: f32,
}

/// A line of the text format, or an element of the XML one.
struct Tag {
    name: String,
    line: u32,
    values: HashMap<String, String>,
}

impl Record for Tag {
    fn text(&self, key: &str) -> Option<String> {
        self.values.get(key).cloned()
    }
}

/// Reads a font from a path.
///
/// # Errors
/// It cannot be read, or it is not a font.
pub fn load(folder: Option<&Folder>, path: &Path) -> Result<FontFile> {
    let file = path.display().to_string();
    let (bytes, links) = folder
        .map_or_else(Links::anywhere, Links::confined)
        .open(path)
        .map_err(|error| Error::file(&file, None, error))?;
    read(&Description { file: &file, links: &links }, &bytes)
}

/// Reads a font from bytes.
///
/// # Errors
/// It is not a font.
pub fn parse(file: &str, bytes: &[u8], images: &Files) -> Result<FontFile> {
    check_size(bytes, limits::FILE_BYTES, "it is").map_err(|error| Error::file(file, None, error))?;
    read(&Description { file, links: &Links::in_memory(images) }, bytes)
}

fn read(description: &Description<'_>, bytes: &[u8]) -> Result<FontFile> {
    if OUTLINE_MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
        return Ok(FontFile::Outline(bytes.to_vec()));
    }
    let tags = match bytes {
        [b'B', b'M', b'F', ..] => Err(format!("it is a binary BMFont; {KINDS}")),
        [b'w', b'O', b'F', ..] => Err(format!("it is a WOFF font; {KINDS}")),
        _ => decode_text(bytes)
            .map_err(|error| format!("{error}, or use another file: {KINDS}"))
            .and_then(|text| tags(&text)),
    };
    let tags = tags.map_err(|cause| Error::file(description.file, None, cause))?;
    let mut notes = Art::new(description.file);
    Ok(FontFile::Bitmap(assemble(description, &tags, &mut notes)?, notes.warnings().to_vec()))
}

fn tags(text: &str) -> Result<Vec<Tag>, String> {
    if !text.trim_start().starts_with('<') {
        return Ok(text
            .replace("\r\n", "\n")
            .split(['\n', '\r'])
            .zip(1..)
            .map(|(line, number)| text_tag(line, number))
            .collect());
    }
    let document = xml::parse(text)?;
    let mut line = (0, 1);
    let tag = |element: roxmltree::Node<'_, '_>| {
        let start = element.range().start.max(line.0);
        line = (start, line.1 + text[line.0..start].matches('\n').count() as u32);
        let values =
            element.attributes().map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()));
        Tag { name: element.tag_name().name().to_owned(), line: line.1, values: values.collect() }
    };
    Ok(document.descendants().filter(roxmltree::Node::is_element).map(tag).collect())
}

fn text_tag(line: &str, number: u32) -> Tag {
    let (name, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    let mut values = HashMap::new();
    while let Some((key, after)) = rest.split_once('=') {
        // Some tools write `letter="""`, so a quote ends a value only at the end of a word.
        let quoted = after.strip_prefix('"').map(|inside| {
            let is_end =
                |(at, _): &(usize, &str)| inside[at + 1..].chars().next().is_none_or(char::is_whitespace);
            inside
                .match_indices('"')
                .find(is_end)
                .map_or((inside, ""), |(at, _)| (&inside[..at], &inside[at + 1..]))
        });
        let (value, left) = quoted.or(after.split_once(char::is_whitespace)).unwrap_or((after, ""));
        values.insert(key.trim().to_owned(), value.to_owned());
        rest = left;
    }
    Tag { name: name.to_owned(), line: number, values }
}

fn assemble(description: &Description<'_>, tags: &[Tag], notes: &mut Art) -> Result<BitmapFont> {
    let named = |name: &'static str| tags.iter().filter(move |tag| tag.name == name);
    let place = |tag: &Tag| format!("`{}` on line {}", tag.name, tag.line);
    let at = |tag: &Tag| {
        let (file, element) = (description.file, place(tag));
        move |cause: String| Error::file(file, Some(&element), cause)
    };
    let refuse = |cause: String| Error::file(description.file, None, cause);
    let common = named("common")
        .next()
        .ok_or_else(|| refuse(format!("it has no `common` line of a BMFont; {KINDS}")))?;
    let line_height = common.number("lineHeight").map_err(at(common))?;
    let info = named("info").next().unwrap_or(common);
    // A size below 0 means that it was matched to the height of the letters.
    let size = info
        .optional("size")
        .map_err(at(info))?
        .map(f32::abs)
        .filter(|size| *size >= 1.0)
        .unwrap_or(line_height);
    if line_height < 1.0 {
        return Err(at(common)("`lineHeight` must be 1 or more".to_owned()));
    }
    // `aa` counts samples, so 1 is no anti-aliasing.
    let is_supersampled = info.number("aa").is_ok_and(|samples| samples > 1.0);
    let sampling = if info.optional("smooth") == Ok(Some(0.0)) && !is_supersampled {
        Sampling::Crisp
    } else {
        Sampling::Smooth
    };
    if common.is_set("packed") && common.number("alphaChnl") == Ok(2.0) {
        notes.warn(place(common), "an outline that is packed in its letter's channel is drawn as a halo");
    }
    for field in named("distanceField") {
        notes.warn(place(field), "a distance field is drawn as a plain picture");
    }
    for (total, entry) in [("chars", "char"), ("kernings", "kerning")] {
        let count = named(entry).count();
        // Hiero counts one character too many or too few.
        if let Some(total) =
            named(total).find(|tag| tag.number("count").is_ok_and(|stated| stated as usize > count + 1))
        {
            notes.warn(place(total), format!("only {count} follow, so the file may be cut short"));
        }
    }

    let (mut images, mut pixels_used, mut pixels_cut) = (HashMap::new(), 0, 0);
    for page in named("page") {
        let image = description.image(
            page.text("file").as_deref(),
            named("page").nth(1).is_none(),
            notes.warnings_mut(),
            &mut pixels_used,
        )?;
        images.insert(page.optional("id").map_err(at(page))?.unwrap_or(0.0) as i32, image);
    }
    let (mut font, mut cutters) = (BitmapFont { size, line_height, ..BitmapFont::default() }, HashMap::new());
    let mut glyph = |tag: &Tag| -> Result<(f32, BitmapGlyph), String> {
        let (id, advance) = (tag.number("id")?, tag.number("xadvance")?);
        let area = PixelRect::new(tag.offset(["x", "y"])?, tag.size(["width", "height"])?);
        let page = tag.optional("page")?.unwrap_or(0.0) as i32;
        let image = images.get(&page).ok_or_else(|| format!("there is no page {page}"))?;
        let bits = tag.optional("chnl")?.filter(|_| common.is_set("packed"));
        let channel = CHANNEL_BITS.iter().position(|channel| Some(*channel) == bits);
        let cutter = cutters.entry((page, channel)).or_insert_with(|| Cutter::new(ink(image, channel)));
        cutter.check(area)?.into_iter().for_each(|cause| notes.warn(place(tag), cause));
        let (bitmap, trim) = cutter.cut(area, false, &mut pixels_cut)?;
        let asset = Asset::from_bitmap(bitmap, trim + tag.offset(["xoffset", "yoffset"])?, 1.0)
            .with_origin(Vec2::ZERO);
        Ok((id, BitmapGlyph { art: GlyphArt::new(asset.with_sampling(sampling)), advance }))
    };
    let letter = |code: f32| char::from_u32(code as u32).filter(|_| code > 0.0);
    let mut unknown = None;
    for tag in named("char") {
        let (id, glyph) = glyph(tag).map_err(at(tag))?;
        match letter(id) {
            Some(letter) => _ = font.glyphs.insert(letter, glyph),
            None => unknown = Some(glyph),
        }
    }
    if font.glyphs.is_empty() {
        return Err(refuse("it has no `char` lines, so it may be cut short".to_owned()));
    }
    font.blank =
        font.glyphs.get(&' ').cloned().unwrap_or(BitmapGlyph { art: None, advance: (size / 4.0).round() });
    let stand_in = ['\u{fffd}', '?'].iter().find_map(|sign| font.glyphs.get(sign));
    font.unknown = unknown
        .filter(|glyph| glyph.art.is_some())
        .unwrap_or_else(|| stand_in.unwrap_or(&font.blank).clone());
    for tag in named("kerning") {
        let [first, second, amount] =
            ["first", "second", "amount"].map(|key| tag.number(key).map_err(at(tag)));
        let (pair, amount) = (letter(first?).zip(letter(second?)), amount?);
        font.kerning.extend(pair.map(|pair| (pair, amount)));
    }
    Ok(font)
}

/// One channel of a packed page, or an opaque grey page, holds the shapes of white letters.
fn ink(page: &DynamicImage, channel: Option<usize>) -> RgbaImage {
    let mut pixels = page.to_rgba8();
    let is_grey = || {
        pixels.pixels().all(|Rgba([red, green, blue, alpha])| red == green && green == blue && *alpha == 255)
    };
    if let Some(channel) = channel.or_else(|| is_grey().then_some(0)) {
        pixels.pixels_mut().for_each(|pixel| *pixel = Rgba([255, 255, 255, pixel[channel]]));
    }
    pixels
}
