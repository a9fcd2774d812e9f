//! What egui's meshes look like when we draw them.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive};
use egui::{Color32, ColorImage, pos2};
use spritekiln::app::egui;
use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;

use crate::stage::{app, disc_library, replay};

const SIDE: u32 = 200;
const PIXELS_PER_POINT: f32 = 2.0;

/// Text, translucent and additive fills, a line and a clip.
fn paint_sampler(ui: &mut egui::Ui) {
    let area = |left, top, right, bottom| egui::Rect::from_min_max(pos2(left, top), pos2(right, bottom));
    let painter = ui.painter();
    painter.rect_filled(area(5.0, 5.0, 70.0, 60.0), 9.0, Color32::from_rgb(40, 90, 160));
    painter.circle_filled(pos2(60.0, 50.0), 25.3, Color32::from_rgba_unmultiplied(255, 120, 0, 100));
    painter.circle_filled(pos2(30.0, 60.0), 20.0, Color32::from_rgb_additive(0, 90, 30));
    painter.circle_filled(pos2(30.0, 70.0), 8.0, Color32::from_rgba_premultiplied(200, 20, 20, 120));
    painter.line_segment([pos2(3.0, 97.0), pos2(95.0, 71.0)], (1.5, Color32::YELLOW));
    let clipped = painter.with_clip_rect(area(0.0, 0.0, 61.2, 31.1));
    clipped.text(
        pos2(8.0, 8.0),
        egui::Align2::LEFT_TOP,
        "Spritekiln é\nsecond line",
        egui::FontId::proportional(14.0),
        Color32::WHITE,
    );
}

/// Rasterises triangles on the CPU, by egui's own rules: premultiplied colours that blend as sRGB values.
fn rasterize(primitives: &[ClippedPrimitive], font: &ColorImage) -> Vec<[f32; 4]> {
    let mut pixels = vec![[0.0, 0.0, 0.0, 255.0]; (SIDE * SIDE) as usize];
    for ClippedPrimitive { clip_rect, primitive } in primitives {
        let Primitive::Mesh(mesh) = primitive else { panic!("not a mesh") };
        let clip = *clip_rect * PIXELS_PER_POINT;
        let clip = egui::Rect::from_min_max(clip.min.round(), clip.max.round());
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            let points = corners.map(|corner| corner.pos * PIXELS_PER_POINT);
            let bounds = egui::Rect::from_points(&points).intersect(clip);
            for y in bounds.min.y as u32..bounds.max.y.ceil() as u32 {
                for x in bounds.min.x as u32..bounds.max.x.ceil() as u32 {
                    let Some(weights) = weights_at(points, pos2(x as f32 + 0.5, y as f32 + 0.5)) else {
                        continue;
                    };
                    let mix = |value: &dyn Fn(usize) -> f32| {
                        (0..3).map(|corner| weights[corner] * value(corner)).sum::<f32>()
                    };
                    let u = mix(&|corner| corners[corner].uv.x) * font.width() as f32;
                    let v = mix(&|corner| corners[corner].uv.y) * font.height() as f32;
                    let texel = font[(u as usize, v as usize)];
                    let color: [f32; 4] = std::array::from_fn(|channel| {
                        mix(&|corner| f32::from(corners[corner].color[channel])) * f32::from(texel[channel])
                            / 255.0
                    });
                    let pixel = &mut pixels[(y * SIDE + x) as usize];
                    *pixel = std::array::from_fn(|channel| {
                        (color[channel] + pixel[channel] * (1.0 - color[3] / 255.0)).min(255.0)
                    });
                }
            }
        }
    }
    pixels
}

/// The barycentric weights of a point that is inside a triangle.
fn weights_at(corners: [egui::Pos2; 3], point: egui::Pos2) -> Option<[f32; 3]> {
    // The nudge gives a point on a shared edge to only one of its triangles.
    let point = (f64::from(point.x) + 1e-6, f64::from(point.y) + 3e-7);
    let area_with = |from: egui::Pos2, to: egui::Pos2| {
        (f64::from(from.x) - point.0) * (f64::from(to.y) - point.1)
            - (f64::from(from.y) - point.1) * (f64::from(to.x) - point.0)
    };
    let areas = [0, 1, 2].map(|corner| area_with(corners[(corner + 1) % 3], corners[(corner + 2) % 3]));
    let weights = areas.map(|area| area / areas.iter().sum::<f64>());
    weights.iter().all(|weight| (0.0..=1.0).contains(weight)).then(|| weights.map(|weight| weight as f32))
}

