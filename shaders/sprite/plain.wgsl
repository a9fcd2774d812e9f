// Draws a run that holds nothing but plain sprites. `sprite.rs` declares MULTISAMPLED_TARGET and HAS_MIPS.

// Small quads cost mostly the set-up of their varyings, so there are only two.
struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    // A packed `Appearance`, with the mip level in its style.
    @location(1) @interpolate(flat, either) appearance: vec4u,
}

// A plain sprite has no detail, so the upper half of its style is free to hold the mip level, in fixed point.
const MIP_LEVEL_SHIFT = 16u;
const STEPS_PER_MIP_LEVEL = 256.0;

fn pack_mip_level(mip_level: f32) -> u32 {
    return u32(mip_level * STEPS_PER_MIP_LEVEL + 0.5) << MIP_LEVEL_SHIFT;
}

fn unpack_mip_level(style: u32) -> f32 {
    return f32(style >> MIP_LEVEL_SHIFT) / STEPS_PER_MIP_LEVEL;
}

fn choose_mip_level(instance: Instance, region: RegionQuad) -> f32 {
    let pixels_per_unit = vec2f(length(world_to_pixels(instance.x_axis)), length(world_to_pixels(instance.y_axis)));
    let pixels = aabb_size(region.quad) * max(pixels_per_unit, vec2f(1e-6));
    let texels_per_pixel = aabb_size(region.texels) / pixels;
    return max(log2(max(texels_per_pixel.x, texels_per_pixel.y)), 0.0);
}

fn place_corner(corner_index: u32, instance: Instance) -> Varyings {
    let region = load_region_quad(regions, region_index(instance.appearance));
    var appearance = on_page(instance.appearance, region.page);
    let world = sprite_to_world(instance, aabb_corner(region.quad, corner_index));
    if HAS_MIPS && !has_sampling(appearance, SAMPLING_NEAREST) {
        appearance.style |= pack_mip_level(choose_mip_level(instance, region));
    }
    let texel = aabb_corner(region.texels, corner_index);
    return Varyings(clip_position(world_to_pixels(world)), texel, pack_appearance(appearance));
}

@fragment
fn fragment_main(varyings: Varyings) -> @location(0) vec4f {
    let appearance = unpack_appearance(varyings.appearance);
    var texel = varyings.texel;
    if MULTISAMPLED_TARGET {
        // A multisampled pixel on a quad's edge is shaded at its centre, which can be outside the quad.
        let texels = load_region_texels(regions, region_index(appearance));
        texel = clamp(texel, texels.min, texels.max);
    }
    // GL cannot read one texture through two samplers, so nearest sampling aims at texel centres.
    texel = select(texel, floor(texel) + 0.5, has_sampling(appearance, SAMPLING_NEAREST));
    var mip_level = 0.0;
    if HAS_MIPS {
        mip_level = unpack_mip_level(appearance.style);
    }
    let art = textureSampleLevel(pages, bilinear, texel * view.texel_size, region_page(appearance), mip_level);
    return shade(art, appearance);
}
