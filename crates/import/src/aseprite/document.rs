//! Reads a file's layers, cels, tags and slices. Its pixels stay compressed.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk_type::ChunkType;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, parse_layer_chunk};
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::errors::ParseResult;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::scalars::dword;
use glam::{IVec2, UVec2};
use spritekiln_files::limits;

use super::Fault;
use super::chunks::RawFrame;
use super::palette::Palette;

const HEADER_BYTES: usize = 128;
/// A flag of the header. Without it, every layer is opaque.
const HAS_LAYER_OPACITY: u32 = 1;
/// A flag of the header. Without it, a group only shows or hides its layers.
const BLENDS_GROUPS: u32 = 2;
/// The flag of a layer that is only for tracing over. The crate's constant for it has the wrong value.
const REFERENCE_LAYER: u16 = 64;

pub(crate) struct Document<'a> {
    pub(super) header: Header,
    /// The bytes of a stored pixel: 1 for indexed colour, 2 for grey and 4 for RGBA.
    pub(super) pixel_bytes: usize,
    /// From the bottom up, with each group before its layers.
    pub(super) layers: Vec<Layer<'a>>,
    pub(super) tilesets: HashMap<u32, TilesetChunk<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
}

pub(super) struct Layer<'a> {
    pub name: &'a str,
    /// Whether it and all the groups around it show.
    pub is_visible: bool,
    pub is_background: bool,
    pub blend_mode: BlendMode,
    pub opacity: u8,
    /// The group that it is drawn into, if the file blends each group as a whole.
    pub group: Option<usize>,
    pub tileset: Option<u32>,
}

pub(crate) struct Frame<'a> {
    pub milliseconds: u16,
    /// The cels, by their layers.
    pub(super) cels: BTreeMap<usize, Cel<'a>>,
    pub(super) palette: Rc<Palette>,
}

pub(super) struct Cel<'a> {
    pub corner: IVec2,
    pub opacity: u8,
    /// How many layers up it is moved.
    pub z_index: i16,
    /// Linked cels share this. It is a link only if that leads nowhere.
    pub content: Rc<CelContent<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Fault> {
        if bytes.len() < HEADER_BYTES {
            return Err(Fault::damaged("it is cut short"));
        }
        let header = parsed(parse_header(bytes), "its header")?;
        let Some(pixel_bytes) = header.color_depth.pixel_size() else {
            let bits = header.color_depth.bpp();
            return Err(Fault::damaged(format!("it has {bits} bits to a pixel, and not 8, 16 or 32")));
        };
        if header.frames == 0 || header.width == 0 || header.height == 0 {
            return Err(Fault::damaged("it has no frames, or they have no size"));
        }
        let document = Self {
            header,
            pixel_bytes,
            layers: Vec::new(),
            tilesets: HashMap::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        let mut parser =
            Parser { document, open_layers: Vec::new(), palette: Rc::new(Palette::new()), element_count: 0 };
        let mut rest = &bytes[HEADER_BYTES..];
        for number in 0..header.frames {
            parser.read_frame(&mut rest).map_err(|fault| fault.within(format!("frame {number}")))?;
        }
        if pixel_bytes == 1 && parser.palette.is_blank() {
            return Err(Fault::damaged("its colours are indexed, but it has no palette"));
        }
        Ok(parser.document)
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.header.width.into(), self.header.height.into())
    }
}

struct Parser<'a> {
    document: Document<'a>,
    /// The last layer that was read and the groups around it, from the outside in.
    open_layers: Vec<usize>,
    palette: Rc<Palette>,
    /// The chunks, tags and keys of slices so far, which are limited.
    element_count: u64,
}

impl<'a> Parser<'a> {
    fn read_frame(&mut self, bytes: &mut &'a [u8]) -> Result<(), Fault> {
        let mut frame = RawFrame::take(bytes)?;
        let mut cels = BTreeMap::new();
        for _ in 0..frame.chunk_count {
            self.count(1)?;
            match frame.take_chunk()? {
                (Some(ChunkType::Cel), data) => {
                    let chunk = parsed(parse_cel_chunk(data), "a cel")?;
                    let layer = usize::from(chunk.layer_index);
                    cels.insert(layer, self.cel(layer, chunk)?);
                }
                (Some(kind), data) => self.read_chunk(kind, data)?,
                (None, _) => {}
            }
        }
        #[expect(deprecated, reason = "the oldest files have one duration for all their frames")]
        let milliseconds =
            if frame.milliseconds == 0 { self.document.header.speed } else { frame.milliseconds };
        self.document.frames.push(Frame { milliseconds, cels, palette: self.palette.clone() });
        Ok(())
    }

