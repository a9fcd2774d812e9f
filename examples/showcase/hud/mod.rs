//! All that lies over the island. It has a camera of its own, so that it keeps its size on a phone.

pub mod buttons;
mod minimap;
mod speech;
mod title;

use spritekiln::Result;
use spritekiln::prelude::*;

use self::minimap::Minimap;
use self::speech::Speech;
use self::title::Title;
use super::battle::Phase;
use super::battle::horde::WAVES;
use super::game::State;
use super::scene::Scene;
use super::view::View;

const INK: Color = Color::hex(0x1d1633);
const CREAM: Color = Color::hex(0xfff3d6);
const GOLD: Color = Color::hex(0xffd45c);
const MARGIN: f32 = 8.0;
/// The HUD shrinks if the window has less room than this.
const LEAST_SIZE: Vec2 = vec2(360.0, 340.0);

const HELP: &str = "Zoom: the wheel, + and -\nMove: a drag, the arrows\nChoose a flag: N and B";
/// A narrower screen is likely a phone's, which has no keys.
const LEAST_WIDTH_FOR_HELP: f32 = 960.0;

pub struct Hud {
    pub camera: Camera,
    pub minimap: Minimap,
    pub speech: Speech,
    title: Title,
    icons: buttons::Icons,
    markup: Markup,
    font: Font,
    help: Text,
}

impl Hud {
    pub fn new(library: &Library, font: &Font) -> Result<Self> {
        let markup = Markup::new()
            .icons(library)
            .style("name", Span::new().bold().color(GOLD))
            .style("foe", Span::new().color(Color::hex(0xd9a8ff)))
            .style("frost", Span::new().bold().color(Color::hex(0x8fdcff)))
            .style("wave", Span::new().color(GOLD))
            .style("shake", Span::new().bold());
        Ok(Self {
            camera: Camera::with_scale(1.0, [1, 1]),
            minimap: Minimap::default(),
            speech: Speech::new(font, &markup),
            title: Title::new(font),
            icons: buttons::Icons::new(library)?,
            markup,
            font: font.clone(),
            help: TextStyle::new(font, 13.0).shadow([0.0, 1.0], 1.5, INK).layout(HELP),
        })
    }

    pub fn area(&self) -> Rect {
        self.camera.visible_area()
    }

    /// A unit of the HUD is a design unit, or a logical pixel where that is larger.
    pub fn fit(&mut self, frame: &Frame) {
        let surface = frame.screen().surface_size();
        let scale = frame.screen().pixels_per_unit().max(frame.scale_factor());
        self.camera = Camera::with_scale(scale.min((surface.as_vec2() / LEAST_SIZE).min_element()), surface);
        self.minimap.fit(self.area());
        self.speech.fit(self.area());
    }

    /// Shows the title screen. Returns the player's name once it is given.
    pub fn ask_name(&mut self, frame: &mut Frame, scene: &Scene) -> Option<String> {
        self.title.ask_name(frame, &self.camera, &scene.figures)
    }

    pub fn draw(&self, frame: &mut Frame, state: &State, view: &View, scene: &Scene) {
        if let Err(error) = self.draw_counters(frame, state) {
            frame.fail(error);
        }
        if state.battle.phase == Phase::Calm && self.area().size().x >= LEAST_WIDTH_FOR_HELP {
            frame.draw(Sprite::new(&self.help).at([2.0 * MARGIN, 56.0]).tinted(CREAM));
        }
        self.minimap.draw(frame, &state.battle, &view.camera(), &scene.land);
        // The captain would hide the soldier whom the player wants to see.
        if !view.is_heading_close() {
            self.speech.draw(frame, &scene.figures);
        }
        for button in buttons::row(state, view.is_heading_close(), self.area()) {
            button.draw(frame, &self.font, &self.icons, &scene.figures);
        }
    }

    fn draw_counters(&self, frame: &mut Frame, state: &State) -> Result<()> {
        let battle = &state.battle;
        let counters = self.markup.format(
            "[b][icon=flame] {flame}   [icon=coin] {gold}   [icon=horn] {wave}/{waves}[/b]",
            &[
                ("flame", &battle.flame),
                ("gold", &battle.gold),
                ("wave", &(battle.wave + 1)),
                ("waves", &WAVES.len()),
            ],
        )?;
        let text = TextStyle::new(&self.font, 19.0).layout_rich(&counters);
        let padding = vec2(14.0, 7.0);
        draw_panel(frame, Rect::new([MARGIN; 2], text.size() + 2.0 * padding), INK);
        frame.draw(Sprite::new(&text).at(padding + MARGIN).tinted(CREAM));
        Ok(())
    }
}

fn draw_panel(frame: &mut Frame, area: Rect, color: Color) {
    let shape = Shape::rounded_rect(area.size(), 14.0);
    frame.draw(Sprite::new(shape).at(area.center()).tinted(color.with_alpha(0.9)));
    frame.draw(Sprite::new(shape.outlined(1.5)).at(area.center()).tinted(CREAM.with_alpha(0.35)));
}
