// How much of a pixel a straight edge covers. Distances are in pixels, and grow away from the shape.

// Sizes are kept above this, so that they can be divided by.
const SMALLEST_DIVISOR = 1e-6;

// The exact share of a pixel's square that lies inside an edge whose unit normal is given.
fn edge_coverage(gap: f32, normal: vec2f) -> f32 {
    let longer = max(abs(normal.x), abs(normal.y));
    let shorter = min(abs(normal.x), abs(normal.y));
    // Near a corner of the square, the edge cuts off a triangle.
    let to_corner = max((longer + shorter) / 2.0 - abs(gap), 0.0);
    let triangle = to_corner * to_corner / max(2.0 * longer * shorter, SMALLEST_DIVISOR);
    let smaller_part = select(0.5 - abs(gap) / longer, triangle, to_corner <= shorter);
    return select(smaller_part, 1.0 - smaller_part, gap < 0.0);
}

// The share that lies between two parallel edges, where a coordinate is `low` and `high`. `gradient` is how much that
// coordinate grows in a pixel along x and along y.
fn band_coverage(coordinate: f32, gradient: vec2f, low: f32, high: f32) -> f32 {
    let per_pixel = length(gradient);
    if !(per_pixel > 0.0) {
        return 1.0;
    }
    let normal = gradient / per_pixel;
    return edge_coverage((coordinate - high) / per_pixel, normal) - edge_coverage((coordinate - low) / per_pixel, normal);
}
