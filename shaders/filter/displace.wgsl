// Moves each pixel of the first input by the colour of the second, the map.

struct DisplaceParameters {
    scale: vec2f,
    x_channel: u32,
    y_channel: u32,
    map_is_linear: u32,
}

fn load_displace_parameters(first: u32) -> DisplaceParameters {
    let axes = record_texel(first, 0u);
    let options = record_texel(first, 1u);
    return DisplaceParameters(bitcast<vec2f>(axes.xy), axes.z, axes.w, options.x);
}

@fragment
fn displace(in: Varyings) -> @location(0) vec4f {
    let parameters = load_displace_parameters(parameters_start(in));
    let point = output_texel(in) + 0.5;
    let color = sample_input(second_input(in), point, vec2f(1.0), parameters.map_is_linear != 0u);
    let straight = vec4f(unpremultiply(color), color.a);
    let shift = parameters.scale * (vec2f(straight[parameters.x_channel], straight[parameters.y_channel]) - 0.5);
    return encode_result(in, sample_input(first_input(in), point + shift, vec2f(1.0), works_in_linear_light(in)));
}
