// Erosion or dilation along one axis.

struct MorphologyParameters {
    @align(16) axis: vec2f,
    radius: f32,
    dilates: u32,
    region: Aabb,
}

@group(0) @binding(1) var<uniform> parameters: MorphologyParameters;

fn extreme(one: vec4f, other: vec4f, dilates: bool) -> vec4f {
    return select(min(one, other), max(one, other), dilates);
}

// A radius between two whole ones gives a result between theirs.
@fragment
fn morphology(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let dilates = parameters.dilates != 0u;
    let outer_radius = ceil(parameters.radius);
    var inner = first_texel(output_texel(position));
    var outer = inner;
    for (var distance = -outer_radius; distance <= outer_radius; distance += 1.0) {
        let at = output_texel(position) + parameters.axis * distance;
        let color = first_texel(clamp(at, parameters.region.min, parameters.region.max - 1.0));
        outer = extreme(outer, color, dilates);
        inner = select(inner, extreme(inner, color, dilates), abs(distance) < outer_radius);
    }
    return encode_result(mix(outer, inner, outer_radius - parameters.radius));
}
