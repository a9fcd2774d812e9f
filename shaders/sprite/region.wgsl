// Reads a region table, which says where the texels of each quad are.

const TEXELS_PER_REGION = 8u;
// Which of a region's texels holds the field `texels`.
const REGION_TEXELS_OFFSET = 1u;

// The twin of `RegionParameters` in the atlas crate, which describes the fields.
struct RegionParameters {
    quad: Aabb,
    texels: Aabb,
    snap_point: vec2f,
    page: f32,
    padding: f32,
    bounds: Aabb,
    middle: Aabb,
    owned: Aabb,
    grid_to_page: vec2f,
    texels_per_unit: vec2f,
}

// The start of `RegionParameters`, which is all that the tinted and plain shaders read.
struct RegionQuad {
    quad: Aabb,
    texels: Aabb,
    snap_point: vec2f,
    page: f32,
}

fn load_region(table: texture_2d<f32>, index: u32) -> RegionParameters {
    let start = index * TEXELS_PER_REGION;
    let quad = data_texel(table, start, 0u);
    let texels = data_texel(table, start, 1u);
    let place = data_texel(table, start, 2u);
    let bounds = data_texel(table, start, 3u);
    let middle = data_texel(table, start, 4u);
    let owned = data_texel(table, start, 5u);
    let grid = data_texel(table, start, 6u);
    return RegionParameters(
        Aabb(quad.xy, quad.zw),
        Aabb(texels.xy, texels.zw),
        place.xy,
        place.z,
        place.w,
        Aabb(bounds.xy, bounds.zw),
        Aabb(middle.xy, middle.zw),
        Aabb(owned.xy, owned.zw),
        grid.xy,
        grid.zw,
    );
}

fn load_region_quad(table: texture_2d<f32>, index: u32) -> RegionQuad {
    let start = index * TEXELS_PER_REGION;
    let quad = data_texel(table, start, 0u);
    let texels = data_texel(table, start, 1u);
    let place = data_texel(table, start, 2u);
    return RegionQuad(Aabb(quad.xy, quad.zw), Aabb(texels.xy, texels.zw), place.xy, place.z);
}

fn load_region_texels(table: texture_2d<f32>, index: u32) -> Aabb {
    return unpack_aabb(data_texel(table, index * TEXELS_PER_REGION, REGION_TEXELS_OFFSET));
}
