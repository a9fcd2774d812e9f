//! What a game reads and draws on in one frame.

mod clock;

use std::time::Duration;

use spritekiln_core::internal::{DrawListExt, SpriteKind};
use spritekiln_core::{Camera, Color, Draw, DrawList, Error, Library, Rect, Result, SpriteId};
use spritekiln_render::{Alpha, FrameStats};
use spritekiln_render::{BakeOptions, BakeReport};
use spritekiln_world::map::TileMap;
use spritekiln_world::{Backdrop, World};

use self::clock::Clock;
use crate::{App, Input};
use spritekiln_render::Renderer;
use spritekiln_render::internal::Batches;
use spritekiln_render::internal::RendererExt;

/// What a game reads and draws on in one frame.
#[derive(Debug)]
pub struct Frame {
    pub(crate) library: Library,
    /// They keep their memory for later frames, so there can be more than are in use.
    pub(crate) views: Vec<(DrawList, Camera)>,
    /// The one being drawn in, which is the last in use.
    pub(crate) view: usize,
    screen: Camera,
    input: Input,
    /// The same, but with the presses since the last fixed step.
    step_input: Input,
    clock: Clock,
    pub(crate) renderer: Renderer,
    pub(crate) batches: Batches,
    pub(crate) wants_exit: bool,
    pub(crate) failure: Option<Error>,
    pub(crate) is_fullscreen: bool,
    pub(crate) new_fullscreen: Option<bool>,
    pub(crate) new_title: Option<String>,
    bake_options: BakeOptions,
    bake_report: BakeReport,
    pub(crate) bake_error: Option<Error>,
    #[cfg(feature = "overlay")]
    overlay: Option<crate::Overlay>,
}

impl Frame {
    /// Bakes the library, so that the first frame has something to draw with.
    pub(crate) fn new(library: Library, mut renderer: Renderer, screen: Camera, app: &App) -> Result<Self> {
        let bake_report = renderer.bake(&library, app.bake_options.scale(screen.pixels_per_unit()))?;
        Ok(Self {
            library,
            views: vec![(DrawList::new(), screen)],
            view: 0,
            screen,
            input: Input::new(screen),
            step_input: Input::new(screen),
            clock: Clock::new(app.step),
            renderer,
            batches: Batches::default(),
            bake_options: app.bake_options,
            bake_report,
            bake_error: None,
            wants_exit: false,
            failure: None,
            is_fullscreen: false,
            new_fullscreen: None,
            new_title: None,
            #[cfg(feature = "overlay")]
            overlay: None,
        })
    }

    pub(crate) fn change_input(&mut self, change: impl Fn(&mut Input)) {
        [&mut self.input, &mut self.step_input].into_iter().for_each(change);
    }

    pub(crate) fn play(&mut self, screen: Camera, delta: f32, update: &mut dyn FnMut(&mut Self)) {
        self.clock.begin_frame(delta);
        self.views.iter_mut().for_each(|(list, _)| list.clear());
        (self.screen, self.view, self.views[0].1) = (screen, 0, screen);
        (self.input.camera, self.step_input.camera) = (screen, screen);
        update(self);
        self.input.end_frame();
        if self.clock.is_in_step | !self.clock.end_frame() {
            self.step_input.end_frame();
        }
    }

    /// For the view that magnifies most. One of only text and rectangles needs no atlas.
    fn wanted_bake(&self) -> BakeOptions {
        let shows_art = |list: &DrawList| {
            list.placements()
                .iter()
                .any(|placed| !placed.style.is(SpriteKind::Text) && !placed.style.is(SpriteKind::Solid))
        };
        let scales =
            self.views.iter().filter(|(list, _)| shows_art(list)).map(|(_, camera)| camera.pixels_per_unit());
        self.bake_options.scale(scales.reduce(f32::max).unwrap_or(self.screen.pixels_per_unit()))
    }

    pub(crate) fn keep_baked(&mut self, budget: Duration) {
        match self.renderer.keep_baked(&self.library, self.wanted_bake(), budget) {
            Ok(None) => {}
            Ok(Some(report)) => (self.bake_report, self.bake_error) = (report, None),
            Err(error) => self.bake_error = Some(error),
        }
    }

    pub(crate) fn prepare(&mut self) -> Result<()> {
        self.batches.prepare(
            &mut self.renderer,
            self.views[..=self.view].iter().map(|(list, camera)| (list, *camera)),
        )
    }

