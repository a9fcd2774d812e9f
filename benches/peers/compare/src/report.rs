//! Runs contenders in turn, and reports their ratios.

use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use serde_json::{Map, json};
use spritekiln::image::RgbaImage;

use crate::Outcome;

/// The mean difference of a channel, in levels of 255, that still counts as the same picture.
const LIKENESS: f64 = 4.0;
/// The chart cuts its bars at this ratio, so that the small ones can be told apart.
const LONGEST_BAR: f64 = 2.5;

pub fn timed(run: impl FnOnce() -> Outcome) -> Outcome<f64> {
    let started = Instant::now();
    run().map(|()| started.elapsed().as_secs_f64())
}

/// The lower quartile, the median and the upper quartile.
pub fn quartiles(values: impl IntoIterator<Item = f64>) -> [f64; 3] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[(values.len() - 1) * quarter / 4])
}

/// What each round gives, after two to warm up.
pub fn rounds<T>(count: usize, mut round: impl FnMut() -> Outcome<T>) -> Outcome<Vec<T>> {
    Ok((0..count + 2).map(|_| round()).collect::<Outcome<Vec<T>>>()?.split_off(2))
}

pub fn check_alike(peer: &str, ours: &RgbaImage, theirs: &[u8]) -> Outcome {
    check_within(peer, ours, theirs, LIKENESS)
}

/// Both are drawn on black, so alpha is not compared.
pub fn check_within(peer: &str, ours: &RgbaImage, theirs: &[u8], levels: f64) -> Outcome {
    let channels =
        || ours.iter().zip(theirs).enumerate().filter(|(position, _)| position % 4 < 3).map(|(_, pair)| pair);
    let painted = channels().filter(|(ours, theirs)| **ours > 0 || **theirs > 0).count();
    let difference =
        channels().map(|(ours, theirs)| f64::from(ours.abs_diff(*theirs))).sum::<f64>() / painted as f64;
    if ours.len() == theirs.len() && difference < levels {
        return Ok(());
    }
    ours.save("target/bench-ours.png")?;
    RgbaImage::from_raw(ours.width(), ours.height(), theirs.to_vec())
        .ok_or("a short picture")?
        .save("target/bench-theirs.png")?;
    Err(format!("{peer} draws another picture, by {difference:.1} levels; see target/bench-*.png").into())
}

/// Checks that about as many pixels are lit in two pictures of random things.
pub fn check_as_bright(peer: &str, ours: &RgbaImage, theirs: &[u8]) -> Outcome {
    let lit =
        |bytes: &[u8]| bytes.chunks(4).filter(|pixel| pixel[..3].iter().any(|channel| *channel > 64)).count();
    let ratio = lit(ours) as f64 / lit(theirs) as f64;
    if (0.5..2.0).contains(&ratio) {
        Ok(())
    } else {
        Err(format!("we light {ratio:.2} of the pixels that {peer} does").into())
    }
}

/// A ratio with three digits that count.
pub fn significant(ratio: f64) -> String {
    let decimals = (2.0 - ratio.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{ratio:.decimals$}")
}

#[derive(Default)]
pub struct Report {
    pub adapter: String,
    /// Keys, ratios and their aims.
    ratios: Vec<(&'static str, f64, f64)>,
}

/// Prints our time and theirs from each round, and gives the median of the rounds' ratios.
pub fn show(name: &str, times: impl Iterator<Item = [f64; 2]> + Clone) -> f64 {
    let [ours, theirs] = [0, 1].map(|side| quartiles(times.clone().map(|pair| pair[side]))[1] * 1e3);
    let [low, ratio, high] = quartiles(times.map(|[ours, theirs]| ours / theirs));
    let [low, median, high] = [low, ratio, high].map(significant);
    println!("{name:34} {ours:9.3} ms against {theirs:9.3} ms: {median} (quartiles {low} to {high})");
    ratio
}

impl Report {
    pub fn compare(&mut self, key: &'static str, aim: f64, times: impl Iterator<Item = [f64; 2]> + Clone) {
        self.add(key, aim, show(key, times));
    }

    pub fn add(&mut self, key: &'static str, aim: f64, ratio: f64) {
        self.ratios.push((key, ratio, aim));
    }

    pub fn save(&self, folder: &Path) -> Outcome {
        println!("\nOn {}:", self.adapter);
        for (key, ratio, aim) in &self.ratios {
            println!(
                "{key:28} {}, at most {aim}: {}",
                significant(*ratio),
                if ratio <= aim { "met" } else { "MISSED" }
            );
        }
        let ratios =
            Map::from_iter(self.ratios.iter().map(|(key, ratio, _)| ((*key).to_owned(), json!(ratio))));
        std::fs::write(
            folder.join("bench.json"),
            format!("{:#}\n", json!({"adapter": self.adapter, "ratios": ratios})),
        )?;
        Ok(std::fs::write(folder.join("bench.svg"), self.chart()?)?)
    }

    fn chart(&self) -> Outcome<String> {
        let (bottom, x) = (self.ratios.len() * 26 + 40, |ratio: f64| 270.0 + ratio.min(LONGEST_BAR) * 160.0);
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/><text x="10" y="22">Our time over theirs, on {}. Bars are cut at {LONGEST_BAR}.</text>
<path d="M{} 32V{bottom}" stroke="#999"/><text x="{2}" y="{}" text-anchor="middle">1: as fast as the peer</text>
"##,
            bottom + 28,
            self.adapter.replace(['<', '&'], " "),
            x(1.0),
            bottom + 16,
        );
        for (row, (key, ratio, _)) in self.ratios.iter().enumerate() {
            let (y, end) = (row * 26 + 54, x(*ratio));
            writeln!(
                svg,
                r##"<text x="260" y="{y}" text-anchor="end">{key}</text><path d="M270 {}H{end:.0}" stroke="#3f8efc" stroke-width="18"/><text x="{:.0}" y="{y}">{}</text>"##,
                y - 5,
                end + 6.0,
                significant(*ratio),
            )?;
        }
        Ok(svg + "</svg>\n")
    }
}
