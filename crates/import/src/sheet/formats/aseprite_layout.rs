//! Finds the frames of each tag in Aseprite's JSON.
//!
//! A tag's numbers count the frames of the file that it is in. A sheet that was exported with Split Tags, or from
//! several files, has other frames than that, and only their names tell which is which.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::ops::Range;

use spritekiln_core::Art;

use crate::naming::{frame_number, without_extension};
use crate::sheet::frame::Frame;
use crate::sheet::slices::TimedFrame;
use crate::sheet::tags::Tag;

/// What people put between the parts of a frame's name.
const SEPARATORS: [char; 7] = [' ', '_', '-', '.', ':', '/', '#'];
/// A tag's name is looked for after this many separators of a frame's name, which keeps the search linear.
const MAX_SEPARATORS: usize = 16;

pub(super) struct Layout {
    /// The positions of all the frames, so ordered that those of each tag are together.
    pub order: Vec<usize>,
    /// The part of `order` that each tag plays. A tag whose frames were not exported has none.
    pub spans: Vec<Option<Range<usize>>>,
    /// The frames that slices apply to, in order of time.
    pub timeline: Vec<TimedFrame>,
}

/// Frames whose names differ only in their numbers.
struct Run<'a> {
    title: &'a str,
    /// Where they are in [`Layout::order`].
    span: Range<usize>,
    is_numbered_from_zero: bool,
}

impl Layout {
    /// Lays the frames out, and adds to `art` a warning for whatever does not fit.
    pub fn of(frames: &[Frame], tags: &[Tag], has_slices: bool, art: &mut Art) -> Self {
        let (order, runs) = find_runs(frames, tags);
        let numbered_order = order_by_number(frames);
        let is_one_timeline = runs.len() > 1 && numbered_order.is_some();
        if !is_one_timeline && !has_split_layers(frames) {
            if let Some(tag_runs) = runs_of_split_tags(&runs, tags) {
                return Self::of_split_tags(order, &tag_runs, tags, art);
            }
            if let Some(files) = files_of_tags(&runs, tags, art) {
                if has_slices {
                    let cause = "the sheet does not say which of its files each is from, so they count its frames as one file's";
                    art.warn("slices", cause);
                }
                let span = |(tag, file): (&Tag, usize)| {
                    let start = runs[file].span.start + tag.first;
                    Some(start..start + tag.frame_count())
                };
                return Self {
                    timeline: timed(&order),
                    order,
                    spans: tags.iter().zip(files).map(span).collect(),
                };
            }
        }
        Self::of_one_file(numbered_order.unwrap_or_else(|| (0..frames.len()).collect()), tags, art)
    }

    fn of_one_file(order: Vec<usize>, tags: &[Tag], art: &mut Art) -> Self {
        let mut spans = Vec::new();
        for tag in tags {
            // An export of some of the frames still lists every tag, with the frame numbers of the whole timeline.
            let fits = tag.last < order.len();
            if !fits {
                let cause = format!(
                    "it ends past the sheet's {} frames, so there is no such clip; unless all frames were exported, other tags may be shifted",
                    order.len()
                );
                art.warn(tag.element(), cause);
            }
            spans.push(fits.then_some(tag.first..tag.last + 1));
        }
        Self { timeline: timed(&order), order, spans }
    }

