// Reads a region table, which says where the texels of each quad are.

const TEXELS_PER_REGION = 8u;
// Which of a region's texels hold the fields `texels` and `texels_and_page`.
const REGION_TEXELS_OFFSET = 1u;
const REGION_TEXELS_AND_PAGE_OFFSET = 7u;
const PAGE_BITS_PER_NUMBER = 3u;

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

// The start of `RegionParameters`, which is all that the plain shader reads.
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

// The same in two reads, with no snap point. This undoes `pack_texels_and_page` of the atlas crate.
fn load_packed_region_quad(table: texture_2d<f32>, index: u32) -> RegionQuad {
    let start = index * TEXELS_PER_REGION;
    let quad = data_texel(table, start, 0u);
    let packed = bitcast<vec4u>(data_texel(table, start, REGION_TEXELS_AND_PAGE_OFFSET));
    let page_bits = packed & vec4u((1u << PAGE_BITS_PER_NUMBER) - 1u);
    let texels = bitcast<vec4f>(packed ^ page_bits) - 1.0;
    let parts = page_bits << (vec4u(0u, 1u, 2u, 3u) * PAGE_BITS_PER_NUMBER);
    return RegionQuad(unpack_aabb(quad), unpack_aabb(texels), vec2f(0.0), f32(i32(parts.x | parts.y | parts.z | parts.w)));
}
