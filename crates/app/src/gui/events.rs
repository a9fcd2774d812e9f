//! Translates our input into egui's.

use std::path::Path;
use std::sync::Arc;

use egui::{Event, ImeEvent, PointerButton};
use glam::Vec2;
use winit::event::TouchPhase;

use super::to_egui;
use crate::input::{MAX_EVENTS, RawEvent};
use crate::{Button, DroppedFile, Key, KeyPress, Modifiers};

/// The input that waits for egui's next pass. Positions are in physical pixels until then, as egui's zoom may change.
#[derive(Debug, Default)]
pub(crate) struct EventQueue {
    events: Vec<Event>,
    hovered_files: Vec<egui::HoveredFile>,
    dropped_files: Vec<DroppedFile>,
    modifiers: egui::Modifiers,
    pointer: Option<Vec2>,
    /// What egui knows each held key as. A release tells only the place.
    held_keys: Vec<(Key, egui::Key)>,
}

impl EventQueue {
    pub fn push(&mut self, event: &RawEvent) {
        match event {
            RawEvent::KeyPressed(press) => self.press_key(press),
            RawEvent::KeyReleased(key) => self.release_key(*key),
            RawEvent::Modifiers(modifiers) => {
                self.modifiers = modifiers_for(*modifiers);
                self.send(Event::ModifiersChanged(self.modifiers));
            }
            RawEvent::Button(button, state) => self.set_button(*button, state.is_pressed()),
            RawEvent::PointerMoved(pixel) => {
                self.pointer = Some(*pixel);
                self.send(Event::PointerMoved(to_egui(*pixel)));
            }
            RawEvent::PointerLeft => self.send(Event::PointerGone),
            RawEvent::Wheel(notches) => self.send(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: to_egui(*notches).to_vec2(),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers: self.modifiers,
            }),
            RawEvent::Touch { id, phase, pixel } => self.send(Event::Touch {
                device_id: egui::TouchDeviceId(0),
                id: egui::TouchId(*id),
                phase: phase_for(*phase),
                pos: to_egui(*pixel),
                force: None,
            }),
            RawEvent::Text(text) => self.send(Event::Text(text.clone())),
            RawEvent::ImePreedit { text, cursor } => {
                let characters_before = |offset| text[..offset].chars().count();
                let active_range_chars =
                    cursor.as_ref().map(|bytes| characters_before(bytes.start)..characters_before(bytes.end));
                self.send(Event::Ime(ImeEvent::Preedit { text: text.clone(), active_range_chars }));
            }
            RawEvent::ImeCommit(text) => self.send(Event::Ime(ImeEvent::Commit(text.clone()))),
            RawEvent::Paste(text) => self.send(Event::Paste(text.clone())),
            RawEvent::FileHovered(path) => {
                self.hovered_files.push(egui::HoveredFile { path: path.clone(), ..Default::default() });
            }
            RawEvent::FileHoverCancelled => self.hovered_files.clear(),
            RawEvent::FileDropped(file) => {
                self.hovered_files.clear();
                self.dropped_files.push(file.clone());
            }
            RawEvent::Focused(has_focus) => self.send(Event::WindowFocused(*has_focus)),
            RawEvent::PointerCovered
            | RawEvent::MouseMotion(_)
            | RawEvent::Gamepad(..)
            | RawEvent::CloseRequested
            | RawEvent::Suspended => {}
        }
    }

    pub fn send(&mut self, event: Event) {
        if self.events.len() < MAX_EVENTS {
            self.events.push(event);
        }
    }

    pub fn set_button(&mut self, button: Button, pressed: bool) {
        let Some(pixel) = self.pointer else { return };
        let button = match button {
            Button::Left => PointerButton::Primary,
            Button::Right => PointerButton::Secondary,
            Button::Middle => PointerButton::Middle,
            Button::Back => PointerButton::Extra1,
            Button::Forward => PointerButton::Extra2,
        };
        self.send(Event::PointerButton { pos: to_egui(pixel), button, pressed, modifiers: self.modifiers });
    }

    /// Lets go of the buttons with no click. egui has no event for that, so its state is reset.
    pub fn cancel_pointer(&mut self, context: &egui::Context) {
        self.events.retain(|event| !matches!(event, Event::PointerButton { .. }));
        context.input_mut(|input| input.pointer = egui::PointerState::default());
        context.stop_dragging();
        self.send(Event::PointerGone);
    }

    pub fn release_keys(&mut self) {
        while let Some(&(key, _)) = self.held_keys.first() {
            self.release_key(key);
        }
        self.push(&RawEvent::Modifiers(Modifiers::default()));
    }

    /// Drops what egui was not shown in time to act on.
    pub fn discard(&mut self) {
        self.events.retain(|event| matches!(event, Event::Key { pressed: false, .. }));
        self.hovered_files.clear();
        self.dropped_files.clear();
    }

    /// Empties the queue into the input of a pass.
    pub fn take(&mut self, pixels_per_point: f32) -> egui::RawInput {
        let mut events = std::mem::take(&mut self.events);
        for event in &mut events {
            if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } | Event::Touch { pos, .. } =
                event
            {
                *pos = *pos / pixels_per_point;
            }
        }
        let dropped_files = self.dropped_files.drain(..).map(|file| Arc::new(EguiFile(file)) as _).collect();
        egui::RawInput {
            events,
            hovered_files: self.hovered_files.clone(),
            dropped_files,
            ..Default::default()
        }
    }

    fn press_key(&mut self, press: &KeyPress) {
        let by_character =
            press.character.and_then(|character| egui::Key::from_name(character.encode_utf8(&mut [0; 4])));
        let Some(key) = by_character.or(egui::Key::from_name(press.logical_key.name())) else { return };
        let modifiers = modifiers_for(press.modifiers);
        let is_only_shift = press.modifiers.shift && !press.modifiers.is_shortcut();
        match key {
            egui::Key::C | egui::Key::Insert if modifiers.command => self.send(Event::Copy),
            egui::Key::X if modifiers.command => self.send(Event::Cut),
            egui::Key::Delete if is_only_shift && cfg!(target_os = "windows") => self.send(Event::Cut),
            _ => {
                self.held_keys.retain(|(place, _)| *place != press.key);
                self.held_keys.push((press.key, key));
                let physical_key = egui::Key::from_name(press.key.name());
                self.send(Event::Key {
                    key,
                    physical_key,
                    pressed: true,
                    repeat: press.is_repeat,
                    modifiers,
                });
            }
        }
    }

    fn release_key(&mut self, place: Key) {
        let Some(index) = self.held_keys.iter().position(|(other, _)| *other == place) else { return };
        let (_, key) = self.held_keys.remove(index);
        let physical_key = egui::Key::from_name(place.name());
        self.send(Event::Key { key, physical_key, pressed: false, repeat: false, modifiers: self.modifiers });
    }
}

