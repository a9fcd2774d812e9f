//! The flags for font files, which are shown as a specimen: some text that is set in the font.

use std::path::Path;

use clap::Args;
use spritekiln::prelude::*;
use spritekiln::{Art, Result};

use super::{color, positive};

const DEFAULT_SIZE: f32 = 32.0;
/// A font of thousands of characters is shown by its first few rows.
const ROWS: usize = 12;
const COLUMNS: usize = 32;

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Font files")]
pub struct SpecimenFlags {
    /// What to write in the font. By default it is the font's first characters
    #[arg(long)]
    text: Option<String>,
    /// The size of the text. By default it is a BMFont's own, or 32
    #[arg(long, value_name = "SIZE", value_parser = positive)]
    font_size: Option<f32>,
    /// The CSS colour of the text. A BMFont keeps its own
    #[arg(long, value_parser = color)]
    color: Option<Color>,
}

impl SpecimenFlags {
    /// Makes the text into one sprite, named after the file.
    pub fn load(&self, path: &Path, default_color: Color) -> Result<Art> {
        let font = Font::load(path)?;
        let size = self.font_size.or(font.bitmap_size()).unwrap_or(DEFAULT_SIZE);
        let content = self.text.clone().unwrap_or_else(|| first_characters(&font));
        let text = TextStyle::new(&font, size).layout(&content);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut art = Art::new(path.display().to_string());
        art.push(name, text.to_asset(self.color.unwrap_or(default_color))?);
        for warning in font.warnings() {
            art.warn(&warning.element, &warning.cause);
        }
        for letter in text.missing() {
            art.warn(format!("U+{:04X}", u32::from(*letter)), format!("the font has no {letter:?}"));
        }
        Ok(art)
    }
}

fn first_characters(font: &Font) -> String {
    let mut letters = font.characters();
    letters.retain(|letter| !letter.is_control() && !letter.is_whitespace());
    letters.chunks(COLUMNS).take(ROWS).map(String::from_iter).collect::<Vec<String>>().join("\n")
}
