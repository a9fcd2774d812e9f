//! Reads the meaning in the names that artists give, in any format: markers, and frame numbers.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use spritekiln_movie::Role;

/// The lengths that a file's extension can have, from `png` to `aseprite`.
const EXTENSION_LENGTHS: RangeInclusive<usize> = 3..=8;
/// Adobe Animate puts this many digits straight after a symbol's name.
const ANIMATE_DIGITS: u32 = 4;

/// Whether `text` is only digits and separators, which editors add to tell copies apart.
pub(crate) fn is_numbering(text: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_digit() || matches!(letter, ' ' | '_' | '-' | '.' | '#'))
}

/// What a part is, going by its name.
pub(crate) fn role(name: &str) -> Role {
    if strip_prefix_ignoring_case(name, "pivot").is_some_and(is_numbering) {
        Role::Pivot
    } else if strip_prefix_ignoring_case(name, "hitbox").is_some() {
        Role::Hitbox
    } else if is_point(name) {
        Role::Point
    } else {
        Role::Art
    }
}

/// `point_hand` and `pointHand` mark a place. `pointer`, `points` and `POINTS` are art.
fn is_point(name: &str) -> bool {
    let Some(rest) = strip_prefix_ignoring_case(name, "point") else { return false };
    if !rest.starts_with(char::is_alphabetic) {
        return true;
    }
    rest.starts_with(char::is_uppercase) && name != name.to_uppercase()
}

fn strip_prefix_ignoring_case<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Splits a name into a clip's name and a frame number: `run_10` is frame 10 of `run`.
pub(crate) fn frame_number(name: &str) -> Option<(&str, u64)> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = name[stem.len()..].parse().ok()?;
    let clip = stem.trim_end_matches([' ', '_', '-', '.']);
    if clip.is_empty() {
        return None;
    }
    Some((clip, number))
}

/// The [`frame_number`] of each name of one file, where Adobe Animate's `attack20001` is frame 1 of `attack2`.
///
/// Digits are part of a symbol's name only if the file has that symbol's first frame, and not the number before it.
pub(crate) fn frame_numbers<'a>(names: &[&'a str]) -> Vec<Option<(&'a str, u64)>> {
    let numbers: HashSet<(&str, u64)> = names.iter().filter_map(|name| frame_number(name)).collect();
    let split = |name: &'a str| {
        let (clip, number) = frame_number(name)?;
        let frame = number % 10_u64.pow(ANIMATE_DIGITS);
        let start = number - frame;
        if start == 0 || numbers.contains(&(clip, start - 1)) {
            return Some((clip, number));
        }
        // Animate's sheets count from 0. Its sequences of images count from 1, with no separator.
        let has_no_separator = name[clip.len()..].starts_with(|letter: char| letter.is_ascii_digit());
        let is_symbol =
            numbers.contains(&(clip, start)) || (has_no_separator && numbers.contains(&(clip, start + 1)));
        let symbol = &name[..name.len() - ANIMATE_DIGITS as usize];
        Some(if is_symbol { (symbol, frame) } else { (clip, number) })
    };
    names.iter().map(|name| split(name)).collect()
}

/// Drops the extension from a frame's name. Packers name each frame after the file that it came from.
pub(crate) fn without_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, end)) if is_extension(end) => stem,
        _ => name,
    }
}

fn is_extension(text: &str) -> bool {
    EXTENSION_LENGTHS.contains(&text.len()) && text.bytes().all(|letter| letter.is_ascii_alphabetic())
}

/// A clip that is made of numbered names, such as `run_0` and `run_1`.
pub(crate) struct NumberedClip {
    pub name: String,
    /// The positions of the frames among the names that were given, in numeric order.
    pub frames: Vec<usize>,
}

/// Finds the clips that numbered names make. A clip needs at least two frames.
pub(crate) fn numbered_clips<'a>(names: impl Iterator<Item = &'a str>) -> Vec<NumberedClip> {
    let mut frames_by_clip: BTreeMap<&str, Vec<(u64, usize)>> = BTreeMap::new();
    for (position, numbered) in frame_numbers(&Vec::from_iter(names)).into_iter().enumerate() {
        let Some((clip, number)) = numbered else { continue };
        // `run~2` is no frame: it is the second of two sprites that were named `run`.
        if !clip.ends_with('~') {
            frames_by_clip.entry(clip).or_default().push((number, position));
        }
    }

    let mut clips = Vec::new();
    for (clip, mut frames) in frames_by_clip {
        if frames.len() < 2 {
            continue;
        }
        frames.sort_unstable();
        clips.push(NumberedClip {
            name: clip.trim_end_matches('/').to_owned(),
            frames: frames.into_iter().map(|(_, position)| position).collect(),
        });
    }
    clips
}
