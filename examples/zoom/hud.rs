//! What lies over the map and keeps its size: a compass, the zoom, a scale bar and a line of help.

use spritekiln::prelude::*;

const HELP: &str = "Wheel: zoom    Drag: pan    Space: fly    Tab: counters";
const PANEL: Color = Color::hex(0x14283c);
const PANEL_OPACITY: f32 = 0.8;
const MARGIN: f32 = 16.0;
const PADDING: Vec2 = vec2(12.0, 6.0);
const FIGURE_EM: f32 = 26.0;
const SMALL_EM: f32 = 14.0;

/// The places of the instruments are measured from the top left of their panel.
const PANEL_SIZE: Vec2 = vec2(270.0, 80.0);
const COMPASS_PLACE: Vec2 = vec2(42.0, 40.0);
const FIGURE_PLACE: Vec2 = vec2(88.0, 6.0);
const BAR_PLACE: Vec2 = vec2(88.0, 60.0);

const MAX_BAR_LENGTH: f32 = 110.0;
const BAR_THICKNESS: f32 = 2.0;
const TICK_HEIGHT: f32 = 8.0;

pub struct Hud {
    compass: SpriteId,
    figure_style: TextStyle,
    small_style: TextStyle,
    help: Text,
    shows_statistics: bool,
}

impl Hud {
    pub fn new(library: &mut Library) -> spritekiln::Result<Self> {
        library.add(svg::Options::new().whole("compass").parse(include_bytes!("compass.svg"))?)?;
        let font = Font::parse(notosans::BOLD_TTF)?;
        let small_style = TextStyle::new(&font, SMALL_EM);
        Ok(Self {
            compass: library.sprite("compass")?,
            figure_style: TextStyle::new(&font, FIGURE_EM),
            help: small_style.layout(HELP),
            small_style,
            shows_statistics: false,
        })
    }

    pub fn draw(&mut self, frame: &mut Frame, zoom: f32) {
        if frame.input().key_pressed(Key::Tab) {
            self.shows_statistics = !self.shows_statistics;
        }
        frame.set_camera(frame.screen());
        let area = frame.screen().visible_area().expanded([-MARGIN; 2]);
        self.draw_instruments(frame, vec2(area.min.x, area.max.y - PANEL_SIZE.y), zoom);
        self.draw_help(frame, area.max);
        if self.shows_statistics {
            frame.draw_statistics();
        }
    }

    fn draw_instruments(&self, frame: &mut Frame, top_left: Vec2, zoom: f32) {
        draw_panel(frame, Rect::new(top_left, PANEL_SIZE));
        frame.draw(Sprite::new(self.compass).at(top_left + COMPASS_PLACE));
        let decimals = if zoom < 10.0 { 1 } else { 0 };
        let figure = self.figure_style.layout(&format!("{zoom:.decimals$}×"));
        frame.draw(Sprite::new(&figure).at(top_left + FIGURE_PLACE));
        self.draw_scale_bar(frame, top_left + BAR_PLACE, zoom);
    }

    /// A unit of the map is a metre.
    fn draw_scale_bar(&self, frame: &mut Frame, start: Vec2, zoom: f32) {
        let metres = round_length(MAX_BAR_LENGTH / zoom);
        let end = start + Vec2::X * metres * zoom;
        frame.draw(Sprite::line(start, end, BAR_THICKNESS));
        for tick in [start, end] {
            frame.draw(Sprite::rect(Rect::centered(tick, [BAR_THICKNESS, TICK_HEIGHT])));
        }
        let words = if metres < 1.0 { format!("{:.0} cm", metres * 100.0) } else { format!("{metres:.0} m") };
        let caption = self.small_style.layout(&words);
        frame.draw(Sprite::new(&caption).at(end + vec2(PADDING.x, -caption.size().y / 2.0)));
    }

    fn draw_help(&self, frame: &mut Frame, bottom_right: Vec2) {
        let size = self.help.size() + 2.0 * PADDING;
        let panel = Rect::new(bottom_right - size, size);
        draw_panel(frame, panel);
        frame.draw(Sprite::new(&self.help).at(panel.min + PADDING));
    }
}

fn draw_panel(frame: &mut Frame, area: Rect) {
    frame.draw(Sprite::rect(area).tinted(PANEL.with_alpha(PANEL_OPACITY)));
}

/// The longest length within `limit` that is 1, 2 or 5 times a power of ten.
fn round_length(limit: f32) -> f32 {
    let power = 10f32.powf(limit.log10().floor());
    [5.0 * power, 2.0 * power].into_iter().find(|length| *length <= limit).unwrap_or(power)
}
