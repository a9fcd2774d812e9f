// How much of a pixel a sprite's masks keep. Places are in pixels of the viewport.

const MAX_NESTING = 8u;
const TEXELS_PER_MASK_PART = 3u;
const MASK_INVERTED = 1u;
const MASK_DRAWN = 2u;

// The masks that were drawn off screen.
@group(0) @binding(3) var mask_sheet: texture_2d_array<f32>;

// The twins of these two structs are in the batch crate's `instance/mask.rs`, which describes the fields.
struct MaskParameters {
    bounds: Aabb,
    flags: u32,
    outer: u32,
    first_part: u32,
    part_count: u32,
    pixel_to_texel: vec2f,
    page: u32,
    padding: u32,
}

struct MaskPart {
    bounds: Aabb,
    x_axis: vec2f,
    y_axis: vec2f,
    origin: vec2f,
    opacity: f32,
    source: u32,
}

// In `MaskPart.source`, this bit says that the rest is a shape and not a list of pieces.
const MASK_PART_SHAPE = 0x80000000u;

fn load_mask(start: u32) -> MaskParameters {
    let bounds = table_numbers(start, 0u);
    let links = table_words(start, 1u);
    let place = table_words(start, 2u);
    return MaskParameters(Aabb(bounds.xy, bounds.zw), links.x, links.y, links.z, links.w, bitcast<vec2f>(place.xy), place.z, place.w);
}

fn load_mask_part(start: u32) -> MaskPart {
    let bounds = table_numbers(start, 0u);
    let axes = table_numbers(start, 1u);
    let rest = table_words(start, 2u);
    return MaskPart(Aabb(bounds.xy, bounds.zw), axes.xy, axes.zw, bitcast<vec2f>(rest.xy), bitcast<f32>(rest.z), rest.w);
}

fn mask_part_alpha(part: MaskPart, pixel: vec2f) -> f32 {
    let to_part = mat2x2f(part.x_axis, part.y_axis);
    let point = to_part * (pixel - part.origin);
    if (part.source & MASK_PART_SHAPE) != 0u {
        return shape_coverage(load_shape(part.source ^ MASK_PART_SHAPE), point, to_part);
    }
    let index = find_piece(part.source, point);
    if index == NO_REGION {
        return 0.0;
    }
    let region = load_region(regions, index);
    let texel = region.texels.min + (point - region.quad.min) * region.texels_per_unit;
    if load_piece_list(part.source).is_blocky != 0u {
        return sample_region(region, floor(texel) + 0.5, 0.0).a;
    }
    let units_per_pixel = sqrt(part.x_axis * part.x_axis + part.y_axis * part.y_axis);
    return sample_region(region, texel, mip_level_for(units_per_pixel * region.texels_per_unit, view.mip_levels)).a;
}

fn mask_alpha(mask: MaskParameters, pixel: vec2f) -> f32 {
    if !aabb_contains(mask.bounds, pixel) {
        return 0.0;
    }
    if (mask.flags & MASK_DRAWN) != 0u {
        return textureLoad(mask_sheet, vec2i(pixel + mask.pixel_to_texel), mask.page, 0).a;
    }
    var alpha = 0.0;
    for (var index = 0u; index < mask.part_count; index++) {
        let start = mask.first_part + index * TEXELS_PER_MASK_PART;
        if aabb_contains(unpack_aabb(table_numbers(start, 0u)), pixel) {
            let part = load_mask_part(start);
            alpha += (1.0 - alpha) * mask_part_alpha(part, pixel) * part.opacity;
        }
    }
    return alpha;
}

// `innermost` is where the first mask starts, or 0 for none.
fn mask_coverage(innermost: u32, pixel: vec2f) -> f32 {
    var coverage = 1.0;
    var start = innermost;
    for (var depth = 0u; depth < MAX_NESTING && start != 0u; depth++) {
        let mask = load_mask(start);
        let alpha = mask_alpha(mask, pixel);
        coverage *= select(alpha, 1.0 - alpha, (mask.flags & MASK_INVERTED) != 0u);
        start = mask.outer;
    }
    return coverage;
}
