//! Tells which reader a file is for.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use quick_xml::events::Event;
use spritekiln::{Error, Result};

/// Enough to get past any XML file's prolog.
const HEAD_BYTES: u64 = 1 << 20;
const KINDS: &str = "the XML files that are read are SVG, Starling or Sparrow sheets and BMFont fonts";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Svg,
    /// A bitmap, or the description of a sheet.
    Sheet,
    Font,
}

impl Kind {
    /// By its extension or, where that does not tell, by how it starts.
    pub fn of(path: &Path) -> Result<Self> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "svg" | "svgz" => Ok(Self::Svg),
            "png" | "apng" | "jpg" | "jpeg" | "bmp" | "gif" | "webp" | "json" => Ok(Self::Sheet),
            "ttf" | "otf" | "ttc" | "fnt" | "woff" | "woff2" => Ok(Self::Font),
            _ => Self::of_content(path),
        }
    }

    /// What cannot be opened goes to a reader all the same, which says why.
    fn of_content(path: &Path) -> Result<Self> {
        let mut head = Vec::new();
        if path.is_file() {
            _ = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        }
        let text = encoding_rs::UTF_8.decode(&head).0;
        match root_name(&text).as_deref() {
            _ if head.starts_with(&[0x1f, 0x8b]) => Ok(Self::Svg),
            _ if text.starts_with("info ") => Ok(Self::Font),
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
