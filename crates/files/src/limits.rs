//! The most that a file may hold. Each is far above real art, and a refusal names the one passed.

use spritekiln_vector::internal::Node;

/// Bytes in one file.
pub const FILE_BYTES: u64 = 64 << 20;
/// Bytes that a compressed file may inflate to.
pub const INFLATED_BYTES: u64 = 128 << 20;
/// Bytes in all the files that one file links to.
pub const LINKED_BYTES: u64 = 256 << 20;
/// Levels of elements inside elements, counting those that are referred to.
pub const NESTING: u32 = 128;
/// Elements in one file.
pub const ELEMENTS: u32 = 500_000;
/// Pixels in all the bitmaps of one file: 8192 x 8192.
pub const BITMAP_PIXELS: u64 = 1 << 26;
/// Segments and dashes in one path.
pub const PATH_SEGMENTS: u64 = Node::MAX_PATH_SEGMENTS;
/// Path segments in one sprite or in one SVG, counting each copy.
pub const SPRITE_SEGMENTS: u64 = Node::MAX_SEGMENTS;
/// Cells in a grid that cuts a sheet.
pub const GRID_CELLS: u64 = 16_384;
/// Frames in one sheet or animated image.
pub const SHEET_FRAMES: usize = 65_536;
/// Frames in all the tags of one sheet.
pub const CLIP_FRAMES: usize = 1 << 20;
/// Pixels in all the frames that are cut from one sheet, which may overlap.
pub const FRAME_PIXELS: u64 = 2 * BITMAP_PIXELS;
/// Pixels in all the cels and groups of one Aseprite file, counting each frame that draws them.
pub const CEL_PIXELS: u64 = 4 * BITMAP_PIXELS;
/// Lines in one `.atlas` of libGDX or Spine.
pub const ATLAS_LINES: usize = 1 << 20;
/// Any number in the description of a sheet or a BMFont, or in an LDtk project outside its fields.
pub const SHEET_NUMBER: u32 = 1 << 22;
/// Cells in all the layers of one map or LDtk project, counted in whole chunks of 32 x 32: four layers of 4096 x 4096.
pub const MAP_CELLS: u64 = 1 << 26;
/// Tiles in all the tilesets of one map or LDtk project.
pub const MAP_TILES: usize = 1 << 17;
/// Levels of tilesets and templates that name each other.
pub const MAP_LINKS: u32 = 8;
/// Values in one map in JSON, or in one file of an LDtk project. Cells in Base64 count as one.
pub const MAP_JSON_VALUES: usize = 1 << 22;
/// Values in all the files of one LDtk project.
pub const PROJECT_JSON_VALUES: usize = 1 << 24;
/// Bytes for the kinds of tile of one LDtk project, with their tags and data, counting each level that uses them.
pub const PROJECT_TILE_BYTES: usize = 128 << 20;
/// Bytes in an identifier or a path of an LDtk project.
pub const PROJECT_NAME_BYTES: usize = 512;
/// Values in any other JSON file.
pub const JSON_VALUES: usize = 1 << 21;
/// Frames that are taken from all the timelines of one SWF or Lottie file.
pub const ANIMATION_FRAMES: u64 = 65_536;
/// Steps to work out one frame of a SWF or a Lottie. A path segment is about two, and a layer or a shape about ten.
pub const FRAME_STEPS: u64 = 1 << 21;
/// Steps to work out all the frames of one SWF or Lottie file.
pub const ANIMATION_STEPS: u64 = 1 << 27;
/// Steps to work out all the expressions of one Lottie file. Those past it give a warning, and keep their keyframes.
pub const EXPRESSION_STEPS: u64 = 1 << 26;
/// Bytes of text in all the keyframes of one Lottie file. What is past it gives a warning, and is left out.
pub const LOTTIE_TEXT_BYTES: usize = 1 << 18;
/// Copies that one repeater of a Lottie makes.
pub const REPEATER_COPIES: u32 = 10_000;
/// Bytes of shapes, fonts and text in one SWF, once it is inflated.
pub const SWF_SHAPE_BYTES: usize = 16 << 20;
/// Layers, groups and instances in one puppet, counting each copy. One with more is kept as a single live part.
pub const PUPPET_BONES: usize = 65_536;
/// Frames of all the live parts of one file. An animation that would pass it is kept as a single live part.
pub const LIVE_FRAMES: usize = 1 << 17;
/// Bytes that one pack takes in memory once all of it is decoded, besides the file itself.
pub const PACK_DECODED_BYTES: u64 = 768 << 20;
