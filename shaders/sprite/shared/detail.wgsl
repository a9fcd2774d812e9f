// Reads what few sprites have: a scissor, a crop, a panel's size, a mask or what an effect is given.

const TEXELS_PER_DETAIL = 4u;
// An area that cuts nothing off.
const EVERYWHERE = Aabb(vec2f(-1e30), vec2f(1e30));

// The twin of `DetailParameters` in the batch crate, which describes the fields.
struct DetailParameters {
    scissor: Aabb,
    size: vec2f,
    scroll: vec2f,
    effect_parameters: vec4f,
    effect_margin: f32,
    extras: f32,
    crop_origin: vec2f,
}

// The twin of `Extras` in the batch crate. Each field is where something starts in the data table.
struct Extras {
    mask: u32,
    second: u32,
    uniforms: u32,
    padding: u32,
}

@group(0) @binding(1) var details: texture_2d<f32>;

fn load_detail(index: u32) -> DetailParameters {
    let start = index * TEXELS_PER_DETAIL;
    let scissor = data_texel(details, start, 0u);
    let panel = data_texel(details, start, 1u);
    let effect_parameters = data_texel(details, start, 2u);
    let last = data_texel(details, start, 3u);
    return DetailParameters(Aabb(scissor.xy, scissor.zw), panel.xy, panel.zw, effect_parameters, last.x, last.y, last.zw);
}

// A style numbers its detail from 1, and holds 0 if it has none.
fn detail_or_default(appearance: Appearance) -> DetailParameters {
    let number = appearance.style >> DETAIL_SHIFT;
    if !HAS_DETAILS || number == 0u {
        return DetailParameters(EVERYWHERE, vec2f(0.0), vec2f(0.0), vec4f(0.0), 0.0, 0.0, vec2f(0.0));
    }
    return load_detail(number - 1u);
}

fn load_extras(start: u32) -> Extras {
    let words = table_words(start, 0u);
    return Extras(words.x, words.y, words.z, words.w);
}

// Unless a mask or an effect uses them, the compiler drops this read.
fn extras_of(detail: DetailParameters) -> Extras {
    return load_extras(u32(detail.extras));
}
