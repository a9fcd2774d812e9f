fn effect(pixel: Pixel) -> vec4f {
    let at = pixel.uv * pixel.size * 0.12;
    let grain = 0.5 + 0.15 * (sin(at.x + 2.0 * sin(at.y * 0.7)) + sin(at.y * 1.3 + 2.0 * sin(at.x * 0.8)));
    let left = grain - pixel.parameters.x;
    let ember = vec4f(1.0, 0.55, 0.1, 1.0) * pixel.color.a;
    return mix(ember, pixel.color, smoothstep(0.02, 0.08, left)) * smoothstep(0.0, 0.02, left);
}
