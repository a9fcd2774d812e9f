//! Runs egui within a frame.

use egui::load::SizedTexture;
use spritekiln_core::{Camera, Error, Rect, Result, SpriteId};

use super::Frame;
use crate::gui::{Gui, apply_platform_output, apply_viewport_commands};
use crate::input::RawEvent;

/// egui makes its font atlas as wide as it is told that a texture may be. We keep a copy, so that stays modest.
const MAX_TEXTURE_SIDE: u32 = 8192;

impl Frame {
    /// Runs egui, which is drawn over all else in this frame. Input that its panels and widgets take does not reach
    /// [`input`](Self::input). It needs the `egui` feature.
    ///
    /// ```no_run
    /// # use spritekiln::{app::egui, prelude::*};
    /// # fn update(frame: &mut Frame, coin: SpriteId, speed: &mut f32) -> spritekiln::Result<()> {
    /// frame.egui(|ui, frame| {
    ///     egui::Panel::left("tools").show(ui, |ui| {
    ///         ui.image(frame.egui_image(coin));
    ///         ui.add(egui::Slider::new(speed, 0.0..=9.0));
    ///     });
    /// })
    /// # }
    /// ```
    ///
    /// egui may call `show` twice, to settle a layout, so draw the game outside it.
    ///
    /// # Errors
    /// egui has run in this frame already. Or it has something that cannot be drawn, such as a paint callback or a
    /// texture that is too large; all the rest is then drawn.
    pub fn egui(&mut self, mut show: impl FnMut(&mut egui::Ui, &mut Self)) -> Result<()> {
        if self.gui().has_run {
            return Err(Error::Platform { cause: "egui can run only once in a frame".to_owned() });
        }
        self.gui().has_run = true;
        let context = self.egui_context();
        let mut free_area = egui::Rect::EVERYTHING;
        let mut has_popup = false;
        let mut output = context.run_ui(self.take_egui_input(), |ui| {
            show(ui, self);
            free_area = ui.available_rect_before_wrap();
            has_popup = ui.ctx().any_popup_open();
        });

        let pixels_per_point = output.pixels_per_point;
        apply_platform_output(self, output.platform_output, pixels_per_point);
        if let Some(viewport) = output.viewport_output.remove(&egui::ViewportId::ROOT) {
            apply_viewport_commands(self, viewport.commands);
        }
        let primitives = context.tessellate(output.shapes, pixels_per_point);
        let gui = self.gui.get_or_insert_with(|| Gui::new(self.schedule.alarm.clone(), self.screen));
        gui.note_pass(free_area, pixels_per_point, has_popup);
        gui.camera = Camera::with_scale(pixels_per_point, self.screen.surface_size());
        let uploaded = gui.textures.update(output.textures_delta, &mut self.library, &mut self.renderer);
        let painted = gui.paint(&primitives, pixels_per_point);
        uploaded.and(painted)
    }

    /// egui's context, to set its fonts and its style. It needs the `egui` feature.
    pub fn egui_context(&mut self) -> egui::Context {
        self.gui().context.clone()
    }

    /// A sprite, or a clip's frame, as an image for egui, with a point for each design unit. It is baked for the size
    /// that egui shows it at. It needs the `egui` feature.
    pub fn egui_image(&mut self, sprite: SpriteId) -> SizedTexture {
        let size = self.library.get(sprite).map(|asset| asset.size()).unwrap_or_default();
        let id = egui::TextureId::User(self.gui().images.number_of(sprite));
        SizedTexture::new(id, size.to_array())
    }

    /// The part of the design area that egui's panels left free when it last ran, to give to [`Camera::inset`]. It needs
    /// the `egui` feature.
    pub fn egui_free_area(&self) -> Rect {
        let visible = self.screen.visible_area();
        let Some(pixels) = self.gui.as_ref().and_then(Gui::free_pixels) else { return visible };
        let area =
            Rect { min: self.screen.pixel_to_world(pixels.min), max: self.screen.pixel_to_world(pixels.max) };
        let min = area.min.max(visible.min);
        Rect { min, max: area.max.min(visible.max).max(min) }
    }

    pub(crate) fn gui(&mut self) -> &mut Gui {
        self.gui.get_or_insert_with(|| Gui::new(self.schedule.alarm.clone(), self.screen))
    }

    fn take_egui_input(&mut self) -> egui::RawInput {
        let mouse = self.input.mouse_pixel();
        let modifiers = self.input.modifiers();
        let uses_apple_shortcuts = self.input.uses_apple_shortcuts();
        let scale_factor = self.scale_factor;
        let gui = self.gui();
        gui.set_apple_shortcuts(uses_apple_shortcuts);
        if !gui.is_shown() {
            gui.catch_up(mouse, modifiers);
        }
        let pixels_per_point = scale_factor * gui.context.zoom_factor();
        let mut input = gui.queue.take(pixels_per_point);

        let size = self.screen.surface_size().as_vec2() / pixels_per_point;
        let max_side = self.renderer.device().limits().max_texture_dimension_2d.min(MAX_TEXTURE_SIDE);
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size.to_array().into()));
        input.max_texture_side = Some(max_side as usize);
        input.time = Some(self.clock.seconds);
        input.focused = self.input.has_focus();
        let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(scale_factor);
        viewport.focused = Some(input.focused);
        viewport.fullscreen = Some(self.is_fullscreen);
        input
    }

    /// Puts egui's picture over the game's, and gives the game the input that egui has left for the next frame.
    pub(super) fn end_egui_frame(&mut self) {
        let Some(gui) = &mut self.gui else { return };
        if gui.has_run {
            self.views.push_on_top(&mut gui.list, gui.camera);
            if gui.has_mouse() {
                self.requests.cursor = gui.cursor;
            }
        }
        let mut has_given_input = gui.has_undecided_typing();
        gui.end_frame(self.is_cursor_captured, &mut |event: &RawEvent| {
            self.input.apply(event);
            self.step_input.apply(event);
            has_given_input = true;
        });
        if has_given_input {
            self.request_redraw();
        }
    }
}
