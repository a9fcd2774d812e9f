//! A box that the player types in. Each file here adds the methods for one job.

mod admission;
mod boundaries;
mod drawing;
mod editing;
mod history;
mod keymap;
mod keys;
mod navigation;
mod pointer;
mod scrolling;
mod view;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::{Color, Rect, Text};

use self::history::History;
pub use self::keymap::{EditKey, Keymap, Keystroke};
pub use self::keys::KeyOutcome;
use self::navigation::Navigator;
use self::pointer::Pointer;
use self::view::{Preedit, navigator_for};
use crate::TextStyle;

const DEFAULT_SELECTION_COLOR: Color = Color::rgba(64, 140, 255, 128);

/// A box that the player types in, with a caret, a selection, undo and an input method's pre-edit text.
///
/// In an `App`, `frame.edit_text(&mut field)` gives it the frame's input. In a loop of your own, give it your events
/// through [`insert`](Self::insert), [`press_key`](Self::press_key), [`compose`](Self::compose),
/// [`press_at`](Self::press_at) and [`set_time`](Self::set_time). Draw it with `list.push(&field)`, over a background of
/// your own.
///
/// Its indices are bytes of its [string](Self::string), and none of them is ever inside a
/// [cluster](spritekiln_core::Cluster). Its text is never read as markup.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// # let style = TextStyle::new(&Font::parse(dejavu::sans::regular())?, 20.0);
/// let mut name = TextField::new(&style, Rect::new([20.0, 20.0], [300.0, 32.0])).max_length(12);
/// name.insert("Zoë!");
/// name.press_key(Keystroke::new(EditKey::Backspace));
/// assert_eq!(name.string(), "Zoë");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct TextField {
    settings: Settings,
    string: String,
    preedit: Option<Preedit>,
    /// The string with the pre-edit text in it, laid out, and the selection in that.
    view: Navigator,
    placeholder: Option<Text>,
    history: History,
    /// Where the top left of the area is in the text's own space.
    scroll: Vec2,
    has_focus: bool,
    pointer: Pointer,
    time: Option<f64>,
    /// The seconds since the caret last moved.
    idle_seconds: f32,
}

#[derive(Clone)]
struct Settings {
    style: TextStyle,
    area: Rect,
    is_multiline: bool,
    max_length: usize,
    filter: Option<Arc<dyn Fn(char) -> bool + Send + Sync>>,
    clears_on_submit: bool,
    placeholder: String,
    selection_color: Color,
    layer: i32,
    keymap: Keymap,
}

impl fmt::Debug for TextField {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("TextField");
        fields.field("string", &self.string).field("selection", &self.selection()).finish_non_exhaustive()
    }
}

impl TextField {
    /// An empty field of one line, without the focus. The text has the style's [colour](TextStyle::color), or is white.
    /// The area takes the place of the style's wrapping, box and anchor.
    pub fn new(style: &TextStyle, area: Rect) -> Self {
        let settings = Settings {
            style: style.clone(),
            area,
            is_multiline: false,
            max_length: usize::MAX,
            filter: None,
            clears_on_submit: false,
            placeholder: String::new(),
            selection_color: DEFAULT_SELECTION_COLOR,
            layer: 0,
            keymap: Keymap::default(),
        };
        let mut field = Self {
            view: navigator_for("", &settings),
            settings,
            string: String::new(),
            preedit: None,
            placeholder: None,
            history: History::default(),
            scroll: Vec2::ZERO,
            has_focus: false,
            pointer: Pointer::default(),
            time: None,
            idle_seconds: 0.0,
        };
        field.reveal_caret();
        field
    }

    /// Lets it have many lines, which wrap to its width and scroll. Enter then starts a line, and submits only with
    /// Control or Command.
    #[must_use]
    pub fn multiline(mut self) -> Self {
        self.settings.is_multiline = true;
        self.apply_settings();
        self
    }

    /// Limits what is added from now on, to this many clusters and 64 bytes for each. No field holds more than 64 KiB.
    #[must_use]
    pub fn max_length(mut self, clusters: usize) -> Self {
        self.settings.max_length = clusters;
        self
    }

    /// Takes only the characters that pass a test, such as digits, or those that its font has.
    #[must_use]
    pub fn filter(mut self, is_accepted: impl Fn(char) -> bool + Send + Sync + 'static) -> Self {
        self.settings.filter = Some(Arc::new(is_accepted));
        self
    }

    /// Makes it empty each time that it is submitted, as a chat's field is.
    #[must_use]
    pub fn clears_on_submit(mut self) -> Self {
        self.settings.clears_on_submit = true;
        self
    }

    /// Sets a hint that shows faintly while it is empty.
    #[must_use]
    pub fn placeholder(mut self, hint: &str) -> Self {
        hint.clone_into(&mut self.settings.placeholder);
        self.apply_settings();
        self
    }

    /// Sets the colour behind what is selected. It is a translucent blue by default.
    #[must_use]
    pub fn selection_color(mut self, color: Color) -> Self {
        self.settings.selection_color = color;
        self
    }

    /// Sets the [layer](spritekiln_core::Sprite::layer) that it is drawn on.
    #[must_use]
    pub fn layer(mut self, layer: i32) -> Self {
        self.settings.layer = layer;
        self
    }

    /// Chooses whose shortcuts it has. An `App` does this for you, also in a browser, where the default cannot know.
    pub fn set_keymap(&mut self, keymap: Keymap) {
        self.settings.keymap = keymap;
    }

    /// Changes its font, size or colour.
    pub fn set_style(&mut self, style: &TextStyle) {
        self.settings.style = style.clone();
        self.apply_settings();
    }

    /// The area of the world that it shows its text in.
    pub fn area(&self) -> Rect {
        self.settings.area
    }

    /// Moves or resizes it.
    pub fn set_area(&mut self, area: Rect) {
        let is_resized = area.size() != self.settings.area.size();
        self.settings.area = area;
        if is_resized {
            self.apply_settings();
        }
    }

    /// What it holds, without an input method's pre-edit text.
    pub fn string(&self) -> &str {
        &self.string
    }

    /// The text as it is laid out, with any pre-edit text. It tells which characters are [missing](Text::missing).
    pub fn text(&self) -> &Text {
        &self.view.text
    }

    /// The bytes that are selected. It is empty at the caret if none are.
    pub fn selection(&self) -> Range<usize> {
        match &self.preedit {
            Some(preedit) => preedit.replaced.clone(),
            None => self.view.selection().range(),
        }
    }

    /// The text that is selected.
    pub fn selected(&self) -> &str {
        &self.string[self.selection()]
    }

    /// Whether it is the field that the player types in. Only then does it show its caret and its selection.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Gives it the focus, or takes that away, which drops any pre-edit text. Fields do not know of each other, so
    /// take the focus from one when you give it to another.
    pub fn set_focus(&mut self, has_focus: bool) {
        if has_focus == self.has_focus {
            return;
        }
        self.has_focus = has_focus;
        if has_focus {
            self.note_caret_moved();
        } else {
            self.end_composition();
            self.release();
        }
    }

    /// Tells it the time, in seconds on any one clock, for the caret's blinking and for knowing a double click.
    pub fn set_time(&mut self, seconds: f64) {
        let elapsed = (seconds - self.time.unwrap_or(seconds)).max(0.0) as f32;
        self.time = Some(seconds);
        self.idle_seconds += elapsed;
        self.pointer.advance(elapsed);
    }
}
