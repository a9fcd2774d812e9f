// A weighted sum of the first input, the source, and the second, the backdrop.

struct CompositeParameters {
    product: f32,
    source: f32,
    backdrop: f32,
    source_in_backdrop: f32,
    backdrop_in_source: f32,
    constant: f32,
    flood: vec4f,
}

@group(0) @binding(1) var<uniform> parameters: CompositeParameters;

@fragment
fn composite(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let source = first_here(position);
    let backdrop = second_here(position);
    let source_weight = parameters.source + parameters.source_in_backdrop * backdrop.a;
    let backdrop_weight = parameters.backdrop + parameters.backdrop_in_source * source.a;
    let sum = parameters.product * source * backdrop + source_weight * source + backdrop_weight * backdrop;
    return encode_result(sum + parameters.constant + parameters.flood);
}
