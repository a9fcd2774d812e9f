// The vertex entry point for devices with storage buffers: the quads are one mesh, whose vertices fetch their instance.

@group(0) @binding(7) var<storage> instances: array<Instance>;

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> Varyings {
    return place_corner(index % VERTICES_PER_QUAD, instances[index / VERTICES_PER_QUAD]);
}
