// Puts the first input, the source, over the second, the backdrop, with a blend mode.

struct BlendParameters {
    @align(16) mode: u32,
    omits_backdrop: u32,
}

@group(0) @binding(1) var<uniform> parameters: BlendParameters;

@fragment
fn blend(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let backdrop = second_here(position);
    let source = mixed_source(parameters.mode, first_here(position), backdrop);
    let backdrop_weight = select(1.0 - source.a, 0.0, parameters.omits_backdrop != 0u);
    return encode_result(source + backdrop * backdrop_weight);
}
