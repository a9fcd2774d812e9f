use glam::{Vec2, vec2};
use spritekiln_core::{Camera, Color, DrawList, Rect, Sprite, Text};
use spritekiln_render::FrameStats;
use spritekiln_text::{Font, TextStyle};

/// The figures are averaged over this many seconds, so that they can be read.
const PERIOD: f32 = 0.25;
/// The overlay is laid out for a viewport of this size, and scaled to the real one.
const VIEWPORT: Vec2 = vec2(720.0, 720.0);

/// The frame time and the counters of a batch, in the top left corner. It needs the `default-font` feature.
///
/// With `App`, call `Frame::draw_statistics`.
#[derive(Debug)]
pub struct Overlay {
    style: TextStyle,
    text: Option<Text>,
    frames: u32,
    seconds: f32,
}

impl Default for Overlay {
    fn default() -> Self {
        Self::new()
    }
}

impl Overlay {
    /// An overlay that has seen no frame yet.
    pub fn new() -> Self {
        Self {
            style: TextStyle::new(&Font::default(), 16.0).line_height(1.4),
            text: None,
            frames: 0,
            seconds: 0.0,
        }
    }

    /// Draws it on the top layer. Call it once a frame, with the last frame's counters and length.
    pub fn draw(&mut self, list: &mut DrawList, camera: &Camera, stats: FrameStats, seconds: f32) {
        (self.frames, self.seconds) = (self.frames + 1, self.seconds + seconds);
        if self.seconds >= PERIOD {
            let time = std::mem::take(&mut self.seconds) / std::mem::take(&mut self.frames) as f32;
            self.text = Some(self.style.layout(&describe(stats, time)));
        }
        let Some(text) = &self.text else { return };
        let area = camera.visible_area();
        let scale = (area.size() / VIEWPORT).min_element().max(0.7 / camera.pixels_per_unit());
        let plate = Rect::new(area.min + 12.0 * scale, (text.size() + vec2(24.0, 16.0)) * scale);
        list.push(Sprite::rect(plate).tinted(Color::hex(0x07061a).with_alpha(0.8)).layer(i32::MAX));
        list.push(Sprite::new(text).at(plate.min + vec2(12.0, 8.0) * scale).scaled(scale).layer(i32::MAX));
    }
}

fn describe(stats: FrameStats, seconds: f32) -> String {
    let plural = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let mut text = format!(
        "{:.1} ms, {:.0} fps\n{}\n{}, {} KiB sent",
        seconds * 1e3,
        seconds.recip(),
        plural(stats.sprites, "sprite"),
        plural(stats.draw_calls, "draw call"),
        stats.uploaded_bytes >> 10
    );
    if stats.missing + stats.overflow > 0 {
        text += &format!("\n{} not drawn", stats.missing + stats.overflow);
    }
    text
}
