// WebGL2 has no storage buffers, so arrays of structs travel in RGBA32F textures.

const DATA_WIDTH = 1024u;

// Reads one texel of the struct that starts at texel `start`, counting along the rows.
fn data_texel(data: texture_2d<f32>, start: u32, offset: u32) -> vec4f {
    let index = start + offset;
    return textureLoad(data, vec2u(index % DATA_WIDTH, index / DATA_WIDTH), 0);
}
