//! Makes a font from the tags of a BMFont and the images that they name.

use glam::Vec2;
use spritekiln_core::internal::{AssetExt, GlyphArt, PixelRect, WarningExt};
use spritekiln_core::{Asset, Error, Result, Sampling, Warning};
use spritekiln_files::internal::{Description, Record};

use super::binary;
use super::charset::Charset;
use super::font::{BitmapFont, BitmapGlyph};
use super::pages::{Pages, channel_index};
use super::tags::{self, Tag};
use crate::font_file::SUPPORTED_FORMATS;

/// The value of `alphaChnl` for a channel that holds both the glyph and its outline.
const GLYPH_AND_OUTLINE: f32 = 2.0;
/// A font with no space gets one this wide, as a share of its size.
const DEFAULT_SPACE_WIDTH: f32 = 0.25;
/// If a font has no glyph for missing characters, the first of these that it has stands in.
const REPLACEMENT_CHARACTERS: [char; 2] = [char::REPLACEMENT_CHARACTER, '?'];

/// Reads a BMFont in its text or XML form.
pub(crate) fn read_text(
    description: &Description<'_>,
    text: &str,
    warnings: &mut Vec<Warning>,
) -> Result<BitmapFont> {
    read(description, tags::parse(text), warnings)
}

/// Reads a BMFont in its binary form.
pub(crate) fn read_binary(
    description: &Description<'_>,
    bytes: &[u8],
    warnings: &mut Vec<Warning>,
) -> Result<BitmapFont> {
    read(description, binary::parse(bytes), warnings)
}

fn read(
    description: &Description<'_>,
    tags: Result<Vec<Tag>, String>,
    warnings: &mut Vec<Warning>,
) -> Result<BitmapFont> {
    let tags = tags.map_err(|cause| Error::file(description.file, None, cause))?;
    let mut reader = Reader { description, tags: &tags, warnings, pixels_cut: 0 };
    let header = reader.read_header()?;
    for field in reader.tags_named("distanceField") {
        reader.warn(field, "a distance field is drawn as a plain picture");
    }
    reader.check_count("chars", "char");
    reader.check_count("kernings", "kerning");
    let mut pages = reader.read_pages()?;
    let mut font = reader.read_glyphs(&header, &mut pages)?;
    reader.read_kerning(&mut font, header.charset)?;
    Ok(font)
}

/// The share of a line that is above the baseline, in a font that does not say.
const USUAL_BASE: f32 = 0.8;

/// What the `info` and `common` tags say.
struct Header {
    size: f32,
    line_height: f32,
    base: f32,
    sampling: Sampling,
    charset: Charset,
    /// Whether each channel of a page holds different glyphs.
    is_packed: bool,
}

/// What a `char` tag says.
struct CharEntry {
    /// The glyph for missing characters has no character of its own.
    character: Option<char>,
    glyph: BitmapGlyph,
}

struct Reader<'a> {
    description: &'a Description<'a>,
    tags: &'a [Tag],
    warnings: &'a mut Vec<Warning>,
    /// The pixels of all the glyphs so far, which have a limit.
    pixels_cut: u64,
}

impl<'a> Reader<'a> {
    fn read_header(&mut self) -> Result<Header> {
        let Some(common) = self.tags_named("common").next() else {
            return Err(self.file_error(&format!("it has no `common` line of a BMFont; {SUPPORTED_FORMATS}")));
        };
        let line_height = self.number(common, "lineHeight")?;
        let info = self.tags_named("info").next().unwrap_or(common);
        // A size below 0 means that it was matched to the height of the letters.
        let size = match self.optional_number(info, "size")? {
            Some(size) if size.abs() >= 1.0 => size.abs(),
            _ => line_height,
        };
        if line_height < 1.0 {
            return Err(self.tag_error(common, "`lineHeight` must be 1 or more"));
        }

        let base = common.number("base").unwrap_or(line_height * USUAL_BASE);

        // `aa` counts samples, so 1 is no anti-aliasing.
        let is_supersampled = info.number("aa").is_ok_and(|samples| samples > 1.0);
        let is_smoothing_off = info.optional("smooth") == Ok(Some(0.0));
        let sampling = if is_smoothing_off && !is_supersampled { Sampling::Crisp } else { Sampling::Smooth };

        let is_packed = common.is_set("packed");
        if is_packed && common.number("alphaChnl") == Ok(GLYPH_AND_OUTLINE) {
            self.warn(common, "an outline that is packed in its letter's channel is drawn as a halo");
        }
        Ok(Header { size, line_height, base, sampling, charset: self.read_charset(info), is_packed })
    }

    fn read_charset(&mut self, info: &Tag) -> Charset {
        let name = info.text("charset").unwrap_or_default();
        let largest_id = self.tags_named("char").filter_map(|tag| tag.number("id").ok()).fold(0.0, f32::max);
        // Hiero and other tools write `unicode=0` for any font, with no charset or with ids that no byte can hold.
        let is_unicode =
            info.optional("unicode") != Ok(Some(0.0)) || name.is_empty() || largest_id > f32::from(u8::MAX);
        if is_unicode || (largest_id as u8).is_ascii() {
            return Charset::Unicode;
        }
        Charset::named(&name).unwrap_or_else(|| {
            self.warn(
                info,
                format!("the charset `{name}` is not known, so ids are read as Unicode; export it as that"),
            );
            Charset::Unicode
        })
    }

