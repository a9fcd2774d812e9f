// Changes each pixel's straight colour: the colour matrix and the component transfer.

// Neighbouring levels of a transfer's table that differ by more than this are a step, and not a slope.
const TRANSFER_STEP = 0.05;

fn straight_input(in: Varyings) -> vec4f {
    let color = sample_here(in, first_input(in));
    return vec4f(unpremultiply(color), color.a);
}

fn encode_straight(in: Varyings, color: vec4f) -> vec4f {
    return encode_result(in, vec4f(saturate(color.rgb), 1.0) * saturate(color.a));
}

struct ColorMatrixParameters {
    red: vec4f,
    green: vec4f,
    blue: vec4f,
    alpha: vec4f,
    constant: vec4f,
}

fn load_color_matrix_parameters(first: u32) -> ColorMatrixParameters {
    return ColorMatrixParameters(
        record_floats(first, 0u),
        record_floats(first, 1u),
        record_floats(first, 2u),
        record_floats(first, 3u),
        record_floats(first, 4u),
    );
}

@fragment
fn color_matrix(in: Varyings) -> @location(0) vec4f {
    let columns = load_color_matrix_parameters(parameters_start(in));
    let matrix = mat4x4f(columns.red, columns.green, columns.blue, columns.alpha);
    return encode_straight(in, matrix * straight_input(in) + columns.constant);
}

// The table has a texel for each of the 256 levels, which holds what that level of each channel becomes.
fn transfer_channel(table: u32, channel: u32, value: f32) -> f32 {
    let level = value * 255.0;
    let low_level = min(u32(level), 254u);
    let low = record_floats(table, low_level)[channel];
    let high = record_floats(table, low_level + 1u)[channel];
    let along = level - f32(low_level);
    let is_step = abs(high - low) > TRANSFER_STEP;
    return mix(low, high, select(along, round(along), is_step));
}

@fragment
fn transfer(in: Varyings) -> @location(0) vec4f {
    let table = parameters_start(in);
    let color = straight_input(in);
    let transferred = vec4f(
        transfer_channel(table, 0u, color.r),
        transfer_channel(table, 1u, color.g),
        transfer_channel(table, 2u, color.b),
        transfer_channel(table, 3u, color.a),
    );
    return encode_straight(in, transferred);
}
