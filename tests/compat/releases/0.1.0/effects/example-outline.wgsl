fn effect(pixel: Pixel) -> vec4f {
    var near = 0.0;
    for (var turn = 0.0; turn < 6.28; turn += 0.393) {
        near = max(near, art_at(vec2f(cos(turn), sin(turn)) * pixel.parameters.w).a);
    }
    return pixel.color + vec4f(pixel.parameters.rgb, 1.0) * near * (1.0 - pixel.color.a);
}
