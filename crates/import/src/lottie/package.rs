//! Finds the animations, the themes and the linked files of a Lottie file. That is JSON, plain or gzipped, or an
//! archive: a dotLottie, or a zip of the exporter's folder.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use serde_json::Value;
use spritekiln_files::internal::{Source, decode_text, foreign_format, read_at_most};
use spritekiln_files::limits;

use crate::archive::Archive;
use crate::json::{self, list};

/// The entry of a dotLottie that lists its animations.
const MANIFEST: &str = "manifest.json";
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub(super) struct Package<'a> {
    source: &'a Source<'a>,
    archive: Option<Archive<'a>>,
    /// The names of the archive's entries, by their paths in lower case and by their file names in lower case.
    entries: HashMap<String, String>,
    /// It is null unless the file is a dotLottie.
    manifest: Value,
    /// The folder in the archive of the animation that is being read, with its final slash.
    folder: String,
    linked_bytes: u64,
    /// A hash of the linked files read so far.
    link_hasher: DefaultHasher,
}

/// One animation of a file.
pub(super) struct Listing {
    /// It is empty for plain JSON.
    pub id: String,
    /// The entries that may hold it, if it is in an archive.
    paths: Vec<String>,
    pub initial_theme: Option<String>,
}

impl<'a> Package<'a> {
    pub fn open(source: &'a Source<'a>) -> Result<Self, String> {
        let mut package = Self {
            source,
            archive: Archive::open(&source.bytes).map_err(|error| error.to_string())?,
            entries: HashMap::new(),
            manifest: Value::Null,
            folder: String::new(),
            linked_bytes: 0,
            link_hasher: DefaultHasher::new(),
        };
        let names = package.entry_names();
        for name in &names {
            package.entries.insert(entry_key(name), name.clone());
        }
        for name in &names {
            package.entries.entry(file_name(&entry_key(name)).to_owned()).or_insert_with(|| name.clone());
        }
        if names.iter().any(|name| name == MANIFEST) {
            package.manifest =
                package.entry_json(&[MANIFEST]).map_err(|cause| format!("{MANIFEST}: {cause}"))?;
        }
        Ok(package)
    }

    pub fn digest_of_links(&self) -> u64 {
        self.link_hasher.finish()
    }

    pub fn is_archive(&self) -> bool {
        self.archive.is_some()
    }

    pub fn animations(&mut self) -> Result<Vec<Listing>, String> {
        if !self.is_archive() {
            return Ok(vec![Listing { id: String::new(), paths: Vec::new(), initial_theme: None }]);
        }
        if self.manifest.is_null() {
            return self.animations_of_plain_zip();
        }
        let mut listings = Vec::new();
        for entry in list(&self.manifest["animations"]) {
            let Some(id) = entry["id"].as_str() else { continue };
            listings.push(Listing {
                id: id.to_owned(),
                // Version 2 of dotLottie has the short folder names, and version 1 the long ones.
                paths: vec![format!("a/{id}.json"), format!("animations/{id}.json")],
                initial_theme: entry["initialTheme"].as_str().map(str::to_owned),
            });
        }
        if listings.is_empty() {
            return Err(format!("{MANIFEST}: it lists no animation"));
        }
        Ok(listings)
    }

    pub fn animation_json(&mut self, listing: &Listing) -> Result<Value, String> {
        let bytes = &self.source.bytes;
        if let Some(path) = listing.paths.first() {
            self.folder =
                entry_key(path).strip_suffix(file_name(&entry_key(path))).unwrap_or_default().to_owned();
            self.entry_json(&listing.paths)
        } else if bytes.starts_with(&GZIP_MAGIC) {
            let inflated =
                read_at_most(flate2::read::GzDecoder::new(&bytes[..]), limits::INFLATED_BYTES, "it inflates");
            parse_json(&inflated.map_err(|error| format!("it cannot be unpacked: {error}"))?)
        } else {
            parse_json(bytes)
        }
    }

    pub fn theme_ids(&self) -> Vec<&str> {
        list(&self.manifest["themes"]).iter().filter_map(|theme| theme["id"].as_str()).collect()
    }

