fn effect(pixel: Pixel) -> vec4f {
return vec4f(pixel.uv.x, pixel.world.y / pixel.size.y, pixel.parameters.z, 1.0) * pixel.color.a;
}
