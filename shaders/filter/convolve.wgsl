// Convolution. The table holds the weights, row by row.

const CONVOLVE_PARAMETER_TEXELS = 3u;

const EDGE_DUPLICATE = 0u;
const EDGE_WRAP = 1u;
const EDGE_MIRROR = 2u;

struct ConvolveParameters {
    columns: u32,
    rows: u32,
    center: vec2f,
    region: Aabb,
    bias: f32,
    edge_mode: u32,
    preserves_alpha: u32,
}

fn load_convolve_parameters(first: u32) -> ConvolveParameters {
    let shape = record_texel(first, 0u);
    let region = record_floats(first, 1u);
    let options = record_texel(first, 2u);
    return ConvolveParameters(
        shape.x,
        shape.y,
        bitcast<vec2f>(shape.zw),
        Aabb(region.xy, region.zw),
        bitcast<f32>(options.x),
        options.y,
        options.z,
    );
}

// The texel to read for one that may lie outside the region.
fn apply_edge_mode(at: vec2f, region: Aabb, mode: u32) -> vec2f {
    let size = region.max - region.min;
    switch mode {
        case EDGE_DUPLICATE: { return clamp(at, region.min, region.max - 1.0); }
        case EDGE_WRAP: { return region.min + wrapped(at - region.min, size); }
        case EDGE_MIRROR: { return region.max - 0.5 - abs(wrapped(at - region.min, size * 2.0) + 0.5 - size); }
        default: { return at; }
    }
}

@fragment
fn convolve(in: Varyings) -> @location(0) vec4f {
    let source = first_input(in);
    let parameters = load_convolve_parameters(parameters_start(in));
    let weights = parameters_start(in) + CONVOLVE_PARAMETER_TEXELS;
    let preserves_alpha = parameters.preserves_alpha != 0u;
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < parameters.columns * parameters.rows; tap++) {
        let cell = vec2u(tap % parameters.columns, tap / parameters.columns);
        let at = output_texel(in) - parameters.center + vec2f(cell);
        let color = input_texel(source, apply_edge_mode(at, parameters.region, parameters.edge_mode));
        sum += select(color, vec4f(unpremultiply(color), 0.0), preserves_alpha) * record_floats(weights, tap);
    }
    if preserves_alpha {
        let own_alpha = input_texel(source, output_texel(in)).a;
        return encode_result(in, vec4f(saturate(sum.rgb + parameters.bias), 1.0) * own_alpha);
    }
    let alpha = sum.a + parameters.bias;
    return encode_result(in, vec4f(sum.rgb + parameters.bias * alpha, alpha));
}
