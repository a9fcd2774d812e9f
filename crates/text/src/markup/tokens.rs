//! Splits markup into text, tags and placeholders.

/// One piece of markup. Names and values have no white space around them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Token<'a> {
    Text(&'a str),
    /// `[name]` or `[name=value]`.
    Open {
        name: &'a str,
        value: Option<&'a str>,
    },
    /// `[/name]`, or `[/]` with an empty name.
    Close(&'a str),
    /// `{name}`.
    Placeholder(&'a str),
}

const BRACKETS: [char; 4] = ['[', ']', '{', '}'];
/// Word processors turn straight quotes into these others.
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The first token of some markup that is not empty, and its length in bytes.
///
/// # Errors
/// A bracket is opened and not closed.
pub(super) fn first_token(markup: &str) -> Result<(Token<'_>, usize), String> {
    let Some(bracket) = markup.chars().next().filter(|first| BRACKETS.contains(first)) else {
        let length = markup.find(BRACKETS).unwrap_or(markup.len());
        return Ok((Token::Text(&markup[..length]), length));
    };
    let (itself, rest) = markup.split_at(1);
    if rest.starts_with(bracket) {
        return Ok((Token::Text(itself), 2));
    }
    let closing = match bracket {
        '[' => ']',
        '{' => '}',
        _ => return Ok((Token::Text(itself), 1)),
    };
    let Some(end) = rest.find(BRACKETS).filter(|end| rest[*end..].starts_with(closing)) else {
        let next_bracket = rest.find(BRACKETS).map(|end| &rest[end..end + 1]);
        return Err(match next_bracket {
            Some("{") if bracket == '[' => "a placeholder cannot be inside a tag".to_owned(),
            _ => format!(
                "`{bracket}` has no `{closing}`; for the character itself, write `{bracket}{bracket}`"
            ),
        });
    };
    let inside = rest[..end].trim();
    let token = if bracket == '{' { Token::Placeholder(inside) } else { tag(inside) };
    Ok((token, end + 2))
}

fn tag(inside: &str) -> Token<'_> {
    if let Some(name) = inside.strip_prefix('/') {
        return Token::Close(name.trim());
    }
    match inside.split_once('=') {
        Some((name, value)) => {
            Token::Open { name: name.trim(), value: Some(value.trim().trim_matches(QUOTES)) }
        }
        None => Token::Open { name: inside, value: None },
    }
}
