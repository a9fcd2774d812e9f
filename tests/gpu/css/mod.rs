//! What an SVG's CSS paints that plain SVG cannot say.

use crate::art::document;
use crate::gpu::gpus;

#[test]
fn an_angular_gradient_runs_clockwise_from_its_starting_angle() {
    let body = r#"<foreignObject width="40" height="40"><div xmlns="http://www.w3.org/1999/xhtml"
        style="background:conic-gradient(from 90deg,red 25%,lime 0 50%,blue 0 75%,white 0);height:100%"/>
        </foreignObject>"#;
    for mut gpu in gpus() {
        let picture = gpu.page(&document(40, body), 1.0);
        let quarters = [(30, 30), (10, 30), (10, 10), (30, 10)].map(|(x, y)| picture.get_pixel(x, y).0);
        assert_eq!(quarters, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]]);
    }
}
