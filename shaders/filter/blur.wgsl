// A Gaussian blur along one axis. Each tap lies between two texels, where it reads them in the ratio of their weights.

struct BlurParameters {
    @align(16) axis: vec2f,
    stride: vec2f,
    first_distance: f32,
    taps_per_side: u32,
    first_weight: f32,
    first_ratio: f32,
    ratio_decay: f32,
}

@group(0) @binding(1) var<uniform> parameters: BlurParameters;

@fragment
fn blur(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let source = record.first;
    let axis = parameters.axis;
    let decay = parameters.ratio_decay;
    let taps_per_side = parameters.taps_per_side;
    let middle = (output_texel(position) + 0.5) * parameters.stride;
    var distance = parameters.first_distance;
    var weight = parameters.first_weight;
    var ratio = parameters.first_ratio;
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < taps_per_side; tap++) {
        // The two sides share a texel that lies in the very middle.
        let near = select(weight, weight * 0.5, distance == 0.0);
        let far = weight * ratio;
        let offset = axis * (distance + far / (near + far));
        let ahead = stored_bilinear(source, first_texture, middle + offset);
        let behind = stored_bilinear(source, first_texture, middle - offset);
        sum += (ahead + behind) * (near + far);

        weight = far * ratio * decay;
        ratio *= decay * decay;
        distance += 2.0;
    }
    return encode_result(tinted(source, sum));
}