    /// Warns if a tag such as `chars` promises more entries than the file has.
    fn check_count(&mut self, list_name: &'static str, entry_name: &'static str) {
        let count = self.tags_named(entry_name).count();
        for list in self.tags_named(list_name) {
            // Hiero counts one character too many or too few.
            if list.number("count").is_ok_and(|stated| stated as usize > count + 1) {
                self.warn(list, format!("only {count} follow, so the file may be cut short"));
                return;
            }
        }
    }

    fn read_pages(&mut self) -> Result<Pages> {
        let is_only_image = self.tags_named("page").count() == 1;
        let mut pages = Pages::default();
        let mut pixels_used = 0;
        for tag in self.tags_named("page") {
            let file = tag.text("file");
            let image =
                self.description.image(file.as_deref(), is_only_image, self.warnings, &mut pixels_used)?;
            let id = self.optional_number(tag, "id")?.unwrap_or(0.0) as i32;
            pages.insert(id, image);
        }
        Ok(pages)
    }

    /// Reads the `char` tags into a font with no kerning yet.
    fn read_glyphs(&mut self, header: &Header, pages: &mut Pages) -> Result<BitmapFont> {
        let Header { size, line_height, base, .. } = *header;
        let mut font = BitmapFont { size, line_height, base, ..BitmapFont::default() };
        for tag in self.tags_named("char") {
            let entry = self.read_char(tag, header, pages).map_err(|cause| self.tag_error(tag, &cause))?;
            if let Some(character) = entry.character {
                font.glyphs.insert(character, entry.glyph);
            } else {
                font.missing_glyph = entry.glyph;
            }
        }
        if font.glyphs.is_empty() {
            return Err(self.file_error("it has no `char` lines, so it may be cut short"));
        }
        choose_fallback_glyphs(&mut font);
        Ok(font)
    }

    fn read_char(&mut self, tag: &Tag, header: &Header, pages: &mut Pages) -> Result<CharEntry, String> {
        let character = header.charset.character(tag.number("id")?);
        let advance = tag.number("xadvance")?;
        let area = PixelRect::new(tag.offset(["x", "y"])?, tag.size(["width", "height"])?);
        let page_id = tag.optional("page")?.unwrap_or(0.0) as i32;
        let page = pages.get_mut(page_id)?;
        let channel = match tag.optional("chnl")? {
            Some(bits) if header.is_packed => channel_index(bits),
            _ => None,
        };

        let cutter = page.cutter(channel);
        if let Some(cause) = cutter.check(area)? {
            self.warn(tag, cause);
        }
        let is_rotated = false;
        let (bitmap, trim) = cutter.cut(area, is_rotated, &mut self.pixels_cut)?;
        let corner = trim + tag.offset(["xoffset", "yoffset"])?;
        let asset =
            Asset::from_bitmap(bitmap, corner, 1.0).with_origin(Vec2::ZERO).with_sampling(header.sampling);
        Ok(CharEntry { character, glyph: BitmapGlyph { art: GlyphArt::new(asset), advance } })
    }

    fn read_kerning(&self, font: &mut BitmapFont, charset: Charset) -> Result<()> {
        for tag in self.tags_named("kerning") {
            let first = charset.character(self.number(tag, "first")?);
            let second = charset.character(self.number(tag, "second")?);
            let amount = self.number(tag, "amount")?;
            if let Some(pair) = first.zip(second) {
                font.kerning.insert(pair, amount);
            }
        }
        Ok(())
    }

    fn tags_named(&self, name: &'static str) -> impl Iterator<Item = &'a Tag> + use<'a> {
        self.tags.iter().filter(move |tag| tag.name == name)
    }

    fn number(&self, tag: &Tag, key: &str) -> Result<f32> {
        tag.number(key).map_err(|cause| self.tag_error(tag, &cause))
    }

    fn optional_number(&self, tag: &Tag, key: &str) -> Result<Option<f32>> {
        tag.optional(key).map_err(|cause| self.tag_error(tag, &cause))
    }

    fn warn(&mut self, tag: &Tag, cause: impl Into<String>) {
        self.warnings.push(Warning::new(self.description.file, tag.location(), cause));
    }

    fn tag_error(&self, tag: &Tag, cause: &str) -> Error {
        Error::file(self.description.file, Some(&tag.location()), cause)
    }

    fn file_error(&self, cause: &str) -> Error {
        Error::file(self.description.file, None, cause)
    }
}

/// Settles what is drawn for the spaces and other characters that a font lacks.
fn choose_fallback_glyphs(font: &mut BitmapFont) {
    font.space_glyph = match font.glyphs.get(&' ') {
        Some(glyph) => glyph.clone(),
        None => BitmapGlyph { art: None, advance: (font.size * DEFAULT_SPACE_WIDTH).round() },
    };
    if font.missing_glyph.art.is_none() {
        let replacement = REPLACEMENT_CHARACTERS.iter().find_map(|character| font.glyphs.get(character));
        font.missing_glyph = replacement.unwrap_or(&font.space_glyph).clone();
    }
}
