//! Runs egui: gives it our input, keeps from the game what it takes, and draws its meshes as ours.

mod events;
mod images;
mod output;
mod painting;
mod routing;
mod textures;

use std::sync::Arc;

use egui::os::OperatingSystem;
use glam::Vec2;
use spritekiln_core::{Camera, DrawList};

use self::events::EventQueue;
use self::images::SpriteImages;
pub(crate) use self::output::{apply_platform_output, apply_viewport_commands};
use self::routing::Router;
use self::textures::Textures;
use crate::Cursor;
use crate::alarm::Alarm;

/// egui's context, and all that lasts between its passes.
#[derive(Debug)]
pub(crate) struct Gui {
    pub context: egui::Context,
    pub queue: EventQueue,
    pub router: Router,
    pub textures: Textures,
    pub images: SpriteImages,
    /// What this frame's pass has drawn, in points.
    pub list: DrawList,
    pub camera: Camera,
    /// The shape that egui wants while it has the mouse.
    pub cursor: Cursor,
    /// Whether the game has run egui in this frame.
    pub has_run: bool,
}

impl Gui {
    pub fn new(alarm: Arc<Alarm>, screen: Camera) -> Self {
        let context = egui::Context::default();
        // Otherwise Ctrl+Q would end any game that shows a panel, with no chance to confirm.
        context.options_mut(|options| options.quit_shortcuts.clear());
        // A browser zooms the whole page with the same keys.
        context.options_mut(|options| options.zoom_with_keyboard = !cfg!(target_family = "wasm"));
        context.set_request_repaint_callback(move |request| alarm.ring_after(request.delay));
        Self {
            context,
            queue: EventQueue::default(),
            router: Router::default(),
            textures: Textures::default(),
            images: SpriteImages::default(),
            list: DrawList::new(),
            camera: screen,
            cursor: Cursor::Default,
            has_run: false,
        }
    }

    /// egui picks its shortcuts by the system, which it cannot tell in a browser, and must not in a replay.
    pub fn set_apple_shortcuts(&self, is_on: bool) {
        let is_windows = cfg!(target_os = "windows");
        self.context.set_os(match (is_on, is_windows) {
            (true, _) => OperatingSystem::Mac,
            (false, true) => OperatingSystem::Windows,
            (false, false) => OperatingSystem::Nix,
        });
    }
}

fn to_egui(point: Vec2) -> egui::Pos2 {
    egui::pos2(point.x, point.y)
}

fn from_egui(point: egui::Pos2) -> Vec2 {
    Vec2::new(point.x, point.y)
}
