// What the shaders of meshes, pictures and lights share. The batch places all three in pixels of the viewport.

const HAS_DETAILS = true;

// What one of those shaders has painted at a pixel.
struct Painted {
    color: vec4f,
    // These two are for the effect.
    uv: vec2f,
    size: vec2f,
}

// Applies a sprite's effect, scissor, masks, tint and flash.
fn finish(painted: Painted, pixel: vec2f, appearance: Appearance) -> vec4f {
    let detail = detail_or_default(appearance);
    let extras = extras_of(detail);
    // A scissor's edge on a row of pixel centres must not leave the choice to rounding error.
    let world = pixels_to_world(pixel - view.corner - view.origin + ROUNDING_SLACK);
    let color = run_effect(Pixel(painted.color, painted.uv, painted.size, world, detail.effect_parameters), extras);
    let kept = mask_coverage(extras.mask, pixel);
    if kept <= 0.0 || !aabb_contains(detail.scissor, world) {
        discard;
    }
    return shade(color * kept, appearance);
}
