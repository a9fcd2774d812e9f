// Each sprite is an instance of one quad.

@vertex
fn place(@builtin(vertex_index) index: u32, sprite: Instance) -> Fragment {
    return place_corner(index, sprite);
}
