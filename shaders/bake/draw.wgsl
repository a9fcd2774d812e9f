// What all the bake's shaders but the solid one share.
//
// A draw's parameters are its record: a uniform struct at binding 0, with a twin of the same name in Rust. WebGL2
// wants the size of a uniform to be a multiple of 16 bytes, which is what each record's `@align` is for.

// WebGL2 has no storage buffers, so arrays of any length travel in a texture.
@group(0) @binding(2) var table: texture_2d<u32>;
@group(0) @binding(3) var bilinear: sampler;
// The scratch textures that hold the surfaces which the draw reads.
@group(1) @binding(0) var first_texture: texture_2d<f32>;
@group(1) @binding(1) var second_texture: texture_2d<f32>;

const TABLE_WIDTH = 1024u;

// A texel of the table, counted from the one numbered `first`.
fn table_texel(first: u32, number: u32) -> vec4u {
    let index = first + number;
    return textureLoad(table, vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

fn table_floats(first: u32, number: u32) -> vec4f {
    return bitcast<vec4f>(table_texel(first, number));
}

// Wraps a whole offset into the range from 0 up to `size`. The half keeps rounding error away from the ends.
fn wrapped(offset: vec2f, size: vec2f) -> vec2f {
    return offset - floor((offset + 0.5) / size) * size;
}

// An affine map from the pixels of the target to the coordinates of a gradient, an image or a filter.
struct PixelMapping {
    origin: vec2f,
    mapped_origin: vec2f,
    x_axis: vec2f,
    y_axis: vec2f,
}

fn pack_origins(mapping: PixelMapping) -> vec4f {
    return vec4f(mapping.origin, mapping.mapped_origin);
}

fn pack_axes(mapping: PixelMapping) -> vec4f {
    return vec4f(mapping.x_axis, mapping.y_axis);
}

fn unpack_mapping(origins: vec4f, axes: vec4f) -> PixelMapping {
    return PixelMapping(origins.xy, origins.zw, axes.xy, axes.zw);
}

fn map_pixel(mapping: PixelMapping, position: vec2f) -> vec2f {
    let pixel = position - mapping.origin;
    return mapping.x_axis * pixel.x + mapping.y_axis * pixel.y + mapping.mapped_origin;
}
