//! Hands the `tiled` crate each file as clean TMX.
//!
//! That crate reads no JSON, inflates without a limit, allocates what a tile count claims, and follows a
//! template that names itself for ever. So files are checked and tidied here, and cells are kept back.

use std::collections::HashMap;
use std::io::{self, Cursor};
use std::path::Path;

use glam::Vec2;
use spritekiln_core::{Error, Result};
use spritekiln_files::internal::{Links, Record};
use spritekiln_files::limits;

use super::attributes::tidy_attributes;
use super::cells::count_cells;
use super::element::Element;

/// A file that the crate knows by its position.
struct Linked {
    /// From the map's folder.
    path: String,
    kind: &'static str,
    depth: u32,
    was_read: bool,
}

pub(super) struct Feed {
    pub file: String,
    pub links: Links,
    map_bytes: Vec<u8>,
    linked: Vec<Linked>,
    positions: HashMap<(String, &'static str), usize>,
    linked_bytes: u64,
    /// Of the map's tilesets, in order.
    pub first_gids: Vec<u32>,
    /// The tile layers with their data. The crate has each one's position as its id.
    pub tile_layers: Vec<Element>,
    /// The cells that tilesets have their collision shapes on, by the tilesets' names. The crate drops them.
    pub isometric_grids: HashMap<String, Vec2>,
    /// Elements and causes.
    pub warnings: Vec<(String, String)>,
    failure: Option<Error>,
    last_read: usize,
}

/// A path from the map's folder, for a link in the file at `from`.
fn resolve(from: &str, link: &str) -> String {
    let link = link.replace('\\', "/");
    let folder = from
        .rfind('/')
        .filter(|_| !link.starts_with('/') && link.get(1..2) != Some(":"))
        .map_or("", |end| &from[..=end]);
    let (whole, mut parts) = (format!("{folder}{link}"), Vec::new());
    for part in whole.split('/').filter(|part| *part != ".") {
        if part != ".." || parts.pop_if(|last| !matches!(*last, ".." | "")).is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

impl Feed {
    pub fn new(file: &str, links: Links, map_bytes: Vec<u8>) -> Self {
        let linked = vec![Linked { path: String::new(), kind: "map", depth: 0, was_read: false }];
        Self {
            file: file.to_owned(),
            links,
            map_bytes,
            linked,
            positions: HashMap::new(),
            linked_bytes: 0,
            first_gids: Vec::new(),
            tile_layers: Vec::new(),
            isometric_grids: HashMap::new(),
            warnings: Vec::new(),
            failure: None,
            last_read: 0,
        }
    }

    pub fn parse(&mut self) -> Result<tiled::Map> {
        let outcome = tiled::Loader::with_reader(&mut *self).load_tmx_map("/0");
        outcome.map_err(|error| {
            // The crate does not say which file it was in. If a linked one is at fault, it is the last.
            let last =
                (self.last_read > 0).then(|| format!(" (here, or in {})", self.linked[self.last_read].path));
            self.failure.take().unwrap_or_else(|| {
                Error::file(&self.file, None, format!("{error}{}", last.unwrap_or_default()))
            })
        })
    }

    /// The path from the map's folder, for one that the crate gives.
    pub fn path(&self, key: &Path) -> &str {
        self.position(key).map_or("", |position| &self.linked[position].path)
    }

    /// What a file is called in messages and in the names of sprites.
    pub fn name(&self, path: &str) -> String {
        if path.is_empty() { self.file.clone() } else { resolve(&self.file.replace('\\', "/"), path) }
    }

    fn position(&self, key: &Path) -> Option<usize> {
        key.file_name()?.to_str()?.parse().ok().filter(|position| *position < self.linked.len())
    }

    fn read(&mut self, position: usize) -> Result<String> {
        let (name, Linked { path, kind, was_read, .. }) =
            (self.name(&self.linked[position].path), &mut self.linked[position]);
        let refuse = |cause: String| Error::file(&name, None, cause);
        // The crate keeps what it has read, so it asks again only for a file that it is still in.
        if std::mem::replace(was_read, true) {
            return Err(refuse(format!("the {kind} leads back to itself")));
        }
        let bytes = match position {
            0 => std::mem::take(&mut self.map_bytes),
            _ => {
                self.links
                    .open(Path::new(path))
                    .map_err(|error| Error::file(&self.file, Some(&format!("{kind} {path}")), error))?
                    .0
            }
        };
        self.linked_bytes += bytes.len() as u64;
        if self.linked_bytes > limits::LINKED_BYTES {
            return Err(refuse(format!(
                "the map's files are past the limit of {} MiB",
                limits::LINKED_BYTES >> 20
            )));
        }
        let (mut root, mut xml) = (Element::parse(&bytes, kind).map_err(refuse)?, String::new());
        // The crate looks a gid up among the tilesets that it has met so far.
        root.children.sort_by_key(|child| child.name != "tileset");
        self.tidy(&mut root, position)
            .map_err(|(element, cause)| Error::file(&name, Some(&element), cause))?;
        if position == 0 {
            let tilesets = root.children.iter().filter(|child| child.name == "tileset");
            self.first_gids = tilesets
                .map(|tileset| tileset.text("firstgid").and_then(|gid| gid.parse().ok()).unwrap_or(1))
                .collect();
            count_cells(&self.tile_layers).map_err(refuse)?;
        }
        root.write(&mut xml);
        self.last_read = position;
        Ok(xml)
    }

    fn tidy(&mut self, element: &mut Element, file: usize) -> Result<(), (String, String)> {
        self.tidy_one(element, file).map_err(|cause| (element.describe(), cause))?;
        element.children.retain(|child| {
            child.name != "wangsets"
                && (child.name != "image"
                    || child.attributes.contains_key("source")
                    || !child.children.is_empty())
        });
        element.children.iter_mut().try_for_each(|child| self.tidy(child, file))
    }

    fn tidy_one(&mut self, element: &mut Element, file: usize) -> Result<(), String> {
        tidy_attributes(element)?;
        if let Some(tint) = element.text("tintcolor").filter(|tint| !tint.starts_with('#')) {
            element.attributes.remove("tintcolor");
            self.warnings.push((
                element.describe(),
                format!("the tint `{tint}` has no `#`, so it is ignored, as in Tiled"),
            ));
        }
        match &*element.name {
            "tileset" if element.attributes.contains_key("source") => {
                element.attributes.retain(|key, _| key == "source" || key == "firstgid");
                (element.children, element.text) = Default::default();
                self.link(element, ("source", "tileset"), file)?;
            }
            // As in the editor, the image decides how many tiles there are.
            "tileset" => {
                ["tilewidth", "tileheight"].into_iter().try_for_each(|key| element.number(key).map(drop))?;
                ["tilecount", "columns"].into_iter().for_each(|key| element.set(key, 0));
                let grid = element.children.iter().find(|child| child.name == "grid");
                if let Some(grid) =
                    grid.filter(|grid| grid.text("orientation").as_deref() == Some("isometric"))
                {
                    let size = grid.size(["width", "height"])?.as_vec2().max(Vec2::ONE);
                    self.isometric_grids.insert(element.text("name").unwrap_or_default(), size);
                }
            }
            "image" => self.link(element, ("source", "image"), file)?,
            "object" => self.link(element, ("template", "template"), file)?,
            "layer" => {
                let data = element.children.extract_if(.., |child| child.name == "data").collect();
                self.tile_layers.push(Element {
                    attributes: element.attributes.clone(),
                    children: data,
                    ..Element::new("layer")
                });
                element.set("id", self.tile_layers.len() - 1);
            }
            _ => {}
        }
        Ok(())
    }

    /// Replaces a path by a key that the crate leaves as it is.
    fn link(
        &mut self,
        element: &mut Element,
        (attribute, kind): (&str, &'static str),
        file: usize,
    ) -> Result<(), String> {
        let Some(link) = element.text(attribute) else { return Ok(()) };
        let (path, depth) = (resolve(&self.linked[file].path, &link), self.linked[file].depth + 1);
        if depth > limits::MAP_LINKS {
            return Err(format!("its files name each other past the limit of {} levels", limits::MAP_LINKS));
        }
        let position = *self.positions.entry((path.clone(), kind)).or_insert(self.linked.len());
        if position == self.linked.len() {
            self.linked.push(Linked { path, kind, depth, was_read: false });
        }
        element.set(attribute, format!("/{position}"));
        Ok(())
    }
}

impl tiled::ResourceReader for &mut Feed {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, key: &Path) -> io::Result<Cursor<String>> {
        let position = self.position(key).ok_or(io::ErrorKind::NotFound)?;
        self.read(position).map(Cursor::new).map_err(|error| {
            self.failure = Some(error);
            io::ErrorKind::InvalidData.into()
        })
    }
}
