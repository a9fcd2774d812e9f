// Carries a shape between the stages. It has no art, so it travels in the fields of a fragment that describe texels.
// `sprite.rs` declares HAS_SHAPES.

fn is_shape(appearance: Appearance) -> bool {
    return HAS_SHAPES && has_kind(appearance, KIND_SHAPE);
}

// `start` is where the shape is in the data table, and `to_pixels` takes a step in its units to one in pixels.
fn with_shape(fragment: Fragment, start: u32, to_pixels: mat2x2f) -> Fragment {
    let area = to_pixels[0].x * to_pixels[1].y - to_pixels[0].y * to_pixels[1].x;
    var result = fragment;
    result.texels = Aabb(vec2f(to_pixels[1].y, -to_pixels[0].y) / area, vec2f(-to_pixels[1].x, to_pixels[0].x) / area);
    result.pixels_per_texel = vec2f(f32(start), 0.0);
    return result;
}

fn fragment_shape_coverage(fragment: Fragment, point: vec2f) -> f32 {
    let shape = load_shape(u32(fragment.pixels_per_texel.x));
    return shape_coverage(shape, point, mat2x2f(fragment.texels.min, fragment.texels.max));
}
