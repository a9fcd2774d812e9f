// Takes the place of `mask.wgsl` in the shaders of sprites that have none.

fn mask_coverage(innermost: u32, pixel: vec2f) -> f32 {
    return 1.0;
}
