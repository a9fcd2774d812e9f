// Box-filters a scratch texture into a smaller one.

struct DownsampleRecord {
    @align(16) factor: u32,
}

@group(0) @binding(0) var<uniform> record: DownsampleRecord;

@fragment
fn downsample(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let factor = i32(record.factor);
    let corner = vec2i(position.xy) * factor;
    var sum = vec4f(0.0);
    for (var y = 0; y < factor; y++) {
        for (var x = 0; x < factor; x++) {
            sum += textureLoad(first_texture, corner + vec2i(x, y), 0);
        }
    }
    return sum / f32(factor * factor);
}

// The same with no loop, for a factor of 2.
@fragment
fn halve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let corner = vec2i(position.xy) * 2;
    let above = textureLoad(first_texture, corner, 0) + textureLoad(first_texture, corner + vec2i(1, 0), 0);
    let below = textureLoad(first_texture, corner + vec2i(0, 1), 0) + textureLoad(first_texture, corner + 1, 0);
    return (above + below) * 0.25;
}