    fn of_split_tags(order: Vec<usize>, tag_runs: &[Option<&Run<'_>>], tags: &[Tag], art: &mut Art) -> Self {
        let mut timeline = Vec::new();
        for (tag, run) in tags.iter().zip(tag_runs) {
            let Some(run) = run else {
                art.warn(
                    tag.element(),
                    "the tags are split and no frame is named after it, so there is no such clip",
                );
                continue;
            };
            if run.span.len() != tag.frame_count() {
                let cause =
                    format!("{} of its {} frames are in the sheet", run.span.len(), tag.frame_count());
                art.warn(tag.element(), cause);
            }
            let positions = order[run.span.clone()].iter();
            timeline
                .extend(positions.zip(tag.first..).map(|(&position, time)| TimedFrame { time, position }));
        }
        timeline.sort_by_key(|frame| frame.time);
        let spans = tag_runs.iter().map(|run| run.map(|run| run.span.clone())).collect();
        Self { order, spans, timeline }
    }
}

fn timed(order: &[usize]) -> Vec<TimedFrame> {
    order.iter().enumerate().map(|(time, &position)| TimedFrame { time, position }).collect()
}

/// The positions of the frames in the order of their numbers, if those count from 0 or 1 with no gap.
/// The numbers then decide, because a tool may have sorted the file's keys.
fn order_by_number(frames: &[Frame]) -> Option<Vec<usize>> {
    let mut numbered: Vec<(Option<u64>, usize)> = frames.iter().map(number_in_name).zip(0..).collect();
    numbered.sort_unstable();
    let first = numbered.first().and_then(|(number, _)| *number).unwrap_or(0).min(1);
    let is_consecutive =
        numbered.iter().zip(first..).all(|((number, _), expected)| *number == Some(expected));
    is_consecutive.then(|| numbered.into_iter().map(|(_, position)| position).collect())
}

fn number_in_name(frame: &Frame) -> Option<u64> {
    let name = without_extension(&frame.name);
    frame_number(name).map(|(_, number)| number).or(name.parse().ok())
}

/// Groups the frames by their names. It gives their positions, run after run, and the runs.
fn find_runs<'a>(frames: &'a [Frame], tags: &[Tag]) -> (Vec<usize>, Vec<Run<'a>>) {
    let tag_names: HashSet<&str> = tags.iter().map(|tag| tag.name.as_str()).collect();
    let mut groups: Vec<(&str, BTreeMap<u64, usize>)> = Vec::new();
    let mut latest_group: HashMap<&str, usize> = HashMap::new();
    for (position, frame) in frames.iter().enumerate() {
        let (title, number) = title_and_number(&frame.name, &tag_names);
        // A number that comes again starts another run, since two tags can have one name.
        match latest_group.get(title).filter(|&&group| !groups[group].1.contains_key(&number)) {
            Some(&group) => _ = groups[group].1.insert(number, position),
            None => {
                latest_group.insert(title, groups.len());
                groups.push((title, BTreeMap::from([(number, position)])));
            }
        }
    }

    let mut order = Vec::new();
    let mut runs = Vec::new();
    for (title, positions) in groups {
        let start = order.len();
        order.extend(positions.values());
        let is_numbered_from_zero = positions.keys().copied().eq(0..positions.len() as u64);
        runs.push(Run { title, span: start..order.len(), is_numbered_from_zero });
    }
    (order, runs)
}

/// Splits `hero #run 2.aseprite` into `hero #run` and 2. A tag or a file of one frame gets no number, and is frame 0.
fn title_and_number<'a>(name: &'a str, tag_names: &HashSet<&str>) -> (&'a str, u64) {
    let stem = without_extension(name);
    let ends_with_tag = stem.rsplit_once(" #").is_some_and(|(_, end)| tag_names.contains(end));
    let Some((title, number)) = frame_number(stem).filter(|_| !ends_with_tag) else { return (stem, 0) };
    // Aseprite's own names have a space before the number, so `coin2.aseprite` is a file and not a frame of `coin`.
    let is_file_name = stem.len() < name.len() && !stem[title.len()..].starts_with(SEPARATORS);
    if is_file_name { (stem, 0) } else { (title.trim_end_matches(SEPARATORS), number) }
}

