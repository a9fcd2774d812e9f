//! Applies the tags that belong to the whole movie: those that define characters, and those that name them.

use std::sync::Arc;

use spritekiln_core::Result;
use spritekiln_core::internal::Bitmap;
use spritekiln_files::internal::{BitmapError, Decoded};
use spritekiln_movie::swf::{Character, Shape, Timeline};
use swf::{Button, ButtonState, CharacterId, SwfStr, Tag};

use super::bitmaps::{EncodedImage, decode_lossless};
use super::loader::Loader;
use super::placing::place_button_record;
use super::records::{to_color, to_rect};
use super::references::Reference;
use super::shapes::{read_morph_shape, read_shape};
use super::text::{read_font, read_static_text};

impl<'a> Loader<'a> {
    /// As in a player, the first definition of an id stands.
    pub fn define(&mut self, id: CharacterId, character: Character) {
        self.movie.characters.entry(id).or_insert(character);
    }

    pub fn apply_definition(&mut self, tag: Tag<'a>) -> Result<()> {
        match tag {
            Tag::SetBackgroundColor(color) => self.movie.background = to_color(color),
            Tag::ExportAssets(assets) => {
                for asset in assets {
                    self.export(asset.id, asset.name);
                }
            }
            Tag::SymbolClass(links) => {
                for link in links {
                    self.export(link.id, link.class_name);
                }
            }
            Tag::DefineScalingGrid { id, splitter_rect } => {
                self.movie.scaling_grids.insert(id, to_rect(&splitter_rect));
            }
            Tag::DefineShape(tag) => {
                let shape = read_shape(&tag);
                self.add_bitmap_references(tag.id, &shape);
                self.define(tag.id, Character::Shape(shape));
            }
            Tag::DefineMorphShape(tag) => {
                let id = tag.id;
                let morph = read_morph_shape(*tag);
                self.add_bitmap_references(id, &morph.at(0.0));
                self.define(id, Character::MorphShape(morph));
            }
            Tag::DefineFont(font) => {
                let version = 1;
                self.fonts.insert(font.id, read_font(version, &font.glyphs));
            }
            Tag::DefineFont2(font) => {
                let glyphs = font.glyphs.iter().map(|glyph| &glyph.shape_records);
                self.fonts.insert(font.id, read_font(font.version, glyphs));
            }
            Tag::DefineText(text) | Tag::DefineText2(text) => self.define_text(&text),
            Tag::DefineButton(button) | Tag::DefineButton2(button) => self.define_button(*button),
            Tag::DefineEditText(field) => {
                self.leave_out(field.id(), "dynamic text is left out; make it static")
            }
            Tag::DefineVideoStream(video) => self.leave_out(video.id, "video is left out"),
            Tag::JpegTables(tables) => self.jpeg_tables = tables,
            Tag::DefineBits { id, jpeg_data } => {
                let image = EncodedImage {
                    jpeg_tables: self.jpeg_tables,
                    data: jpeg_data,
                    ..EncodedImage::default()
                };
                self.define_image(id, &image)?;
            }
            Tag::DefineBitsJpeg2 { id, jpeg_data } => {
                self.define_image(id, &EncodedImage { data: jpeg_data, ..EncodedImage::default() })?;
            }
            Tag::DefineBitsJpeg3(tag) => {
                let image = EncodedImage { data: tag.data, alpha: tag.alpha_data, ..EncodedImage::default() };
                self.define_image(tag.id, &image)?;
            }
            Tag::DefineBitsLossless(tag) => {
                let result = decode_lossless(&tag, &mut self.totals.pixels);
                self.define_bitmap(tag.id, result)?;
            }
            // The other tags are settings and metadata, which show nothing.
            _ => {}
        }
        Ok(())
    }

    fn export(&mut self, id: CharacterId, name: &SwfStr) {
        let name = self.decode_string(name);
        self.movie.exports.insert(name, id);
    }

    fn leave_out(&mut self, id: CharacterId, cause: impl Into<String>) {
        self.warn(id, cause);
        self.define(id, Character::LeftOut);
    }

    fn add_bitmap_references(&mut self, id: CharacterId, shape: &Shape) {
        self.references.extend(shape.bitmap_ids().map(|bitmap| Reference { from: id, to: bitmap }));
    }

    fn define_text(&mut self, tag: &swf::Text) {
        let text = read_static_text(tag, &self.fonts);
        self.totals.glyphs += text.glyph_count();
        if text.lacks_glyphs {
            self.warn(tag.id, "letters that its font has no outlines for are left out");
        }
        self.define(tag.id, Character::StaticText(text));
    }

    fn define_button(&mut self, button: Button<'_>) {
        let mut timeline = Timeline::default();
        for record in button.records {
            if record.states.contains(ButtonState::UP) {
                self.warn_of_unsupported_filters(button.id, &record.filters);
                place_button_record(&mut timeline, record);
            }
        }
        self.warn(button.id, "a button shows its up state only");
        self.define(button.id, Character::MovieClip(timeline));
    }

    fn define_image(&mut self, id: CharacterId, image: &EncodedImage<'_>) -> Result<()> {
        let result = image.decode(&mut self.totals.pixels);
        if let Ok(Decoded { damage: Some(damage), .. }) = result {
            self.warn(id, damage);
        }
        self.define_bitmap(id, result.map(|decoded| decoded.image))
    }

    /// A bitmap past a limit fails the whole file. A damaged one is only left out.
    fn define_bitmap(&mut self, id: CharacterId, result: Result<Bitmap, BitmapError>) -> Result<()> {
        match result {
            Ok(bitmap) => self.define(id, Character::Bitmap(Arc::new(bitmap))),
            Err(BitmapError::OverLimit(cause)) => return Err(self.error(id, &cause)),
            Err(error) => self.leave_out(id, format!("{error}; nothing is drawn for it")),
        }
        Ok(())
    }
}
