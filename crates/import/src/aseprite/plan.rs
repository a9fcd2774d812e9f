//! Lists what each frame draws, in order, and checks the cost against the limits before any pixel is inflated.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use glam::UVec2;
use spritekiln_files::limits;

use super::Fault;
use super::document::{Cel, Document, Frame};

/// A cel or a group counts as at least this many pixels, since starting on one takes time too.
const MIN_STEP_PIXELS: u64 = 256;

/// One layer of one frame.
pub(super) struct Step<'a> {
    pub layer: usize,
    pub source: Source<'a>,
}

pub(super) enum Source<'a> {
    Cel(&'a Cel<'a>),
    /// Layers that are drawn together first, from the bottom up.
    Group(Vec<Step<'a>>),
}

impl Step<'_> {
    /// A cel's z-index moves it among the layers, and breaks a tie with the layer that it lands on.
    fn order(&self) -> (i64, i16) {
        let z_index = if let Source::Cel(cel) = self.source { cel.z_index } else { 0 };
        (self.layer as i64 + i64::from(z_index), z_index)
    }
}

pub(super) struct Planner<'a> {
    document: &'a Document<'a>,
    /// The layers that cannot be drawn as they should be, and why.
    pub warnings: BTreeSet<(usize, &'static str)>,
    /// The tilesets that the steps use, by their ids.
    pub tilesets: HashMap<u32, &'a TilesetChunk<'a>>,
    /// The pixels of the steps so far, which are limited.
    pub pixels_drawn: u64,
}

impl<'a> Planner<'a> {
    pub fn new(document: &'a Document<'a>, pixels_drawn: u64) -> Self {
        Self { document, warnings: BTreeSet::new(), tilesets: HashMap::new(), pixels_drawn }
    }

    /// The steps of a frame, from the bottom up.
    pub fn plan(&mut self, frame: &'a Frame<'a>) -> Result<Vec<Step<'a>>, Fault> {
        let mut groups: BTreeMap<Option<usize>, Vec<Step<'a>>> = BTreeMap::new();
        for (&layer, cel) in frame.cels.iter().filter(|(layer, _)| self.document.layers[**layer].is_visible) {
            let Some(pixels) = self.cel_pixels(layer, cel) else { continue };
            let group = self.add_step(layer, pixels)?;
            groups.entry(group).or_default().push(Step { layer, source: Source::Cel(cel) });
        }
        // A group comes before its layers in the file, so the last one is always complete.
        while let Some((group, mut steps)) = groups.pop_last() {
            steps.sort_by_key(Step::order);
            let Some(layer) = group else { return Ok(steps) };
            self.check_canvases(layer)?;
            let parent = self.add_step(layer, area(self.document.size()))?;
            groups.entry(parent).or_default().push(Step { layer, source: Source::Group(steps) });
        }
        Ok(Vec::new())
    }

    /// Counts the pixels of a step, and gives the group that it is in.
    fn add_step(&mut self, number: usize, pixels: u64) -> Result<Option<usize>, Fault> {
        let layer = &self.document.layers[number];
        if matches!(layer.blend_mode, BlendMode::Unknown(_)) {
            self.warnings.insert((number, "its blend mode is not known, so it is drawn as Normal"));
        }
        self.pixels_drawn = self.pixels_drawn.saturating_add(pixels.max(MIN_STEP_PIXELS));
        if self.pixels_drawn > limits::CEL_PIXELS {
            let cause = format!("its cels and groups are past the limit of {} pixels", limits::CEL_PIXELS);
            return Err(Fault::over_limit(cause));
        }
        Ok(layer.group)
    }

    /// The pixels that a cel takes to inflate and draw. One that cannot be drawn gets a warning and `None`.
    fn cel_pixels(&mut self, layer: usize, cel: &Cel<'_>) -> Option<u64> {
        let warning = match &*cel.content {
            CelContent::Image(image) => return Some(u64::from(image.width) * u64::from(image.height)),
            CelContent::CompressedTilemap { width, height, bits_per_tile: 8 | 16 | 32, .. } => {
                let id = self.document.layers[layer].tileset;
                match id.and_then(|id| self.document.tilesets.get(&id)).filter(|set| set.tiles.is_some()) {
                    Some(tileset) => {
                        // A tileset is inflated once, however many cels use it.
                        let is_new = !self.tilesets.contains_key(&tileset.id);
                        let tile_count = if is_new { tileset.number_of_tiles } else { 0 };
                        self.tilesets.insert(tileset.id, tileset);
                        let tile_pixels = area(tile_size(tileset)) * u64::from(tile_count);
                        let cells = UVec2::new((*width).into(), (*height).into());
                        let covered = (cells * tile_size(tileset)).min(self.document.size());
                        return Some(tile_pixels.saturating_add(area(cells) + area(covered)));
                    }
                    None => "its tileset is not in this file, so it is not drawn",
                }
            }
            CelContent::LinkedCel { .. } => "a cel is linked to one that is not there, so it is not drawn",
            _ => "a cel is of a kind that is not known, so it is not drawn",
        };
        self.warnings.insert((layer, warning));
        None
    }

    /// A group, and each group around it, holds a canvas of its own while it is drawn.
    fn check_canvases(&self, group: usize) -> Result<(), Fault> {
        let depth = std::iter::successors(Some(group), |&group| self.document.layers[group].group).count();
        if depth as u64 * area(self.document.size()) > limits::BITMAP_PIXELS {
            let limit = limits::BITMAP_PIXELS;
            return Err(Fault::over_limit(format!(
                "its groups in groups are past the limit of {limit} pixels"
            )));
        }
        Ok(())
    }
}

pub(super) fn tile_size(tileset: &TilesetChunk<'_>) -> UVec2 {
    UVec2::new(tileset.width.into(), tileset.height.into())
}

pub(super) fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}
