// Puts the first input, the source, together with the second, the backdrop.

struct CompositeParameters {
    product: f32,
    source: f32,
    backdrop: f32,
    source_in_backdrop: f32,
    backdrop_in_source: f32,
    backdrop_is_shadow: u32,
    constant: vec4f,
    shadow_color: vec4f,
}

fn load_composite_parameters(first: u32) -> CompositeParameters {
    let weights = record_floats(first, 0u);
    let rest = record_texel(first, 1u);
    let constant = record_floats(first, 2u);
    let shadow_color = record_floats(first, 3u);
    return CompositeParameters(
        weights.x,
        weights.y,
        weights.z,
        weights.w,
        bitcast<f32>(rest.x),
        rest.y,
        constant,
        shadow_color,
    );
}

@fragment
fn composite(in: Varyings) -> @location(0) vec4f {
    let weights = load_composite_parameters(parameters_start(in));
    let source = sample_here(in, first_input(in));
    let second = sample_here(in, second_input(in));
    let backdrop = select(second, weights.shadow_color * second.a, weights.backdrop_is_shadow != 0u);
    let source_weight = weights.source + weights.source_in_backdrop * backdrop.a;
    let backdrop_weight = weights.backdrop + weights.backdrop_in_source * source.a;
    let sum = weights.product * source * backdrop + source_weight * source + backdrop_weight * backdrop;
    return encode_result(in, sum + weights.constant);
}

struct BlendParameters {
    mode: u32,
    omits_backdrop: u32,
}

fn load_blend_parameters(first: u32) -> BlendParameters {
    let options = record_texel(first, 0u);
    return BlendParameters(options.x, options.y);
}

@fragment
fn blend(in: Varyings) -> @location(0) vec4f {
    let parameters = load_blend_parameters(parameters_start(in));
    let backdrop = sample_here(in, second_input(in));
    let source = mixed_source(parameters.mode, sample_here(in, first_input(in)), backdrop);
    let backdrop_weight = select(1.0 - source.a, 0.0, parameters.omits_backdrop != 0u);
    return encode_result(in, source + backdrop * backdrop_weight);
}
