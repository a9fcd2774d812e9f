// Places the sprites of a retained layer or an emitter inside the one sprite that it is drawn as.

// The twin of `Placing` in the batch crate, which describes the fields.
struct Placing {
    x_axis: vec2f,
    y_axis: vec2f,
    origin: vec2f,
    tint: u32,
    flash: u32,
}

// The layer's sprites or the emitter's births.
@group(0) @binding(8) var records: texture_2d<u32>;

// All four corners of this instance fall on one point, so it draws nothing.
fn collapsed_instance() -> Instance {
    return Instance();
}

// Multiplies two RGBA8 colours, and rounds to the nearest level.
fn multiply_tints(first: u32, second: u32) -> u32 {
    if second == 0xffffffffu {
        return first;
    }
    return pack_color(unpack_color(first) * unpack_color(second));
}

// The twin of `Placement::inside`. The art table has seen to the style.
fn place_inside(placing: Placing, inner: Instance) -> Instance {
    let axes = mat2x2f(placing.x_axis, placing.y_axis);
    var appearance = inner.appearance;
    appearance.tint = multiply_tints(appearance.tint, placing.tint);
    appearance.flash = select(appearance.flash, placing.flash, (placing.flash >> 24u) != 0u);
    return Instance(axes * inner.x_axis, axes * inner.y_axis, axes * inner.position + placing.origin, appearance);
}
