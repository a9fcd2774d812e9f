// Draws a batch whose sprites are all smooth and unflashed, from an atlas with no mip levels, on a plain
// target with one sample. A pixel is then one texture read and one multiplication.

struct Fragment {
    @builtin(position) position: vec4f,
    // A texel and a page. Interpolated in texels, a sprite at its own size lands exactly on their centres.
    @location(0) place: vec3f,
    @location(1) @interpolate(flat, either) tint: vec4f,
}

fn place_corner(index: u32, sprite: Instance) -> Fragment {
    let corner = corner_of(data_word(regions, first_word(sprite.look)), index);
    let texel = corner_of(data_word(regions, first_word(sprite.look) + 1u), index);
    let world = sprite.axes.xy * corner.x + sprite.axes.zw * corner.y + sprite.position;
    let multiply = unpack_color(sprite.look.x);
    return Fragment(
        clip_position(in_pixels(world) + view.origin),
        vec3f(texel, f32(sprite.look.z >> 20u) + 0.5),
        vec4f(multiply.rgb, f32((sprite.look.w & BLEND) != ADD)) * multiply.a,
    );
}

@fragment
fn paint(in: Fragment) -> @location(0) vec4f {
    return textureSampleLevel(pages, bilinear, in.place.xy * view.texel, i32(in.place.z), 0.0) * in.tint;
}
