//! Makes a `Project` of a parsed document, and places its levels in their worlds.

use std::collections::HashMap;

use glam::Vec2;
use spritekiln_core::{Library, Result};
use spritekiln_files::internal::Source;
use spritekiln_world::internal::ProjectExt;
use spritekiln_world::map::{Direction, Neighbor, Project};

use super::context::Context;
use super::document::Document;
use super::level::{Lookup, MapBuilder};
use super::scalars::Int;
use super::tilesets::Tilesets;
use super::{Options, schema};
use crate::map_images::Images;

/// The minor number of the first version whose layers name their tilesets.
const OLDEST_VERSION: u32 = 6;

pub(super) fn convert(
    document: &Document,
    source: &Source<'_>,
    options: &Options,
    library: &mut Library,
) -> Result<Project> {
    let images = Images::new(&source.file, &source.links, library, &options.group);
    let mut context = Context::new(images, options.sampling, document.budget);
    check_version(document, &mut context);
    let mut tilesets = Tilesets::cut(&document.definitions.tilesets, &mut context)?;
    let lookup = Lookup::new(document);
    let level_index = LevelIndex::new(document);

    let mut levels = Vec::new();
    for world in &document.worlds {
        for (level, position) in world.levels.iter().zip(positions(world)) {
            let neighbors = level_index.neighbors(level, &mut context);
            let map = MapBuilder::new(level, &lookup, &mut tilesets, &mut context).build()?;
            let mut converted = Project::level_of(map);
            converted.name = level.identifier.to_string();
            converted.iid = level.iid.to_string();
            converted.world = world.identifier.to_string();
            converted.position = position;
            converted.depth = level.world_depth.0;
            converted.neighbors = neighbors;
            levels.push(converted);
        }
    }
    context.images.library.reload(context.images.warnings)?;
    Ok(Project::of(levels, tilesets.into_tiles()))
}

fn check_version(document: &Document, context: &mut Context<'_>) {
    let Some(version) = &document.version else { return };
    let minor = version.strip_prefix("0.").and_then(|rest| rest.split('.').next()?.parse::<u32>().ok());
    if minor.is_some_and(|minor| minor < OLDEST_VERSION) {
        let cause = format!(
            "it is from before LDtk 0.{OLDEST_VERSION}, so tiles may be missing; save it with a newer LDtk"
        );
        context.warn(&format!("version {version}"), cause);
    }
}

/// Where each level of a world lies. A linear layout stores only their order.
fn positions(world: &schema::World) -> Vec<Vec2> {
    let axis = match world.world_layout.as_deref() {
        Some("LinearHorizontal") => Vec2::X,
        Some("LinearVertical") => Vec2::Y,
        _ => {
            return world
                .levels
                .iter()
                .map(|level| Int::pair([level.world_x, level.world_y]).as_vec2())
                .collect();
        }
    };
    let mut positions = Vec::new();
    let mut next = Vec2::ZERO;
    for level in &world.levels {
        positions.push(next);
        next += axis * Int::pair([level.px_wid, level.px_hei]).as_vec2();
    }
    positions
}

/// The positions of the levels in the project.
struct LevelIndex<'a> {
    by_iid: HashMap<&'a str, usize>,
    by_uid: HashMap<Int, usize>,
}

impl<'a> LevelIndex<'a> {
    fn new(document: &'a Document) -> Self {
        let levels = || document.levels().enumerate();
        Self {
            by_iid: levels().map(|(position, level)| (&*level.iid, position)).collect(),
            by_uid: levels().filter_map(|(position, level)| Some((level.uid?, position))).collect(),
        }
    }

    fn neighbors(&self, level: &schema::Level, context: &mut Context<'_>) -> Vec<Neighbor> {
        let mut neighbors = Vec::new();
        for source in &level.neighbors {
            match self.neighbor(source) {
                Some(neighbor) => neighbors.push(neighbor),
                None => {
                    let cause = format!(
                        "its neighbour `{}` is an unknown level or direction, so it is left out",
                        source.dir
                    );
                    context.warn(&format!("level {}", level.identifier), cause);
                }
            }
        }
        neighbors
    }

    fn neighbor(&self, source: &schema::Neighbor) -> Option<Neighbor> {
        let level = match &source.level_iid {
            Some(iid) => self.by_iid.get(&**iid)?,
            None => self.by_uid.get(&source.level_uid?)?,
        };
        let direction = match &*source.dir {
            "n" => Direction::North,
            "ne" => Direction::NorthEast,
            "e" => Direction::East,
            "se" => Direction::SouthEast,
            "s" => Direction::South,
            "sw" => Direction::SouthWest,
            "w" => Direction::West,
            "nw" => Direction::NorthWest,
            ">" => Direction::Above,
            "<" => Direction::Below,
            "o" => Direction::Overlapping,
            _ => return None,
        };
        Some(Project::neighbor(*level, direction))
    }
}
