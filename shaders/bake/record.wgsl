// A draw's parameters are a record: a run of four-number words in a texture, since WebGL2 has no
// storage buffers. The bake crate's `records` module writes them.
@group(0) @binding(0) var records: texture_2d<u32>;
@group(0) @binding(1) var pictures: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) opacity: f32,
    @location(1) @interpolate(flat, either) record: u32,
    // The first four words, read once for each vertex instead of once for each pixel.
    @location(2) @interpolate(flat, either) first: vec4f,
    @location(3) @interpolate(flat, either) second: vec4f,
    @location(4) @interpolate(flat, either) third: vec4f,
    @location(5) @interpolate(flat, either) fourth: vec4f,
}

fn bits(index: u32) -> vec4u {
    return textureLoad(records, vec2u(index & 1023u, index >> 10u), 0);
}

fn word(index: u32) -> vec4f {
    return bitcast<vec4f>(bits(index));
}

@vertex
fn place(@location(0) position: vec2f, @location(1) color: vec4f, @location(2) record: u32) -> Fragment {
    return Fragment(
        vec4f(position, 0.0, 1.0),
        color.a,
        record,
        word(record),
        word(record + 1u),
        word(record + 2u),
        word(record + 3u),
    );
}


// For draws whose first word is the surface's origin and where that lands, and whose second is a matrix.
fn mapped_point(in: Fragment) -> vec2f {
    let pixel = in.position.xy - in.first.xy;
    return in.second.xy * pixel.x + in.second.zw * pixel.y + in.first.zw;
}
