//! The window for a file of sprites.

use spritekiln::Art;
use spritekiln::prelude::*;

use super::bake_warnings::BakeWarnings;
use super::controls::Controls;
use super::gallery::Gallery;
use super::{TEXT_COLOR, View, show_error};
use crate::CommandResult;
use crate::output::print_warnings;
use crate::saves::Saves;

struct SpriteViewer {
    view: View,
    saves: Saves,
    font: Font,
    /// The art that was read before the window opened, until the first frame shows it.
    first_art: Option<Art>,
    gallery: Option<Gallery>,
    controls: Controls,
}

pub fn run(view: View, app: App, art: Art) -> CommandResult {
    let saves = Saves::of(&view.file)?;
    let mut viewer = SpriteViewer {
        view,
        saves,
        font: Font::default(),
        first_art: Some(art),
        gallery: None,
        controls: Controls::default(),
    };
    let mut bake_warnings = BakeWarnings::default();
    app.run(Library::new(), move |frame| {
        bake_warnings.print_new(frame);
        viewer.update(frame);
    })?;
    Ok(())
}

impl View {
    /// A save can change the file's kind, and a key the flags, so both are checked again.
    fn reload(&self) -> spritekiln::Result<Art> {
        let kind = self.reader.kind(&self.file, &self.selection)?;
        self.reader.load(&self.file, kind, &self.selection, TEXT_COLOR)
    }
}

impl SpriteViewer {
    fn update(&mut self, frame: &mut Frame) {
        let is_saved = self.saves.poll();
        let switches = frame.input().key_pressed(Key::KeyP);
        self.view.selection.as_parts ^= switches;
        let art =
            self.first_art.take().map(Ok).or_else(|| (is_saved || switches).then(|| self.view.reload()));
        if let Some(Ok(art)) = &art {
            self.saves.watch_linked(art.linked_files());
        }
        if let Some(art) = art
            && let Err(error) = self.show(art, frame)
        {
            self.view.selection.as_parts ^= switches;
            show_error(frame, &*error);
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

    fn show(&mut self, art: spritekiln::Result<Art>, frame: &mut Frame) -> CommandResult {
        let art = art?;
        let mut file = Library::new();
        file.add(art.clone())?;
        self.gallery = Some(Gallery::new(&file, art, frame, &self.font, self.view.zoom)?);
        print_warnings(&file);
        let title = self.view.file.display();
        let sprites = file.sprites().count();
        let warnings = file.warnings().len();
        let mode = if self.view.selection.as_parts { " as parts" } else { "" };
        frame.set_title(format!("{title}{mode}: {sprites} sprites, {warnings} warnings"));
        Ok(())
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
