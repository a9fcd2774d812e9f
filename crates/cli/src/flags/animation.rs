use std::ops::Range;
use std::path::Path;

use clap::Args;
use spritekiln::{Art, Result, lottie, swf};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "SWF and Lottie")]
pub struct AnimationFlags {
    /// Take only these frames of play, such as 0..30, where 0 is the first
    #[arg(long, value_name = "FIRST..END", value_parser = range)]
    frames: Option<Range<f32>>,
    /// Take every symbol of a SWF. Those with no name are called by their ids
    #[arg(long, conflicts_with = "sprites")]
    all_symbols: bool,
    /// Whether a SWF is taken as a player shows it, unless sprites are named.
    #[arg(skip)]
    takes_stage: bool,
}

pub fn frame(text: &str) -> Result<f32, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|frame| (0.0..1e6).contains(frame))
        .ok_or("a frame must be a number from 0 to 999999")
}

fn range(text: &str) -> Result<Range<f32>, &'static str> {
    let (first, end) = text.split_once("..").ok_or("it must be a range, such as 0..30")?;
    Ok(frame(first)?..frame(end)?)
}

impl AnimationFlags {
    /// For `render`.
    pub fn one_frame(frame: f32) -> Self {
        Self { frames: Some(frame..frame + 1.0), all_symbols: false, takes_stage: true }
    }

    pub fn load_swf(&self, path: &Path, names: &[String], rate: Option<f32>) -> Result<Art> {
        let options = rate.into_iter().fold(swf::Options::new(), swf::Options::frame_rate);
        let options = self
            .frames
            .iter()
            .map(|frames| frames.start as u32..frames.end as u32)
            .fold(options, swf::Options::frames);
        match names {
            [] if self.all_symbols => options.all_symbols(),
            [] if self.takes_stage => options.stage(),
            [] => options,
            names => options.only(names),
        }
        .load(path)
    }

    pub fn load_lottie(&self, path: &Path, names: &[String], rate: Option<f32>) -> Result<Art> {
        let options = rate.into_iter().fold(lottie::Options::new(), lottie::Options::frame_rate);
        let options = self.frames.iter().cloned().fold(options, lottie::Options::frames);
        if names.is_empty() { options } else { options.only(names) }.load(path)
    }
}
