mod board;
mod markers;
mod pages;

use std::path::PathBuf;

use clap::Args;
use spritekiln::Reloader;
use spritekiln::prelude::*;

use self::board::{Board, WINDOW};
use crate::Outcome;
use crate::flags::{SelectionFlags, positive};
use crate::reader::{Reader, print_warnings};

/// Show a file's clips, sprites, pivots, hit shapes and atlas pages, and follow it as it is saved
///
/// Scroll or press + and - to zoom, drag to pan, 0 to see everything and M to hide the markers.
/// Space pauses the clips, the arrow keys step through them, and Escape quits.
#[derive(Args)]
pub struct View {
    /// An SVG, a bitmap, a sheet's XML or JSON, or a font
    file: PathBuf,
    /// The scale of the atlas pages, in pixels to a design unit
    #[arg(short, long, default_value_t = 1.0, value_parser = positive)]
    zoom: f32,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    reader: Reader,
}

struct Viewer {
    title: String,
    file: Library,
    reloader: Reloader,
    font: Font,
    atlas_zoom: f32,
    board: Option<Board>,
    /// The device that holds the board's pages.
    device: Option<spritekiln::wgpu::Device>,
    /// The zoom and the centre, once the user has chosen them.
    view: Option<(f32, Vec2)>,
    grabbed: Option<Vec2>,
    shows_markers: bool,
    is_paused: bool,
}

impl View {
    pub fn run(self) -> Outcome {
        let (mut file, mut reloader) = (Library::new(), Reloader::new()?);
        file.add(
            reloader.watch(&self.file, move |path| self.reader.load(path, &self.selection, Color::WHITE))?,
        )?;
        BakeOptions::new(self.zoom).measure(&file)?;
        let title = self.file.display().to_string();
        let app = App::new(&title, WINDOW).scaling(Scaling::Expand).background(Color::hex(0x1a1c25));
        let mut viewer = Viewer {
            title,
            file,
            reloader,
            font: Font::default(),
            atlas_zoom: self.zoom,
            board: None,
            device: None,
            view: None,
            grabbed: None,
            shows_markers: true,
            is_paused: false,
        };
        Ok(app.run(Library::new(), move |frame| viewer.update(frame))?)
    }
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
        self.steer(frame);
        let input = frame.input();
        let step =
            isize::from(input.key_pressed(Key::ArrowRight)) - isize::from(input.key_pressed(Key::ArrowLeft));
        self.is_paused = (self.is_paused ^ input.key_pressed(Key::Space)) || step != 0;
        if let Some(board) = &mut self.board {
            board.play(if self.is_paused { 0.0 } else { frame.delta() }, step);
            board.draw(frame.list(), self.shows_markers);
        }
    }

    fn steer(&mut self, frame: &mut Frame) {
        let Some(Board { bounds, .. }) = self.board else { return };
        let (input, whole) = (frame.input(), ((WINDOW / bounds.size()).min_element(), bounds.center()));
        let (zoom, center) = self.view.unwrap_or(whole);
        let notches = input.wheel().y + f32::from(input.key_pressed(Key::Equal))
            - f32::from(input.key_pressed(Key::Minus));
        self.grabbed = self.grabbed.or(input.pointer()).filter(|_| input.button_down(Button::Left));
        if input.key_pressed(Key::Digit0) {
            self.view = None;
        } else if notches != 0.0 {
            let (closer, fixed) = (
                (zoom * 1.25f32.powf(notches)).clamp(whole.0 / 4.0, whole.0 * 200.0),
                input.pointer().unwrap_or(center),
            );
            self.view = Some((closer, fixed + (center - fixed) * zoom / closer));
        } else if let Some((grabbed, pointer)) = self.grabbed.zip(input.pointer()) {
            self.view = Some((zoom, center + grabbed - pointer));
        }
        self.shows_markers ^= input.key_pressed(Key::KeyM);
        if input.key_pressed(Key::Escape) {
            frame.exit();
        }
        let (zoom, center) = self.view.unwrap_or(whole);
        frame.set_zoom(zoom, center);
    }
}
