//! The flags that cut fonts down.

use std::path::PathBuf;

use clap::Args;
use spritekiln::pack::Characters;
use spritekiln::{Error, Result};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Font files")]
pub struct CharacterFlags {
    /// Keep only these characters. May be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    chars: Vec<String>,
    /// Keep only the characters of this UTF-8 file, such as the game's lines. May be repeated
    #[arg(long, value_name = "FILE")]
    pub chars_from: Vec<PathBuf>,
    /// Keep only this script, such as Latin or Cyrillic, with the usual digits and punctuation. May be repeated
    #[arg(long, value_name = "NAME")]
    script: Vec<String>,
}

impl CharacterFlags {
    /// All that the flags ask for together, or the whole font if there is no flag.
    pub fn characters(&self) -> Result<Characters> {
        if *self == Self::default() {
            return Ok(Characters::all());
        }
        let mut text = self.chars.concat();
        for file in &self.chars_from {
            text +=
                &std::fs::read_to_string(file).map_err(|error| Error::file(file.display(), None, error))?;
        }
        let mut characters = Characters::of(&text);
        for name in &self.script {
            characters =
                characters.with_script(name).map_err(|error| Error::file("--script", None, error))?;
        }
        Ok(characters)
    }
}