fn modifiers_for(modifiers: Modifiers) -> egui::Modifiers {
    egui::Modifiers {
        alt: modifiers.alt,
        ctrl: modifiers.control,
        shift: modifiers.shift,
        mac_cmd: modifiers.logo && modifiers.command && !modifiers.control,
        command: modifiers.command,
    }
}

fn phase_for(phase: TouchPhase) -> egui::TouchPhase {
    match phase {
        TouchPhase::Started => egui::TouchPhase::Start,
        TouchPhase::Moved => egui::TouchPhase::Move,
        TouchPhase::Ended => egui::TouchPhase::End,
        TouchPhase::Cancelled => egui::TouchPhase::Cancel,
    }
}

#[derive(Debug)]
struct EguiFile(DroppedFile);

impl egui::DroppedFile for EguiFile {
    fn path(&self) -> &Path {
        self.0.path().unwrap_or(self.0.name().as_ref())
    }

    #[cfg(not(target_family = "wasm"))]
    fn bytes(&self) -> Result<Vec<u8>, String> {
        self.0.read().map_err(|error| error.to_string())
    }

    #[cfg(target_family = "wasm")]
    fn bytes_async(&self) -> std::pin::Pin<Box<dyn Future<Output = Result<Vec<u8>, String>> + '_>> {
        Box::pin(async { self.0.read().map_err(|error| error.to_string()) })
    }
}
