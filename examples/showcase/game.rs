//! Joins the battle, its picture and the HUD, and carries out the player's commands.

use spritekiln::Result;
use spritekiln::app::{Cursor, Event};
use spritekiln::prelude::*;

use super::battle::soldier::Weapon;
use super::battle::{Battle, Phase, STEP_SECONDS};
use super::controls::{Controls, Request};
use super::hud::{Hud, buttons};
use super::island::Island;
use super::scene::Scene;
use super::view::View;
use super::{TITLE, story};

const FAST_PACE: u32 = 4;
/// A plot can be hit from this many units away, or from a finger's width if that is more.
const PLOT_REACH: f32 = 55.0;
const FINGER_PIXELS: f32 = 26.0;
const DOUBLE_TAP_SECONDS: f32 = 0.35;
const DOUBLE_TAP_SLOP: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Hire(Weapon),
    Promote,
    Look,
    SoundHorn,
    ToggleFast,
    TogglePause,
    PlayAgain,
}

#[derive(Clone, Copy)]
struct ButtonTap {
    point: Vec2,
    command: Command,
    seconds: f32,
}

/// All that the player has changed.
pub struct State {
    pub battle: Battle,
    pub plot: Option<usize>,
    pub is_fast: bool,
    pub is_paused: bool,
}

pub struct Game {
    pub state: State,
    pub island: Island,
    pub view: View,
    pub hud: Hud,
    scene: Scene,
    controls: Controls,
    last_tap: Option<ButtonTap>,
    /// The title screen shows until there is one.
    player: Option<String>,
    /// The seconds of the battle that have passed since its last step.
    lead: f32,
    title: String,
}

impl State {
    fn new(island: &Island, seed: u64) -> Self {
        Self { battle: Battle::new(island, seed), plot: None, is_fast: false, is_paused: false }
    }

    /// The steps of the battle for each step of time.
    fn pace(&self) -> u32 {
        match (self.is_paused, self.is_fast && self.battle.phase == Phase::Wave) {
            (true, _) => 0,
            (false, true) => FAST_PACE,
            (false, false) => 1,
        }
    }
}

impl Game {
    pub fn new(library: &mut Library, font: &Font) -> Result<Self> {
        let island = Island::new(library)?;
        Ok(Self {
            state: State::new(&island, 0),
            scene: Scene::new(library, &island)?,
            hud: Hud::new(library, font)?,
            island,
            view: View::new(),
            controls: Controls::default(),
            last_tap: None,
            player: None,
            lead: 0.0,
            title: String::new(),
        })
    }

    pub fn play(&mut self, frame: &mut Frame) {
        if let Err(error) = self.update(frame) {
            frame.fail(error);
        }
        frame.set_camera(self.view.camera());
        self.scene.draw(frame, &self.view.camera(), &self.state, &self.island, self.lead);
        frame.set_camera(self.hud.camera);
        if self.player.is_some() {
            self.hud.draw(frame, &self.state, &self.view, &self.scene);
        } else if let Some(name) = self.hud.ask_name(frame, &self.scene) {
            self.player = Some(name);
            self.state = State::new(&self.island, frame.seed());
        }
    }

    fn update(&mut self, frame: &mut Frame) -> Result<()> {
        self.hud.fit(frame);
        self.view.update(frame);
        if self.player.is_some() {
            self.read_input(frame);
        }
        let was_over = self.state.battle.is_over();
        while frame.step() {
            for _ in 0..self.state.pace() {
                self.state.battle.step(&self.island);
            }
        }
        if self.state.battle.is_over() && !was_over {
            self.view.fly_out();
        }
        let pace = self.state.pace() as f32;
        if pace > 0.0 {
            self.lead = frame.between_steps() * STEP_SECONDS * pace;
        }
        self.scene.update(&mut self.state.battle, frame.delta() * pace);
        if let Some(player) = &self.player {
            let battle = &self.state.battle;
            self.hud.speech.update(story::line(battle), player, battle.kills, frame.delta())?;
            self.name_window(frame);
        }
        Ok(())
    }

    fn read_input(&mut self, frame: &mut Frame) {
        if frame.input().events().contains(&Event::Focused(false)) && self.state.battle.phase == Phase::Wave {
            self.state.is_paused = true;
        }
        for request in self.controls.update(frame, &mut self.view) {
            match request {
                Request::Tap(point) => self.tap(frame, point),
                Request::Key(key) => self.press(frame, key),
            }
        }
        let is_on_target =
            |point: Vec2| self.button_at(frame, point).is_some() || self.plot_at(frame, point).is_some();
        if frame.input().pointer().is_some_and(is_on_target) {
            frame.set_cursor(Cursor::Pointer);
        }
    }

