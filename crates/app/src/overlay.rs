//! Draws the frame time and the renderer's counters over a game.

use glam::{Vec2, vec2};
use spritekiln_core::{Camera, Color, DrawList, Rect, Sprite, Text};
use spritekiln_render::FrameStats;
use spritekiln_text::{Font, TextStyle};

/// The figures are averaged over this many seconds, so that they can be read.
const AVERAGING_SECONDS: f32 = 0.25;
/// The overlay is laid out for a viewport of this size, and scaled to the real one.
const DESIGN_SIZE: Vec2 = vec2(720.0, 720.0);
/// In a small window, the text stays readable at this many pixels to a unit of the layout.
const MIN_PIXELS_PER_UNIT: f32 = 0.7;
const FONT_SIZE: f32 = 16.0;
const LINE_HEIGHT: f32 = 1.4;
/// The space between the viewport's corner and the panel.
const MARGIN: f32 = 12.0;
/// The space between the panel's edges and the text.
const PADDING: Vec2 = vec2(12.0, 8.0);
const PANEL_COLOR: Color = Color::hex(0x07061a);
const PANEL_OPACITY: f32 = 0.8;
const TOP_LAYER: i32 = i32::MAX;
const BYTES_PER_KIB: usize = 1024;

/// The frame time and the counters of a batch, in the top left corner. It needs the `default-font` feature.
///
/// With `App`, call `Frame::draw_statistics`.
#[derive(Debug)]
pub struct Overlay {
    style: TextStyle,
    text: Option<Text>,
    /// The number of frames since the text was last laid out.
    frames: u32,
    /// The total length of those frames.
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
            style: TextStyle::new(&Font::default(), FONT_SIZE).line_height(LINE_HEIGHT),
            text: None,
            frames: 0,
            seconds: 0.0,
        }
    }

    /// Draws the overlay on the top layer. Call it once a frame, with the last frame's counters and length.
    pub fn draw(&mut self, list: &mut DrawList, camera: &Camera, stats: FrameStats, seconds: f32) {
        self.count_frame(stats, seconds);
        let Some(text) = &self.text else { return };
        let area = camera.visible_area();
        let fitting_scale = (area.size() / DESIGN_SIZE).min_element();
        let scale = fitting_scale.max(MIN_PIXELS_PER_UNIT / camera.pixels_per_unit());
        let panel = Rect::new(area.min + MARGIN * scale, (text.size() + 2.0 * PADDING) * scale);
        list.push(Sprite::rect(panel).tinted(PANEL_COLOR.with_alpha(PANEL_OPACITY)).layer(TOP_LAYER));
        list.push(Sprite::new(text).at(panel.min + PADDING * scale).scaled(scale).layer(TOP_LAYER));
    }

    /// Adds a frame to the average, and lays out new text at the end of each period.
    fn count_frame(&mut self, stats: FrameStats, seconds: f32) {
        self.frames += 1;
        self.seconds += seconds;
        if self.seconds >= AVERAGING_SECONDS {
            let frame_seconds = self.seconds / self.frames as f32;
            self.text = Some(self.style.layout(&describe(stats, frame_seconds)));
            self.frames = 0;
            self.seconds = 0.0;
        }
    }
}

fn describe(stats: FrameStats, frame_seconds: f32) -> String {
    let milliseconds = frame_seconds * 1e3;
    let frame_rate = frame_seconds.recip();
    let sprites = counted(stats.sprites, "sprite");
    let draw_calls = counted(stats.draw_calls, "draw call");
    let uploaded_kib = stats.uploaded_bytes / BYTES_PER_KIB;
    let mut text = format!(
        "{milliseconds:.1} ms, {frame_rate:.0} fps\n{sprites}\n{draw_calls}, {uploaded_kib} KiB sent"
    );
    let not_drawn = stats.missing + stats.overflow;
    if not_drawn > 0 {
        text += &format!("\n{not_drawn} not drawn");
    }
    text
}

/// A number with its noun, such as "1 sprite" or "2 sprites".
fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
