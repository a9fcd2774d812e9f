use spritekiln_batch::FrameStats;
use spritekiln_core::{Camera, DrawList, Library, Sprite};

use super::Input;

/// A longer step is a pause, such as a minimised window, and must not fling things across the world.
const LONGEST_STEP: f32 = 0.25;

/// What a game reads and draws on in one frame.
#[derive(Debug)]
pub struct Frame {
    pub(super) library: Library,
    pub(super) list: DrawList,
    pub(super) camera: Camera,
    pub(super) input: Input,
    pub(super) stats: FrameStats,
    pub(super) wants_exit: bool,
    pub(super) is_fullscreen: bool,
    pub(super) new_fullscreen: Option<bool>,
    pub(super) new_title: Option<String>,
    seconds: f64,
    delta: f32,
}

impl Frame {
    pub(super) fn new(library: Library, camera: Camera) -> Self {
        Self {
            library,
            list: DrawList::new(),
            camera,
            input: Input::new(camera),
            stats: FrameStats::default(),
            wants_exit: false,
            is_fullscreen: false,
            new_fullscreen: None,
            new_title: None,
            seconds: 0.0,
            delta: 0.0,
        }
    }

    pub(super) fn play(&mut self, delta: f32, update: &mut dyn FnMut(&mut Self)) {
        self.delta = delta.min(LONGEST_STEP);
        self.seconds += f64::from(self.delta);
        self.input.camera = self.camera;
        self.list.clear();
        update(self);
        self.input.end_frame();
    }

    /// Draws a sprite over those before it in the same layer.
    #[inline]
    pub fn draw(&mut self, sprite: impl Into<Sprite>) {
        self.list.push(sprite.into());
    }

    /// The list that [`draw`](Self::draw) adds to. It starts each frame empty.
    pub fn list(&mut self) -> &mut DrawList {
        &mut self.list
    }

    /// Seconds since the start: the sum of every [`delta`](Self::delta).
    pub fn seconds(&self) -> f32 {
        self.seconds as f32
    }

    /// Seconds since the last frame, and at most a quarter of one.
    pub fn delta(&self) -> f32 {
        self.delta
    }

    /// Keys, the mouse and touches.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// How design units map onto the window.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The game's art.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The counters of the last frame that was drawn.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// Whether the window fills the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    /// Enters or leaves borderless fullscreen after this frame.
    pub fn set_fullscreen(&mut self, is_on: bool) {
        self.new_fullscreen = Some(is_on);
    }

    /// Changes the window's title after this frame.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.new_title = Some(title.into());
    }

    /// Closes the window after this frame.
    pub fn exit(&mut self) {
        self.wants_exit = true;
    }
}
