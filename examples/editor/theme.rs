//! The panels' colours and font.

use std::sync::Arc;

use spritekiln::app::egui::{self, Color32};
use spritekiln::prelude::*;

pub const ACCENT: Color = Color::hex(0xffb93d);
const PANEL: Color = Color::hex(0x1b2033);
const WELL: Color = Color::hex(0x11141f);
const WIDGET: Color = Color::hex(0x2b324d);
const TEXT: Color = Color::hex(0xc9d0e8);

pub fn color32(color: Color) -> Color32 {
    let [red, green, blue, alpha] = color.to_array();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn apply(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    fonts
        .font_data
        .insert("Noto Sans".to_owned(), Arc::new(egui::FontData::from_static(notosans::REGULAR_TTF)));
    fonts.families.entry(egui::FontFamily::Proportional).or_default().insert(0, "Noto Sans".to_owned());
    context.set_fonts(fonts);

    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.spacing.item_spacing = egui::vec2(8.0, 8.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.button_padding = egui::vec2(8.0, 3.0);
        let visuals = &mut style.visuals;
        visuals.panel_fill = color32(PANEL);
        visuals.window_fill = color32(PANEL);
        visuals.extreme_bg_color = color32(WELL);
        visuals.selection.bg_fill = color32(PANEL.mix(ACCENT, 0.35));
        visuals.selection.stroke.color = color32(ACCENT);
        visuals.widgets.noninteractive.fg_stroke.color = color32(TEXT);
        visuals.widgets.noninteractive.bg_stroke.color = color32(WIDGET);
        let widgets = &mut visuals.widgets;
        for (widget, light) in
            [(&mut widgets.inactive, 0.0), (&mut widgets.hovered, 0.12), (&mut widgets.active, 0.2)]
        {
            widget.bg_fill = color32(WIDGET.mix(TEXT, light));
            widget.weak_bg_fill = widget.bg_fill;
            widget.fg_stroke.color = color32(TEXT);
            widget.corner_radius = 5.into();
        }
    });
}
