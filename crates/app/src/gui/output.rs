//! Carries out what egui asks of the platform.

use egui::{CursorIcon, OutputCommand, ViewportCommand};
use spritekiln_core::Rect;

use super::from_egui;
use crate::{Cursor, Frame};

pub(crate) fn apply_platform_output(frame: &mut Frame, output: egui::PlatformOutput, pixels_per_point: f32) {
    for command in output.commands {
        if let OutputCommand::CopyText(text) = command {
            frame.copy_text(text);
        }
    }
    if let Some(ime) = output.ime {
        let caret = ime.cursor_rect * pixels_per_point;
        frame.requests.caret = Some(Rect { min: from_egui(caret.min), max: from_egui(caret.max) });
        if ime.should_interrupt_composition {
            frame.cancel_composition();
        }
    }
    frame.gui().cursor = cursor_for(output.cursor_icon);
}

pub(crate) fn apply_viewport_commands(frame: &mut Frame, commands: Vec<ViewportCommand>) {
    for command in commands {
        match command {
            ViewportCommand::Close => frame.exit(),
            ViewportCommand::Title(title) => frame.set_title(title),
            ViewportCommand::Fullscreen(is_on) => frame.set_fullscreen(is_on),
            ViewportCommand::RequestCut => frame.gui().queue.send(egui::Event::Cut),
            ViewportCommand::RequestCopy => frame.gui().queue.send(egui::Event::Copy),
            ViewportCommand::RequestPaste => {
                if let Some(text) = frame.clipboard.text() {
                    frame.gui().queue.push(&crate::input::RawEvent::paste(&text));
                }
            }
            _ => {}
        }
    }
}

fn cursor_for(icon: CursorIcon) -> Cursor {
    use CursorIcon::*;
    match icon {
        Default | ContextMenu => Cursor::Default,
        None => Cursor::Hidden,
        Help => Cursor::Help,
        PointingHand => Cursor::Pointer,
        Progress => Cursor::Progress,
        Wait => Cursor::Wait,
        Cell | Crosshair => Cursor::Crosshair,
        Text | VerticalText => Cursor::Text,
        Alias | Copy => Cursor::Copy,
        Move | AllScroll => Cursor::Move,
        NoDrop | NotAllowed => Cursor::NotAllowed,
        Grab => Cursor::Grab,
        Grabbing => Cursor::Grabbing,
        ResizeHorizontal | ResizeEast | ResizeWest | ResizeColumn => Cursor::ResizeHorizontal,
        ResizeVertical | ResizeNorth | ResizeSouth | ResizeRow => Cursor::ResizeVertical,
        ResizeNeSw | ResizeNorthEast | ResizeSouthWest => Cursor::ResizeNeSw,
        ResizeNwSe | ResizeNorthWest | ResizeSouthEast => Cursor::ResizeNwSe,
        ZoomIn => Cursor::ZoomIn,
        ZoomOut => Cursor::ZoomOut,
    }
}
