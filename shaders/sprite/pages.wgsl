// The atlas. Every shader can read it, since a mask or an effect's second sprite is there whatever the art is.

@group(0) @binding(4) var regions: texture_2d<f32>;
@group(0) @binding(5) var pages: texture_2d_array<f32>;
@group(0) @binding(6) var bilinear: sampler;