    fn read_chunk(&mut self, kind: ChunkType, data: &'a [u8]) -> Result<(), Fault> {
        match kind {
            ChunkType::Layer => self.add_layer(parsed(parse_layer_chunk(data), "a layer")?)?,
            ChunkType::Tags => {
                let tags = parsed(parse_tags_chunk(data), "a tag")?.tags;
                self.count(tags.len())?;
                self.document.tags.extend(tags);
            }
            ChunkType::Slice => {
                // A slice starts with the number of its keys, so too many are refused before they are parsed.
                self.count(parsed(dword(data), "a slice")? as usize)?;
                self.document.slices.push(parsed(parse_slice_chunk(data), "a slice")?);
            }
            ChunkType::Tileset => {
                let tileset = parsed(parse_tileset_chunk(data), "a tileset")?;
                self.document.tilesets.insert(tileset.id, tileset);
            }
            ChunkType::Palette => self.change_palette(|palette| palette.change(data))?,
            ChunkType::Palette0004 => self.change_palette(|palette| palette.change_old(data, 255))?,
            ChunkType::Palette0011 => self.change_palette(|palette| palette.change_old(data, 63))?,
            _ => {}
        }
        Ok(())
    }

    fn count(&mut self, elements: usize) -> Result<(), Fault> {
        self.element_count += elements as u64;
        if self.element_count > limits::ELEMENTS.into() {
            let limit = limits::ELEMENTS;
            return Err(Fault::over_limit(format!(
                "the file is past the limit of {limit} chunks, tags and keys"
            )));
        }
        Ok(())
    }

    fn change_palette(&mut self, change: impl FnOnce(&mut Palette) -> Option<()>) -> Result<(), Fault> {
        let is_indexed = self.document.pixel_bytes == 1;
        if !is_indexed {
            return Ok(());
        }
        change(Rc::make_mut(&mut self.palette)).ok_or_else(|| Fault::damaged("its palette is damaged"))
    }

    fn add_layer(&mut self, chunk: LayerChunk<'a>) -> Result<(), Fault> {
        self.open_layers.truncate(chunk.child_level.into());
        if self.open_layers.len() >= limits::NESTING as usize {
            return Err(Fault::over_limit(format!(
                "its groups are nested past the limit of {}",
                limits::NESTING
            )));
        }
        let parent = self.open_layers.last().copied();
        let layers = &mut self.document.layers;
        let file_flags = self.document.header.flags;
        let is_shown = chunk.flags.contains(LayerFlags::VISIBLE) && chunk.flags.bits() & REFERENCE_LAYER == 0;
        let is_background = chunk.flags.contains(LayerFlags::BACKGROUND);
        let has_opacity = file_flags & HAS_LAYER_OPACITY != 0 && !is_background;
        let layer = Layer {
            name: chunk.name,
            is_visible: is_shown && parent.is_none_or(|parent| layers[parent].is_visible),
            is_background,
            blend_mode: chunk.blend_mode,
            opacity: if has_opacity { chunk.opacity } else { u8::MAX },
            group: parent.filter(|_| file_flags & BLENDS_GROUPS != 0),
            tileset: chunk.tileset_index,
        };
        self.open_layers.push(layers.len());
        layers.push(layer);
        Ok(())
    }

    fn cel(&self, layer: usize, chunk: CelChunk<'a>) -> Result<Cel<'a>, Fault> {
        if layer >= self.document.layers.len() {
            return Err(Fault::damaged(format!("a cel is on layer {layer}, and there is no such layer")));
        }
        let linked_frame = match chunk.content {
            CelContent::LinkedCel { frame_position } => self.document.frames.get(usize::from(frame_position)),
            _ => None,
        };
        let content = match linked_frame.and_then(|frame| frame.cels.get(&layer)) {
            Some(original) => original.content.clone(),
            None => Rc::new(chunk.content),
        };
        let corner = IVec2::new(chunk.x.into(), chunk.y.into());
        Ok(Cel { corner, opacity: chunk.opacity, z_index: chunk.z_index, content })
    }
}

/// The crate's errors hold the rest of the file and no reason, so only the subject is named.
fn parsed<T>(result: ParseResult<'_, T>, subject: &str) -> Result<T, Fault> {
    result.map(|(_, value)| value).map_err(|_| Fault::damaged(format!("{subject} is damaged")))
}
