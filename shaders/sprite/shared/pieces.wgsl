// Reads a sprite of the atlas at any point, for a mesh, a mask or an effect. Large art is in pieces, so each pixel
// looks for its own.

const NO_REGION = 0xffffffffu;

// The twin of `PieceList` in the batch crate. The index of a region follows it in each of `count` texels.
struct PieceList {
    count: u32,
    is_blocky: u32,
    padding: vec2u,
}

fn load_piece_list(start: u32) -> PieceList {
    let words = table_words(start, 0u);
    return PieceList(words.x, words.y, words.zw);
}

// The index of the region whose quad holds a point.
fn find_piece(start: u32, point: vec2f) -> u32 {
    let count = load_piece_list(start).count;
    for (var piece = 1u; piece <= count; piece++) {
        let index = table_words(start, piece).x;
        if aabb_contains(unpack_aabb(data_texel(regions, index * TEXELS_PER_REGION, 0u)), point) {
            return index;
        }
    }
    return NO_REGION;
}

fn mip_level_for(texels_per_pixel: vec2f, levels: f32) -> f32 {
    return clamp(log2(max(max(texels_per_pixel.x, texels_per_pixel.y), 1.0)), 0.0, levels);
}

// The art repeats, but its own far edge is not the next one's near edge.
fn repeated_uv(uv: vec2f) -> vec2f {
    return select(fract(uv), uv, uv == saturate(uv));
}

// The texel that shows a point of a sprite's bounds. It keeps off the gutter, so art that repeats has no seam.
fn texel_at_uv(region: RegionParameters, uv: vec2f, mip_level: f32, is_blocky: bool) -> vec2f {
    let point = mix(region.bounds.min, region.bounds.max, uv);
    let half_texel = min(vec2f(exp2(ceil(mip_level)) / 2.0), aabb_size(region.bounds) / 2.0);
    let inside = min(max(point, region.bounds.min + half_texel), region.bounds.max - half_texel);
    return select(inside, floor(inside) + 0.5, is_blocky) + region.grid_to_page;
}

fn sample_region(region: RegionParameters, texel: vec2f, mip_level: f32) -> vec4f {
    let inside = clamp(texel, region.texels.min, region.texels.max);
    return textureSampleLevel(pages, bilinear, inside * view.texel_size, i32(region.page), mip_level);
}

// The art at a point of its bounds, from 0 to 1. Its regions are those of a tile, whose quads are in the unit square.
fn sample_pieces(start: u32, any_uv: vec2f, uv_per_pixel: vec2f) -> vec4f {
    let uv = repeated_uv(any_uv);
    let index = find_piece(start, uv - 0.5);
    if index == NO_REGION {
        return vec4f(0.0);
    }
    let region = load_region(regions, index);
    let is_blocky = load_piece_list(start).is_blocky != 0u;
    let mip_level = mip_level_for(uv_per_pixel * aabb_size(region.bounds), select(view.mip_levels, 0.0, is_blocky));
    return sample_region(region, texel_at_uv(region, uv, mip_level, is_blocky), mip_level);
}
