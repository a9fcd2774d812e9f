//! Cuts the text of an expression into tokens.

use super::value::{Failure, Outcome};

/// The most tokens in one expression. It bounds the depth of its tree.
const MAX_TOKENS: usize = 4096;
/// Longer ones come first, so that the first match is the right one.
const PUNCTUATION: [&str; 34] = [
    "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "+", "-",
    "*", "/", "%", "<", ">", "=", "!", "?", ":", "(", ")", "[", "]", "{", "}", ",", ";",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Text(String),
    /// A name or a keyword.
    Word(&'a str),
    Punctuation(&'static str),
}

pub(super) fn tokens(source: &str) -> Outcome<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut rest = skip_blanks(source);
    while !rest.is_empty() {
        if tokens.len() == MAX_TOKENS {
            return Err(Failure::Unknown(format!("it is past the limit of {MAX_TOKENS} tokens")));
        }
        let (token, after) = first_token(rest)?;
        tokens.push(token);
        rest = skip_blanks(after);
    }
    Ok(tokens)
}

/// Skips white space and comments.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        if let Some(comment) = text.strip_prefix("//") {
            text = comment.split_once(['\r', '\n']).map_or("", |(_, after)| after);
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, after)| after);
        } else {
            return text;
        }
    }
}

fn first_token(text: &str) -> Outcome<(Token<'_>, &str)> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
    match text.as_bytes() {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(text),
        [b'.', ..] => Ok((Token::Punctuation("."), &text[1..])),
        [quote @ (b'"' | b'\''), ..] => quoted(&text[1..], char::from(*quote)),
        _ if text.starts_with(is_in_word) => {
            let (word, after) = text.split_at(text.find(|letter| !is_in_word(letter)).unwrap_or(text.len()));
            Ok((Token::Word(word), after))
        }
        _ => match PUNCTUATION.into_iter().find(|mark| text.starts_with(mark)) {
            Some(mark) => Ok((Token::Punctuation(mark), &text[mark.len()..])),
            None => Err(Failure::uses(&String::from_iter(text.chars().next()))),
        },
    }
}

fn number(text: &str) -> Outcome<(Token<'_>, &str)> {
    let bytes = text.as_bytes();
    let is_in_number = |index: usize| match bytes[index] {
        b'+' | b'-' => matches!(bytes[index - 1], b'e' | b'E'),
        byte => byte.is_ascii_digit() || b".eE".contains(&byte),
    };
    let (digits, after) =
        text.split_at((1..bytes.len()).find(|index| !is_in_number(*index)).unwrap_or(bytes.len()));
    let number = digits.parse().map_err(|_| Failure::uses(digits))?;
    Ok((Token::Number(number), after))
}

/// Reads a string from just after its opening quote.
fn quoted(text: &str, quote: char) -> Outcome<(Token<'_>, &str)> {
    let mut units: Vec<u16> = Vec::new();
    let mut letters = text.chars();
    loop {
        let letter = match letters.next() {
            None => return Err(Failure::Unknown("a string in it has no end".to_owned())),
            Some(letter) if letter == quote => break,
            Some('\\') => match letters.next() {
                // The exporter writes the letters of a name that are outside ASCII in these two ways.
                Some(marker @ ('u' | 'x')) => {
                    let digits: String = letters.by_ref().take(if marker == 'u' { 4 } else { 2 }).collect();
                    units.push(u16::from_str_radix(&digits, 16).map_err(|_| Failure::uses(&digits))?);
                    continue;
                }
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                other => other.unwrap_or('\\'),
            },
            Some(letter) => letter,
        };
        units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
    }
    Ok((Token::Text(String::from_utf16_lossy(&units)), letters.as_str()))
}
