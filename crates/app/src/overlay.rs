//! Draws the frame time, the renderer's counters and the atlas's pages over a game.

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
/// Each page is shown as a square of this side, with a gap between them.
const PAGE_SIDE: f32 = 96.0;
const PAGE_GAP: f32 = 4.0;
const PAGES_PER_ROW: u32 = 3;
const MAX_PAGES_SHOWN: u32 = 12;
const BYTES_PER_KIB: usize = 1024;
const BYTES_PER_MIB: f32 = 1024.0 * 1024.0;

/// The frame time, the counters of a batch and the pages of the atlas, in the top left corner.
/// It needs the `default-font` feature.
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
    /// What the atlas did in them. Most frames bake nothing, so one frame's figures would seldom show any.
    baked_texels: u64,
    evictions: usize,
    /// A replay's frame rate is made up, so it is left out.
    pub(crate) shows_frame_rate: bool,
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
            baked_texels: 0,
            evictions: 0,
            shows_frame_rate: true,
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
        let backing =
            |area: Rect| Sprite::rect(area).tinted(PANEL_COLOR.with_alpha(PANEL_OPACITY)).layer(TOP_LAYER);
        list.push(backing(panel));
        list.push(Sprite::new(text).at(panel.min + PADDING * scale).scaled(scale).layer(TOP_LAYER));

        let first_corner = vec2(panel.min.x, panel.max.y + PAGE_GAP * scale);
        for page in 0..stats.atlas_pages.min(MAX_PAGES_SHOWN) {
            let place = vec2((page % PAGES_PER_ROW) as f32, (page / PAGES_PER_ROW) as f32);
            let area =
                Rect::new(first_corner + place * (PAGE_SIDE + PAGE_GAP) * scale, [PAGE_SIDE * scale; 2]);
            list.push(backing(area));
            list.push_atlas_page(page, area, TOP_LAYER);
        }
    }

    /// Adds a frame to the averages, and lays out new text at the end of each period.
    fn count_frame(&mut self, stats: FrameStats, seconds: f32) {
        self.frames += 1;
        self.seconds += seconds;
        self.baked_texels += stats.baked_texels;
        self.evictions += stats.evictions;
        if self.seconds >= AVERAGING_SECONDS {
            self.text = Some(self.style.layout(&self.describe(stats)));
            self.frames = 0;
            self.seconds = 0.0;
            self.baked_texels = 0;
            self.evictions = 0;
        }
    }

    fn describe(&self, stats: FrameStats) -> String {
        let mut lines = Vec::new();
        if self.shows_frame_rate {
            let frame_seconds = self.seconds / self.frames as f32;
            lines.push(format!("{:.1} ms, {:.0} fps", frame_seconds * 1e3, frame_seconds.recip()));
        }
        lines.push(counted(stats.sprites, "sprite"));
        let uploaded_kib = stats.uploaded_bytes / BYTES_PER_KIB;
        lines.push(format!("{}, {uploaded_kib} KiB sent", counted(stats.draw_calls, "draw call")));
        if stats.triangles > 0 {
            lines.push(format!(
                "{}, {} tessellated",
                counted(stats.triangles, "triangle"),
                counted(stats.tessellated, "path")
            ));
        }
        if stats.passes > 0 {
            lines.push(format!(
                "{} off screen, on {:.1} MiB",
                counted(stats.passes, "render"),
                stats.surface_bytes as f32 / BYTES_PER_MIB
            ));
        }
        if stats.atlas_pages > 0 {
            let [resident, atlas] =
                [stats.resident_bytes, stats.atlas_bytes].map(|bytes| bytes as f32 / BYTES_PER_MIB);
            lines.push(format!("{resident:.1} of {atlas:.1} MiB resident, {} evicted", self.evictions));
            lines.push(format!("{} texels baked a frame", self.baked_texels / u64::from(self.frames)));
        }
        if stats.wrong_scale > 0 {
            lines.push(format!("{} at the wrong scale", stats.wrong_scale));
        }
        let not_drawn = stats.missing + stats.overflow;
        if not_drawn > 0 {
            lines.push(format!("{not_drawn} not drawn"));
        }
        lines.join("\n")
    }
}

/// A number with its noun, such as "1 sprite" or "2 sprites".
fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frame_rate_can_be_left_out_and_the_counters_stay() {
        let mut stats = FrameStats::default();
        stats.atlas_pages = 1;
        stats.atlas_bytes = 3 << 20;
        stats.wrong_scale = 7;
        let real = Overlay { frames: 5, seconds: 0.1, baked_texels: 500, ..Overlay::new() };
        let counters = "0 sprites\n0 draw calls, 0 KiB sent\n0.0 of 3.0 MiB resident, 0 evicted\n\
                        100 texels baked a frame\n7 at the wrong scale";
        assert_eq!(real.describe(stats), format!("20.0 ms, 50 fps\n{counters}"));
        assert_eq!(Overlay { shows_frame_rate: false, ..real }.describe(stats), counters);
    }
}
