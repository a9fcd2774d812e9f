//! Tests `App` through replays, as a game would test itself.

mod devices;
mod egui_input;
mod egui_pictures;
mod fetching;
mod input;
mod on_demand;
mod stage;
mod text_fields;
mod ways_out;
