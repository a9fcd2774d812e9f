fn effect(pixel: Pixel) -> vec4f { return pixel.color.bgra; }
