//! Hands the `tiled` crate each file as clean TMX.
//!
//! That crate reads no JSON, inflates without a limit, allocates what a tile count claims, and follows a
//! template that names itself for ever. So files are checked and normalised here, and the cells of tile layers
//! are kept back to be decoded by `cells`. The crate never sees a real path: each link is replaced by a key
//! such as `/3`, which is a position in the list of linked files.

use std::collections::HashMap;
use std::io::{self, Cursor};
use std::path::Path;

use glam::Vec2;
use spritekiln_core::{Error, Result};
use spritekiln_files::internal::{Links, Record};
use spritekiln_files::limits;

use super::attributes::normalize_attributes;
use super::cells::check_cell_limit;
use super::element::{Element, FileKind};
use crate::link_path::resolve;

/// The position of the map itself among the linked files.
const MAP: usize = 0;

struct LinkedFile {
    /// The path from the map's folder. The map's own is empty.
    path: String,
    kind: FileKind,
    /// How many links lead from the map to this file.
    depth: u32,
    was_read: bool,
    /// How many images were found inside this file so far.
    embedded_count: u32,
}

/// What is wrong with an element: a warning, or an error that does not name its file yet.
pub(super) struct Diagnostic {
    pub element: String,
    pub cause: String,
}

pub(super) struct MapReader {
    /// What the map is called in messages.
    pub file: String,
    pub links: Links,
    /// The first global tile id of each of the map's tilesets, in the file's order.
    pub first_gids: Vec<u32>,
    /// The tile layers with their data. The id that the crate gives for a layer is its position here.
    pub tile_layers: Vec<Element>,
    /// The cell size of the isometric grid that a tileset's collision shapes lie on, by the tileset's name.
    /// The crate drops these grids.
    pub isometric_grids: HashMap<String, Vec2>,
    /// The Base64 of the images that lie inside a map or a tileset, by the paths that are made up for them.
    pub embedded_images: HashMap<String, String>,
    pub warnings: Vec<Diagnostic>,
    map_bytes: Vec<u8>,
    linked: Vec<LinkedFile>,
    /// Positions in `linked`, by path and kind.
    positions: HashMap<(String, FileKind), usize>,
    linked_bytes: u64,
    /// The error that stopped a read. The crate gets only an `io::Error` in its place.
    error: Option<Error>,
    /// The position of the file that was last handed to the crate.
    last_read: usize,
}

impl MapReader {
    pub fn new(file: &str, links: Links, map_bytes: Vec<u8>) -> Self {
        let map = LinkedFile {
            path: String::new(),
            kind: FileKind::Map,
            depth: 0,
            was_read: false,
            embedded_count: 0,
        };
        Self {
            file: file.to_owned(),
            links,
            first_gids: Vec::new(),
            tile_layers: Vec::new(),
            isometric_grids: HashMap::new(),
            embedded_images: HashMap::new(),
            warnings: Vec::new(),
            map_bytes,
            linked: vec![map],
            positions: HashMap::new(),
            linked_bytes: 0,
            error: None,
            last_read: MAP,
        }
    }

    pub fn parse(&mut self) -> Result<tiled::Map> {
        let result = tiled::Loader::with_reader(&mut *self).load_tmx_map(key(MAP));
        result.map_err(|error| self.explain(&error))
    }

    fn explain(&mut self, error: &tiled::Error) -> Error {
        if let Some(own_error) = self.error.take() {
            return own_error;
        }
        if self.last_read == MAP {
            return Error::file(&self.file, None, error);
        }
        // The crate does not say which file it was in. If the error is in a linked file, that is the last one read.
        let last_path = &self.linked[self.last_read].path;
        Error::file(&self.file, None, format!("{error} (here, or in {last_path})"))
    }

    /// The path from the map's folder, for a key that the crate gives in place of a path.
    pub fn path(&self, key: &Path) -> &str {
        self.position(key).map_or("", |position| &self.linked[position].path)
    }

    /// What a file is called in messages and in the names of sprites.
    pub fn name(&self, path: &str) -> String {
        if path.is_empty() { self.file.clone() } else { resolve(&self.file, path) }
    }

    fn position(&self, key: &Path) -> Option<usize> {
        key.file_name()?.to_str()?.parse().ok().filter(|position| *position < self.linked.len())
    }

    /// Reads one of the linked files as normalised TMX.
    fn read(&mut self, position: usize) -> Result<String> {
        let name = self.name(&self.linked[position].path);
        let file_error = |cause: String| Error::file(&name, None, cause);
        let kind = self.linked[position].kind;
        // The crate caches each file that it has finished, so it asks again only for one that it is still in.
        if self.linked[position].was_read {
            return Err(file_error(format!("the {} leads back to itself", kind.name())));
        }
        self.linked[position].was_read = true;

        let bytes = self.bytes(position)?;
        self.linked_bytes += bytes.len() as u64;
        if self.linked_bytes > limits::LINKED_BYTES {
            let cause = format!("the map's files are past the limit of {} MiB", limits::LINKED_BYTES >> 20);
            return Err(file_error(cause));
        }
        let mut root = Element::parse(&bytes, kind).map_err(file_error)?;
        // The crate looks a gid up among the tilesets that it has met so far, so the tilesets go first.
        root.children.sort_by_key(|child| child.name != "tileset");
        self.normalize_tree(&mut root, position)
            .map_err(|error| Error::file(&name, Some(&error.element), error.cause))?;
        if position == MAP {
            self.first_gids =
                root.children.iter().filter(|child| child.name == "tileset").map(first_gid).collect();
            check_cell_limit(&self.tile_layers).map_err(file_error)?;
        }
        self.last_read = position;
        Ok(root.to_string())
    }