    pub fn buttons(&self) -> Vec<buttons::Button> {
        buttons::row(&self.state, self.view.is_heading_close(), self.hud.area())
    }

    /// Where the face of this plot's soldier is, or would be.
    pub fn face_of(&self, plot: usize) -> Vec2 {
        self.scene.figures.face_at(self.island.plots[plot])
    }

    fn button_at(&self, frame: &Frame, point: Vec2) -> Option<Command> {
        let point = frame.input().point_in(point, &self.hud.camera);
        self.buttons().into_iter().find(|button| button.area.contains(point)).map(|button| button.command)
    }

    fn plot_at(&self, frame: &Frame, point: Vec2) -> Option<usize> {
        let camera = self.view.camera();
        // A flag and a soldier stand above their plot.
        let point = frame.input().point_in(point, &camera) + Vec2::Y * 25.0;
        let reach = PLOT_REACH.max(FINGER_PIXELS * frame.scale_factor() / camera.pixels_per_unit());
        let distance = |plot: &usize| self.island.plots[*plot].distance(point);
        let nearest =
            (0..self.island.plots.len()).min_by(|first, second| distance(first).total_cmp(&distance(second)));
        nearest.filter(|plot| distance(plot) < reach)
    }

    fn tap(&mut self, frame: &Frame, point: Vec2) {
        let on_hud = frame.input().point_in(point, &self.hud.camera);
        if let Some(command) = self.button_at(frame, point) {
            if !self.is_stray_tap(on_hud, command, frame.seconds()) {
                self.obey(command, frame);
                self.last_tap = Some(ButtonTap { point: on_hud, command, seconds: frame.seconds() });
            }
            return;
        }
        self.last_tap = None;
        if let Some(place) = self.hud.minimap.place_at(on_hud) {
            self.view.fly_to(place);
        } else if !self.view.is_heading_close() && self.hud.speech.is_at(on_hud) {
            self.hud.speech.skip();
        } else {
            self.state.plot = self.plot_at(frame, point);
        }
    }

    /// The row changes under a finger, so the second tap of a double one would spend gold or start a wave.
    fn is_stray_tap(&self, point: Vec2, command: Command, seconds: f32) -> bool {
        self.last_tap.is_some_and(|last| {
            let is_double =
                seconds - last.seconds < DOUBLE_TAP_SECONDS && last.point.distance(point) < DOUBLE_TAP_SLOP;
            is_double && last.command != command
        })
    }

    fn press(&mut self, frame: &Frame, key: Key) {
        let count = self.island.plots.len();
        let plot = match key {
            Key::KeyN => self.state.plot.map_or(0, |plot| (plot + 1) % count),
            Key::KeyB => self.state.plot.map_or(count - 1, |plot| (plot + count - 1) % count),
            Key::Escape => return self.state.plot = None,
            _ => {
                if let Some(button) = self.buttons().into_iter().find(|button| button.key == key) {
                    self.obey(button.command, frame);
                }
                return;
            }
        };
        self.state.plot = Some(plot);
        self.view.fly_to(self.face_of(plot));
    }

    fn obey(&mut self, command: Command, frame: &Frame) {
        let state = &mut self.state;
        match (command, state.plot) {
            (Command::Hire(weapon), Some(plot)) => state.battle.hire(&self.island, plot, weapon),
            (Command::Promote, Some(plot)) => state.battle.promote(plot),
            (Command::Look, _) if self.view.is_heading_close() => self.view.fly_out(),
            (Command::Look, Some(plot)) => self.view.fly_close_to(self.face_of(plot)),
            (Command::SoundHorn, _) => state.battle.sound_horn(),
            (Command::ToggleFast, _) => state.is_fast = !state.is_fast,
            (Command::TogglePause, _) => state.is_paused = !state.is_paused,
            (Command::PlayAgain, _) => {
                *state = State::new(&self.island, frame.seed().wrapping_add(state.battle.kills.into()));
                self.view.fly_out();
            }
            (Command::Hire(_) | Command::Promote | Command::Look, None) => {}
        }
    }

    /// A task bar and a screen reader show the title, so it tells how the game stands.
    fn name_window(&mut self, frame: &mut Frame) {
        let wave = self.state.battle.wave + 1;
        let title = match self.state.battle.phase {
            Phase::Calm => format!("{TITLE}: before wave {wave}"),
            Phase::Wave if self.state.is_paused => format!("{TITLE}: paused"),
            Phase::Wave => format!("{TITLE}: wave {wave}"),
            Phase::Won => format!("{TITLE}: won"),
            Phase::Lost => format!("{TITLE}: lost"),
        };
        if title != self.title {
            frame.set_title(&title);
            self.title = title;
        }
    }
}
