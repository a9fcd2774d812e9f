//! The window for a file of sprites.

use spritekiln::Reloader;
use spritekiln::prelude::*;

use super::View;
use super::board::Board;
use super::steering::Steering;
use crate::Outcome;
use crate::reader::print_warnings;

struct Viewer {
    title: String,
    file: Library,
    reloader: Reloader,
    font: Font,
    atlas_zoom: f32,
    board: Option<Board>,
    /// The device that holds the board's pages.
    device: Option<spritekiln::wgpu::Device>,
    steering: Steering,
}

pub fn run(view: View, app: App) -> Outcome {
    let (mut file, mut reloader) = (Library::new(), Reloader::new()?);
    file.add(reloader.watch(&view.file, move |path| view.reader.load(path, &view.selection, Color::WHITE))?)?;
    super::bake_options(view.zoom).measure(&file)?;
    let mut viewer = Viewer {
        title: view.file.display().to_string(),
        file,
        reloader,
        font: Font::default(),
        atlas_zoom: view.zoom,
        board: None,
        device: None,
        steering: Steering::default(),
    };
    Ok(app.run(Library::new(), move |frame| viewer.update(frame))?)
}

impl Viewer {
    fn update(&mut self, frame: &mut Frame) {
        let device = frame.renderer().device().clone();
        let is_new_device = self.device.replace(device.clone()) != Some(device);
        let reloaded = self.reloader.poll(&mut self.file).pop().map(|outcome| outcome.map(drop));
        if let Some(outcome) = reloaded.or(is_new_device.then_some(Ok(()))) {
            let board = outcome
                .map_err(Into::into)
                .and_then(|()| Board::new(&self.file, frame, &self.font, self.atlas_zoom));
            match board {
                Ok(board) => {
                    self.board = Some(board);
                    print_warnings(&self.file);
                    frame.set_title(format!(
                        "{}: {} sprites, {} warnings",
                        self.title,
                        self.file.sprites().count(),
                        self.file.warnings().len()
                    ));
                }
                Err(error) => {
                    eprintln!("error: {error}");
                    frame.set_title(error.to_string());
                }
            }
        }
        let input = frame.input();
        let step =
            isize::from(input.key_pressed(Key::ArrowRight)) - isize::from(input.key_pressed(Key::ArrowLeft));
        self.steering.is_paused |= step != 0;
        if let Some(board) = &mut self.board {
            self.steering.steer(frame, board.bounds, 0.0);
            board.play(if self.steering.is_paused { 0.0 } else { frame.delta() }, step);
            board.draw(frame.list(), !self.steering.hides_markers);
        }
    }
}