    fn bytes(&mut self, position: usize) -> Result<Vec<u8>> {
        if position == MAP {
            return Ok(std::mem::take(&mut self.map_bytes));
        }
        let LinkedFile { path, kind, .. } = &self.linked[position];
        match self.links.open(Path::new(path)) {
            Ok((bytes, _)) => Ok(bytes),
            Err(error) => Err(Error::file(&self.file, Some(&format!("{} {path}", kind.name())), error)),
        }
    }

    /// `file` is the position of the file that the element is in.
    fn normalize_tree(&mut self, element: &mut Element, file: usize) -> Result<(), Diagnostic> {
        self.normalize(element, file).map_err(|cause| Diagnostic { element: element.describe(), cause })?;
        element.children.retain(|child| !is_unused(child));
        for child in &mut element.children {
            self.normalize_tree(child, file)?;
        }
        Ok(())
    }

    fn normalize(&mut self, element: &mut Element, file: usize) -> Result<(), String> {
        normalize_attributes(element)?;
        if let Some(tint) = element.text("tintcolor").filter(|tint| !tint.starts_with('#')) {
            element.attributes.remove("tintcolor");
            let cause = format!("the tint `{tint}` has no `#`, so it is ignored, as in Tiled");
            self.warnings.push(Diagnostic { element: element.describe(), cause });
        }
        match &*element.name {
            "tileset" if element.attributes.contains_key("source") => {
                element.attributes.retain(|key, _| key == "source" || key == "firstgid");
                element.children.clear();
                element.text.clear();
                self.replace_link(element, "source", FileKind::Tileset, file)?;
            }
            "tileset" => self.normalize_tileset(element)?,
            "image" => {
                self.keep_back_embedded_image(element, file);
                self.replace_link(element, "source", FileKind::Image, file)?;
            }
            "object" => self.replace_link(element, "template", FileKind::Template, file)?,
            "layer" => self.keep_back_cells(element),
            _ => {}
        }
        Ok(())
    }

    fn normalize_tileset(&mut self, tileset: &mut Element) -> Result<(), String> {
        // A tileset must state the size of its tiles.
        tileset.number("tilewidth")?;
        tileset.number("tileheight")?;
        // As in the editor, the image decides how many tiles there are.
        tileset.set("tilecount", 0);
        tileset.set("columns", 0);
        if let Some(grid) = tileset.children.iter().find(|child| child.name == "grid")
            && grid.text("orientation").as_deref() == Some("isometric")
        {
            let size = grid.size(["width", "height"])?.as_vec2().max(Vec2::ONE);
            self.isometric_grids.insert(tileset.text("name").unwrap_or_default(), size);
        }
        Ok(())
    }

    /// Moves a tile layer's data to `tile_layers`, and leaves its position there as the layer's id.
    fn keep_back_cells(&mut self, layer: &mut Element) {
        let id = self.tile_layers.len();
        let data = layer.children.extract_if(.., |child| child.name == "data").collect();
        self.tile_layers.push(Element {
            attributes: layer.attributes.clone(),
            children: data,
            ..Element::new("layer")
        });
        layer.set("id", id);
    }

    /// Moves an image's data to `embedded_images`, and leaves a link such as `level.tmx#image1` in its place.
    fn keep_back_embedded_image(&mut self, image: &mut Element, file: usize) {
        if image.text("source").is_some_and(|source| !source.is_empty()) {
            return;
        }
        let Some(data) = image.children.extract_if(.., |child| child.name == "data").next() else { return };
        self.linked[file].embedded_count += 1;
        let LinkedFile { path, embedded_count, .. } = &self.linked[file];
        let owner = self.name(path);
        let file_name = owner.rsplit(['/', '\\']).next().unwrap_or_default();
        let link = format!("{file_name}#image{embedded_count}");
        self.embedded_images.insert(resolve(path, &link), data.text);
        image.set("source", link);
    }

    /// Replaces the path in an attribute by a key. `file` is the position of the file that the element is in.
    fn replace_link(
        &mut self,
        element: &mut Element,
        attribute: &str,
        kind: FileKind,
        file: usize,
    ) -> Result<(), String> {
        let Some(link) = element.text(attribute) else { return Ok(()) };
        let path = resolve(&self.linked[file].path, &link);
        let depth = self.linked[file].depth + 1;
        if depth > limits::MAP_LINKS {
            return Err(format!("its files name each other past the limit of {} levels", limits::MAP_LINKS));
        }
        let position = *self.positions.entry((path.clone(), kind)).or_insert(self.linked.len());
        if position == self.linked.len() {
            self.linked.push(LinkedFile { path, kind, depth, was_read: false, embedded_count: 0 });
        }
        element.set(attribute, key(position));
        Ok(())
    }
}

impl tiled::ResourceReader for &mut MapReader {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, key: &Path) -> io::Result<Cursor<String>> {
        let position = self.position(key).ok_or(io::ErrorKind::NotFound)?;
        match self.read(position) {
            Ok(tmx) => Ok(Cursor::new(tmx)),
            Err(error) => {
                self.error = Some(error);
                Err(io::ErrorKind::InvalidData.into())
            }
        }
    }
}

/// The key of a linked file. It is an absolute path, so the crate does not join it to a folder.
fn key(position: usize) -> String {
    format!("/{position}")
}

fn first_gid(tileset: &Element) -> u32 {
    tileset.text("firstgid").and_then(|gid| gid.parse().ok()).unwrap_or(1)
}

/// Whether the crate need not see an element: the editor's terrain sets, or an image with no content.
fn is_unused(element: &Element) -> bool {
    match &*element.name {
        "wangsets" => true,
        "image" => !element.attributes.contains_key("source") && element.children.is_empty(),
        _ => false,
    }
}
