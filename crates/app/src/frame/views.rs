//! The views of a frame: one draw list for each camera that the game draws through.

use spritekiln_core::{Camera, DrawList};

/// A draw list, and the camera that it is seen through.
#[derive(Debug)]
pub(super) struct View {
    pub list: DrawList,
    pub camera: Camera,
}

impl View {
    fn new(camera: Camera) -> Self {
        Self { list: DrawList::new(), camera }
    }
}

/// The views of a frame, from the bottom one up. There is always at least one.
#[derive(Debug)]
pub(super) struct Views {
    /// Lists keep their memory for later frames, so there can be more views than are in use.
    views: Vec<View>,
    /// The index of the view being drawn in, which is the last one in use.
    current: usize,
}

impl Views {
    pub fn new(camera: Camera) -> Self {
        Self { views: vec![View::new(camera)], current: 0 }
    }

    /// Goes back to a single empty view.
    pub fn reset(&mut self, camera: Camera) {
        for view in &mut self.views {
            view.list.clear();
        }
        self.current = 0;
        self.views[0].camera = camera;
    }

    /// Begins a new view, unless the current one is empty or already has this camera.
    pub fn set_camera(&mut self, camera: Camera) {
        let view = &self.views[self.current];
        if !view.list.is_empty() && view.camera != camera {
            self.current += 1;
        }
        if self.current == self.views.len() {
            self.views.push(View::new(camera));
        }
        self.views[self.current].camera = camera;
    }

    /// Makes a list the last view, whatever the cameras below it. `list` is left empty.
    #[cfg(feature = "egui")]
    pub fn push_on_top(&mut self, list: &mut DrawList, camera: Camera) {
        self.current += 1;
        if self.current == self.views.len() {
            self.views.push(View::new(camera));
        }
        let view = self.current_mut();
        view.camera = camera;
        std::mem::swap(&mut view.list, list);
    }

    pub fn current_index(&self) -> usize {
        self.current
    }

    #[inline]
    pub fn current_mut(&mut self) -> &mut View {
        &mut self.views[self.current]
    }

    pub fn list_mut(&mut self, index: usize) -> &mut DrawList {
        &mut self.views[index].list
    }

    /// The list and the camera of each view in use, in the form that the renderer takes.
    pub fn in_use(&self) -> impl Iterator<Item = (&DrawList, Camera)> + Clone {
        self.views[..=self.current].iter().map(|view| (&view.list, view.camera))
    }
}
