// Changes each pixel's straight colour: the colour matrix and the component transfer.

// Neighbouring levels of a transfer's table that differ by more than this are a step, and not a slope.
const TRANSFER_STEP = 0.05;

fn straight_input(position: vec4f) -> vec4f {
    let color = first_here(position);
    return vec4f(unpremultiply(color), color.a);
}

fn encode_straight(color: vec4f) -> vec4f {
    return encode_result(vec4f(saturate(color.rgb), 1.0) * saturate(color.a));
}

struct ColorMatrixParameters {
    red: vec4f,
    green: vec4f,
    blue: vec4f,
    alpha: vec4f,
    constant: vec4f,
}

@group(0) @binding(1) var<uniform> parameters: ColorMatrixParameters;

@fragment
fn color_matrix(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let matrix = mat4x4f(parameters.red, parameters.green, parameters.blue, parameters.alpha);
    return encode_straight(matrix * straight_input(position) + parameters.constant);
}

// The table has a texel for each of the 256 levels, which holds what that level of each channel becomes.
fn transfer_channel(channel: u32, value: f32) -> f32 {
    let level = value * 255.0;
    let low_level = min(u32(level), 254u);
    let low = table_floats(record.table_start, low_level)[channel];
    let high = table_floats(record.table_start, low_level + 1u)[channel];
    let along = level - f32(low_level);
    let is_step = abs(high - low) > TRANSFER_STEP;
    return mix(low, high, select(along, round(along), is_step));
}

@fragment
fn transfer(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = straight_input(position);
    let transferred = vec4f(
        transfer_channel(0u, color.r),
        transfer_channel(1u, color.g),
        transfer_channel(2u, color.b),
        transfer_channel(3u, color.a),
    );
    return encode_straight(transferred);
}