    /// With no window there is no hurry, and each run must give the same picture.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn bake_now(&mut self) -> Result<()> {
        let options = self.wanted_bake();
        if self.renderer.is_behind(&self.library)
            || self.bake_options.scale(self.bake_report.requested_scale) != options
        {
            self.bake_report = self.renderer.bake(&self.library, options)?;
        }
        Ok(())
    }

    /// Draws a sprite over those before it in the same layer.
    #[inline]
    pub fn draw(&mut self, sprite: impl Draw) {
        self.list().push(sprite);
    }

    /// Draws the actors that the present camera sees. In a game of [fixed steps](Self::step), their motion
    /// is smoothed [between them](Self::between_steps).
    pub fn draw_world(&mut self, world: &mut World) {
        let share = if self.clock.has_stepped { self.between_steps() } else { 1.0 };
        let (list, camera) = &mut self.views[self.view];
        world.draw_between(list, camera, share);
    }

    /// Draws what the present camera sees of a map.
    pub fn draw_map(&mut self, map: &mut TileMap) {
        let (list, camera) = &mut self.views[self.view];
        map.draw(list, camera);
    }

    /// Draws what the present camera sees of a backdrop.
    pub fn draw_backdrop(&mut self, backdrop: &Backdrop) {
        let (list, camera) = &mut self.views[self.view];
        backdrop.draw(list, camera);
    }

    /// The same as [`DrawList::scissored`]. It ends at a change of camera.
    pub fn scissored<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let (view, start) = (self.view, self.list().len());
        let outcome = draw(self);
        self.views[view].0.scissor_from(start, area);
        outcome
    }

    /// Draws the frame time and the counters in the top left corner, and goes back to the
    /// [screen's camera](Self::screen). It needs the `default-font` feature.
    #[cfg(feature = "overlay")]
    pub fn draw_statistics(&mut self) {
        self.set_camera(self.screen);
        let (overlay, list) = (self.overlay.get_or_insert_default(), &mut self.views[self.view].0);
        overlay.draw(list, &self.screen, self.batches.stats(), self.clock.real_delta);
    }

    /// The list that [`draw`](Self::draw) adds to, for the present camera. It starts empty.
    #[inline]
    pub fn list(&mut self) -> &mut DrawList {
        &mut self.views[self.view].0
    }

    /// The camera that shows the design area in the window. Each frame starts with it.
    pub fn screen(&self) -> Camera {
        self.screen
    }

    /// Draws what follows through this camera, over all that was drawn through earlier ones, whatever
    /// the layers. Art is baked for the camera that magnifies it most, once that zoom has lasted.
    ///
    /// ```no_run
    /// # use spritekiln::prelude::*;
    /// # fn update(frame: &mut Frame, world: &mut World, hero: Vec2, score: &Text) {
    /// frame.set_camera(frame.screen().zoomed(2.0).looking_at(hero));
    /// frame.draw_world(world);
    /// frame.set_camera(frame.screen());
    /// frame.draw(Sprite::new(score).at([16.0, 16.0]));
    /// # }
    /// ```
    pub fn set_camera(&mut self, camera: Camera) {
        let (list, present) = &self.views[self.view];
        self.view += usize::from(!list.is_empty() && *present != camera);
        self.views.resize_with(self.views.len().max(self.view + 1), || (DrawList::new(), camera));
        self.views[self.view].1 = camera;
    }

    /// Seconds since the start: the sum of every frame's [`delta`](Self::delta).
    pub fn seconds(&self) -> f32 {
        self.clock.seconds as f32
    }

    /// Seconds since the last frame, and at most a quarter of one. In a [fixed step](Self::step), its length.
    pub fn delta(&self) -> f32 {
        self.clock.delta()
    }

    /// Begins the next fixed step, if one is due, so that a game runs the same at any frame rate. In a step,
    /// [`input`](Self::input) has the presses since the step before. Frames that do not call it are a pause.
    ///
    /// ```no_run
    /// # use spritekiln::prelude::*;
    /// # fn update(frame: &mut Frame, world: &mut World) {
    /// while frame.step() {
    ///     world.update(frame.delta());
    /// }
    /// frame.draw_world(world);
    /// # }
    /// ```
    pub fn step(&mut self) -> bool {
        if self.clock.is_in_step {
            self.step_input.end_frame();
        }
        self.clock.step()
    }

    /// How far this frame is from the last fixed step to the next, from 0 to 1.
    pub fn between_steps(&self) -> f32 {
        self.clock.between()
    }

    /// Keys, the mouse and touches.
    pub fn input(&self) -> &Input {
        if self.clock.is_in_step { &self.step_input } else { &self.input }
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
        self.batches.stats()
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

    /// The same, and [`App::run`] returns the error.
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
        self.exit();
    }
}
