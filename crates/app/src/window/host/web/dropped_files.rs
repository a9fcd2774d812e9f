//! Reads the files that are dropped on the canvas.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::Uint8Array;
use web_sys::{DragEvent, File};

use super::listeners::Listener;
use super::page::Page;
use crate::DroppedFile;
use crate::input::RawEvent;

struct DropZone {
    page: Rc<Page>,
    is_hovering: Cell<bool>,
}

type Reaction = fn(&DropZone, &DragEvent);

pub(super) fn listen(page: &Rc<Page>) -> [Listener; 3] {
    let zone = Rc::new(DropZone { page: page.clone(), is_hovering: Cell::new(false) });
    let reactions: [(_, Reaction); 3] =
        [("dragover", DropZone::hover), ("dragleave", DropZone::leave), ("drop", DropZone::take_files)];
    reactions.map(|(name, react)| {
        let zone = zone.clone();
        Listener::new(&page.canvas, name, move |event: DragEvent| {
            if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
                // Otherwise the browser would leave the game to show the file.
                event.prevent_default();
                react(&zone, &event);
            }
        })
    })
}

impl DropZone {
    fn hover(&self, event: &DragEvent) {
        self.follow_pointer(event);
        if !self.is_hovering.get() {
            self.is_hovering.set(true);
            self.page.inbox.push_event(RawEvent::FileHovered(None));
        }
    }

    fn leave(&self, _: &DragEvent) {
        self.is_hovering.set(false);
        self.page.inbox.push_event(RawEvent::FileHoverCancelled);
    }

    fn take_files(&self, event: &DragEvent) {
        let files = event.data_transfer().and_then(|data| data.files()).filter(|files| files.length() > 0);
        let Some(files) = files else { return self.leave(event) };
        // The list is emptied when the event ends.
        let files: Vec<File> = (0..files.length()).filter_map(|index| files.get(index)).collect();
        self.follow_pointer(event);
        self.is_hovering.set(false);
        let inbox = self.page.inbox.clone();
        super::spawn(async move {
            for file in files {
                let bytes = read(&file).await;
                inbox.push_event(RawEvent::FileDropped(DroppedFile::in_memory(file.name(), bytes)));
            }
        });
    }

    /// A drag gives no pointer events.
    fn follow_pointer(&self, event: &DragEvent) {
        let point = Vec2::new(event.offset_x() as f32, event.offset_y() as f32);
        let pixel = point * self.page.window.device_pixel_ratio() as f32;
        self.page.inbox.push_event(RawEvent::PointerMoved(pixel));
    }
}

async fn read(file: &File) -> Result<Arc<[u8]>, String> {
    DroppedFile::check_size(file.size() as u64)?;
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| "the browser cannot read it")?;
    Ok(Uint8Array::new(&buffer).to_vec().into())
}
