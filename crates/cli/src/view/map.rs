//! The window for a map.

use spritekiln::map::{MapObject, ObjectShape};
use spritekiln::prelude::*;

use super::bake_warnings::BakeWarnings;
use super::controls::Controls;
use super::markers::corners_of;
use super::{View, show_error};
use crate::CommandResult;
use crate::output::print_warnings;
use crate::saves::Saves;

/// Cells are shown no smaller than this, so that a huge map is not millions of quads.
const MIN_CELL_SIZE: f32 = 3.0;
const OUTLINE_COLOR: Color = Color::hex(0xffd54a);
const OUTLINE_PIXELS: f32 = 1.5;
/// A point is shown as a circle whose radius is this many line widths.
const POINT_RADIUS: f32 = 3.0;

struct MapViewer {
    view: View,
    map: TileMap,
    saves: Saves,
    controls: Controls,
}

pub fn run(view: View, mut app: App, map: TileMap, library: Library) -> CommandResult {
    print_warnings(&library);
    let mut saves = Saves::of(&view.file)?;
    saves.watch_linked(&map.linked_files);
    if let Some(background) = map.background {
        app = app.background(background);
    }
    let mut viewer = MapViewer { view, map, saves, controls: Controls::default() };
    let mut bake_warnings = BakeWarnings::default();
    app.run(library, move |frame| {
        bake_warnings.print_new(frame);
        viewer.update(frame);
    })?;
    Ok(())
}

impl MapViewer {
    fn update(&mut self, frame: &mut Frame) {
        let is_saved = self.saves.poll();
        if is_saved {
            self.reload(frame);
        }
        let min_zoom = MIN_CELL_SIZE / self.map.layout().cell_size().min_element();
        let camera = self.controls.update(frame, self.map.bounds, min_zoom);
        self.map.update(self.controls.delta(frame));
        frame.draw_map(&mut self.map);
        if !self.controls.hides_markers {
            outline_objects(&self.map, frame.list(), OUTLINE_PIXELS / camera.pixels_per_unit());
        }
        self.controls.draw_statistics(frame);
    }

    fn reload(&mut self, frame: &mut Frame) {
        match self.view.reader.load_map(&self.view.file, frame.library_mut()) {
            Ok(map) => {
                self.saves.watch_linked(&map.linked_files);
                self.map = map;
                print_warnings(frame.library());
                frame.set_title(self.view.file.display().to_string());
            }
            Err(error) => show_error(frame, &error),
        }
    }
}

/// Draws the shapes of the objects that have no tile, which the map itself does not draw.
fn outline_objects(map: &TileMap, list: &mut DrawList, width: f32) {
    for (position, layer) in map.layers().iter().enumerate().filter(|(_, layer)| layer.is_visible) {
        let offset = map.offset(position);
        for object in layer.objects.iter().filter(|object| object.is_visible && object.tile.is_none()) {
            for &[from, to] in polyline(object, width).array_windows() {
                list.push(Sprite::line(offset + from, offset + to, width).tinted(OUTLINE_COLOR));
            }
        }
    }
}

/// The points of an object's outline. A closed outline ends with its first point again.
fn polyline(object: &MapObject, width: f32) -> Vec<Vec2> {
    let mut points = match &object.shape {
        ObjectShape::Line(points) => return points.clone(),
        ObjectShape::Area(shape) => corners_of(shape),
        _ => corners_of(&HitShape::Circle { center: object.position, radius: width * POINT_RADIUS }),
    };
    if let Some(&first) = points.first() {
        points.push(first);
    }
    points
}
