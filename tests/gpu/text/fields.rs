//! How a text field looks.

use spritekiln::prelude::*;

use crate::art::*;
use crate::gpu::gpus;

const AREA: Rect = Rect { min: vec2(10.0, 10.0), max: vec2(150.0, 70.0) };

#[test]
fn a_field_draws_its_selection_caret_and_pre_edit_line_and_stays_in_its_area() {
    for mut gpu in gpus() {
        let style = TextStyle::new(&Font::default(), 40.0).color(RED);
        let mut field = TextField::new(&style, AREA).selection_color(BLUE).placeholder("█");
        let mut color_at = |field: &TextField, point: Vec2| {
            let image = gpu.draw([field], Camera::with_scale(1.0, [160, 80]), Color::BLACK);
            let is_outside = |x: u32, y: u32| !AREA.contains([x as f32 + 0.5, y as f32 + 0.5]);
            assert!(
                image.enumerate_pixels().all(|(x, y, pixel)| !is_outside(x, y) || pixel.0 == [0, 0, 0, 255])
            );
            Color::from(image.get_pixel(point.x as u32, point.y as u32).0)
        };
        assert_eq!(color_at(&field, vec2(25.0, 40.0)), Color::rgb(115, 0, 0), "the placeholder is faint");

        field.set_string(&"█ ".repeat(10));
        field.set_time(0.0);
        field.set_focus(true);
        let caret = field.caret().center() + vec2(1.4, 0.0);
        let last_space = caret - vec2(7.0, 0.0);
        assert_eq!([color_at(&field, caret), color_at(&field, last_space)], [RED, Color::BLACK]);
        field.set_time(0.6);
        assert_eq!(color_at(&field, caret), Color::BLACK);

        field.select(0..99);
        assert_eq!(color_at(&field, last_space), BLUE);
        field.compose("\u{a0}\u{a0}", None);
        let preedit = field.ime_area();
        assert_eq!(color_at(&field, vec2(preedit.center().x, preedit.max.y - 1.4)), RED);
        assert_eq!(color_at(&field, field.caret().center() + vec2(1.4, 0.0)), Color::BLACK);
    }
}
