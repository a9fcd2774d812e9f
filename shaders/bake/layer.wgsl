// Paints a mesh with an earlier surface: as it is, through a mask, or with a blend mode.

const MASK_ALPHA = 0u;
const MASK_LINEAR_LUMINANCE = 2u;
const MASK_INVERSE_ALPHA = 3u;
const MASK_INVERSE_LUMINANCE = 4u;

const LUMINANCE_WEIGHTS = vec3f(0.2125, 0.7154, 0.0721);

struct LayerRecord {
    @align(16) to_layer: vec2f,
    to_second: vec2f,
    opacity: f32,
    mask_kind: u32,
    blend_mode: u32,
}

@group(0) @binding(0) var<uniform> record: LayerRecord;

fn layer_pixel(position: vec4f) -> vec4f {
    return textureLoad(first_texture, vec2i(position.xy + record.to_layer), 0) * record.opacity;
}

// Of the mask or the backdrop.
fn second_pixel(position: vec4f) -> vec4f {
    return textureLoad(second_texture, vec2i(position.xy + record.to_second), 0);
}

@fragment
fn layer(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return layer_pixel(position);
}

fn mask_coverage(mask: vec4f, kind: u32) -> f32 {
    let reads_alpha = kind == MASK_ALPHA || kind == MASK_INVERSE_ALPHA;
    let is_inverse = kind == MASK_INVERSE_ALPHA || kind == MASK_INVERSE_LUMINANCE;
    let color = select(mask.rgb, to_linear(unpremultiply(mask)) * mask.a, kind == MASK_LINEAR_LUMINANCE);
    let coverage = select(dot(color, LUMINANCE_WEIGHTS), mask.a, reads_alpha);
    return select(coverage, 1.0 - coverage, is_inverse);
}

@fragment
fn masked(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return layer_pixel(position) * mask_coverage(second_pixel(position), record.mask_kind);
}

// Gives the colour that, painted over the backdrop in the usual way, leaves the blended result.
@fragment
fn blended(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return mixed_source(record.blend_mode, layer_pixel(position), second_pixel(position));
}
