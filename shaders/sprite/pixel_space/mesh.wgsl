// Draws the triangles of meshes and paths.

// The twin of `MeshParameters` in the batch crate, which describes the fields.
struct MeshParameters {
    x_axis: vec2f,
    y_axis: vec2f,
    appearance: Appearance,
    smooth_edges: Aabb,
    origin: vec2f,
    size: vec2f,
}

// The twin of `MeshVertex` in the tessellate crate, which describes the fields.
struct MeshVertex {
    @location(0) position: vec2f,
    @location(1) coordinates: vec2f,
    @location(2) color: u32,
    @location(3) parameters: u32,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) coordinates_and_pixel: vec4f,
    // Premultiplied, so that the colour of a clear corner does not show.
    @location(1) color: vec4f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat, either) appearance: vec4u,
    @location(4) @interpolate(flat, either) smooth_edges: vec4f,
    @location(5) @interpolate(flat, either) size: vec2f,
}

// A mesh at one pixel. `along_x` and `along_y` are how its coordinates change to the next pixel.
struct MeshFragment {
    coordinates: vec2f,
    along_x: vec2f,
    along_y: vec2f,
    varyings: Varyings,
}

// An effect passes only an offset to `art_at`, which finds the rest here.
var<private> current_mesh: MeshFragment;

fn load_mesh(start: u32) -> MeshParameters {
    let axes = table_numbers(start, 0u);
    let words = table_words(start, 1u);
    let edges = table_numbers(start, 2u);
    let rest = table_numbers(start, 3u);
    return MeshParameters(axes.xy, axes.zw, Appearance(words.x, words.y, words.z, words.w), Aabb(edges.xy, edges.zw), rest.xy, rest.zw);
}

// A path has no art and no uv of its own, so it has the kind of a shape. `smooth_edges` then holds its bounds.
fn is_path(appearance: Appearance) -> bool {
    return has_kind(appearance, KIND_SHAPE);
}

@vertex
fn vertex_main(corner: MeshVertex) -> Varyings {
    let mesh = load_mesh(corner.parameters);
    let pixel = mesh.x_axis * corner.position.x + mesh.y_axis * corner.position.y + mesh.origin;
    let color = unpack_color(corner.color);
    var varyings: Varyings;
    varyings.position = viewport_to_clip(pixel);
    varyings.coordinates_and_pixel = vec4f(corner.coordinates, pixel);
    varyings.color = vec4f(color.rgb, 1.0) * color.a;
    varyings.uv = corner.coordinates;
    if is_path(mesh.appearance) {
        varyings.uv = (corner.position - mesh.smooth_edges.min) / aabb_size(mesh.smooth_edges);
    }
    varyings.appearance = pack_appearance(mesh.appearance);
    varyings.smooth_edges = pack_aabb(mesh.smooth_edges);
    varyings.size = mesh.size;
    return varyings;
}

fn gradient_along(mesh: MeshFragment, direction: vec2f) -> vec2f {
    return vec2f(dot(mesh.along_x, direction), dot(mesh.along_y, direction));
}

// A path's edges are where its coordinates have a length of 1. With a negative x, they are where either is 1 long.
fn path_coverage(mesh: MeshFragment) -> f32 {
    let point = mesh.coordinates;
    if point.x > 0.0 {
        return band_coverage(length(point), gradient_along(mesh, direction_of(point)), -1.0, 1.0);
    }
    let across = band_coverage(point.y, gradient_along(mesh, vec2f(0.0, 1.0)), -1.0, 1.0);
    return across * band_coverage(point.x, gradient_along(mesh, vec2f(1.0, 0.0)), -1.0, ENDLESS);
}

fn mesh_color(mesh: MeshFragment, uv: vec2f) -> vec4f {
    let appearance = unpack_appearance(mesh.varyings.appearance);
    if is_path(appearance) {
        return mesh.varyings.color * path_coverage(mesh);
    }
    let edges = unpack_aabb(mesh.varyings.smooth_edges);
    let u_gradient = gradient_along(mesh, vec2f(1.0, 0.0));
    let v_gradient = gradient_along(mesh, vec2f(0.0, 1.0));
    let coverage = band_coverage(uv.x, u_gradient, edges.min.x, edges.max.x) * band_coverage(uv.y, v_gradient, edges.min.y, edges.max.y);
    var art = vec4f(1.0);
    if !has_kind(appearance, KIND_SOLID) {
        art = sample_art_at_uv(appearance, clamp(uv, edges.min, edges.max), vec2f(length(u_gradient), length(v_gradient)));
    }
    return art * mesh.varyings.color * coverage;
}

// For effects: the art at an offset from this pixel, in the units of `Pixel.size`.
fn art_at(offset: vec2f) -> vec4f {
    return mesh_color(current_mesh, current_mesh.varyings.uv + offset / current_mesh.varyings.size);
}

@fragment
fn fragment_main(varyings: Varyings) -> @location(0) vec4f {
    let coordinates = varyings.coordinates_and_pixel.xy;
    let mesh = MeshFragment(coordinates, dpdx(coordinates), dpdy(coordinates), varyings);
    current_mesh = mesh;
    let painted = Painted(mesh_color(mesh, varyings.uv), varyings.uv, varyings.size);
    return finish(painted, varyings.coordinates_and_pixel.zw, unpack_appearance(varyings.appearance));
}
