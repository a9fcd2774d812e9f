// An effect may declare names that the sprite shaders declare too. These are the ones that the release allowed.
const ADD = 1.0;
const BLEND = 1.0;
const CLAMP_TO_REGION = 1.0;
const COPY = 1.0;
const CRISP = 1.0;
const DETAIL_SHIFT = 1.0;
const EVERYWHERE = 1.0;
const FORM = 1.0;
const Fragment = 1.0;
const GLYPH = 1.0;
const HAS_MIPS = 1.0;
const Instance = 1.0;
const LINEAR_LIGHT = 1.0;
const LINEAR_TARGET = 1.0;
const NEAREST = 1.0;
const PANEL = 1.0;
const SAMPLING = 1.0;
const SLACK = 1.0;
const SOLID = 1.0;
const STRAIGHT_ALPHA = 1.0;
const TILE = 1.0;
const TILED = 1.0;
const View = 1.0;
const art_color = 1.0;
const bilinear = 1.0;
const clip_position = 1.0;
const corner_of = 1.0;
const coverage = 1.0;
const current = 1.0;
const data_word = 1.0;
const detail_word = 1.0;
const details = 1.0;
const first_word = 1.0;
const glyph_pages = 1.0;
const glyph_regions = 1.0;
const has_smooth_edges = 1.0;
const holds = 1.0;
const in_pixels = 1.0;
const is_panel = 1.0;
const mip_levels = 1.0;
const nearest_pixel = 1.0;
const pages = 1.0;
const paint = 1.0;
const picture = 1.0;
const place_corner = 1.0;
const premultiplied = 1.0;
const region_word = 1.0;
const regions = 1.0;
const sample_page = 1.0;
const shade = 1.0;
const sliced = 1.0;
const smoothed = 1.0;
const source_texel = 1.0;
const tile_corner = 1.0;
const to_linear = 1.0;
const to_srgb = 1.0;
const unpack_color = 1.0;
const unpremultiply = 1.0;
const view = 1.0;
const whole_texels = 1.0;
const widened = 1.0;
const within_middle = 1.0;

fn effect(pixel: Pixel) -> vec4f {
    let sum = ADD + BLEND + CLAMP_TO_REGION + COPY + CRISP + DETAIL_SHIFT + EVERYWHERE + FORM + Fragment + GLYPH
        + HAS_MIPS + Instance + LINEAR_LIGHT + LINEAR_TARGET + NEAREST + PANEL + SAMPLING + SLACK + SOLID
        + STRAIGHT_ALPHA + TILE + TILED + View + art_color + bilinear + clip_position + corner_of
        + coverage + current + data_word + detail_word + details + first_word + glyph_pages + glyph_regions
        + has_smooth_edges + holds + in_pixels + is_panel + mip_levels + nearest_pixel + pages + paint
        + picture + place_corner + premultiplied + region_word + regions + sample_page + shade
        + sliced + smoothed + source_texel + tile_corner + to_linear + to_srgb + unpack_color
        + unpremultiply + view + whole_texels + widened + within_middle;
    return pixel.color * sum / 124.0;
}
