//! The smith's box of text, which types itself out.

use spritekiln::app::Cursor;
use spritekiln::prelude::*;
use spritekiln::{Cluster, Result};

use super::script::{self, PAGES, Page};
use super::{GOLD, PALE};

const PANEL: Rect = Rect { min: vec2(20.0, 410.0), max: vec2(620.0, 580.0) };
const TEXT_AREA: Rect = Rect { min: vec2(46.0, 434.0), max: vec2(594.0, 548.0) };
const PLAYER: &str = "traveller";
const SECONDS_PER_CLUSTER: f32 = 0.025;
/// The typing rests for this long after a comma or at the end of a sentence.
const PAUSE_SECONDS: f32 = 0.2;
/// A new cluster rises into its place in this time.
const ARRIVAL_SECONDS: f32 = 0.12;

pub struct Speech {
    style: TextStyle,
    markup: Markup,
    panel: SpriteId,
    speaker: Text,
    prompt: Text,
    page: &'static Page,
    text: Text,
    /// The moment at which each cluster appears, in seconds from the page's start.
    arrivals: Vec<f32>,
    seconds: f32,
    /// The page that the link under the pointer leads to.
    hovered: Option<&'static Page>,
}

impl Speech {
    pub fn new(font: &Font, markup: &Markup, panel: SpriteId) -> Result<Self> {
        // A longer translation of the script would shrink, and still be inside the box.
        let style = TextStyle::new(font, 23.0).line_height(1.4).shrink_to_fit(TEXT_AREA.size(), 14.0);
        let speaker = TextStyle::new(font, 30.0).weight(800.0).outline(3.0, Color::hex(0x130f1e));
        let prompt = TextStyle::new(font, 15.0).anchor([1.0, 1.0]);
        let mut speech = Self {
            text: style.layout(""),
            style,
            markup: markup.clone(),
            panel,
            speaker: speaker.shadow([0.0, 3.0], 3.0, Color::BLACK).layout("Brenna"),
            prompt: prompt.layout_rich(&markup.parse("[size=130%][icon=space_key][/size] Go on")?),
            page: &PAGES[0],
            arrivals: Vec::new(),
            seconds: 0.0,
            hovered: None,
        };
        speech.turn_to(&PAGES[0])?;
        Ok(speech)
    }

    /// A page is laid out once. Typing it out and animating it need no more layout.
    fn turn_to(&mut self, page: &'static Page) -> Result<()> {
        self.page = page;
        self.text = self.style.layout_rich(&self.markup.format(page.markup, &[("player", &PLAYER)])?);
        self.seconds = 0.0;
        self.arrivals.clear();
        let mut moment = 0.0;
        for cluster in self.text.clusters() {
            self.arrivals.push(moment);
            let is_pause = matches!(cluster.as_str(), "," | "." | "!" | "?");
            moment += if is_pause { PAUSE_SECONDS } else { SECONDS_PER_CLUSTER };
        }
        Ok(())
    }

    fn typing_seconds(&self) -> f32 {
        self.arrivals.last().map_or(0.0, |last| last + ARRIVAL_SECONDS)
    }

    fn is_typing(&self) -> bool {
        self.seconds < self.typing_seconds()
    }

    pub fn update(&mut self, frame: &mut Frame, has_keys: bool) -> Result<()> {
        self.seconds += frame.delta();
        let input = frame.input();
        let pointer = input.pointer().filter(|point| PANEL.contains(*point));
        let link = pointer.and_then(|point| self.text.link_at(point - TEXT_AREA.min));
        self.hovered = link.and_then(script::page).filter(|_| !self.is_typing());

        let is_clicked = pointer.is_some() && input.button_pressed(Button::Left);
        let goes_on = is_clicked || (has_keys && input.key_pressed(Key::Space));
        let chosen = self.hovered.filter(|_| is_clicked);
        if goes_on && self.is_typing() {
            self.seconds = self.typing_seconds();
        } else if goes_on && let Some(page) = chosen.or(self.page.next.and_then(script::page)) {
            self.turn_to(page)?;
        }
        if self.hovered.is_some() {
            frame.set_cursor(Cursor::Pointer);
        }
        let hovered = self.hovered.map(|page| page.name);
        self.text.animate(|cluster| pose(cluster, self.seconds, self.arrivals[cluster.index()], hovered));
        Ok(())
    }

    pub fn draw(&self, frame: &mut Frame) {
        frame.draw(Sprite::panel(self.panel, PANEL));
        frame.draw(Sprite::new(&self.speaker).at(PANEL.min + vec2(24.0, -22.0)).tinted(GOLD));
        let typed = self.arrivals.partition_point(|arrival| *arrival <= self.seconds);
        frame.draw(Sprite::new(&self.text.revealed(typed)).at(TEXT_AREA.min).tinted(PALE));
        if !self.is_typing() && self.page.next.is_some() {
            frame.draw(Sprite::new(&self.prompt).at(PANEL.max - vec2(20.0, 10.0)).tinted(PALE));
        }
    }
}

fn pose(cluster: Cluster<'_>, seconds: f32, arrival: f32, hovered_link: Option<&str>) -> ClusterPose {
    let arrived = ((seconds - arrival) / ARRIVAL_SECONDS).clamp(0.0, 1.0);
    let color = if hovered_link.is_some_and(|link| cluster.is_in(link)) { GOLD } else { Color::WHITE };
    let pose = ClusterPose::new().moved([0.0, (1.0 - arrived) * 6.0]).tinted(color.with_alpha(arrived));
    let place = cluster.index() as f32;
    if cluster.is_in("wave") {
        pose.moved([0.0, (seconds * 6.0 - place * 0.7).sin() * 3.0])
    } else if cluster.is_in("shake") {
        pose.moved(Vec2::from_angle((seconds * 20.0).floor() * 2.4 + place * 4.0))
    } else {
        pose
    }
}
