//! Reads the styles of a layer.

use serde_json::Value;
use spritekiln_core::internal::filters::BlendMode;
use spritekiln_movie::lottie::{
    COLOR_OVERLAY, DROP_SHADOW, GRADIENT_LINEAR, GRADIENT_OVERLAY, GRADIENT_RADIAL, GRADIENT_REFLECTED, Halo,
    INNER_GLOW, INNER_SHADOW, LayerStyle, OUTER_GLOW, Overlay, StylePaint,
};

use super::reader::Reader;
use super::shapes::read_gradient_stops;
use super::values::integer;

pub(super) fn read_layer_style(json: &Value, reader: &mut Reader<'_>) -> Option<LayerStyle> {
    let name = json["nm"].as_str().unwrap_or("with no name");
    let kind = integer(&json["ty"]).unwrap_or(-1);
    let paint = match kind {
        DROP_SHADOW | INNER_SHADOW | OUTER_GLOW | INNER_GLOW => StylePaint::Halo(read_halo(json, reader)),
        COLOR_OVERLAY => StylePaint::Color(reader.property(&json["c"])),
        GRADIENT_OVERLAY => StylePaint::Gradient(read_overlay(json, reader)),
        _ => {
            reader.warn(format!("the layer style {name} is left out"));
            return None;
        }
    };
    let opacity = reader.property(json.get("so").unwrap_or(&json["o"]));
    let blend_mode = style_blend_mode(reader.property(&json["bm"]).scalar(0.0, 1.0) as i64);
    let style = LayerStyle { kind, paint, opacity, blend_mode: blend_mode.unwrap_or(BlendMode::Normal) };
    if blend_mode.is_none() || style.blends_with_backdrop() {
        reader.warn(format!("the blend mode of the layer style {name} is drawn as normal"));
    }
    Some(style)
}

/// A style gives its mode as a place in the editor's menu, where the dividers count too.
fn style_blend_mode(place: i64) -> Option<BlendMode> {
    Some(match place {
        0 | 1 => BlendMode::Normal,
        4 => BlendMode::Darken,
        5 => BlendMode::Multiply,
        6 => BlendMode::ColorBurn,
        10 => BlendMode::Lighten,
        11 => BlendMode::Screen,
        12 => BlendMode::ColorDodge,
        16 => BlendMode::Overlay,
        17 => BlendMode::SoftLight,
        18 => BlendMode::HardLight,
        _ => return None,
    })
}

fn read_halo(json: &Value, reader: &mut Reader<'_>) -> Halo {
    reader.warn_unless_zero(&json["no"], "the noise of a shadow or a glow is left out");
    Halo {
        color: reader.property(&json["c"]),
        size: reader.property(&json["s"]),
        choke: reader.property(&json["ch"]),
        angle: reader.property(&json["a"]),
        distance: reader.property(&json["d"]),
        source: reader.property(&json["sr"]),
    }
}

fn read_overlay(json: &Value, reader: &mut Reader<'_>) -> Overlay {
    let shape = reader.property(&json["gt"]);
    if shape.any_number(|shape| ![GRADIENT_LINEAR, GRADIENT_RADIAL, GRADIENT_REFLECTED].contains(&shape)) {
        reader.warn("an angle or diamond gradient overlay is drawn as a linear one");
    }
    if reader.property(&json["al"]).any_number(|is_aligned| is_aligned == 0.0) {
        reader.warn("a gradient overlay spans its layer, and not the composition");
    }
    Overlay {
        stops: read_gradient_stops(&json["gf"], reader),
        shape,
        angle: reader.property(&json["a"]),
        is_reversed: reader.property(&json["re"]),
        scale: reader.property(&json["s"]),
        offset: reader.property(&json["of"]),
    }
}
