// Draws a run whose sprites are all smooth and unflashed, from an atlas with no mip levels, on a plain
// target with one sample. A pixel is then one texture read and one multiplication.

struct Varyings {
    @builtin(position) position: vec4f,
    // A packed `PagePoint`. Interpolated in texels, a sprite at its own size lands exactly on their centres.
    @location(0) page_point: vec3f,
    // Premultiplied, with no alpha for an additive sprite.
    @location(1) @interpolate(flat, either) tint: vec4f,
}

struct PagePoint {
    texel: vec2f,
    page: i32,
}

// The page is interpolated too, so half is added to keep rounding error from changing it.
fn pack_page_point(point: PagePoint) -> vec3f {
    return vec3f(point.texel, f32(point.page) + 0.5);
}

fn unpack_page_point(packed: vec3f) -> PagePoint {
    return PagePoint(packed.xy, i32(packed.z));
}

fn place_corner(corner_index: u32, instance: Instance) -> Varyings {
    let appearance = instance.appearance;
    let region = load_packed_region_quad(regions, region_index(appearance));
    let world = sprite_to_world(instance, aabb_corner(region.quad, corner_index));
    let point = PagePoint(aabb_corner(region.texels, corner_index), i32(region.page));
    let tint = unpack_color(appearance.tint);
    let alpha = select(1.0, 0.0, has_blend(appearance, BLEND_ADD));
    return Varyings(clip_position(world_to_pixels(world)), pack_page_point(point), vec4f(tint.rgb, alpha) * tint.a);
}

@fragment
fn fragment_main(varyings: Varyings) -> @location(0) vec4f {
    let point = unpack_page_point(varyings.page_point);
    return textureSampleLevel(pages, bilinear, point.texel * view.texel_size, point.page, 0.0) * varyings.tint;
}
