// The vertex entry point for a retained layer. Each row of `records` is a block of sprites.

const BLOCK_SPRITES = 256u;
const TEXELS_PER_SPRITE = 3u;

// The twin of `LayerParameters` in the batch crate.
struct LayerParameters {
    placing: Placing,
    // In ticks.
    time: vec2u,
    padding: vec2u,
}

// The twin of `SpriteRecord` in the batch crate, which describes the fields.
struct SpriteRecord {
    x_axis: vec2f,
    y_axis: vec2f,
    position: vec2f,
    tint: u32,
    art: u32,
    flash: u32,
    start_low: u32,
    rate_low: u32,
    high_halves: u32,
}

@group(0) @binding(7) var<uniform> retained_layer: LayerParameters;

fn record_texel(sprite: u32, offset: u32) -> vec4u {
    return textureLoad(records, vec2u(sprite % BLOCK_SPRITES * TEXELS_PER_SPRITE + offset, sprite / BLOCK_SPRITES), 0);
}

fn load_record(sprite: u32) -> SpriteRecord {
    let axes = record_texel(sprite, 0u);
    let place = record_texel(sprite, 1u);
    let rest = record_texel(sprite, 2u);
    return SpriteRecord(
        bitcast<vec2f>(axes.xy),
        bitcast<vec2f>(axes.zw),
        bitcast<vec2f>(place.xy),
        place.z,
        place.w,
        rest.x,
        rest.y,
        rest.z,
        rest.w,
    );
}

fn playhead_of(record: SpriteRecord) -> Playhead {
    // Shifting a signed number extends the sign of the start.
    let start_high = bitcast<u32>(bitcast<i32>(record.high_halves) >> 16u);
    return Playhead(vec2u(record.start_low, start_high), vec2u(record.rate_low, record.high_halves & 0xffffu));
}

fn layer_instance(sprite: u32) -> Instance {
    let record = load_record(sprite);
    let frame = art_frame(record.art, clip_progress(playhead_of(record), retained_layer.time));
    if frame.region_number == 0u {
        return collapsed_instance();
    }
    let appearance = Appearance(record.tint, record.flash, frame.region_number - 1u, frame.style);
    return place_inside(retained_layer.placing, Instance(record.x_axis, record.y_axis, record.position, appearance));
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> Varyings {
    return place_corner(index % VERTICES_PER_QUAD, layer_instance(index / VERTICES_PER_QUAD));
}
