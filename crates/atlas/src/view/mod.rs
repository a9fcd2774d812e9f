//! What one view draws from the atlas, and what it tells the atlas in return.
//!
//! A view's table has an entry for each sprite at each size that it is drawn at, to within a factor of 2. While a
//! list becomes instances, each sprite finds its entry in the `lookup`, and is noted in the `feedback`. Residency
//! then decides which pieces each entry shows, and writes them into the entry's regions.

pub mod entry;
pub mod feedback;
pub mod lookup;
pub mod shortcuts;
pub mod table;
