//! Parses the text and XML forms of a BMFont into one list of tags.

use std::collections::HashMap;

use spritekiln_files::internal::{Record, xml};

/// A line of the text form, an element of the XML form, or a record of the binary form.
pub(super) struct Tag {
    pub name: String,
    place: Place,
    values: HashMap<String, String>,
}

/// Where a tag is in its file, counted from 1.
enum Place {
    Line(u32),
    /// Among the records of its name.
    Record(u32),
}

impl Tag {
    pub fn of_record<'a>(
        name: &str,
        number: u32,
        values: impl IntoIterator<Item = (&'a str, String)>,
    ) -> Self {
        let values = values.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Self { name: name.to_owned(), place: Place::Record(number), values }
    }

    /// What messages call the tag.
    pub fn location(&self) -> String {
        match self.place {
            Place::Line(line) => format!("`{}` on line {line}", self.name),
            Place::Record(number) => format!("`{}` number {number}", self.name),
        }
    }
}

impl Record for Tag {
    fn text(&self, key: &str) -> Option<String> {
        self.values.get(key).cloned()
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Tag>, String> {
    if text.trim_start().starts_with('<') { parse_xml(text) } else { Ok(parse_lines(text)) }
}

fn parse_xml(text: &str) -> Result<Vec<Tag>, String> {
    let document = xml::parse(text)?;
    let mut tags = Vec::new();
    // Lines are counted on from the last element, since counting from the top each time is quadratic.
    let mut line = 1;
    let mut counted_to = 0;
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        // An element that comes from an entity lies earlier in the text than the one before it.
        let start = element.range().start.max(counted_to);
        line += text[counted_to..start].matches('\n').count() as u32;
        counted_to = start;
        let values =
            element.attributes().map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()));
        tags.push(Tag {
            name: element.tag_name().name().to_owned(),
            place: Place::Line(line),
            values: values.collect(),
        });
    }
    Ok(tags)
}

fn parse_lines(text: &str) -> Vec<Tag> {
    let text = text.replace("\r\n", "\n");
    text.split(['\n', '\r']).zip(1..).map(|(line, number)| parse_line(line, number)).collect()
}

/// Parses a line such as `page id=0 file="first page.png"`.
fn parse_line(line: &str, number: u32) -> Tag {
    let (name, mut rest) = split_word(line.trim());
    let mut values = HashMap::new();
    while let Some((key, after_key)) = rest.split_once('=') {
        let (value, after_value) = match after_key.strip_prefix('"') {
            Some(after_quote) => split_at_closing_quote(after_quote),
            None => split_unquoted_value(after_key),
        };
        values.insert(key.trim().to_owned(), value.to_owned());
        rest = after_value;
    }
    Tag { name: name.to_owned(), place: Place::Line(number), values }
}

/// The text before the first white space, and the text after it.
fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// A value, and the text after it. Hiero pads its columns to a fixed width, so a long number runs into the next key,
/// as in `id=128512x=32`.
fn split_unquoted_value(text: &str) -> (&str, &str) {
    let (word, rest) = split_word(text);
    let number_length =
        word.find(|character: char| !character.is_ascii_digit() && character != '-').unwrap_or(0);
    let is_glued = number_length > 0 && word[number_length..].contains('=');
    if is_glued { text.split_at(number_length) } else { (word, rest) }
}

/// The text before the closing quote, and the text after it.
fn split_at_closing_quote(text: &str) -> (&str, &str) {
    for (index, _) in text.match_indices('"') {
        let rest = &text[index + 1..];
        // Some tools write `letter="""`, so a quote ends a value only at the end of a word.
        if rest.chars().next().is_none_or(char::is_whitespace) {
            return (&text[..index], rest);
        }
    }
    (text, "")
}
