// first: the surface's origin, and that point in the gradient's coordinates
// second: the matrix from pixels to those coordinates
// third: for a radial gradient, the step from focus to centre, the focal radius and its growth
// fourth: the first word of the spans between stops, their number, and the spread

const REFLECT = 1.0;
const REPEAT = 2.0;

// Searching the stops, instead of sampling a ramp texture, keeps hard edges hard at any size.
fn color_at(offset: f32, in: Fragment) -> vec4f {
    var t = clamp(offset, 0.0, 1.0);
    t = select(t, 1.0 - abs(fract(offset * 0.5) * 2.0 - 1.0), in.fourth.z == REFLECT);
    t = select(t, fract(offset), in.fourth.z == REPEAT);
    // Before the start, the first stop shows, even if a second one has the same offset.
    t = select(t, -1.0, in.fourth.z == 0.0 && offset < 0.0);

    var low = u32(in.fourth.x);
    var count = u32(in.fourth.y);
    while count > 1u {
        let half = count / 2u;
        low += select(0u, half, word(low + half).x <= t);
        count -= half;
    }
    let span = bits(low);
    let ends = bitcast<vec2f>(span.xy);
    let along = select(saturate((t - ends.x) / max(ends.y - ends.x, 1e-9)), 1.0, t >= ends.y);
    let color = mix(unpack_color(span.z), unpack_color(span.w), along);
    return vec4f(color.rgb, 1.0) * color.a * in.opacity;
}

@fragment
fn linear_gradient(in: Fragment) -> @location(0) vec4f {
    return color_at(mapped_point(in).x, in);
}

// Finds the largest t at which the circle between the focal one and the outer one meets the point.
@fragment
fn radial_gradient(in: Fragment) -> @location(0) vec4f {
    let point = mapped_point(in);
    let travel = in.third.xy;
    let radius = in.third.z;
    let growth = in.third.w;
    let a = dot(travel, travel) - growth * growth;
    let b = dot(point, travel) + radius * growth;
    let c = dot(point, point) - radius * radius;
    let discriminant = b * b - a * c;

    var roots = (b + vec2f(1.0, -1.0) * sqrt(max(discriminant, 0.0))) / a;
    if abs(a) < 1e-4 {
        roots = vec2f(c / (2.0 * select(b, 1e-12, b == 0.0)));
    }
    let larger = max(roots.x, roots.y);
    let t = select(min(roots.x, roots.y), larger, radius + larger * growth >= 0.0);
    let is_painted = a < -1e-4 || (discriminant >= 0.0 && radius + t * growth >= 0.0);
    return select(vec4f(0.0), color_at(t, in), is_painted);
}
