// Box-filters a part of the scratch tile into the surface store or an atlas page.

struct DownsampleRecord {
    target_origin: vec2f,
    source_origin: vec2f,
    source: Aabb,
    factor: f32,
}

fn load_downsample_record(in: Varyings) -> DownsampleRecord {
    let origins = header_floats(in, 0u);
    let source = header_floats(in, 1u);
    let options = header_floats(in, 2u);
    return DownsampleRecord(origins.xy, origins.zw, Aabb(source.xy, source.zw), options.x);
}

// The top left of the source pixels that this pixel averages.
fn box_corner(record: DownsampleRecord, position: vec2f) -> vec2f {
    return (floor(position) - record.target_origin) * record.factor + record.source_origin;
}

@fragment
fn downsample(in: Varyings) -> @location(0) vec4f {
    let record = load_downsample_record(in);
    let corner = box_corner(record, in.position.xy);
    let start = vec2i(max(corner, record.source.min));
    let end = vec2i(min(corner + record.factor, record.source.max));
    var sum = vec4f(0.0);
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x; x++) {
            sum += textureLoad(source_texture, vec2i(x, y), 0);
        }
    }
    return sum / (record.factor * record.factor);
}

// The same with no loop, for a factor of 1 or 2 and a source whose edges cut no target pixel.
@fragment
fn downsample_unrolled(in: Varyings) -> @location(0) vec4f {
    let record = load_downsample_record(in);
    let corner = box_corner(record, in.position.xy);
    let inside = clamp(corner, record.source.min, record.source.max - 1.0);
    let first = vec2i(inside);
    let last = vec2i(min(inside + record.factor, record.source.max) - 1.0);
    let sum = textureLoad(source_texture, first, 0)
        + textureLoad(source_texture, vec2i(last.x, first.y), 0)
        + textureLoad(source_texture, vec2i(first.x, last.y), 0)
        + textureLoad(source_texture, last, 0);
    return sum * select(0.0, 0.25, all(inside == corner));
}