    pub fn theme_json(&mut self, id: &str) -> Result<Value, String> {
        self.entry_json(&[format!("t/{id}.json"), format!("themes/{id}.json")])
    }

    pub fn check_linked_bytes(&self) -> Result<(), String> {
        if self.linked_bytes > limits::LINKED_BYTES {
            return Err(format!(
                "its images and fonts are past the limit of {} MiB",
                limits::LINKED_BYTES >> 20
            ));
        }
        Ok(())
    }

    /// Reads an image or a font, from a data URL, an entry of the archive or a linked file.
    pub fn linked_file(&mut self, folder: &str, path: &str) -> io::Result<Vec<u8>> {
        // Players take the folder to be beside the animation, even where it starts with a slash.
        let relative_path = format!("{}{path}", folder.trim_start_matches('/'));
        let bytes = if let Some((media_type, payload)) =
            path.strip_prefix("data:").and_then(|url| url.split_once(','))
        {
            decode_data_url(media_type, payload)?
        } else if let Some(archive) = &mut self.archive {
            // A dotLottie keeps its files in folders of its own, whatever the animation says.
            let key = entry_key(&relative_path);
            let name = file_name(&key);
            let keys = [
                format!("{}{key}", self.folder),
                format!("i/{name}"),
                format!("images/{name}"),
                name.to_owned(),
            ];
            let entry = keys.iter().find_map(|key| self.entries.get(key));
            archive.read(&[entry.unwrap_or(&relative_path)])?
        } else {
            let linked = self.source.links.follow(&relative_path);
            linked.as_ref().ok().hash(&mut self.link_hasher);
            linked?
        };
        self.linked_bytes += bytes.len() as u64;
        Ok(bytes)
    }

    /// Leaves out the hidden files that macOS adds to a zip.
    fn entry_names(&self) -> Vec<String> {
        let names = self.archive.iter().flat_map(Archive::names);
        names.filter(|name| !name.starts_with("__MACOSX/") && !file_name(name).starts_with("._")).collect()
    }

    /// Each JSON file that has layers is an animation, named after that file.
    fn animations_of_plain_zip(&mut self) -> Result<Vec<Listing>, String> {
        if let Some(cause) = foreign_format(&self.source.bytes) {
            return Err(cause);
        }
        let mut paths = self.entry_names();
        paths.retain(|path| entry_key(path).ends_with(".json"));
        paths.sort();
        if paths.len() > 1 {
            // One that cannot be read stays, so that reading it says why.
            paths.retain(|path| !self.entry_json(&[path]).is_ok_and(|json| !json["layers"].is_array()));
        }
        if paths.is_empty() {
            return Err(format!("the archive holds no {MANIFEST}, and no JSON file of a Lottie animation"));
        }
        let listing = |path: String| {
            let id = Path::new(&path).with_extension("").to_string_lossy().into_owned();
            Listing { id, paths: vec![path], initial_theme: None }
        };
        Ok(paths.into_iter().map(listing).collect())
    }

    fn entry_json(&mut self, names: &[impl AsRef<str>]) -> Result<Value, String> {
        let archive = self.archive.as_mut().ok_or("it is not an archive")?;
        parse_json(&archive.read(names).map_err(|error| error.to_string())?)
    }
}

/// The animator's system may ignore letter case, and may have written backslashes.
fn entry_key(path: &str) -> String {
    path.replace('\\', "/").to_lowercase()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn decode_data_url(media_type: &str, payload: &str) -> io::Result<Vec<u8>> {
    if media_type.starts_with("image/svg") && !media_type.ends_with("base64") {
        return Ok(percent_encoding::percent_decode_str(payload).collect());
    }
    BASE64_STANDARD_NO_PAD.decode(payload.replace(['=', ' ', '\r', '\n'], "")).map_err(io::Error::other)
}

fn parse_json(bytes: &[u8]) -> Result<Value, String> {
    let text = decode_text(bytes).map_err(|error| error.to_string())?;
    json::value(&text)
}
