// How a draw's parameters reach its shader.
//
// WebGL2 has no storage buffers, so they travel as a record: a struct that is laid over the texels of a texture.
// Each struct has a twin of the same name in Rust, and a `load_` function that reads it. Only those functions
// know which component of which texel holds a field.

@group(0) @binding(0) var records: texture_2d<u32>;
// What the pass reads: the surface store, or the scratch tile.
@group(0) @binding(1) var source_texture: texture_2d<f32>;

const RECORD_TEXTURE_WIDTH = 1024u;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) opacity: f32,
    // The number of the record's first texel.
    @location(1) @interpolate(flat, either) record: u32,
    // The record's first four texels are read once for each vertex, and not once for each pixel.
    @location(2) @interpolate(flat, either) header_0: vec4u,
    @location(3) @interpolate(flat, either) header_1: vec4u,
    @location(4) @interpolate(flat, either) header_2: vec4u,
    @location(5) @interpolate(flat, either) header_3: vec4u,
}

// A texel of the records, counted from the one numbered `first`.
fn record_texel(first: u32, number: u32) -> vec4u {
    let index = first + number;
    return textureLoad(records, vec2u(index % RECORD_TEXTURE_WIDTH, index / RECORD_TEXTURE_WIDTH), 0);
}

fn record_floats(first: u32, number: u32) -> vec4f {
    return bitcast<vec4f>(record_texel(first, number));
}

// One of the first four texels of the draw's own record.
fn header_texel(in: Varyings, number: u32) -> vec4u {
    let of_first_two = select(in.header_0, in.header_1, number == 1u);
    let of_last_two = select(in.header_2, in.header_3, number == 3u);
    return select(of_first_two, of_last_two, number >= 2u);
}

fn header_floats(in: Varyings, number: u32) -> vec4f {
    return bitcast<vec4f>(header_texel(in, number));
}

@vertex
fn vertex_main(@location(0) clip_position: vec2f, @location(1) color: vec4f, @location(2) record: u32) -> Varyings {
    return Varyings(
        vec4f(clip_position, 0.0, 1.0),
        color.a,
        record,
        record_texel(record, 0u),
        record_texel(record, 1u),
        record_texel(record, 2u),
        record_texel(record, 3u),
    );
}

// Wraps a whole offset into the range from 0 up to `size`. The half keeps rounding error away from the ends.
fn wrapped(offset: vec2f, size: vec2f) -> vec2f {
    return offset - floor((offset + 0.5) / size) * size;
}

// An affine map from the pixels of the scratch tile to the coordinates of a gradient, an image or a filter.
struct PixelMapping {
    origin: vec2f,
    mapped_origin: vec2f,
    x_axis: vec2f,
    y_axis: vec2f,
}

fn map_pixel(mapping: PixelMapping, position: vec2f) -> vec2f {
    let pixel = position - mapping.origin;
    return mapping.x_axis * pixel.x + mapping.y_axis * pixel.y + mapping.mapped_origin;
}
