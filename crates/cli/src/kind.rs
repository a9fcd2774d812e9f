//! Tells which reader a file is for.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use quick_xml::events::Event;
use serde::de::IgnoredAny;
use spritekiln::{Error, Result, limits};

const KINDS: &str =
    "the XML files that are read are SVG, Starling or Sparrow sheets, BMFont fonts and Tiled maps";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Svg,
    /// A bitmap, or the description of a sheet.
    Sheet,
    Font,
    Map,
    Swf,
    Lottie,
}

impl Kind {
    /// By its extension or, where that does not tell, by what it holds.
    pub fn of(path: &Path) -> Result<Self> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "svg" | "svgz" => Ok(Self::Svg),
            "png" | "apng" | "jpg" | "jpeg" | "bmp" | "gif" | "webp" => Ok(Self::Sheet),
            "tmx" | "tmj" => Ok(Self::Map),
            "swf" | "swc" => Ok(Self::Swf),
            "lottie" | "lot" => Ok(Self::Lottie),
            "ttf" | "otf" | "ttc" | "fnt" | "woff" | "woff2" => Ok(Self::Font),
            _ => Self::of_content(path),
        }
    }

    pub fn is_animation(self) -> bool {
        matches!(self, Self::Swf | Self::Lottie)
    }

    /// What cannot be opened goes to a reader all the same, which says why.
    fn of_content(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        if path.is_file() {
            _ = File::open(path).and_then(|file| file.take(limits::FILE_BYTES).read_to_end(&mut bytes));
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let keys: HashMap<String, IgnoredAny> = serde_json::from_str(&text).unwrap_or_default();
        match root_name(&text).as_deref() {
            _ if bytes.starts_with(&[0x1f, 0x8b]) => Ok(Self::Svg),
            _ if text.starts_with("info ") => Ok(Self::Font),
            _ if keys.contains_key("layers") && keys.contains_key("tilewidth") => Ok(Self::Map),
            _ if keys.contains_key("layers") && keys.contains_key("fr") => Ok(Self::Lottie),
            _ if matches!(bytes[..], [b'F' | b'C' | b'Z', b'W', b'S', ..]) => Ok(Self::Swf),
            Some("map") => Ok(Self::Map),
            Some("svg") => Ok(Self::Svg),
            Some("font") => Ok(Self::Font),
            Some("TextureAtlas") | None => Ok(Self::Sheet),
            Some(root) => {
                Err(Error::file(path.display(), None, format!("<{root}> is not a known kind; {KINDS}")))
            }
        }
    }
}

fn root_name(text: &str) -> Option<String> {
    let mut reader =
        quick_xml::Reader::from_str(Some(text).filter(|text| text.trim_start().starts_with('<'))?);
    loop {
        match reader.read_event().ok()? {
            Event::Start(root) | Event::Empty(root) => {
                return Some(String::from_utf8_lossy(root.local_name().as_ref()).into_owned());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}
