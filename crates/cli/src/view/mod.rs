mod board;

use std::path::PathBuf;

use clap::Args;
use spritekiln::Reloader;
use spritekiln::prelude::*;
use spritekiln::svg::Fonts;

use self::board::{Board, WINDOW};
use crate::Outcome;
use crate::art_flags::{FontFlags, SheetFlags, positive, print_warnings};

/// Show a file's sprites, pivots, hit shapes and atlas pages, and follow it as it is saved
///
/// Scroll or press + and - to zoom, drag to pan, 0 to see everything, M to hide the markers and Escape to quit.
#[derive(Args)]
pub struct View {
    /// An SVG or SVGZ file
    file: PathBuf,
    /// The scale of the atlas pages, in pixels to a design unit
    #[arg(short, long, default_value_t = 1.0, value_parser = positive)]
    zoom: f32,
    #[command(flatten)]
    sheet: SheetFlags,
    #[command(flatten)]
    fonts: FontFlags,
}

struct Viewer {
    title: String,
    file: Library,
    reloader: Reloader,
    fonts: Fonts,
    atlas_zoom: f32,
    board: Option<Board>,
    /// The device that holds the board's pages.
    device: Option<spritekiln::wgpu::Device>,
    /// The zoom and the centre, once the user has chosen them.
    view: Option<(f32, Vec2)>,
    grabbed: Option<Vec2>,
    shows_markers: bool,
}

impl View {
    pub fn run(self) -> Outcome {
        let (mut file, mut reloader, fonts) = (Library::new(), Reloader::new()?, self.fonts.fonts());
        let options = self.sheet.options(&self.file, fonts.clone());
        file.add(reloader.watch(&self.file, move |path| options.load(path))?)?;
        BakeOptions::new(self.zoom).measure(&file)?;
        let title = self.file.display().to_string();
        let app = App::new(&title, WINDOW).scaling(Scaling::Expand).background(Color::hex(0x1a1c25));
        let mut viewer = Viewer {
            title,
            file,
            reloader,
            fonts,
            atlas_zoom: self.zoom,
            board: None,
            device: None,
            view: None,
            grabbed: None,
            shows_markers: true,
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
                .and_then(|()| Board::new(&self.file, frame, &self.fonts, self.atlas_zoom));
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
        if let Some(board) = &self.board {
            frame.list().extend(
                board.sprites.iter().chain(board.overlays.iter().filter(|_| self.shows_markers)).copied(),
            );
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
