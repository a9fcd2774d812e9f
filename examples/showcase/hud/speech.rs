//! The captain's portrait, and her words, which type themselves out.

use spritekiln::prelude::*;
use spritekiln::{Cluster, Result};

use super::super::scene::figures::{FACE, Figures};
use super::{CREAM, GOLD, INK, MARGIN, buttons, draw_panel};

const MAX_WIDTH: f32 = 720.0;
const PADDING: f32 = 12.0;
const PORTRAIT_RADIUS: f32 = 30.0;
const CLUSTERS_PER_SECOND: f32 = 60.0;

pub struct Speech {
    style: TextStyle,
    markup: Markup,
    line: Option<&'static str>,
    /// The line as it is laid out for the screen's present width.
    text: Option<Text>,
    seconds: f32,
    screen: Rect,
}

impl Speech {
    pub fn new(font: &Font, markup: &Markup) -> Self {
        let style = TextStyle::new(font, 16.0);
        Self { style, markup: markup.clone(), line: None, text: None, seconds: 0.0, screen: Rect::EMPTY }
    }

    pub fn fit(&mut self, screen: Rect) {
        if screen != self.screen {
            self.screen = screen;
            self.text = None;
        }
    }

    pub fn update(
        &mut self,
        line: Option<&'static str>,
        player: &str,
        kills: u32,
        seconds: f32,
    ) -> Result<()> {
        self.seconds += seconds;
        if line != self.line {
            self.line = line;
            self.text = None;
            self.seconds = 0.0;
        }
        if let (Some(line), None) = (line, &self.text) {
            // As a value, the name stays text whatever brackets it has.
            let words = self.markup.format(line, &[("player", &player), ("kills", &kills)])?;
            let width = self.width() - 3.0 * PADDING - 2.0 * PORTRAIT_RADIUS;
            self.text = Some(self.style.clone().wrap(width).layout_rich(&words));
        }
        if let Some(text) = &mut self.text {
            text.animate(|cluster| pose(cluster, self.seconds));
        }
        Ok(())
    }

    pub fn is_at(&self, point: Vec2) -> bool {
        self.text.as_ref().is_some_and(|text| self.area(text).contains(point))
    }

    /// Shows all her words, or puts them away if they show already.
    pub fn skip(&mut self) {
        let Some(text) = &self.text else { return };
        let typing_seconds = text.clusters().len() as f32 / CLUSTERS_PER_SECOND;
        if self.seconds < typing_seconds {
            self.seconds = typing_seconds;
        } else {
            self.text = Some(self.style.layout(""));
        }
    }

    pub fn draw(&self, frame: &mut Frame, figures: &Figures) {
        let Some(text) = self.text.as_ref().filter(|text| !self.area(text).is_empty()) else { return };
        let area = self.area(text);
        draw_panel(frame, area, INK);

        let center = vec2(area.min.x + PADDING + PORTRAIT_RADIUS, area.center().y);
        let disc = Shape::circle(PORTRAIT_RADIUS);
        frame.draw(Sprite::new(disc).at(center).tinted(Color::hex(0x49b0cf)));
        frame.masked(Sprite::new(disc).at(center), |frame| {
            frame.draw(Sprite::new(figures.captain(frame.seconds())).at(center - FACE * 0.9).scaled(0.9));
        });
        frame.draw(Sprite::new(disc.outlined(2.0)).at(center).tinted(GOLD));

        let typed = text.revealed((self.seconds * CLUSTERS_PER_SECOND) as usize + 1);
        let corner = center + vec2(PORTRAIT_RADIUS + PADDING, -text.size().y / 2.0);
        frame.draw(Sprite::new(&typed).at(corner).tinted(CREAM));
    }

    fn width(&self) -> f32 {
        (self.screen.size().x - 2.0 * MARGIN).min(MAX_WIDTH)
    }

    /// Words that were put away take no room.
    fn area(&self, text: &Text) -> Rect {
        if text.string().is_empty() {
            return Rect::EMPTY;
        }
        let height = text.size().y.max(2.0 * PORTRAIT_RADIUS) + 1.5 * PADDING;
        let bottom = self.screen.max.y - 2.0 * MARGIN - buttons::HEIGHT;
        Rect::centered([self.screen.center().x, bottom - height / 2.0], [self.width(), height])
    }
}

fn pose(cluster: Cluster<'_>, seconds: f32) -> ClusterPose {
    let place = cluster.index() as f32;
    if cluster.is_in("wave") {
        ClusterPose::new().moved([0.0, 2.5 * (6.0 * seconds - 0.7 * place).sin()])
    } else if cluster.is_in("shake") {
        ClusterPose::new().moved(Vec2::from_angle(2.4 * (18.0 * seconds).floor() + 4.0 * place))
    } else {
        ClusterPose::new()
    }
}
