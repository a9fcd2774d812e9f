// Moves each pixel of the first input by the colour of the second, the map.

struct DisplaceParameters {
    @align(16) scale: vec2f,
    x_channel: u32,
    y_channel: u32,
}

@group(0) @binding(1) var<uniform> parameters: DisplaceParameters;

@fragment
fn displace(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = output_texel(position) + 0.5;
    let color = second_here(position);
    let straight = vec4f(unpremultiply(color), color.a);
    let shift = parameters.scale * (vec2f(straight[parameters.x_channel], straight[parameters.y_channel]) - 0.5);
    return encode_result(sample_input(record.first, first_texture, point + shift, vec2f(1.0)));
}
