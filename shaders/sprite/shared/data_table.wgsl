// The batch's table of records of many kinds. Each is known by the texel that it starts at, and texel 0 holds zeros.

@group(0) @binding(2) var data_table: texture_2d<u32>;

fn table_words(start: u32, offset: u32) -> vec4u {
    let index = start + offset;
    return textureLoad(data_table, vec2u(index % DATA_WIDTH, index / DATA_WIDTH), 0);
}

fn table_numbers(start: u32, offset: u32) -> vec4f {
    return bitcast<vec4f>(table_words(start, offset));
}
