// The vertex entry point for every device: each quad is an instance of one triangle strip.

// The bytes of an `Instance`, in as few attributes as hold them.
struct InstanceAttributes {
    @location(0) axes: vec4f,
    @location(1) position: vec2f,
    @location(2) appearance: vec4u,
}

fn unpack_instance(attributes: InstanceAttributes) -> Instance {
    let x_axis = attributes.axes.xy;
    let y_axis = attributes.axes.zw;
    return Instance(x_axis, y_axis, attributes.position, unpack_appearance(attributes.appearance));
}

@vertex
fn vertex_main(@builtin(vertex_index) corner_index: u32, attributes: InstanceAttributes) -> Varyings {
    return place_corner(corner_index, unpack_instance(attributes));
}
