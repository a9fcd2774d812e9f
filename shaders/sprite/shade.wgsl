// Applies a sprite's tint, flash and additive blending. `sprite.rs` declares LINEAR_TARGET.

// `art` is premultiplied sRGB. Art that was drawn off screen can hold more light than alpha.
fn shade(art: vec4f, appearance: Appearance) -> vec4f {
    let tint = unpack_color(appearance.tint);
    let flash = unpack_color(appearance.flash);
    let brightest = max(art.rgb, vec3f(art.a));
    var light = min(art.rgb * tint.rgb + flash.rgb * (flash.a * art.a), brightest);
    if LINEAR_TARGET {
        // Linearising premultiplied values would darken every edge.
        let cover = max(max(light.r, light.g), max(light.b, art.a));
        light = to_linear(unpremultiply(vec4f(light, cover))) * cover;
    }
    // Light with no alpha is added, so additive sprites need no pipeline of their own.
    let alpha = select(art.a, 0.0, has_blend(appearance, BLEND_ADD));
    return vec4f(light, alpha) * tint.a;
}
