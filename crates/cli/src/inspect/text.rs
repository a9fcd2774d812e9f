//! The report of `inspect` as tables, for a terminal.

use std::collections::HashSet;

use spritekiln::glam::Vec2;
use spritekiln::{Asset, AtlasSize, Borders, Clip, ClipFrame, Library};
use spritekiln_pack::internal::Share;

use super::pack::PackContents;
use super::parts::{PuppetCost, PuppetSurvey, whole_sprites};
use super::{AtlasEstimate, to_thousandths};
use crate::output::{plural, rounded};

/// A longer cell pushes the rest of its own row along, and does not widen the whole column.
const MAX_COLUMN_WIDTH: usize = 60;
const BYTES_PER_MIB: f64 = 1024.0 * 1024.0;

pub(super) fn report(
    library: &Library,
    survey: Option<&PuppetSurvey>,
    pack: Option<&PackContents>,
    atlas: AtlasEstimate,
    zoom: f32,
) -> String {
    let sprites = whole_sprites(library, survey).map(|(name, asset)| sprite_row(name, asset));
    let clips = library.clips().map(|(name, clip)| clip_row(library, name, clip));
    let warnings = library.warnings().iter().map(|warning| [warning.element.clone(), warning.cause.clone()]);
    let mut text = table(["SPRITE", "SIZE", "PIVOT", "MARKERS"], sprites);
    text += &table(["CLIP", "SECONDS", "PLAYS", "FRAMES"], clips);
    let puppets = survey.map_or(&[][..], |survey| &survey.puppets);
    text += &table(
        ["PUPPET", "SECONDS", "STILL PARTS", "LIVE PARTS", "TEXELS BAKED A SECOND", "NAMES"],
        puppets.iter().map(puppet_row),
    );
    // The sections of one animation all have its parts, which are listed once.
    let mut listed = HashSet::new();
    let distinct = puppets.iter().filter(|puppet| listed.insert(&puppet.parts));
    text += &table(["PUPPET", "PART", "TEXELS", "SPRITES", "WHY IT IS LIVE"], distinct.flat_map(part_rows));
    text += &table(["ELEMENT", "WARNING"], warnings);
    text += &pack.map(pack_tables).unwrap_or_default();
    text += &atlas_line(atlas, zoom);
    text
}

fn pack_tables(pack: &PackContents) -> String {
    let PackContents { maps, projects, fonts, sizes } = pack;
    let name_row = |name: &String| [name.clone()];
    let share_row = |share: &Share| {
        let percent = share.bytes as f64 / sizes.bytes as f64 * 100.0;
        [share.name.clone(), share.bytes.to_string(), format!("{percent:.1}%")]
    };
    let mut text = table(["MAP"], maps.iter().map(name_row));
    text += &table(["PROJECT"], projects.iter().map(name_row));
    text += &table(["FONT"], fonts.iter().map(name_row));
    text += &table(["PACKED FILE", "BYTES", "SHARE"], sizes.sources.iter().map(share_row));
    text += &table(["CONTENT", "BYTES", "SHARE"], sizes.kinds.iter().map(share_row));
    text + &format!("Pack: {} bytes\n", sizes.bytes)
}

fn sprite_row(name: &str, asset: &Asset) -> [String; 4] {
    [name.to_owned(), format_size(asset.size()), format_point(asset.pivot()), format_markers(asset)]
}

fn clip_row(library: &Library, name: &str, clip: &Clip) -> [String; 4] {
    let frames: Vec<String> = clip.frames().iter().map(|frame| format_frame(library, frame)).collect();
    let plays = clip.plays().map_or("loop".to_owned(), |plays| plays.to_string());
    [name.to_owned(), format!("{:.2}", clip.seconds()), plays, frames.join(", ")]
}

fn puppet_row(puppet: &PuppetCost) -> [String; 6] {
    let still_count = puppet.parts.iter().filter(|part| part.live_reasons.is_empty()).count();
    [
        puppet.name.clone(),
        format!("{:.2}", puppet.clip.seconds()),
        still_count.to_string(),
        (puppet.parts.len() - still_count).to_string(),
        puppet.texels_per_second.to_string(),
        puppet.names.join(", "),
    ]
}

fn part_rows(puppet: &PuppetCost) -> impl Iterator<Item = [String; 5]> {
    puppet.parts.iter().map(|part| {
        [
            puppet.name.clone(),
            part.source.clone(),
            part.texels.to_string(),
            part.sprite_count.to_string(),
            part.live_reasons.join("; "),
        ]
    })
}

fn atlas_line(atlas: AtlasEstimate, zoom: f32) -> String {
    let pages = match atlas {
        AtlasEstimate::Fits(AtlasSize { pages, page_size, .. }) => {
            format!("{pages} page{} of {} x {}", plural(pages), page_size.x, page_size.y)
        }
        AtlasEstimate::TooLarge { .. } => "more than a device can hold".to_owned(),
    };
    let mebibytes = atlas.bytes() as f64 / BYTES_PER_MIB;
    format!("Atlas at zoom {zoom}: {pages}, {mebibytes:.2} MiB\n")
}

fn format_frame(library: &Library, frame: &ClipFrame) -> String {
    let labels: String = frame.labels.iter().map(|label| format!("[{label}] ")).collect();
    labels + library.name(frame.sprite).unwrap_or_default()
}

fn format_markers(asset: &Asset) -> String {
    let mut markers = Vec::new();
    for (name, shape) in asset.hit_shapes() {
        markers.push(format!("{name} {}", format_size(shape.bounds().size())));
    }
    for (name, point) in asset.points() {
        markers.push(format!("{name} {}", format_point(point)));
    }
    if asset.borders() != Borders::default() {
        let Borders { left, top, right, bottom } = asset.borders();
        let widths = [left, top, right, bottom].map(|width| to_tenths(width).to_string());
        markers.push(format!("borders {}", widths.join(", ")));
    }
    markers.join("; ")
}

fn format_size(size: Vec2) -> String {
    format!("{} x {}", to_tenths(size.x), to_tenths(size.y))
}

fn format_point(point: Vec2) -> String {
    format!("({}, {})", to_tenths(point.x), to_tenths(point.y))
}

fn to_tenths(length: f32) -> f64 {
    rounded(to_thousandths(length), 10.0)
}

/// Lines up the rows under a heading, and ends with a blank line. With no rows, there is no table.
fn table<const COLUMNS: usize>(
    heading: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> String {
    let mut lines = vec![heading.map(str::to_owned)];
    for row in rows {
        // A name must not be able to send commands to the terminal.
        lines.push(row.map(|cell| cell.replace(char::is_control, "\u{fffd}")));
    }
    if lines.len() == 1 {
        return String::new();
    }
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        let longest = lines.iter().map(|line| line[column].chars().count()).max();
        longest.unwrap_or(0).min(MAX_COLUMN_WIDTH)
    });
    let mut text = String::new();
    for line in &lines {
        let cells: String = line.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        text += cells.trim_end();
        text.push('\n');
    }
    text.push('\n');
    text
}
