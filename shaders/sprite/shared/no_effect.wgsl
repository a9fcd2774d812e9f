// The effect of a sprite that has none.

fn effect(pixel: Pixel) -> vec4f {
    return pixel.color;
}
