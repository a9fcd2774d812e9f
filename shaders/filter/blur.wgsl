// A Gaussian blur along one axis.

struct BlurParameters {
    axis: vec2f,
    radius: f32,
    stride: f32,
    falloff: f32,
    normalization: f32,
}

fn load_blur_parameters(first: u32) -> BlurParameters {
    let taps = record_floats(first, 0u);
    let weights = record_floats(first, 1u);
    return BlurParameters(taps.xy, taps.z, taps.w, weights.x, weights.y);
}

@fragment
fn blur(in: Varyings) -> @location(0) vec4f {
    let source = first_input(in);
    let parameters = load_blur_parameters(parameters_start(in));
    let axis = parameters.axis;
    // The middle of this texel, in texels of the input, and its parts along the axis and across it.
    let middle = output_texel(in) + axis * (output_texel(in) + 0.5) * (parameters.stride - 1.0);
    let along = dot(middle, axis);
    let across = middle * axis.yx;
    let first_tap = max(along - parameters.radius, dot(source.window.min, axis));
    let last_tap = min(along + parameters.radius, dot(source.window.max, axis) - 1.0);
    var sum = vec4f(0.0);
    for (var tap = first_tap; tap <= last_tap; tap += 1.0) {
        let distance = tap - along;
        sum += input_texel(source, across + axis * tap) * exp(distance * distance * parameters.falloff);
    }
    return encode_result(in, sum * parameters.normalization);
}
