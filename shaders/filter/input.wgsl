// Reads a filter's input from the surface store. Lengths are in pixels of the filter's grid.

const FILTER_INPUT_TEXELS = 4u;

struct FilterInputRecord {
    texel_size: vec2f,
    shift: vec2f,
    window: Aabb,
    clip: Aabb,
    to_store: vec2f,
    is_linear: u32,
    is_alpha_only: u32,
}

fn load_filter_input_record(first: u32) -> FilterInputRecord {
    let grid = record_floats(first, 0u);
    let window = record_floats(first, 1u);
    let clip = record_floats(first, 2u);
    let store = record_texel(first, 3u);
    return FilterInputRecord(
        grid.xy,
        grid.zw,
        Aabb(window.xy, window.zw),
        Aabb(clip.xy, clip.zw),
        bitcast<vec2f>(store.xy),
        store.z,
        store.w,
    );
}

// One texel, premultiplied, in the input's own colour space.
fn input_texel(source: FilterInputRecord, at: vec2f) -> vec4f {
    let inside = clamp(at, source.window.min, max(source.window.max - 1.0, source.window.min));
    let stored = textureLoad(source_texture, vec2i(inside + source.to_store), 0);
    // Linear light is stored as its square root.
    let decoded = select(stored.rgb, stored.rgb * stored.rgb, source.is_linear != 0u);
    let color = select(decoded, vec3f(0.0), source.is_alpha_only != 0u);
    return select(vec4f(0.0), vec4f(color, stored.a), aabb_contains(source.window, at));
}

// `at` is in texels, and a whole number is a texel's centre.
fn input_bilinear(source: FilterInputRecord, at: vec2f) -> vec4f {
    let corner = floor(at);
    let along = at - corner;
    var color = input_texel(source, corner);
    if any(along != vec2f(0.0)) {
        let above = mix(color, input_texel(source, corner + vec2f(1.0, 0.0)), along.x);
        let below = mix(input_texel(source, corner + vec2f(0.0, 1.0)), input_texel(source, corner + 1.0), along.x);
        color = mix(above, below, along.y);
    }
    return color;
}

// The input around a point, for a pixel of size `span`, in linear light or in sRGB.
fn sample_input(source: FilterInputRecord, point: vec2f, span: vec2f, is_linear: bool) -> vec4f {
    let clip = source.clip;
    let overlap = min(point + span * 0.5, clip.max) - max(point - span * 0.5, clip.min);
    let coverage = saturate(overlap / span);
    // An input ends at its clip, and must not fade towards the clear texels beyond it.
    let inset = min(min(source.texel_size, span), clip.max - clip.min) * 0.5;
    let inside = clamp(point, clip.min + inset, max(clip.max - inset, clip.min + inset));
    var color = input_bilinear(source, (inside - source.shift) / source.texel_size - 0.5);
    if is_linear != (source.is_linear != 0u) {
        let straight = unpremultiply(color);
        color = vec4f(select(to_srgb(straight), to_linear(straight), is_linear), 1.0) * color.a;
    }
    return color * coverage.x * coverage.y;
}
