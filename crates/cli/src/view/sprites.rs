//! The window for a file of sprites.

use spritekiln::Reloader;
use spritekiln::prelude::*;

use super::bake_warnings::BakeWarnings;
use super::controls::Controls;
use super::gallery::Gallery;
use super::{View, show_error};
use crate::CommandResult;
use crate::output::print_warnings;

struct SpriteViewer {
    title: String,
    /// The file's own library. The window's library holds copies of its sprites.
    file: Library,
    reloader: Reloader,
    font: Font,
    atlas_zoom: f32,
    gallery: Option<Gallery>,
    is_first_frame: bool,
    controls: Controls,
}

pub fn run(view: View, app: App) -> CommandResult {
    let mut reloader = Reloader::new()?;
    let art =
        reloader.watch(&view.file, move |path| view.reader.load(path, &view.selection, Color::WHITE))?;
    let mut file = Library::new();
    file.add(art)?;
    let mut viewer = SpriteViewer {
        title: view.file.display().to_string(),
        file,
        reloader,
        font: Font::default(),
        atlas_zoom: view.zoom,
        gallery: None,
        is_first_frame: true,
        controls: Controls::default(),
    };
    let mut bake_warnings = BakeWarnings::default();
    app.run(Library::new(), move |frame| {
        bake_warnings.print_new(frame);
        viewer.update(frame);
    })?;
    Ok(())
}

impl SpriteViewer {
    fn update(&mut self, frame: &mut Frame) {
        let is_first_frame = std::mem::take(&mut self.is_first_frame);
        let last_reload = self.reloader.poll(&mut self.file).pop();
        match last_reload {
            Some(Err(error)) => show_error(frame, &error),
            Some(Ok(_)) => self.rebuild_gallery(frame),
            None if is_first_frame => self.rebuild_gallery(frame),
            None => {}
        }

        let frames_to_step = frames_to_step(frame.input());
        if frames_to_step != 0 {
            self.controls.is_paused = true;
        }
        if let Some(gallery) = &mut self.gallery {
            self.controls.update(frame, gallery.bounds, 0.0);
            gallery.play(self.controls.delta(frame), frames_to_step);
            gallery.draw(frame, !self.controls.hides_markers);
            self.controls.draw_statistics(frame);
        }
    }

    fn rebuild_gallery(&mut self, frame: &mut Frame) {
        match Gallery::new(&self.file, frame, &self.font, self.atlas_zoom) {
            Ok(gallery) => {
                self.gallery = Some(gallery);
                print_warnings(&self.file);
                let sprites = self.file.sprites().count();
                let warnings = self.file.warnings().len();
                frame.set_title(format!("{}: {sprites} sprites, {warnings} warnings", self.title));
            }
            Err(error) => show_error(frame, &*error),
        }
    }
}

/// The right arrow steps the clips one frame on, and the left arrow one frame back.
fn frames_to_step(input: &Input) -> isize {
    match (input.key_pressed(Key::ArrowLeft), input.key_pressed(Key::ArrowRight)) {
        (true, false) => -1,
        (false, true) => 1,
        _ => 0,
    }
}
