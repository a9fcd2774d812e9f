//! A map editor: egui's panels over a world that zooms. It draws only when something has changed.
//!
//! Pick a piece on the left and click to place it, or drag the pieces that are there. Drag the ground to pan, and turn
//! the wheel to zoom. Drop an SVG, a PNG or a Lottie file on the window to add its sprites to the palette.

mod ground;
mod palette;
mod panels;
mod scene;
mod theme;
mod tools;
mod view;

use spritekiln::prelude::*;

use self::palette::Palette;
use self::scene::Scene;
use self::tools::Tool;
use self::view::View;

const SIZE: Vec2 = vec2(1120.0, 680.0);

struct Editor {
    ground: SpriteId,
    palette: Palette,
    scene: Scene,
    view: View,
    tool: Tool,
    /// What the status bar says.
    message: String,
    title: String,
    frames_drawn: u64,
}

impl Editor {
    fn new(library: &mut Library) -> spritekiln::Result<Self> {
        let palette = Palette::load(library)?;
        Ok(Self {
            ground: library.insert("ground", ground::drawing()?)?,
            scene: Scene::village(library)?,
            palette,
            view: View::whole(),
            tool: Tool::Select,
            message: "Drop an SVG, a PNG or a Lottie file here to add its sprites.".to_owned(),
            title: String::new(),
            frames_drawn: 0,
        })
    }

    fn update(&mut self, frame: &mut Frame) {
        if self.frames_drawn == 0 {
            theme::apply(&frame.egui_context());
        }
        self.frames_drawn += 1;
        self.import_dropped_files(frame);
        self.view.zoom_with_wheel(frame);
        self.use_tool(frame);
        if let Err(error) = frame.egui(|ui, frame| self.show_panels(ui, frame)) {
            frame.fail(error);
        }
        self.draw_world(frame);
        self.update_title(frame);
    }

    fn import_dropped_files(&mut self, frame: &mut Frame) {
        let files: Vec<_> = frame.input().dropped_files().cloned().collect();
        for file in files {
            match self.palette.import(&file, frame.library_mut()) {
                Ok(Some(first)) => {
                    self.message = format!("Added {}. Click to place it.", file.name());
                    self.tool = Tool::Place(first);
                }
                Ok(None) => self.message = format!("{} has no sprites.", file.name()),
                Err(error) => self.message = error.to_string(),
            }
        }
    }

    fn draw_world(&self, frame: &mut Frame) {
        let camera = self.view.camera(frame);
        frame.set_camera(camera);
        frame.draw(Sprite::new(self.ground));
        self.scene.draw(frame, &camera);
        self.draw_tool(frame, &camera);
        if frame.input().is_file_hovering() {
            frame.draw(Sprite::rect(camera.visible_area()).tinted(theme::ACCENT.with_alpha(0.3)));
        }
    }

    fn update_title(&mut self, frame: &mut Frame) {
        let title = format!("{} at {:.0}%", self.scene.name, self.view.zoom * 100.0);
        if title != self.title {
            frame.set_title(&title);
            self.title = title;
        }
    }
}

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    let mut editor = Editor::new(&mut library)?;
    let app = App::new("Editor", SIZE).scaling(Scaling::Expand).background(ground::SEA).on_demand(true);
    app.run(library, move |frame| editor.update(frame))
}
