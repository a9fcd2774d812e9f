// What all filter passes share. A kernel's own parameters are a second uniform, at binding 1.

struct FilterPassRecord {
    first: FilterInputRecord,
    second: FilterInputRecord,
    to_texels: vec2f,
    texel_size: vec2f,
    table_start: u32,
}

@group(0) @binding(0) var<uniform> record: FilterPassRecord;

// The index of the texel being made.
fn output_texel(position: vec4f) -> vec2f {
    return floor(position.xy) + record.to_texels;
}

// One texel of the first input.
fn first_texel(at: vec2f) -> vec4f {
    return input_texel(record.first, first_texture, at);
}

// The first input at the texel being made.
fn first_here(position: vec4f) -> vec4f {
    let point = (output_texel(position) + 0.5) * record.texel_size;
    return sample_input(record.first, first_texture, point, record.texel_size);
}

fn second_here(position: vec4f) -> vec4f {
    let point = (output_texel(position) + 0.5) * record.texel_size;
    return sample_input(record.second, second_texture, point, record.texel_size);
}

// A premultiplied result as it is stored. Its colour is scaled to the alpha that 8 bits will hold,
// or a faint pixel would change its hue.
fn encode_result(result: vec4f) -> vec4f {
    let alpha = round(saturate(result.a) * 255.0) / 255.0;
    return vec4f(unpremultiply(saturate(result)), 1.0) * alpha;
}
