//! Tells which reader a file is for.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use quick_xml::events::Event;
use serde::de::IgnoredAny;
use spritekiln_core::{Error, Result};
use spritekiln_files::limits;

use crate::container::MAGIC;

/// The first two bytes of a gzip stream (RFC 1952).
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// This much of a gzipped file is inflated, to see how it starts.
const GZIP_PEEK_BYTES: u64 = 1024;
const KNOWN_XML: &str =
    "the XML files that are read are SVG, Starling, Sparrow or Cocos sheets, BMFont fonts and Tiled maps";

/// The kinds of file that are read. Each has a reader of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the name of a format")]
pub enum FileKind {
    Svg,
    /// A bitmap, or the description of a sheet.
    Sheet,
    Font,
    Tiled,
    Ldtk,
    Swf,
    Lottie,
    Pack,
}

impl FileKind {
    /// Tells the kind of a file by its extension or, where that does not tell, by what it holds.
    ///
    /// # Errors
    /// It is XML of no known kind.
    pub fn of(path: &Path) -> Result<Self> {
        Self::of_extension(path).map_or_else(|| Self::of_content(path), Ok)
    }

    /// The kind that a file's extension alone tells.
    pub fn of_extension(path: &Path) -> Option<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "svg" | "svgz" => Some(Self::Svg),
            "png" | "apng" | "jpg" | "jpeg" | "bmp" | "gif" | "webp" => Some(Self::Sheet),
            "aseprite" | "ase" | "atlas" | "plist" => Some(Self::Sheet),
            "tmx" | "tmj" => Some(Self::Tiled),
            "ldtk" | "ldtkl" => Some(Self::Ldtk),
            "swf" | "swc" => Some(Self::Swf),
            "lottie" | "lot" | "tgs" | "zip" => Some(Self::Lottie),
            "ttf" | "otf" | "ttc" | "fnt" | "woff" | "woff2" => Some(Self::Font),
            "kiln" => Some(Self::Pack),
            _ => None,
        }
    }

    /// Whether it has a timeline.
    pub fn is_animation(self) -> bool {
        matches!(self, Self::Swf | Self::Lottie)
    }

    /// Whether it holds tile maps and nothing else.
    pub fn is_map(self) -> bool {
        matches!(self, Self::Tiled | Self::Ldtk)
    }

    /// Whether its reader can take it apart into puppets.
    pub fn can_be_puppets(self) -> bool {
        self == Self::Svg || self.is_animation()
    }

    fn of_content(path: &Path) -> Result<Self> {
        let bytes = read_or_nothing(path);
        if bytes.starts_with(MAGIC) {
            return Ok(Self::Pack);
        }
        if bytes.starts_with(&GZIP_MAGIC) {
            // An SVGZ and a Telegram sticker are gzipped.
            let mut start = Vec::new();
            _ = GzDecoder::new(&bytes[..]).take(GZIP_PEEK_BYTES).read_to_end(&mut start);
            let is_json = encoding_rs::UTF_8.decode(&start).0.trim_start().starts_with('{');
            return Ok(if is_json { Self::Lottie } else { Self::Svg });
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        // BMFont's text format begins with its `info` line.
        if text.starts_with("info ") {
            return Ok(Self::Font);
        }
        let json_keys: HashMap<String, IgnoredAny> = serde_json::from_str(&text).unwrap_or_default();
        if json_keys.contains_key("layers") && json_keys.contains_key("tilewidth") {
            return Ok(Self::Tiled);
        }
        let is_project = json_keys.contains_key("defs") && json_keys.contains_key("levels");
        if is_project || json_keys.contains_key("layerInstances") {
            return Ok(Self::Ldtk);
        }
        // `fr` is a Lottie's frame rate.
        if json_keys.contains_key("layers") && json_keys.contains_key("fr") {
            return Ok(Self::Lottie);
        }
        // A SWF's first letter says whether it is plain, or compressed with zlib or LZMA.
        if matches!(bytes[..], [b'F' | b'C' | b'Z', b'W', b'S', ..]) {
            return Ok(Self::Swf);
        }
        match xml_root_name(&text).as_deref() {
            Some("map") => Ok(Self::Tiled),
            Some("svg") => Ok(Self::Svg),
            Some("font") => Ok(Self::Font),
            Some("TextureAtlas" | "plist") | None => Ok(Self::Sheet),
            // The sheet reader says what these are, and what to export instead.
            Some("dragonBones" | "spriter_data" | "DOMDocument" | "tileset") => Ok(Self::Sheet),
            Some(root) => {
                Err(Error::file(path.display(), None, format!("<{root}> is not a known kind; {KNOWN_XML}")))
            }
        }
    }
}

/// A file that cannot be read goes to a reader all the same, which then says why.
fn read_or_nothing(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        _ = file.take(limits::FILE_BYTES).read_to_end(&mut bytes);
    }
    bytes
}

fn xml_root_name(text: &str) -> Option<String> {
    if !text.trim_start().starts_with('<') {
        return None;
    }
    let mut reader = quick_xml::Reader::from_str(text);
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
