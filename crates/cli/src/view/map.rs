//! The window for a map.

use spritekiln::map::ObjectShape;
use spritekiln::prelude::*;
use spritekiln::{Art, OverBudget, Reloader};

use super::View;
use super::steering::Steering;
use crate::Outcome;
use crate::reader::print_warnings;

/// Cells are shown no smaller than this, so that a huge map is not millions of quads.
const SMALLEST_CELL: f32 = 3.0;
const OUTLINE: Color = Color::hex(0xffd54a);

pub fn run(view: View, app: App) -> Outcome {
    let (mut library, mut reloader, mut steering) = (Library::new(), Reloader::new()?, Steering::default());
    let mut map = view.reader.load_map(&view.file, &mut library)?;
    print_warnings(&library);
    // A map is not art, so the reloader only says when to read it again.
    reloader.watch(&view.file, |_| Ok(Art::new("")))?;
    let options = BakeOptions::new(1.0).mip_levels(2).budget(512 << 20, OverBudget::LowerScale);
    let app = map.background.into_iter().fold(app, App::background).bake_options(options);
    Ok(app.run(library, move |frame| {
        if !reloader.poll(frame.library_mut()).is_empty() {
            match view.reader.load_map(&view.file, frame.library_mut()) {
                Ok(saved) => {
                    map = saved;
                    print_warnings(frame.library());
                    frame.set_title(view.file.display().to_string());
                }
                Err(error) => {
                    eprintln!("error: {error}");
                    frame.set_title(error.to_string());
                }
            }
        }
        let camera =
            steering.steer(frame, map.bounds, SMALLEST_CELL / map.layout().cell_size().min_element());
        map.update(if steering.is_paused { 0.0 } else { frame.delta() });
        frame.draw_map(&mut map);
        if !steering.hides_markers {
            outline_shapes(&map, frame.list(), 1.5 / camera.pixels_per_unit());
        }
    })?)
}

fn outline_shapes(map: &TileMap, list: &mut DrawList, width: f32) {
    for (position, layer) in map.layers().iter().enumerate().filter(|(_, layer)| layer.is_visible) {
        let offset = map.offset(position);
        for object in layer.objects.iter().filter(|object| object.is_visible && object.tile.is_none()) {
            let ring = |center: Vec2, radius: f32| {
                (0..32u8)
                    .map(|step| {
                        center + Vec2::from_angle(f32::from(step) / 32.0 * std::f32::consts::TAU) * radius
                    })
                    .collect()
            };
            let (corners, is_closed): (Vec<Vec2>, bool) = match &object.shape {
                ObjectShape::Line(points) => (points.clone(), false),
                ObjectShape::Area(HitShape::Polygon(corners)) => (corners.to_vec(), true),
                ObjectShape::Area(HitShape::Circle { center, radius }) => (ring(*center, *radius), true),
                ObjectShape::Area(shape) => (shape.bounds().corners().into(), true),
                _ => (ring(object.position, width * 3.0), true),
            };
            let ends = corners.iter().skip(1).chain(corners.first().filter(|_| is_closed));
            list.extend(
                corners
                    .iter()
                    .zip(ends)
                    .map(|(from, to)| Sprite::line(offset + *from, offset + *to, width).tinted(OUTLINE)),
            );
        }
    }
}