/// The run of each tag, if the frames are named after their tags.
fn runs_of_split_tags<'a>(runs: &'a [Run<'a>], tags: &[Tag]) -> Option<Vec<Option<&'a Run<'a>>>> {
    let marked = match_runs(runs, tags, " #");
    if marked.iter().any(Option::is_some) {
        return Some(marked);
    }
    // A pattern of the artist's own has no `#`, so it is believed only if every tag has a run of its length.
    let unmarked = match_runs(runs, tags, "");
    let fits =
        |(tag, run): (&Tag, &Option<&Run<'_>>)| run.is_some_and(|run| run.span.len() == tag.frame_count());
    (!tags.is_empty() && tags.iter().zip(&unmarked).all(fits)).then_some(unmarked)
}

/// Gives each tag the first free run whose title ends with `mark` and the tag's name.
fn match_runs<'a>(runs: &'a [Run<'a>], tags: &[Tag], mark: &str) -> Vec<Option<&'a Run<'a>>> {
    let mut free: HashMap<&str, VecDeque<&Run<'_>>> =
        tags.iter().map(|tag| (&*tag.name, VecDeque::new())).collect();
    for run in runs {
        let after_separators = run.title.match_indices(SEPARATORS).take(MAX_SEPARATORS).map(|(at, _)| at + 1);
        // The longest name wins, so `hero_fast_run` is `fast_run` and not `run`.
        for start in [0].into_iter().chain(after_separators) {
            let (before, name) = run.title.split_at(start);
            if before.ends_with(mark)
                && let Some(queue) = free.get_mut(name)
            {
                queue.push_back(run);
                break;
            }
        }
    }
    tags.iter().map(|tag| free.get_mut(&*tag.name)?.pop_front()).collect()
}

/// The run of each tag, if each run is a file.
///
/// Aseprite lists the tags file by file, and those of one file by their first frames. It does not say where a
/// file's tags end, so there is a warning if they can be shared out in more than one way.
fn files_of_tags(files: &[Run<'_>], tags: &[Tag], art: &mut Art) -> Option<Vec<usize>> {
    if files.len() < 2 || tags.is_empty() || !files.iter().all(|file| file.is_numbered_from_zero) {
        return None;
    }
    if let Some(named) = files_in_tag_names(files, tags) {
        return Some(named);
    }
    let starts_later = |before: &Tag, after: &Tag| before.first < after.first;
    let may_follow = |before: &Tag, after: &Tag| before.first <= after.first;
    let earliest = share_out(files.iter().enumerate(), tags.iter(), may_follow)?;
    let mut latest = share_out(files.iter().enumerate().rev(), tags.iter().rev(), |after, before| {
        may_follow(before, after)
    })?;
    latest.reverse();
    // Two tags that start on one frame are more often in two files than one inside the other.
    let likeliest =
        share_out(files.iter().enumerate(), tags.iter(), starts_later).unwrap_or(earliest.clone());
    if let Some(doubtful) = (0..tags.len()).find(|&tag| earliest[tag] != latest[tag]) {
        let cause = format!(
            "the sheet does not say which file it is from, so `{}` is assumed; export with --tagname-format {{title}}_{{tag}}",
            files[likeliest[doubtful]].title
        );
        art.warn(tags[doubtful].element(), cause);
    }
    Some(likeliest)
}

/// The file of each tag, if every tag's name starts with the title of a file that it fits.
fn files_in_tag_names(files: &[Run<'_>], tags: &[Tag]) -> Option<Vec<usize>> {
    let by_title: HashMap<&str, usize> = files.iter().map(|file| file.title).zip(0..).collect();
    let file_of = |tag: &Tag| {
        let separators = tag.name.match_indices(SEPARATORS).take(MAX_SEPARATORS);
        let file = *separators.filter_map(|(at, _)| by_title.get(&tag.name[..at])).last()?;
        (tag.last < files[file].span.len()).then_some(file)
    };
    tags.iter().map(file_of).collect()
}

/// Puts each tag in the same file as the one before it if it can be, and else in the next that is long enough.
fn share_out<'a>(
    mut files: impl Iterator<Item = (usize, &'a Run<'a>)>,
    tags: impl Iterator<Item = &'a Tag>,
    can_share_file: impl Fn(&Tag, &Tag) -> bool,
) -> Option<Vec<usize>> {
    let (mut number, mut file) = files.next()?;
    let mut previous = None;
    let mut numbers = Vec::new();
    for tag in tags {
        let fits = |file: &Run<'_>| tag.last < file.span.len();
        if !fits(file) || previous.is_some_and(|previous| !can_share_file(previous, tag)) {
            (number, file) = files.find(|(_, file)| fits(file))?;
        }
        numbers.push(number);
        previous = Some(tag);
    }
    Some(numbers)
}

/// With Split Layers, the frames are named `hero (body) 0`, `hero (hat) 0` and so on.
pub(super) fn has_split_layers(frames: &[Frame]) -> bool {
    let mut layers = frames.iter().filter_map(layer_in_name);
    let Some(first) = layers.next() else { return false };
    layers.any(|layer| layer != first)
}

fn layer_in_name(frame: &Frame) -> Option<&str> {
    let before_tag = frame.name.split_inclusive(" #").next()?;
    let (before_number, _) = before_tag.rsplit_once(") ")?;
    let (_, layer) = before_number.rsplit_once(" (")?;
    Some(layer)
}
