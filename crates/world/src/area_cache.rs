//! Keeps what was built for the areas around the last few views.
//!
//! An area is only proposed at first, and is built once a few later views have lain in it too. So a camera that jumps about,
//! or content that changes in every frame, never pays for what it would not use again.

use spritekiln_core::Rect;

/// So many cameras can look at one world or map, and each keep its own area.
const MAX_AREAS: usize = 4;
/// An area reaches past its view by this share of the view's size, on each side.
const MARGIN: f32 = 0.25;
/// An area is of no use to a view that is this many times smaller, since most of what it holds would be out of sight.
const MAX_SIZE_RATIO: f32 = 3.0;

/// An area is built for the view that comes after this many in it.
const VIEWS_BEFORE_BUILD: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct CachedArea<T> {
    pub area: Rect,
    /// There is none until the area is built.
    pub content: Option<T>,
    views: u32,
}

impl<T> CachedArea<T> {
    /// Counts a view, and gives the content if it is there or is due to be built.
    pub fn content_for_view(&mut self, build: impl FnOnce(Rect) -> T) -> Option<&mut T> {
        if self.views < VIEWS_BEFORE_BUILD {
            self.views += 1;
            return None;
        }
        Some(self.content.get_or_insert_with(|| build(self.area)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct AreaCache<T> {
    /// The one that was used last is last.
    areas: Vec<CachedArea<T>>,
}

impl<T> Default for AreaCache<T> {
    fn default() -> Self {
        Self { areas: Vec::new() }
    }
}

impl<T> AreaCache<T> {
    /// The area that suits a view, if there is one.
    pub fn find(&mut self, view: Rect) -> Option<&mut CachedArea<T>> {
        let suits = |cached: &CachedArea<T>| {
            cached.area.encloses(view) && cached.area.size().cmple(view.size() * MAX_SIZE_RATIO).all()
        };
        let position = self.areas.iter().rposition(suits)?;
        self.areas[position..].rotate_left(1);
        self.areas.last_mut()
    }

    /// Adds the area around a view, with nothing built, unless there is one that suits it.
    pub fn propose(&mut self, view: Rect) {
        if self.find(view).is_some() {
            return;
        }
        if self.areas.len() == MAX_AREAS {
            self.areas.remove(0);
        }
        self.areas.push(CachedArea { area: view.expanded(view.size() * MARGIN), content: None, views: 1 });
    }

    pub fn retain(&mut self, keep: impl FnMut(&CachedArea<T>) -> bool) {
        self.areas.retain(keep);
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut CachedArea<T>> {
        self.areas.iter_mut()
    }
}
