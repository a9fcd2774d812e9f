// Reads a filter's input from a scratch texture. Lengths are in pixels of the filter's grid.

struct FilterInputRecord {
    texels_per_pixel: vec2f,
    shift: vec2f,
    window: Aabb,
    clip: Aabb,
    to_texture: vec2f,
    texture_texel_size: vec2f,
    color_weight: vec4f,
    tint: vec4f,
}

fn tinted(source: FilterInputRecord, stored: vec4f) -> vec4f {
    return stored * source.color_weight + source.tint * stored.a;
}

// One texel, premultiplied. The texture's format decodes linear light.
fn input_texel(source: FilterInputRecord, image: texture_2d<f32>, at: vec2f) -> vec4f {
    let inside = clamp(at, source.window.min, source.window.max - 1.0);
    let stored = textureLoad(image, vec2i(inside + source.to_texture), 0);
    return select(vec4f(0.0), tinted(source, stored), aabb_contains(source.window, at));
}

// Reads between texels, whose centres lie at the halves. The texture holds other surfaces too, so a tap stays
// between the outermost centres of this one, and is faded as clear texels around it would fade it.
fn faded_bilinear(image: texture_2d<f32>, at: vec2f, centers: Aabb, to_texture: vec2f, texel_size: vec2f) -> vec4f {
    let inside = clamp(at, centers.min, centers.max);
    let fade = saturate(1.0 - abs(at - inside));
    return textureSampleLevel(image, bilinear, (inside + to_texture) * texel_size, 0.0) * (fade.x * fade.y);
}

// The same for an input, with no tint.
fn stored_bilinear(source: FilterInputRecord, image: texture_2d<f32>, at: vec2f) -> vec4f {
    let centers = aabb_expanded(source.window, vec2f(-0.5));
    return faded_bilinear(image, at, centers, source.to_texture, source.texture_texel_size);
}

// The input around a point, for a pixel of size `span`.
fn sample_input(source: FilterInputRecord, image: texture_2d<f32>, point: vec2f, span: vec2f) -> vec4f {
    let clip = source.clip;
    let overlap = min(point + span * 0.5, clip.max) - max(point - span * 0.5, clip.min);
    let coverage = saturate(overlap / span);
    // An input ends at its clip, and must not fade towards the clear texels beyond it.
    let inset = min(min(1.0 / source.texels_per_pixel, span), clip.max - clip.min) * 0.5;
    let inside = clamp(point, clip.min + inset, max(clip.max - inset, clip.min + inset));
    let stored = stored_bilinear(source, image, (inside - source.shift) * source.texels_per_pixel);
    return tinted(source, stored) * (coverage.x * coverage.y);
}
