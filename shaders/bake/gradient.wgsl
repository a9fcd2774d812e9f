// Paints a mesh with a linear or a radial gradient.

const SPREAD_PAD = 0u;
const SPREAD_REFLECT = 1u;
const SPREAD_REPEAT = 2u;

// A cone whose quadratic term is smaller than this has its focus on the outer circle.
const DEGENERATE_CONE = 1e-4;

struct GradientRecord {
    mapping: PixelMapping,
    focus_to_center: vec2f,
    focus_radius: f32,
    radius_growth: f32,
    first_span: u32,
    span_count: u32,
    spread: u32,
}

fn load_gradient_record(in: Varyings) -> GradientRecord {
    let origins = header_floats(in, 0u);
    let axes = header_floats(in, 1u);
    let cone = header_floats(in, 2u);
    let spans = header_texel(in, 3u);
    let mapping = PixelMapping(origins.xy, origins.zw, axes.xy, axes.zw);
    return GradientRecord(mapping, cone.xy, cone.z, cone.w, spans.x, spans.y, spans.z);
}

// The part of a gradient between two stops. It takes one texel.
struct GradientSpan {
    start: f32,
    end: f32,
    start_color: u32,
    end_color: u32,
}

fn load_gradient_span(first: u32) -> GradientSpan {
    let texel = record_texel(first, 0u);
    return GradientSpan(bitcast<f32>(texel.x), bitcast<f32>(texel.y), texel.z, texel.w);
}

fn apply_spread(offset: f32, spread: u32) -> f32 {
    // Before the start, the first stop shows, even if a second one has the same offset.
    let padded = select(clamp(offset, 0.0, 1.0), -1.0, offset < 0.0);
    let reflected = 1.0 - abs(fract(offset * 0.5) * 2.0 - 1.0);
    let continued = select(reflected, fract(offset), spread == SPREAD_REPEAT);
    return select(continued, padded, spread == SPREAD_PAD);
}

// A binary search of the stops keeps hard edges hard at any size, which a texture of colours would not.
fn find_span(gradient: GradientRecord, t: f32) -> GradientSpan {
    var low = gradient.first_span;
    var count = gradient.span_count;
    while count > 1u {
        let half = count / 2u;
        low += select(0u, half, load_gradient_span(low + half).start <= t);
        count -= half;
    }
    return load_gradient_span(low);
}

// Gives a premultiplied colour.
fn color_at(gradient: GradientRecord, offset: f32) -> vec4f {
    let t = apply_spread(offset, gradient.spread);
    let span = find_span(gradient, t);
    let along = select(saturate((t - span.start) / max(span.end - span.start, 1e-9)), 1.0, t >= span.end);
    let color = mix(unpack_color(span.start_color), unpack_color(span.end_color), along);
    return vec4f(color.rgb, 1.0) * color.a;
}

@fragment
fn linear_gradient(in: Varyings) -> @location(0) vec4f {
    let gradient = load_gradient_record(in);
    return color_at(gradient, map_pixel(gradient.mapping, in.position.xy).x) * in.opacity;
}

// Finds the largest t at which the circle between the focal one and the outer one meets the point.
// That is a root of a·t² - 2·b·t + c.
@fragment
fn radial_gradient(in: Varyings) -> @location(0) vec4f {
    let gradient = load_gradient_record(in);
    let point = map_pixel(gradient.mapping, in.position.xy);
    let travel = gradient.focus_to_center;
    let radius = gradient.focus_radius;
    let growth = gradient.radius_growth;
    let a = dot(travel, travel) - growth * growth;
    let b = dot(point, travel) + radius * growth;
    let c = dot(point, point) - radius * radius;
    let discriminant = b * b - a * c;

    var roots = (b + vec2f(1.0, -1.0) * sqrt(max(discriminant, 0.0))) / a;
    if abs(a) < DEGENERATE_CONE {
        roots = vec2f(c / (2.0 * select(b, 1e-12, b == 0.0)));
    }
    // A circle with a radius below 0 does not count.
    let larger = max(roots.x, roots.y);
    let t = select(min(roots.x, roots.y), larger, radius + larger * growth >= 0.0);
    let covers_plane = a < -DEGENERATE_CONE;
    let is_painted = covers_plane || (discriminant >= 0.0 && radius + t * growth >= 0.0);
    return select(vec4f(0.0), color_at(gradient, t) * in.opacity, is_painted);
}
