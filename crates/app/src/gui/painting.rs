//! Draws egui's meshes as ours.

use egui::epaint::{ClippedPrimitive, Primitive};
use egui::{Color32, TextureId};
use spritekiln_core::{BlendMode, Color, DrawList, Error, Mesh, Rect, Result, Sprite, SpriteId, Vertex};

use super::{Gui, from_egui};

impl Gui {
    /// Fills the list. All that can be drawn is, and the error tells of the first thing that cannot.
    pub fn paint(&mut self, primitives: &[ClippedPrimitive], pixels_per_point: f32) -> Result<()> {
        self.list.clear();
        let mut result = Ok(());
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let painted = match primitive {
                Primitive::Mesh(mesh) => self.paint_mesh(mesh, scissor_for(*clip_rect, pixels_per_point)),
                Primitive::Callback(callback) => Err(not_drawn("paint callback", callback.rect)),
                Primitive::Clear(area) => Err(not_drawn("shape that clears", *area)),
            };
            result = result.and(painted);
        }
        result
    }

    fn paint_mesh(&mut self, mesh: &egui::Mesh, scissor: Rect) -> Result<()> {
        let art = match mesh.texture_id {
            TextureId::Managed(_) => self.textures.sprite(mesh.texture_id),
            TextureId::User(number) => self.images.sprite(number),
        };
        let art = art.ok_or_else(|| not_drawn("image of an unknown texture", mesh.calc_bounds()))?;
        if !mesh.is_valid() {
            return Err(not_drawn("mesh with a bad index", mesh.calc_bounds()));
        }
        self.list.scissored(scissor, |list| push_triangles(list, mesh, art));
        Ok(())
    }
}

fn not_drawn(what: &str, area: egui::Rect) -> Error {
    Error::Platform { cause: format!("egui's {what} at {area:?} cannot be drawn") }
}

/// egui expects its clips to be rounded to pixels.
fn scissor_for(clip: egui::Rect, pixels_per_point: f32) -> Rect {
    let rounded = |point| (from_egui(point) * pixels_per_point).round() / pixels_per_point;
    Rect { min: rounded(clip.min), max: rounded(clip.max) }
}

/// egui's colours are premultiplied, and may hold more light than alpha, which ours cannot. So each run of triangles
/// that has such a colour is drawn a second time, to add the rest.
fn push_triangles(list: &mut DrawList, mesh: &egui::Mesh, art: SpriteId) {
    let glows =
        |triangle: &[u32; 3]| triangle.iter().any(|&index| has_excess(mesh.vertices[index as usize].color));
    let (triangles, _) = mesh.indices.as_chunks::<3>();
    // A glowing run keeps to one shape, so that its light is added before the next shape covers it.
    let is_one_run = |a: &[u32; 3], b: &[u32; 3]| match (glows(a), glows(b)) {
        (false, false) => true,
        (true, true) => a.iter().any(|index| b.contains(index)),
        _ => false,
    };
    for run in triangles.chunk_by(is_one_run) {
        let indices = run.as_flattened();
        list.push(Sprite::new(&part_of(mesh, indices, covering_color).with_art(art)));
        if glows(&run[0]) {
            list.push(Sprite::new(&part_of(mesh, indices, excess_color).with_art(art)).blend(BlendMode::Add));
        }
    }
}

/// A mesh of these triangles, with only the range of vertices that they use.
fn part_of(mesh: &egui::Mesh, indices: &[u32], color: fn(Color32) -> Color) -> Mesh {
    let first = indices.iter().copied().min().unwrap_or(0);
    let last = indices.iter().copied().max().unwrap_or(0);
    let vertices: Vec<Vertex> = mesh.vertices[first as usize..=last as usize]
        .iter()
        .map(|vertex| {
            Vertex::new(from_egui(vertex.pos)).with_uv(from_egui(vertex.uv)).with_color(color(vertex.color))
        })
        .collect();
    Mesh::new(vertices, indices.iter().map(|index| index - first).collect::<Vec<_>>())
}

fn has_excess(color: Color32) -> bool {
    color.r().max(color.g()).max(color.b()) > color.a()
}

/// As much of a colour as its alpha can hold, with straight alpha.
fn covering_color(color: Color32) -> Color {
    let alpha = u32::from(color.a());
    let straight =
        |value: u8| (u32::from(value).min(alpha) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0) as u8;
    Color::rgba(straight(color.r()), straight(color.g()), straight(color.b()), color.a())
}

fn excess_color(color: Color32) -> Color {
    let excess = |value: u8| value.saturating_sub(color.a());
    Color::rgb(excess(color.r()), excess(color.g()), excess(color.b()))
}
