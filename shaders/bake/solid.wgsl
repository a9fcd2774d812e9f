struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
}

@vertex
fn place(@location(0) position: vec2f, @location(1) color: vec4f) -> Fragment {
    return Fragment(vec4f(position, 0.0, 1.0), vec4f(color.rgb * color.a, color.a));
}

@fragment
fn solid(in: Fragment) -> @location(0) vec4f {
    return in.color;
}
