// Paints a mesh with a bitmap or a pattern's cell.

const SMOOTHING_NEAREST = 0u;
const SMOOTHING_LINEAR = 1u;

struct ImageRecord {
    @align(16) mapping: PixelMapping,
    texture_origin: vec2f,
    size: vec2f,
    smoothing: u32,
    repeats: u32,
    opacity: f32,
}

@group(0) @binding(0) var<uniform> record: ImageRecord;

// The texture holds many surfaces, so a sampler could neither clamp nor repeat this one.
fn image_texel(at: vec2f) -> vec4f {
    let repeated = select(at, wrapped(at, record.size), record.repeats != 0u);
    let inside = clamp(repeated, vec2f(0.0), record.size - 1.0);
    return textureLoad(first_texture, vec2i(inside + record.texture_origin), 0);
}

// Mitchell and Netravali's cubic, with B = C = 1/3.
fn cubic_weights(distance: vec2f) -> vec2f {
    let x = abs(distance);
    let near = ((21.0 * x - 36.0) * x * x + 16.0) / 18.0;
    let far = (((-7.0 * x + 36.0) * x - 60.0) * x + 32.0) / 18.0;
    return select(far, near, x < vec2f(1.0));
}

@fragment
fn image(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = map_pixel(record.mapping, position.xy);
    if record.smoothing == SMOOTHING_NEAREST {
        return image_texel(floor(point)) * record.opacity;
    }
    let is_linear = record.smoothing == SMOOTHING_LINEAR;
    let corner = floor(point - 0.5);
    let reach = select(1.0, 0.0, is_linear);
    var sum = vec4f(0.0);
    for (var y = -reach; y <= reach + 1.0; y += 1.0) {
        for (var x = -reach; x <= reach + 1.0; x += 1.0) {
            let at = corner + vec2f(x, y);
            let distance = point - 0.5 - at;
            let weights = select(cubic_weights(distance), 1.0 - abs(distance), is_linear);
            sum += image_texel(at) * weights.x * weights.y;
        }
    }
    // The cubic overshoots, and a premultiplied colour must not pass its alpha.
    let color = saturate(sum);
    return vec4f(min(color.rgb, vec3f(color.a)), color.a) * record.opacity;
}
