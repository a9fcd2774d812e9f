// 0: the height of full alpha, the strength, the specular exponent or 0, and the cosine of the cone
// 1: the light's colour
// 2: its direction or position, and its kind
// 3: a spot light's aim and focus
// 4: the filter's region

const DISTANT = 0.0;
const SPOT = 2.0;

// Sobel's operator, over as much of the neighbourhood as is inside the region.
fn slope(source: Input, at: vec2f, region: vec4f, axis: vec2f) -> f32 {
    let back = max(at - axis, region.xy) - at;
    let ahead = min(at + axis, region.zw - 1.0) - at;
    var rise = 0.0;
    var weights = 0.0;
    for (var side = -1.0; side <= 1.0; side += 1.0) {
        let row = at + axis.yx * side;
        let weight = select(0.0, 2.0 - abs(side), is_inside(row, region));
        rise += weight * (texel(source, row + ahead).a - texel(source, row + back).a);
        weights += weight;
    }
    return 2.0 * rise / max(weights * dot(ahead - back, axis), 1.0);
}

fn direction(vector: vec3f) -> vec3f {
    return vector / max(length(vector), 1e-9);
}

fn raised(base: f32, exponent: f32) -> f32 {
    return select(0.0, pow(base, exponent), base > 0.0);
}

@fragment
fn lighting(in: Fragment) -> @location(0) vec4f {
    let source = input(in, 0u);
    let surface = parameter(in, 0u);
    let light = parameter(in, 2u);
    let region = parameter(in, 4u);
    let at = own_texel(in);
    let slopes = vec2f(slope(source, at, region, vec2f(1.0, 0.0)), slope(source, at, region, vec2f(0.0, 1.0)));
    let normal = normalize(vec3f(-surface.x * slopes, 1.0));
    let place = vec3f(at, surface.x * texel(source, at).a);
    let to_light = select(direction(light.xyz - place), light.xyz, light.w == DISTANT);

    var color = parameter(in, 1u).rgb * surface.y;
    if light.w == SPOT {
        let cone = parameter(in, 3u);
        let aim = -dot(to_light, cone.xyz);
        color *= select(0.0, raised(aim, cone.w), aim >= surface.w);
    }
    if surface.z == 0.0 {
        return stored(in, vec4f(color * dot(normal, to_light), 1.0));
    }
    color = saturate(color * raised(dot(normal, direction(to_light + vec3f(0.0, 0.0, 1.0))), surface.z));
    return stored(in, vec4f(color, max(color.r, max(color.g, color.b))));
}
