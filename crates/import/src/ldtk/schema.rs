//! The parts of LDtk's JSON schema that are read, for its versions from 0.6.
//!
//! What an older version lacks has a default. Keys that begin with `__` repeat what a definition says.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::scalars::{Float, GridSize, HexColor, Int, Name};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub(super) struct Root {
    pub json_version: Option<Name>,
    pub defs: Definitions,
    pub world_layout: Option<Name>,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
pub(super) struct World {
    pub identifier: Name,
    pub world_layout: Option<Name>,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a project's definitions")]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer's definition")]
pub(super) struct LayerDefinition {
    pub uid: Int,
    #[serde(default)]
    pub parallax_factor_x: Float,
    #[serde(default)]
    pub parallax_factor_y: Float,
    #[serde(default)]
    pub parallax_scaling: bool,
    #[serde(default)]
    pub tile_pivot_x: Float,
    #[serde(default)]
    pub tile_pivot_y: Float,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<IntGridGroup>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid value")]
pub(super) struct IntGridValue {
    /// Before 0.8, values are known by their order.
    pub value: Option<Int>,
    pub identifier: Option<Name>,
    pub color: HexColor,
    pub group_uid: Option<Int>,
}

#[derive(Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub(super) struct IntGridGroup {
    pub uid: Int,
    pub identifier: Option<Name>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity's definition")]
pub(super) struct EntityDefinition {
    pub uid: Int,
    pub width: Int,
    pub height: Int,
    #[serde(default)]
    pub pivot_x: Float,
    #[serde(default)]
    pub pivot_y: Float,
    #[serde(default)]
    pub tags: Vec<Name>,
    pub tile_render_mode: Option<Name>,
    #[serde(default = "Float::one")]
    pub tile_opacity: Float,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tileset")]
pub(super) struct TilesetDefinition {
    pub uid: Int,
    pub identifier: Name,
    pub rel_path: Option<Name>,
    pub embed_atlas: Option<Name>,
    pub px_wid: Int,
    pub px_hei: Int,
    pub tile_grid_size: GridSize,
    #[serde(default)]
    pub spacing: Int,
    #[serde(default)]
    pub padding: Int,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tag of tiles")]
pub(super) struct EnumTag {
    pub enum_value_id: Name,
    pub tile_ids: Vec<Int>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tile's custom data")]
pub(super) struct CustomData {
    pub tile_id: Int,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level {
    pub identifier: Name,
    #[serde(default)]
    pub iid: Name,
    pub uid: Option<Int>,
    pub px_wid: Int,
    pub px_hei: Int,
    #[serde(default)]
    pub world_x: Int,
    #[serde(default)]
    pub world_y: Int,
    #[serde(default)]
    pub world_depth: Int,
    #[serde(rename = "__bgColor")]
    pub bg_color: Option<HexColor>,
    pub bg_rel_path: Option<Name>,
    #[serde(rename = "bgPos")]
    pub bg_mode: Option<Name>,
    #[serde(rename = "__bgPos")]
    pub bg_placement: Option<BackgroundPlacement>,
    #[serde(default)]
    pub bg_pivot_x: Float,
    #[serde(default)]
    pub bg_pivot_y: Float,
    #[serde(default, rename = "__neighbours")]
    pub neighbors: Vec<Neighbor>,
    pub external_rel_path: Option<Name>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// The layers from the top down. There are none if the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
}

impl Level {
    pub fn layers(&self) -> &[Layer] {
        self.layer_instances.as_deref().unwrap_or_default()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the place of a background image")]
pub(super) struct BackgroundPlacement {
    pub top_left_px: [Float; 2],
    pub scale: [Float; 2],
    pub crop_rect: [Float; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level's neighbour")]
pub(super) struct Neighbor {
    pub dir: Name,
    pub level_iid: Option<Name>,
    /// Before 1.0, levels have no `iid`.
    pub level_uid: Option<Int>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(rename = "__type")]
    pub kind: Name,
    #[serde(rename = "__cWid")]
    pub columns: Int,
    #[serde(rename = "__cHei")]
    pub rows: Int,
    #[serde(rename = "__gridSize")]
    pub grid_size: GridSize,
    #[serde(default = "Float::one", rename = "__opacity")]
    pub opacity: Float,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: Int,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: Int,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<Int>,
    pub layer_def_uid: Option<Int>,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<Int>>,
    /// Before 0.8, only the cells that have a value are listed.
    pub int_grid: Option<Vec<IntGridCell>>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a cell of an IntGrid")]
pub(super) struct IntGridCell {
    pub coord_id: Int,
    /// The value, less 1.
    pub v: Int,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub(super) struct Tile {
    #[serde(rename = "px")]
    pub position: [Int; 2],
    #[serde(rename = "src")]
    pub source: [Int; 2],
    #[serde(default, rename = "f")]
    pub flips: Int,
    #[serde(default = "Float::one", rename = "a")]
    pub alpha: Float,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(default)]
    pub iid: Name,
    pub def_uid: Option<Int>,
    pub px: [Int; 2],
    pub width: Option<Int>,
    pub height: Option<Int>,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[Float; 2]>,
    #[serde(rename = "__tags")]
    pub tags: Option<Vec<Name>>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// Its number in the project, which it is given once all the levels are read.
    #[serde(skip)]
    pub id: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a rectangle of a tileset")]
pub(super) struct TileRect {
    pub tileset_uid: Int,
    #[serde(default)]
    pub x: Int,
    #[serde(default)]
    pub y: Int,
    #[serde(default)]
    pub w: Int,
    #[serde(default)]
    pub h: Int,
    /// Before 1.0, the four numbers are a list.
    pub src_rect: Option<[Int; 4]>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(rename = "__type")]
    pub kind: Name,
    /// The value stays as text until its type is known.
    #[serde(rename = "__value")]
    pub value: Box<RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "a point")]
pub(super) struct GridPoint {
    pub cx: Int,
    pub cy: Int,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a reference to an entity")]
pub(super) struct EntityReference {
    pub entity_iid: Name,
}
