//! Names the JSON and XML files that are not sheets, and says what to do with them.

use serde_json::Value;

const DRAGON_BONES: &str =
    "it is a DragonBones skeleton, which is not read; export its frames as a sprite sheet";
const SPRITER: &str = "it is a Spriter project, which is not read; export its frames as a sprite sheet";
const TILED_MAP: &str = "it is a Tiled map and not a sheet; load it with `tiled::load`";
const TILED_TILESET: &str =
    "it is a Tiled tileset, which is not read alone; load a map that uses it, or its image";

/// What a JSON file is, going by its keys.
pub(super) fn of_json(root: &Value) -> Option<&'static str> {
    let has = |key: &str| root.get(key).is_some();
    let cause = if has("armature") {
        DRAGON_BONES
    } else if has("bones") && (has("skeleton") || has("slots") || has("skins")) {
        "it is a Spine skeleton, which is not read; export its frames as a sprite sheet, or load its `.atlas` for the parts"
    } else if has("SubTexture") {
        "it is a DragonBones atlas in JSON, which is not read; export it as XML"
    } else if has("scon_version") {
        SPRITER
    } else if has("ATLAS") || has("ANIMATION") || has("AN") {
        "it is part of an Adobe Animate texture atlas, which is not read; publish a SWF, or export a sprite sheet"
    } else if has("__header__") || has("layerInstances") || (has("levels") && has("defs")) {
        "it is an LDtk project or level and not a sheet; load the project with `ldtk::load`"
    } else if has("layers") && has("fr") {
        "it is a Lottie animation and not a sheet; load it with `lottie::load`"
    } else if has("layers") && has("tilewidth") {
        TILED_MAP
    } else if has("tilewidth") {
        TILED_TILESET
    } else {
        return None;
    };
    Some(cause)
}

/// What an XML file is, going by the name of its root.
pub(super) fn of_xml(root: &str) -> Option<&'static str> {
    let cause = match root {
        "dragonBones" => DRAGON_BONES,
        "spriter_data" => SPRITER,
        "DOMDocument" => {
            "it is an Adobe Animate project, which is not read; publish a SWF, or export a sprite sheet"
        }
        "plist" => "it is a property list; Cocos's sheets need the `cocos` feature",
        "svg" => "it is an SVG and not a sheet; load it with `svg::load`",
        "map" => TILED_MAP,
        "tileset" => TILED_TILESET,
        _ => return None,
    };
    Some(cause)
}
