// What all filter passes share. A pass's record is followed by those of its two inputs, then by its kernel's
// parameters, and then by its kernel's table.

const FILTER_PASS_TEXELS = 2u;

struct FilterPassRecord {
    to_texels: vec2f,
    texel_size: vec2f,
    is_linear: u32,
}

fn load_filter_pass_record(in: Varyings) -> FilterPassRecord {
    let grid = header_floats(in, 0u);
    let options = header_texel(in, 1u);
    return FilterPassRecord(grid.xy, grid.zw, options.x);
}

fn first_input(in: Varyings) -> FilterInputRecord {
    return load_filter_input_record(in.record + FILTER_PASS_TEXELS);
}

fn second_input(in: Varyings) -> FilterInputRecord {
    return load_filter_input_record(in.record + FILTER_PASS_TEXELS + FILTER_INPUT_TEXELS);
}

// The number of the first texel of the kernel's parameters.
fn parameters_start(in: Varyings) -> u32 {
    return in.record + FILTER_PASS_TEXELS + 2u * FILTER_INPUT_TEXELS;
}

fn works_in_linear_light(in: Varyings) -> bool {
    return load_filter_pass_record(in).is_linear != 0u;
}

// The index of the texel being made.
fn output_texel(in: Varyings) -> vec2f {
    return floor(in.position.xy) + load_filter_pass_record(in).to_texels;
}

// An input at the texel being made, in the colour space of the pass.
fn sample_here(in: Varyings, source: FilterInputRecord) -> vec4f {
    let texel_size = load_filter_pass_record(in).texel_size;
    return sample_input(source, (output_texel(in) + 0.5) * texel_size, texel_size, works_in_linear_light(in));
}

// A premultiplied result as it is stored. Its colour is scaled to the alpha that 8 bits will hold,
// or a faint pixel would change its hue.
fn encode_result(in: Varyings, result: vec4f) -> vec4f {
    let alpha = round(saturate(result.a) * 255.0) / 255.0;
    let color = unpremultiply(saturate(result)) * alpha;
    return vec4f(select(color, sqrt(color), works_in_linear_light(in)), alpha);
}
