//! Fonts, layout and editing, with no GPU.

mod bitmap_fonts;
mod carets;
mod color_fonts;
mod field_edits;
mod field_properties;
mod field_selections;
mod fitting;
mod fixtures;
mod markup;
mod outline_fonts;
mod spans;
