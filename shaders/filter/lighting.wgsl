// Lights the input's alpha as if it were a height map.

const LIGHT_DISTANT = 0u;
const LIGHT_SPOT = 2u;

const TO_EYE = vec3f(0.0, 0.0, 1.0);

struct Light {
    position: vec3f,
    kind: u32,
    direction: vec3f,
    spot_exponent: f32,
    color: vec3f,
    cone_cosine: f32,
}

struct LightingParameters {
    light: Light,
    region: Aabb,
    surface_scale: f32,
    reflectance: f32,
    shininess: f32,
}

@group(0) @binding(1) var<uniform> parameters: LightingParameters;

// Sobel's operator, over as much of the neighbourhood as is inside the region.
fn slope(at: vec2f, region: Aabb, axis: vec2f) -> f32 {
    let back = max(at - axis, region.min) - at;
    let ahead = min(at + axis, region.max - 1.0) - at;
    var rise = 0.0;
    var weights = 0.0;
    for (var side = -1.0; side <= 1.0; side += 1.0) {
        let row = at + axis.yx * side;
        let weight = select(0.0, 2.0 - abs(side), aabb_contains(region, row));
        rise += weight * (first_texel(row + ahead).a - first_texel(row + back).a);
        weights += weight;
    }
    return 2.0 * rise / max(weights * dot(ahead - back, axis), 1.0);
}

// Unlike `normalize`, it is defined for a vector of no length.
fn safe_normalize(vector: vec3f) -> vec3f {
    return vector / max(length(vector), 1e-9);
}

// Unlike `pow`, it is defined for a base of 0 or less.
fn safe_pow(base: f32, exponent: f32) -> f32 {
    return select(0.0, pow(base, exponent), base > 0.0);
}

@fragment
fn lighting(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let light = parameters.light;
    let at = output_texel(position);
    let slope_x = slope(at, parameters.region, vec2f(1.0, 0.0));
    let slope_y = slope(at, parameters.region, vec2f(0.0, 1.0));
    let normal = normalize(vec3f(-parameters.surface_scale * vec2f(slope_x, slope_y), 1.0));
    let surface_point = vec3f(at, parameters.surface_scale * first_texel(at).a);
    let to_light = select(safe_normalize(light.position - surface_point), -light.direction, light.kind == LIGHT_DISTANT);

    var color = light.color * parameters.reflectance;
    if light.kind == LIGHT_SPOT {
        let cosine = -dot(to_light, light.direction);
        color *= select(0.0, safe_pow(cosine, light.spot_exponent), cosine >= light.cone_cosine);
    }
    let is_diffuse = parameters.shininess == 0.0;
    if is_diffuse {
        return encode_result(vec4f(color * dot(normal, to_light), 1.0));
    }
    let halfway = safe_normalize(to_light + TO_EYE);
    color = saturate(color * safe_pow(dot(normal, halfway), parameters.shininess));
    return encode_result(vec4f(color, max(color.r, max(color.g, color.b))));
}
