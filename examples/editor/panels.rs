//! The toolbar, the palette, the inspector and the status bar.

use spritekiln::app::egui::{self, Align, Layout, Panel, RichText, Slider, TextEdit, Ui};
use spritekiln::prelude::{Frame, SpriteId};

use super::scene::Piece;
use super::tools::Tool;
use super::view::{View, ZOOMS};
use super::{Editor, theme};

const THUMBNAIL_SIDE: f32 = 72.0;
const PREVIEW_HEIGHT: f32 = 130.0;
const IMAGE_MARGIN: f32 = 9.0;

impl Editor {
    pub fn show_panels(&mut self, ui: &mut Ui, frame: &mut Frame) {
        let border = egui::Frame::side_top_panel(ui.style()).inner_margin(10);
        Panel::top("toolbar").frame(border).show(ui, |ui| ui.horizontal(|ui| self.show_toolbar(ui)));
        Panel::bottom("status").show(ui, |ui| ui.horizontal(|ui| self.show_status(ui)));
        Panel::left("palette").frame(border).default_size(176.0).show(ui, |ui| self.show_palette(ui, frame));
        Panel::right("inspector").frame(border).default_size(240.0).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_inspector(ui, frame));
        });
    }

    fn show_toolbar(&mut self, ui: &mut Ui) {
        ui.label(RichText::new("Map").color(theme::color32(theme::ACCENT)));
        ui.add(TextEdit::singleline(&mut self.scene.name).desired_width(220.0));
        ui.separator();
        let as_percent = |zoom: f64, _| format!("{:.0}%", zoom * 100.0);
        let from_percent = |text: &str| Some(text.trim_end_matches('%').trim().parse::<f64>().ok()? / 100.0);
        ui.label("Zoom");
        let slider =
            Slider::new(&mut self.view.zoom, ZOOMS).logarithmic(true).clamping(egui::SliderClamping::Edits);
        ui.add(slider.custom_formatter(as_percent).custom_parser(from_percent));
        if ui.button("Whole map").on_hover_text("Home").clicked() {
            self.view = View::whole();
        }
    }

    fn show_status(&self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.weak(format!("{} pieces, {} frames drawn", self.scene.pieces.len(), self.frames_drawn));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(&self.message).truncate())
            });
        });
    }

    fn show_palette(&mut self, ui: &mut Ui, frame: &mut Frame) {
        ui.heading("Palette");
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for entry in &self.palette.entries {
                    let is_chosen = self.tool == Tool::Place(entry.sprite);
                    let button =
                        egui::Button::new("").selected(is_chosen).min_size(egui::Vec2::splat(THUMBNAIL_SIDE));
                    let response = ui.add(button).on_hover_text(&entry.name);
                    let mut sprite = entry.sprite;
                    if let Some(clip) = entry.clip.as_ref().filter(|_| response.hovered()) {
                        sprite = clip.sprite_at(frame.seconds());
                        frame.request_redraw();
                    }
                    paint_sprite(ui, frame, sprite, response.rect);
                    if response.clicked() {
                        self.tool = if is_chosen { Tool::Select } else { Tool::Place(entry.sprite) };
                    }
                }
            });
        });
    }

    fn show_inspector(&mut self, ui: &mut Ui, frame: &mut Frame) {
        ui.heading("Piece");
        let Some(piece) = self.scene.selected_mut() else {
            ui.weak("Click a piece to select it, or pick one from the palette to place.");
            return;
        };
        let (_, preview) = ui.allocate_space(egui::vec2(ui.available_width(), PREVIEW_HEIGHT));
        ui.painter().rect_filled(preview, 6.0, ui.visuals().extreme_bg_color);
        paint_sprite(ui, frame, piece.sprite, preview);
        egui::Grid::new("properties").num_columns(2).show(ui, |ui| show_properties(ui, piece));
        ui.separator();
        if ui.button("Remove").on_hover_text("Delete").clicked() {
            self.scene.remove_selected();
        }
    }
}

fn show_properties(ui: &mut Ui, piece: &mut Piece) {
    ui.label("Name");
    ui.text_edit_singleline(&mut piece.name);
    ui.end_row();
    ui.label("Place");
    ui.horizontal(|ui| {
        ui.add(egui::DragValue::new(&mut piece.position.x).prefix("x ").max_decimals(0));
        ui.add(egui::DragValue::new(&mut piece.position.y).prefix("y ").max_decimals(0));
    });
    ui.end_row();
    ui.label("Size");
    ui.add(Slider::new(&mut piece.scale, 0.25..=4.0).logarithmic(true).max_decimals(2));
    ui.end_row();
    ui.label("Angle");
    ui.add(Slider::new(&mut piece.degrees, -180.0..=180.0).suffix("°").max_decimals(0));
    ui.end_row();
    ui.label("Tint");
    ui.horizontal(|ui| {
        ui.color_edit_button_srgb(&mut piece.tint);
        ui.checkbox(&mut piece.is_flipped, "Flipped");
    });
    ui.end_row();
}

/// Paints a sprite as large as fits in the middle of an area.
fn paint_sprite(ui: &Ui, frame: &mut Frame, sprite: SpriteId, area: egui::Rect) {
    let image = frame.egui_image(sprite);
    let scale = (area.shrink(IMAGE_MARGIN).size() / image.size).min_elem();
    if scale.is_finite() {
        egui::Image::new(image).paint_at(ui, egui::Rect::from_center_size(area.center(), image.size * scale));
    }
}
