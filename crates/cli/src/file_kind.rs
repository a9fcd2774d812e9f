//! Tells which reader a file is for.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use quick_xml::events::Event;
use serde::de::IgnoredAny;
use spritekiln::{Error, Result, limits};

/// The first two bytes of a gzip stream (RFC 1952).
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// This much of a gzipped file is inflated, to see how it starts.
const GZIP_PEEK_BYTES: u64 = 1024;
const KNOWN_XML: &str =
    "the XML files that are read are SVG, Starling, Sparrow or Cocos sheets, BMFont fonts and Tiled maps";

/// The kinds of file that the command reads. Each has a reader of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Svg,
    /// A bitmap, or the description of a sheet.
    Sheet,
    Font,
    Tiled,
    Ldtk,
    Swf,
    Lottie,
}

impl FileKind {
    /// Tells the kind of a file by its extension or, where that does not tell, by what it holds.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "svg" | "svgz" => Ok(Self::Svg),
            "png" | "apng" | "jpg" | "jpeg" | "bmp" | "gif" | "webp" => Ok(Self::Sheet),
            "aseprite" | "ase" | "atlas" | "plist" => Ok(Self::Sheet),
            "tmx" | "tmj" => Ok(Self::Tiled),
            "ldtk" | "ldtkl" => Ok(Self::Ldtk),
            "swf" | "swc" => Ok(Self::Swf),
            "lottie" | "lot" | "tgs" | "zip" => Ok(Self::Lottie),
            "ttf" | "otf" | "ttc" | "fnt" | "woff" | "woff2" => Ok(Self::Font),
            _ => Self::of_content(path),
        }
    }

    pub fn is_animation(self) -> bool {
        matches!(self, Self::Swf | Self::Lottie)
    }

    pub fn is_map(self) -> bool {
        matches!(self, Self::Tiled | Self::Ldtk)
    }

    pub fn can_be_puppets(self) -> bool {
        self == Self::Svg || self.is_animation()
    }

    fn of_content(path: &Path) -> Result<Self> {
        let bytes = read_or_nothing(path);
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
