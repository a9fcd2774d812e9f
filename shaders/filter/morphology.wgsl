// Erosion or dilation along one axis.

struct MorphologyParameters {
    axis: vec2f,
    radius: f32,
    dilates: u32,
    region: Aabb,
}

fn load_morphology_parameters(first: u32) -> MorphologyParameters {
    let taps = record_texel(first, 0u);
    let region = record_floats(first, 1u);
    return MorphologyParameters(bitcast<vec2f>(taps.xy), bitcast<f32>(taps.z), taps.w, Aabb(region.xy, region.zw));
}

fn extreme(one: vec4f, other: vec4f, dilates: bool) -> vec4f {
    return select(min(one, other), max(one, other), dilates);
}

// A radius between two whole ones gives a result between theirs.
@fragment
fn morphology(in: Varyings) -> @location(0) vec4f {
    let source = first_input(in);
    let parameters = load_morphology_parameters(parameters_start(in));
    let dilates = parameters.dilates != 0u;
    let outer_radius = ceil(parameters.radius);
    var inner = input_texel(source, output_texel(in));
    var outer = inner;
    for (var distance = -outer_radius; distance <= outer_radius; distance += 1.0) {
        let at = output_texel(in) + parameters.axis * distance;
        let color = input_texel(source, clamp(at, parameters.region.min, parameters.region.max - 1.0));
        outer = extreme(outer, color, dilates);
        inner = select(inner, extreme(inner, color, dilates), abs(distance) < outer_radius);
    }
    return encode_result(in, mix(outer, inner, outer_radius - parameters.radius));
}
