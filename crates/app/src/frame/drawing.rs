//! What a game draws in a frame, and the cameras that it draws through.

use spritekiln_core::{Camera, Draw, DrawList};
use spritekiln_world::map::TileMap;
use spritekiln_world::{Backdrop, World};

use super::Frame;
use super::views::View;

impl Frame {
    /// Draws a sprite over those before it in the same layer.
    #[inline]
    pub fn draw(&mut self, sprite: impl Draw) {
        self.list().push(sprite);
    }

    /// Draws the actors that the present camera sees. In a game of [fixed steps](Self::step), their motion
    /// is smoothed [between them](Self::between_steps).
    pub fn draw_world(&mut self, world: &mut World) {
        let fraction = if self.clock.has_stepped { self.between_steps() } else { 1.0 };
        let View { list, camera } = self.views.current_mut();
        world.draw_between(list, camera, fraction);
    }

    /// Draws what the present camera sees of a map.
    pub fn draw_map(&mut self, map: &mut TileMap) {
        let View { list, camera } = self.views.current_mut();
        map.draw(list, camera);
    }

    /// Draws what the present camera sees of a backdrop.
    pub fn draw_backdrop(&mut self, backdrop: &Backdrop) {
        let View { list, camera } = self.views.current_mut();
        backdrop.draw(list, camera);
    }

    /// Draws the frame time, the counters and the pages of the atlas in the top left corner, and goes back to the
    /// [screen's camera](Self::screen). It needs the `default-font` feature.
    #[cfg(feature = "overlay")]
    pub fn draw_statistics(&mut self) {
        self.set_camera(self.screen);
        let overlay = self.overlay.get_or_insert_default();
        let list = &mut self.views.current_mut().list;
        overlay.shows_frame_rate = !self.has_scripted_time;
        overlay.draw(list, &self.screen, self.batches.stats(), self.clock.real_delta);
    }

    /// The list that [`draw`](Self::draw) adds to, for the present camera. It starts empty.
    #[inline]
    pub fn list(&mut self) -> &mut DrawList {
        &mut self.views.current_mut().list
    }

    /// The camera that shows the design area in the window. Each frame starts with it.
    pub fn screen(&self) -> Camera {
        self.screen
    }

    /// Physical pixels to a logical pixel, which a browser calls a CSS pixel. A finger needs a target of about 44
    /// logical pixels. In a replay, a logical pixel is a design unit.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// Draws what follows through this camera, over all that was drawn through earlier ones, whatever
    /// the layers. Each camera gets its art baked for its own zoom.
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
        self.views.set_camera(camera);
    }
}
