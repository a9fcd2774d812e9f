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

// Rounds each channel to the nearest of 256 levels.
fn pack_color(color: vec4f) -> u32 {
    let levels = vec4u(saturate(color) * 255.0 + 0.5);
    return levels.r | (levels.g << 8u) | (levels.b << 16u) | (levels.a << 24u);
}
