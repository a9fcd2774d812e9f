//! A small markup for spans and icons, with placeholders for text that must stay text.

mod isolation;
mod tags;
mod tokens;

use std::collections::BTreeMap;
use std::fmt::Display;

use spritekiln_core::internal::unknown_name;
use spritekiln_core::{Error, Library, Result};

use self::isolation::{has_right_to_left, isolated};
use self::tags::Tag;
use self::tokens::{Token, first_token};
use crate::{Font, Icon, RichText, Span};

/// Messages call markup by this name, since it comes from no file that we know of.
const FILE_NAME: &str = "markup";
const BYTE_ORDER_MARK: char = '\u{feff}';
/// The most tags that can be open at once. Each span holds the names of all those around it.
const MAX_NESTING: usize = 64;
/// A message quotes at most this many characters of the markup.
const QUOTED_CHARACTERS: usize = 24;

/// Reads tags in square brackets into a [`RichText`]. It holds the styles, fonts and icons that tags can name.
///
/// | Markup | Means |
/// | --- | --- |
/// | `[b]`, `[i]`, `[u]`, `[s]` | bold, italic, underlined, struck through |
/// | `[color=#ffc83d]`, `[color=gold]` | a CSS colour |
/// | `[size=24]`, `[size=150%]` | a size in design units, or a share of the size around it |
/// | `[weight=600]` | a [weight](Span::weight) |
/// | `[font=mono]` | a [font](Self::font) |
/// | `[link=shop]` | a [link](Span::link), for hit tests |
/// | `[hero]` | a [style](Self::style) of your own |
/// | `[/b]`, `[/]` | the end of the last tag that is open |
/// | `[icon=coin]` | an [icon](Self::icon), which needs no end |
/// | `{player}` | a value, which is [never read as markup](Self::format) |
/// | `[[`, `]]`, `{{`, `}}` | the bracket itself |
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// let markup = Markup::new().style("name", Span::new().bold().color(Color::hex(0x66ccff)));
/// let line = markup.format("[name]{player}[/name]: {words}", &[("player", &"Ana"), ("words", &"[b]hi")])?;
/// assert_eq!(line.string(), "Ana: [b]hi");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Markup {
    /// The keys are in lower case, since the case of a tag does not matter.
    styles: BTreeMap<String, Span>,
    fonts: BTreeMap<String, Font>,
    icons: BTreeMap<String, Icon>,
}

/// A tag that waits for its end.
struct OpenTag<'a> {
    name: &'a str,
    /// Where it is in the markup.
    byte: usize,
    /// Its look, with that of the tags around it.
    span: Span,
}

/// The reading of one string.
struct Reader<'a> {
    markup: &'a Markup,
    values: &'a [(&'a str, &'a dyn Display)],
    is_right_to_left: bool,
    open_tags: Vec<OpenTag<'a>>,
    text: RichText,
}

impl Markup {
    /// Markup with only the built-in tags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a tag of your own, or changes what `b`, `i`, `u` or `s` looks like. Its spans get its [name](Span::name).
    pub fn style(mut self, name: &str, span: Span) -> Self {
        self.styles.insert(name.to_lowercase(), span.name(name));
        self
    }

    /// Adds a font for `[font=name]`.
    pub fn font(mut self, name: &str, font: &Font) -> Self {
        self.fonts.insert(name.to_owned(), font.clone());
        self
    }

    /// Adds an icon for `[icon=name]`, or replaces it, as when the player picks up another kind of gamepad.
    pub fn icon(mut self, name: &str, icon: Icon) -> Self {
        self.icons.insert(name.to_owned(), icon);
        self
    }

    /// Adds each sprite that a library has now as an [icon](Self::icon), by its own name.
    pub fn icons(mut self, library: &Library) -> Self {
        for (id, name, _) in library.sprites() {
            self.icons.extend(Icon::of_sprite(library, id).map(|icon| (name.to_owned(), icon)));
        }
        self
    }

    /// Reads markup that has no placeholders. Never build it from a player's text: use [`format`](Self::format).
    ///
    /// # Errors
    /// A tag is unknown, has a wrong value or is not closed in order. The error gives its line and column.
    pub fn parse(&self, markup: &str) -> Result<RichText> {
        self.format(markup, &[])
    }

    /// Reads markup, and puts a value in place of each `{name}`. A value is plain text in the look of the tags around
    /// it: its brackets are shown, its line breaks become spaces, and its direction cannot reorder the words outside it.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), or a placeholder has no value. No value can cause an error.
    pub fn format(&self, markup: &str, values: &[(&str, &dyn Display)]) -> Result<RichText> {
        let markup = markup.trim_start_matches(BYTE_ORDER_MARK);
        let is_right_to_left = has_right_to_left(markup);
        let mut reader =
            Reader { markup: self, values, is_right_to_left, open_tags: Vec::new(), text: RichText::new() };
        let mut byte = 0;
        while byte < markup.len() {
            let (token, length) =
                first_token(&markup[byte..]).map_err(|cause| error_at(markup, byte, &cause))?;
            reader.read(token, byte).map_err(|cause| error_at(markup, byte, &cause))?;
            byte += length;
        }
        match reader.open_tags.last() {
            Some(tag) => Err(error_at(markup, tag.byte, &format!("the tag has no `[/{}]`", tag.name))),
            None => Ok(reader.text),
        }
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, token: Token<'a>, byte: usize) -> Result<(), String> {
        let plain = Span::new();
        let span = self.open_tags.last().map_or(&plain, |tag| &tag.span);
        match token {
            Token::Text(string) => self.text.push_string(string, span),
            Token::Placeholder(name) => {
                let value = isolated(&self.value(name)?, self.is_right_to_left);
                self.text.push_string(&value, span);
            }
            Token::Open { name, value } => match self.markup.tag(name, value)? {
                Tag::Icon(icon) => self.text.push_icon(icon, span),
                Tag::Span(_) if self.open_tags.len() == MAX_NESTING => {
                    return Err(format!("tags are nested past the limit of {MAX_NESTING}"));
                }
                Tag::Span(own) => self.open_tags.push(OpenTag { name, byte, span: own.inside(span) }),
            },
            Token::Close(name) => {
                let open = self.open_tags.pop().ok_or("no tag is open")?;
                if !name.is_empty() && name.to_lowercase() != open.name.to_lowercase() {
                    return Err(format!("`[{}]` must be closed first", open.name));
                }
            }
        }
        Ok(())
    }

    fn value(&self, name: &str) -> Result<String, String> {
        match self.values.iter().find(|(other, _)| *other == name) {
            Some((_, value)) => Ok(value.to_string()),
            None => {
                let unknown = unknown_name(name, self.values.iter().map(|(name, _)| *name));
                Err(format!("the placeholder has no value (for a plain bracket, write `{{{{`): {unknown}"))
            }
        }
    }
}

fn error_at(markup: &str, byte: usize, cause: &str) -> Error {
    let (before, after) = markup.split_at(byte);
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    let quoted: String = after.lines().next().unwrap_or_default().chars().take(QUOTED_CHARACTERS).collect();
    Error::file(FILE_NAME, Some(&format!("line {line}, column {column}, at `{quoted}`")), cause)
}
