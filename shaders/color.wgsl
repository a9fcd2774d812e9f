fn to_linear(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

fn to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

fn unpremultiply(color: vec4f) -> vec3f {
    return min(color.rgb / max(color.a, 1e-6), vec3f(1.0));
}

fn unpack_color(packed: u32) -> vec4f {
    return vec4f(vec4i((vec4u(packed) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u))) * (1.0 / 255.0);
}
