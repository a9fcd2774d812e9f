// Paints a mesh with any linear, radial or sweep gradient.

const SPREAD_PAD = 0u;
const SPREAD_REFLECT = 1u;
const SPREAD_REPEAT = 2u;

// A cone whose quadratic term is smaller than this has its focus on the outer circle.
const DEGENERATE_CONE = 1e-4;
const RADIANS_PER_TURN = 6.2831853;

struct GradientRecord {
    @align(16) mapping: PixelMapping,
    focus_to_center: vec2f,
    focus_radius: f32,
    radius_growth: f32,
    first_span: u32,
    span_count: u32,
    spread: u32,
    opacity: f32,
    sweep_start: f32,
    sweep_length: f32,
}

@group(0) @binding(0) var<uniform> record: GradientRecord;

// The part of a gradient between two stops. It takes one texel of the table.
struct GradientSpan {
    start: f32,
    end: f32,
    start_color: u32,
    end_color: u32,
}

fn load_gradient_span(first: u32) -> GradientSpan {
    let texel = table_texel(first, 0u);
    return GradientSpan(bitcast<f32>(texel.x), bitcast<f32>(texel.y), texel.z, texel.w);
}

fn apply_spread(offset: f32) -> f32 {
    // Before the start, the first stop shows, even if a second one has the same offset.
    let padded = select(clamp(offset, 0.0, 1.0), -1.0, offset < 0.0);
    let reflected = 1.0 - abs(fract(offset * 0.5) * 2.0 - 1.0);
    let continued = select(reflected, fract(offset), record.spread == SPREAD_REPEAT);
    return select(continued, padded, record.spread == SPREAD_PAD);
}

// A binary search of the stops keeps hard edges hard at any size, which a texture of colours would not.
fn find_span(t: f32) -> GradientSpan {
    var low = record.first_span;
    var count = record.span_count;
    while count > 1u {
        let half = count / 2u;
        low += select(0u, half, load_gradient_span(low + half).start <= t);
        count -= half;
    }
    return load_gradient_span(low);
}

// Gives a premultiplied colour.
fn color_at(offset: f32) -> vec4f {
    let t = apply_spread(offset);
    let span = find_span(t);
    let along = select(saturate((t - span.start) / max(span.end - span.start, 1e-9)), 1.0, t >= span.end);
    let color = mix(unpack_color(span.start_color), unpack_color(span.end_color), along);
    return vec4f(color.rgb, 1.0) * (color.a * record.opacity);
}

@fragment
fn linear_gradient(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return color_at(map_pixel(record.mapping, position.xy).x);
}

@fragment
fn sweep_gradient(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = map_pixel(record.mapping, position.xy);
    // Drivers disagree on atan2 where x is 0.
    let x = select(point.x, 1e-12, point.x == 0.0);
    let turns = fract(atan2(point.y, x) / RADIANS_PER_TURN);
    return color_at((turns - record.sweep_start) / record.sweep_length);
}

// Finds the largest t at which the circle between the focal one and the outer one meets the point.
// That is a root of a·t² - 2·b·t + c.
@fragment
fn radial_gradient(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = map_pixel(record.mapping, position.xy);
    let travel = record.focus_to_center;
    let radius = record.focus_radius;
    let growth = record.radius_growth;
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
    return select(vec4f(0.0), color_at(t), is_painted);
}
