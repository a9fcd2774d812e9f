// Convolution. The table holds the weights, row by row.

const EDGE_DUPLICATE = 0u;
const EDGE_WRAP = 1u;
const EDGE_MIRROR = 2u;

struct ConvolveParameters {
    @align(16) columns: u32,
    rows: u32,
    center: vec2f,
    region: Aabb,
    bias: f32,
    edge_mode: u32,
    preserves_alpha: u32,
}

@group(0) @binding(1) var<uniform> parameters: ConvolveParameters;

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
fn convolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let weights = record.table_start;
    let preserves_alpha = parameters.preserves_alpha != 0u;
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < parameters.columns * parameters.rows; tap++) {
        let cell = vec2u(tap % parameters.columns, tap / parameters.columns);
        let at = output_texel(position) - parameters.center + vec2f(cell);
        let color = first_texel(apply_edge_mode(at, parameters.region, parameters.edge_mode));
        sum += select(color, vec4f(unpremultiply(color), 0.0), preserves_alpha) * table_floats(weights, tap);
    }
    if preserves_alpha {
        let own_alpha = first_texel(output_texel(position)).a;
        return encode_result(vec4f(saturate(sum.rgb + parameters.bias), 1.0) * own_alpha);
    }
    let alpha = sum.a + parameters.bias;
    return encode_result(vec4f(sum.rgb + parameters.bias * alpha, alpha));
}
