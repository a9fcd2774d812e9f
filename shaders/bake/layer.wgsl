// Paints a mesh with an earlier surface: as it is, through a mask, or with a blend mode.
// A field named `to_…` is the step from this pixel to the same pixel of that surface in the store.

const MASK_ALPHA = 0u;
const MASK_LINEAR_LUMINANCE = 2u;
const MASK_INVERSE_ALPHA = 3u;
const MASK_INVERSE_LUMINANCE = 4u;

const LUMINANCE_WEIGHTS = vec3f(0.2125, 0.7154, 0.0721);

struct LayerRecord {
    to_layer: vec2f,
}

fn load_layer_record(in: Varyings) -> LayerRecord {
    let steps = header_floats(in, 0u);
    return LayerRecord(steps.xy);
}

struct MaskRecord {
    to_layer: vec2f,
    to_mask: vec2f,
    kind: u32,
}

fn load_mask_record(in: Varyings) -> MaskRecord {
    let steps = header_floats(in, 0u);
    let options = header_texel(in, 1u);
    return MaskRecord(steps.xy, steps.zw, options.x);
}

struct BlendRecord {
    to_layer: vec2f,
    to_backdrop: vec2f,
    mode: u32,
}

fn load_blend_record(in: Varyings) -> BlendRecord {
    let steps = header_floats(in, 0u);
    let options = header_texel(in, 1u);
    return BlendRecord(steps.xy, steps.zw, options.x);
}

fn stored_pixel(in: Varyings, to_surface: vec2f) -> vec4f {
    return textureLoad(source_texture, vec2i(in.position.xy + to_surface), 0);
}

@fragment
fn layer(in: Varyings) -> @location(0) vec4f {
    return stored_pixel(in, load_layer_record(in).to_layer) * in.opacity;
}

fn mask_coverage(mask: vec4f, kind: u32) -> f32 {
    let reads_alpha = kind == MASK_ALPHA || kind == MASK_INVERSE_ALPHA;
    let is_inverse = kind == MASK_INVERSE_ALPHA || kind == MASK_INVERSE_LUMINANCE;
    let color = select(mask.rgb, to_linear(unpremultiply(mask)) * mask.a, kind == MASK_LINEAR_LUMINANCE);
    let coverage = select(dot(color, LUMINANCE_WEIGHTS), mask.a, reads_alpha);
    return select(coverage, 1.0 - coverage, is_inverse);
}

@fragment
fn masked(in: Varyings) -> @location(0) vec4f {
    let record = load_mask_record(in);
    let coverage = mask_coverage(stored_pixel(in, record.to_mask), record.kind);
    return stored_pixel(in, record.to_layer) * coverage * in.opacity;
}

// Gives the colour that, painted over the backdrop in the usual way, leaves the blended result.
@fragment
fn blended(in: Varyings) -> @location(0) vec4f {
    let record = load_blend_record(in);
    let source = stored_pixel(in, record.to_layer) * in.opacity;
    let backdrop = stored_pixel(in, record.to_backdrop);
    if record.mode == BLEND_PLUS {
        let sum = min(source + backdrop, vec4f(1.0));
        let alpha = saturate((sum.a - backdrop.a) / max(1.0 - backdrop.a, 1e-6));
        return vec4f(sum.rgb - backdrop.rgb * (1.0 - alpha), alpha);
    }
    return mixed_source(record.mode, source, backdrop);
}