/// The sampler, from a context of its own and with no GPU.
fn expected_sampler() -> Vec<[f32; 4]> {
    let context = egui::Context::default();
    let size = egui::Vec2::splat(SIDE as f32 / PIXELS_PER_POINT);
    let mut input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
        ..Default::default()
    };
    input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
        Some(PIXELS_PER_POINT);
    let mut output = context.run_ui(input, paint_sampler);
    let ImageData::Color(font) =
        output.textures_delta.set[&egui::TextureId::default()].last().unwrap().image.clone();
    output.textures_delta.clear();
    rasterize(&context.tessellate(output.shapes, PIXELS_PER_POINT), &font)
}

fn worst_difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn egui_looks_as_a_software_rasterizer_draws_it_even_after_a_lost_device_or_library() {
    let expected = expected_sampler().as_flattened().iter().map(|value| value.round() as u8).collect();
    let expected = RgbaImage::from_raw(SIDE, SIDE, expected).unwrap();
    let frames = Cell::new(0);
    let mut game = replay(app(), |frame| {
        frames.set(frames.get() + 1);
        if frame.input().key_pressed(Key::KeyN) {
            *frame.library_mut() = disc_library().0;
        }
        // The glyphs come after the first frame, and so as patches to the font's texture.
        frame
            .egui(|ui, _| {
                if frames.get() > 1 {
                    paint_sampler(ui)
                }
            })
            .unwrap();
        frame.draw(Sprite::rect(frame.screen().visible_area()).tinted(Color::BLACK).layer(99));
    });
    let picture = game.play(2).unwrap().picture().unwrap();
    // A driver may round vertices to a sixteenth of a pixel, which moves a smoothed edge by half of that.
    let worst = worst_difference(&picture, &expected);
    assert!(worst <= 12, "{worst}");
    assert_eq!(game.frame().stats().missing, 0);
    assert!(game.lose_device().unwrap().play(1).unwrap().picture().unwrap() == picture);
    assert!(game.tap(Key::KeyN).play(1).unwrap().picture().unwrap() == picture);
}

#[test]
fn a_sprite_is_as_sharp_in_egui_as_in_the_game() {
    let picture = |is_in_egui: bool| {
        let (library, disc) = disc_library();
        let update = |frame: &mut Frame| {
            if !is_in_egui {
                return frame.draw(Sprite::new(disc).at([50.0, 50.0]).scaled(3.7));
            }
            let image = frame.egui_image(disc);
            let area = egui::Rect::from_center_size(pos2(50.0, 50.0), image.size * 3.7);
            frame.egui(|ui, _| egui::Image::new(image).paint_at(ui, area)).unwrap();
        };
        app().replay(library, [SIDE, SIDE], update).unwrap().play(2).unwrap().picture().unwrap()
    };
    let worst = worst_difference(&picture(true), &picture(false));
    assert!(worst <= 2, "{worst}");
}

#[test]
fn eguis_own_textures_are_patched_and_freed() {
    let handle = RefCell::new(None);
    let mut game = replay(app(), |frame| {
        let options = egui::TextureOptions::NEAREST;
        if frame.input().key_pressed(Key::KeyL) {
            *handle.borrow_mut() = Some(frame.egui_context().load_texture(
                "",
                ColorImage::filled([2, 1], Color32::RED),
                options,
            ));
        }
        let paint = |ui: &mut egui::Ui, _: &mut Frame| {
            if let Some(texture) = &*handle.borrow() {
                egui::Image::new(texture).paint_at(ui, ui.max_rect());
            }
        };
        frame.egui(paint).unwrap();
    });
    let sprites = game.play(1).unwrap().frame().library().sprites().count();
    game.tap(Key::KeyL).play(1).unwrap();
    let blue = ColorImage::filled([1, 1], Color32::BLUE);
    handle.borrow_mut().as_mut().unwrap().set_partial([1, 0], blue, egui::TextureOptions::NEAREST);
    let picture = game.play(1).unwrap().picture().unwrap();
    assert_eq!([99, 100].map(|x| picture.get_pixel(x, 100).0), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    handle.take();
    assert_eq!(game.play(2).unwrap().frame().library().sprites().count(), sprites);
}

#[test]
fn what_cannot_be_drawn_is_reported_and_the_rest_is_drawn() {
    let errors = RefCell::new(Vec::new());
    let mut game = replay(app(), |frame| {
        let first = frame.egui(|ui, _| {
            ui.painter().add(egui::PaintCallback { rect: ui.max_rect(), callback: Arc::new(()) });
            ui.painter().rect_filled(ui.max_rect(), 0.0, Color32::RED);
        });
        let second = frame.egui(|_, _| {});
        *errors.borrow_mut() = [first, second].map(|result| result.unwrap_err().to_string()).to_vec();
    });
    assert_eq!(game.play(1).unwrap().picture().unwrap().get_pixel(100, 100).0, [255, 0, 0, 255]);
    let errors = errors.take();
    assert!(errors[0].contains("paint callback") && errors[1].contains("only once"), "{errors:?}");
}
