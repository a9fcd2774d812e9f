//! What the names that artists give mean, in any format.

use std::collections::BTreeMap;

/// What a name makes of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Art,
    Pivot,
    Hitbox,
    Point,
}

/// Whether it is only digits and separators, as editors add to tell copies apart.
pub(crate) fn is_numbering(text: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_digit() || matches!(letter, ' ' | '_' | '-' | '.' | '#'))
}

pub(crate) fn role(name: &str) -> Role {
    let after = |word: &str| {
        name.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word)).map(|_| &name[word.len()..])
    };
    // `point_hand` and `pointHand` mark a place. `pointer` and `points` are art.
    let ends_word = |rest: &str| {
        !rest.starts_with(char::is_alphabetic)
            || (rest.starts_with(char::is_uppercase) && name != name.to_uppercase())
    };
    if after("pivot").is_some_and(is_numbering) {
        Role::Pivot
    } else if after("hitbox").is_some() {
        Role::Hitbox
    } else if after("point").is_some_and(ends_word) {
        Role::Point
    } else {
        Role::Art
    }
}

/// `run_10` is frame 10 of `run`.
pub(crate) fn frame_number(name: &str) -> Option<(&str, u64)> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let clip = stem.trim_end_matches([' ', '_', '-', '.']);
    Some((clip, name[stem.len()..].parse().ok()?)).filter(|_| !clip.is_empty())
}

/// Packers keep the extension of each frame's own file.
pub(crate) fn without_extension(name: &str) -> &str {
    let is_extension =
        |end: &str| (3..=8).contains(&end.len()) && end.bytes().all(|letter| letter.is_ascii_alphabetic());
    name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem)
}

/// The clips that numbered names make, each with the positions of its frames in numeric order.
pub(crate) fn numbered<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(String, Vec<usize>)> {
    let mut clips: BTreeMap<&str, Vec<(u64, usize)>> = BTreeMap::new();
    for (position, name) in names.enumerate() {
        // `run~2` is the second of two that were named `run`.
        if let Some((clip, number)) = frame_number(name).filter(|(clip, _)| !clip.ends_with('~')) {
            clips.entry(clip).or_default().push((number, position));
        }
    }
    let in_order = |(clip, mut frames): (&str, Vec<(u64, usize)>)| {
        frames.sort_unstable();
        (clip.trim_end_matches('/').to_owned(), frames.into_iter().map(|(_, position)| position).collect())
    };
    clips.into_iter().filter(|(_, frames)| frames.len() > 1).map(in_order).collect()
}
