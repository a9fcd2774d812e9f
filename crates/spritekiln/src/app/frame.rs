use std::time::Duration;

use glam::Vec2;
use spritekiln_bake::{BakeOptions, BakeReport};
use spritekiln_batch::{Alpha, Batch, FrameStats};
use spritekiln_core::{Camera, Color, Draw, DrawList, Error, Library, Rect, Result, SpriteId, placement};

use super::Input;
use crate::Renderer;

/// A longer step is a pause, such as a minimised window, and must not fling things across the world.
const LONGEST_STEP: f32 = 0.25;

/// What a game reads and draws on in one frame.
#[derive(Debug)]
pub struct Frame {
    pub(super) library: Library,
    pub(super) list: DrawList,
    pub(super) camera: Camera,
    pub(super) input: Input,
    pub(super) renderer: Renderer,
    pub(super) batch: Batch,
    pub(super) wants_exit: bool,
    pub(super) is_fullscreen: bool,
    pub(super) new_fullscreen: Option<bool>,
    pub(super) new_title: Option<String>,
    /// The window's camera, and the zoom on top of it.
    unzoomed: Camera,
    zoom: Option<(f32, Vec2)>,
    bake_options: BakeOptions,
    bake_report: BakeReport,
    bake_error: Option<Error>,
    seconds: f64,
    /// Not capped.
    real_delta: f32,
    #[cfg(feature = "default-font")]
    overlay: Option<crate::Overlay>,
}

impl Frame {
    /// Bakes the library, so that the first frame has something to draw with.
    pub(super) fn new(
        library: Library,
        mut renderer: Renderer,
        camera: Camera,
        bake_options: BakeOptions,
    ) -> Result<Self> {
        let bake_report = renderer.bake(&library, bake_options.scale(camera.pixels_per_unit()))?;
        Ok(Self {
            library,
            list: DrawList::new(),
            camera,
            input: Input::new(camera),
            batch: renderer.create_batch(),
            renderer,
            unzoomed: camera,
            zoom: None,
            bake_options,
            bake_report,
            bake_error: None,
            wants_exit: false,
            is_fullscreen: false,
            new_fullscreen: None,
            new_title: None,
            seconds: 0.0,
            real_delta: 0.0,
            #[cfg(feature = "default-font")]
            overlay: None,
        })
    }

    pub(super) fn play(&mut self, camera: Camera, delta: f32, update: &mut dyn FnMut(&mut Self)) {
        self.real_delta = delta;
        self.seconds += f64::from(self.delta());
        self.unzoomed = camera;
        self.aim();
        self.list.clear();
        update(self);
        self.input.end_frame();
    }

    fn aim(&mut self) {
        self.camera =
            self.zoom.map_or(self.unzoomed, |(factor, center)| self.unzoomed.zoomed(factor, center));
        self.input.camera = self.camera;
    }

    fn wanted_bake(&self) -> BakeOptions {
        self.bake_options.scale(self.camera.pixels_per_unit())
    }

    pub(super) fn keep_baked(&mut self, budget: Duration) {
        match self.renderer.keep_baked(&self.library, self.wanted_bake(), budget) {
            Ok(None) => {}
            Ok(Some(report)) => (self.bake_report, self.bake_error) = (report, None),
            Err(error) => self.bake_error = Some(error),
        }
    }

    pub(super) fn prepare(&mut self) {
        if let Err(error) = self.renderer.prepare(&mut self.batch, &self.list, &self.camera) {
            self.bake_error = Some(error);
        }
    }

    /// With no window there is no hurry, and each run must give the same picture.
    pub(super) fn bake_now(&mut self) -> Result<()> {
        if self.renderer.is_behind(&self.library)
            || self.bake_report.requested_scale != self.camera.pixels_per_unit()
        {
            self.bake_report = self.renderer.bake(&self.library, self.wanted_bake())?;
        }
        Ok(())
    }

    /// Draws a sprite over those before it in the same layer.
    #[inline]
    pub fn draw(&mut self, sprite: impl Draw) {
        self.list.push(sprite);
    }

    /// The same as [`DrawList::scissored`].
    pub fn scissored<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.list.len();
        let outcome = draw(self);
        placement::scissor(&mut self.list, start, area);
        outcome
    }

    /// Draws the frame time and the counters in the top left corner. It needs the `default-font` feature.
    #[cfg(feature = "default-font")]
    pub fn draw_statistics(&mut self) {
        self.overlay.get_or_insert_default().draw(
            &mut self.list,
            &self.camera,
            self.batch.stats(),
            self.real_delta,
        );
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
        self.real_delta.min(LONGEST_STEP)
    }

    /// Keys, the mouse and touches.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// How design units map onto the window.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Magnifies the view from now on, with `center` in its middle. A zoom that lasts is baked for.
    /// A factor that is not a number above 0 takes the zoom away.
    pub fn set_zoom(&mut self, factor: f32, center: impl Into<Vec2>) {
        self.zoom = (factor.is_finite() && factor > 0.0).then(|| (factor, center.into()));
        self.aim();
    }

    /// The game's art.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The game's art, to change. What changes is baked over the next frames.
    pub fn library_mut(&mut self) -> &mut Library {
        &mut self.library
    }

    /// From 0 to 1, while a bake is running or a change to the library is waiting for one.
    pub fn bake_progress(&self) -> Option<f32> {
        self.renderer.bake_progress().or(self.renderer.is_behind(&self.library).then_some(0.0))
    }

    /// The report of the atlas in use.
    pub fn bake_report(&self) -> &BakeReport {
        &self.bake_report
    }

    /// Why the last bake failed, or the device refused an effect. All else is still drawn, from the atlas
    /// before that bake.
    pub fn bake_error(&self) -> Option<&Error> {
        self.bake_error.as_ref()
    }

    /// The renderer, which gives the device and the atlas. Both change after a device is lost.
    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    /// The same as [`Renderer::render_to_sprite`].
    ///
    /// # Errors
    /// The sprite is stale or has art, or the surface is larger than the device allows.
    pub fn render_to_sprite(
        &mut self,
        sprite: SpriteId,
        list: &DrawList,
        camera: &Camera,
        background: Color,
    ) -> Result<()> {
        self.renderer.render_to_sprite(&self.library, sprite, list, camera, background)
    }

    /// The same as [`Renderer::set_texture`].
    ///
    /// # Errors
    /// The sprite is stale or has art, or the texture cannot be sampled.
    pub fn set_texture(&mut self, sprite: SpriteId, texture: &wgpu::Texture, alpha: Alpha) -> Result<()> {
        self.renderer.set_texture(&self.library, sprite, texture, alpha)
    }

    /// The counters of the last frame that was drawn.
    pub fn stats(&self) -> FrameStats {
        self.batch.stats()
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
