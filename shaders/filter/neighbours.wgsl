// 0: the axis, the distance to the outermost tap, and the input texels to one of the result
// 1: the Gaussian's falloff, and the factor that makes its weights sum to 1
@fragment
fn blur(in: Fragment) -> @location(0) vec4f {
    let source = input(in, 0u);
    let line = parameter(in, 0u);
    let bell = parameter(in, 1u);
    let axis = line.xy;
    let middle = own_texel(in) + axis * (own_texel(in) + 0.5) * (line.w - 1.0);
    let along = dot(middle, axis);
    let across = middle * axis.yx;
    let last = min(along + line.z, dot(source.window.zw, axis) - 1.0);
    var sum = vec4f(0.0);
    for (var tap = max(along - line.z, dot(source.window.xy, axis)); tap <= last; tap += 1.0) {
        sum += texel(source, across + axis * tap) * exp((tap - along) * (tap - along) * bell.x);
    }
    return stored(in, sum * bell.y);
}

// 0: the axis, the radius, and whether to dilate
// 1: the filter's region
@fragment
fn morphology(in: Fragment) -> @location(0) vec4f {
    let source = input(in, 0u);
    let line = parameter(in, 0u);
    let region = parameter(in, 1u);
    let reach = ceil(line.z);
    let own = texel(source, own_texel(in));
    var inner = own;
    var outer = own;
    for (var distance = -reach; distance <= reach; distance += 1.0) {
        let color = texel(source, clamp(own_texel(in) + line.xy * distance, region.xy, region.zw - 1.0));
        outer = select(min(outer, color), max(outer, color), line.w == 1.0);
        inner = select(inner, select(min(inner, color), max(inner, color), line.w == 1.0), abs(distance) < reach);
    }
    // A radius between two whole ones gives a result between theirs.
    return stored(in, mix(outer, inner, reach - line.z));
}

fn wrapped(offset: vec2f, size: vec2f) -> vec2f {
    return offset - floor((offset + 0.5) / size) * size;
}

// The modes are duplicate, wrap, mirror and none.
fn past_edge(at: vec2f, region: vec4f, mode: f32) -> vec2f {
    let size = region.zw - region.xy;
    switch u32(mode) {
        case 0u: { return clamp(at, region.xy, region.zw - 1.0); }
        case 1u: { return region.xy + wrapped(at - region.xy, size); }
        case 2u: { return region.zw - 0.5 - abs(wrapped(at - region.xy, size * 2.0) + 0.5 - size); }
        default: { return at; }
    }
}

// 0: the kernel's size, and its tap that lies on this pixel
// 1: the input's region
// 2: the bias, the edge mode, and whether alpha is kept
// then the weights, row by row
@fragment
fn convolve(in: Fragment) -> @location(0) vec4f {
    let source = input(in, 0u);
    let kernel = parameter(in, 0u);
    let region = parameter(in, 1u);
    let rules = parameter(in, 2u);
    let width = u32(kernel.x);
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < width * u32(kernel.y); tap++) {
        let at = own_texel(in) - kernel.zw + vec2f(vec2u(tap % width, tap / width));
        let color = texel(source, past_edge(at, region, rules.y));
        sum += select(color, vec4f(unpremultiply(color), 0.0), rules.z == 1.0) * parameter(in, 3u + tap);
    }
    if rules.z == 1.0 {
        return stored(in, vec4f(saturate(sum.rgb + rules.x), 1.0) * texel(source, own_texel(in)).a);
    }
    let alpha = sum.a + rules.x;
    return stored(in, vec4f(sum.rgb + rules.x * alpha, alpha));
}

// 0: the scale, and the map's channels for x and y
// 1: whether the map is read in linear light
@fragment
fn displace(in: Fragment) -> @location(0) vec4f {
    let rules = parameter(in, 0u);
    let point = own_texel(in) + 0.5;
    let color = sample_input(input(in, 1u), point, vec2f(1.0), parameter(in, 1u).x == 1.0);
    let map = vec4f(unpremultiply(color), color.a);
    let shift = rules.xy * (vec2f(map[u32(rules.z)], map[u32(rules.w)]) - 0.5);
    return stored(in, sample_input(input(in, 0u), point + shift, vec2f(1.0), in.second.x == 1.0));
}

// 0: the cell's corner and size
@fragment
fn tile(in: Fragment) -> @location(0) vec4f {
    let cell = parameter(in, 0u);
    let point = cell.xy + fract((own_texel(in) + 0.5 - cell.xy) / cell.zw) * cell.zw;
    return stored(in, sample_input(input(in, 0u), floor(point) + 0.5, vec2f(1.0), in.second.x == 1.0));
}
