// Paints a mesh with a bitmap or a pattern's cell, from the surface store.

const SMOOTHING_NEAREST = 0u;
const SMOOTHING_LINEAR = 1u;

struct ImageRecord {
    mapping: PixelMapping,
    store_origin: vec2f,
    size: vec2f,
    smoothing: u32,
    repeats: u32,
}

fn load_image_record(in: Varyings) -> ImageRecord {
    let origins = header_floats(in, 0u);
    let axes = header_floats(in, 1u);
    let area = header_floats(in, 2u);
    let options = header_texel(in, 3u);
    let mapping = PixelMapping(origins.xy, origins.zw, axes.xy, axes.zw);
    return ImageRecord(mapping, area.xy, area.zw, options.x, options.y);
}

// The store holds many surfaces, so a sampler could neither clamp nor repeat this one.
fn image_texel(record: ImageRecord, at: vec2f) -> vec4f {
    let repeated = select(at, wrapped(at, record.size), record.repeats != 0u);
    let inside = clamp(repeated, vec2f(0.0), record.size - 1.0);
    return textureLoad(source_texture, vec2i(inside + record.store_origin), 0);
}

// Mitchell and Netravali's cubic, with B = C = 1/3.
fn cubic_weights(distance: vec2f) -> vec2f {
    let x = abs(distance);
    let near = ((21.0 * x - 36.0) * x * x + 16.0) / 18.0;
    let far = (((-7.0 * x + 36.0) * x - 60.0) * x + 32.0) / 18.0;
    return select(far, near, x < vec2f(1.0));
}

@fragment
fn image(in: Varyings) -> @location(0) vec4f {
    let record = load_image_record(in);
    let point = map_pixel(record.mapping, in.position.xy);
    if record.smoothing == SMOOTHING_NEAREST {
        return image_texel(record, floor(point)) * in.opacity;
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
            sum += image_texel(record, at) * weights.x * weights.y;
        }
    }
    // The cubic overshoots, and a premultiplied colour must not pass its alpha.
    let color = saturate(sum);
    return vec4f(min(color.rgb, vec3f(color.a)), color.a) * in.opacity;
}
