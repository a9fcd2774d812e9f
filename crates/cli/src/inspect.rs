use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use spritekiln::glam::Vec2;
use spritekiln::{Asset, AtlasSize, BakeOptions, Borders, Color, Error, HitShape, Library};

use crate::flags::{DEFAULT_PAGE, SelectionFlags, positive};
use crate::reader::Reader;
use crate::{Outcome, output};

/// List a file's sprites, clips and warnings, and what its atlas would take. It needs no GPU
#[derive(Args)]
pub struct Inspect {
    /// An SVG, a SWF, a Lottie, a bitmap, a sheet's XML or JSON, a font or a Tiled map
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// The bake scale to measure the atlas at, in pixels to a design unit
    #[arg(short, long, default_value_t = 1.0, value_parser = positive)]
    zoom: f32,
    /// Fail if the file has any warning
    #[arg(long)]
    deny_warnings: bool,
    /// Imitate a device whose textures are at most this many pixels on a side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(64..))]
    max_texture_size: Option<u32>,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    reader: Reader,
}

/// Where no device could hold it, there are only the bytes that it needs.
type Atlas = Result<AtlasSize, u64>;

impl Inspect {
    pub fn run(self) -> Outcome {
        let mut library = Library::new();
        library.add(self.reader.load(&self.file, &self.selection, Color::BLACK)?)?;
        let page_size = self.max_texture_size.map_or(DEFAULT_PAGE, |limit| limit.min(DEFAULT_PAGE));
        let atlas = match BakeOptions::new(self.zoom).page_size(page_size).measure(&library) {
            Err(Error::OverBudget { needed, .. }) => Err(needed),
            outcome => Ok(outcome?),
        };
        output::print(&if self.json {
            format!("{:#}\n", as_json(&library, atlas))
        } else {
            as_text(&library, atlas, self.zoom)?
        })?;
        match library.warnings().len() {
            count @ 1.. if self.deny_warnings => {
                Err(format!("{}: --deny-warnings, and it has {count}", self.file.display()).into())
            }
            _ => Ok(()),
        }
    }
}

/// Digits past a thousandth of a unit are rounding error.
fn tidy(number: f32) -> f64 {
    (f64::from(number) * 1e3).round() / 1e3 + 0.0
}

fn pair(vector: Vec2) -> [f64; 2] {
    vector.to_array().map(tidy)
}

fn as_json(library: &Library, atlas: Atlas) -> Value {
    let hit_shape = |(name, shape): (&str, &HitShape)| match shape {
        HitShape::Circle { center, radius } => {
            json!({"name": name, "kind": "circle", "center": pair(*center), "radius": tidy(*radius)})
        }
        HitShape::Polygon(corners) => {
            json!({"name": name, "kind": "polygon", "corners": corners.iter().copied().map(pair).collect::<Vec<_>>()})
        }
        _ => {
            json!({"name": name, "kind": "rect", "min": pair(shape.bounds().min), "max": pair(shape.bounds().max)})
        }
    };
    let sprites = library.sprites().map(|(_, name, asset)| {
        let points = asset.points().map(|(name, point)| json!({"name": name, "position": pair(point)}));
        let Borders { left, top, right, bottom } = asset.borders();
        json!({
            "name": name,
            "size": pair(asset.size()),
            "pivot": pair(asset.pivot()),
            "hit_shapes": asset.hit_shapes().map(hit_shape).collect::<Value>(),
            "points": points.collect::<Value>(),
            "borders": {"left": tidy(left), "top": tidy(top), "right": tidy(right), "bottom": tidy(bottom)},
        })
    });
    let clips = library.clips().map(|(name, clip)| {
        let frames = clip
            .frames()
            .iter()
            .map(|frame| json!({"sprite": library.name(frame.sprite), "seconds": (f64::from(frame.seconds) * 1e6).round() / 1e6, "labels": frame.labels}));
        json!({"name": name, "plays": clip.plays(), "frames": frames.collect::<Value>()})
    });
    let warnings = library
        .warnings()
        .iter()
        .map(|warning| json!({"file": warning.file, "element": warning.element, "cause": warning.cause}));
    json!({
        "sprites": sprites.collect::<Value>(),
        "clips": clips.collect::<Value>(),
        "warnings": warnings.collect::<Value>(),
        "atlas": {"pages": atlas.ok().map(|atlas| atlas.pages), "bytes": bytes(atlas)},
    })
}

fn markers(asset: &Asset) -> String {
    let shapes = asset.hit_shapes().map(|(name, shape)| format!("{name} {}", size(shape.bounds().size())));
    let points = asset.points().map(|(name, point)| format!("{name} {}", place(point)));
    let borders = Some(asset.borders()).filter(|borders| *borders != Borders::default()).map(
        |Borders { left, top, right, bottom }| {
            format!("borders {}", [left, top, right, bottom].map(|width| short(width).to_string()).join(", "))
        },
    );
    shapes.chain(points).chain(borders).collect::<Vec<String>>().join("; ")
}

fn short(number: f32) -> f64 {
    (tidy(number) * 10.0).round() / 10.0 + 0.0
}

fn size(size: Vec2) -> String {
    format!("{} x {}", short(size.x), short(size.y))
}

fn place(point: Vec2) -> String {
    format!("({}, {})", short(point.x), short(point.y))
}

fn table<const COLUMNS: usize>(
    heading: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> String {
    // A name must not be able to send commands to the terminal.
    let printable = |row: [String; COLUMNS]| row.map(|cell| cell.replace(char::is_control, "\u{fffd}"));
    let rows: Vec<[String; COLUMNS]> =
        [heading.map(str::to_owned)].into_iter().chain(rows.map(printable)).collect();
    if rows.len() == 1 {
        return String::new();
    }
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60)
    });
    let line = |row: &[String; COLUMNS]| {
        let cells: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        cells.trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect::<String>() + "\n"
}

fn as_text(library: &Library, atlas: Atlas, zoom: f32) -> Outcome<String> {
    let sprites = library
        .sprites()
        .map(|(_, name, asset)| [name.to_owned(), size(asset.size()), place(asset.pivot()), markers(asset)]);
    let clips = library.clips().map(|(name, clip)| {
        let frames = Vec::from_iter(clip.frames().iter().map(|frame| {
            let labels: String = frame.labels.iter().map(|label| format!("[{label}] ")).collect();
            labels + library.name(frame.sprite).unwrap_or_default()
        }));
        let plays = clip.plays().map_or("loop".to_owned(), |plays| plays.to_string());
        [name.to_owned(), format!("{:.2}", clip.seconds()), plays, frames.join(", ")]
    });
    let warnings = library.warnings().iter().map(|warning| [warning.element.clone(), warning.cause.clone()]);
    let mut text = table(["SPRITE", "SIZE", "PIVOT", "MARKERS"], sprites);
    text += &table(["CLIP", "SECONDS", "PLAYS", "FRAMES"], clips);
    text += &table(["ELEMENT", "WARNING"], warnings);
    let pages =
        atlas.map_or("more than a device can hold".to_owned(), |AtlasSize { pages, page_size, .. }| {
            format!("{pages} page{} of {} x {}", if pages == 1 { "" } else { "s" }, page_size.x, page_size.y)
        });
    writeln!(text, "Atlas at zoom {zoom}: {pages}, {:.2} MiB", bytes(atlas) as f64 / f64::from(1 << 20))?;
    Ok(text)
}

fn bytes(atlas: Atlas) -> u64 {
    atlas.map_or_else(|needed| needed, |atlas| atlas.bytes)
}
