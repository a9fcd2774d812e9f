// The uniforms are a colour, and then its strength and where that starts and ends. The first parameter is 1 over a
// whole view, where the vignette also covers what is under the picture, and 0 over a group.

fn effect(pixel: Pixel) -> vec4f {
    let color = uniform_numbers(0u);
    let settings = uniform_numbers(1u);
    let strength = settings.x;
    let start = settings.y;
    let end = max(settings.z, start + SMALLEST_DIVISOR);
    let to_corner = length(pixel.uv - 0.5) * sqrt(2.0);
    let amount = saturate(strength * color.a) * smoothstep(start, end, to_corner);
    return mix(pixel.color, vec4f(color.rgb, 1.0) * max(pixel.color.a, pixel.parameters.x), amount);
}
