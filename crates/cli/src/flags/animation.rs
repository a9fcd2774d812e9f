//! The flags for SWF and Lottie files.

use std::ops::Range;
use std::path::Path;

use clap::Args;
use spritekiln::{Art, Result, lottie, swf};

use super::cell_size;

/// Frame numbers stay below this, where an `f32` still holds fractions of a frame.
const FRAME_LIMIT: f32 = 1e6;

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "SWF and Lottie")]
pub struct AnimationFlags {
    /// Take only these frames of play, such as 0..30, where 0 is the first
    #[arg(long, value_name = "FIRST..END", value_parser = range)]
    frames: Option<Range<f32>>,
    /// Take every symbol of a SWF. Those with no name are called by their ids
    #[arg(long, conflicts_with = "sprites")]
    all_symbols: bool,
    /// Scale a Lottie to fit this size in design units, such as 128x128
    #[arg(long, value_name = "WxH", value_parser = cell_size)]
    size: Option<[f32; 2]>,
    /// Apply this theme of a dotLottie
    #[arg(long, value_name = "ID")]
    theme: Option<String>,
    /// Whether the file is taken as a player shows it, unless sprites are named.
    #[arg(skip)]
    pub(super) takes_stage: bool,
}

pub fn frame(text: &str) -> Result<f32, &'static str> {
    match text.trim().parse() {
        Ok(frame) if (0.0..FRAME_LIMIT).contains(&frame) => Ok(frame),
        _ => Err("a frame must be a number from 0 to 999999"),
    }
}

fn range(text: &str) -> Result<Range<f32>, &'static str> {
    let (first, end) = text.split_once("..").ok_or("it must be a range, such as 0..30")?;
    Ok(frame(first)?..frame(end)?)
}

impl AnimationFlags {
    /// The flags that `render` implies: some frames or all, as a player shows them.
    pub fn as_played(frames: Option<Range<f32>>, theme: Option<String>) -> Self {
        Self { frames, theme, takes_stage: true, ..Self::default() }
    }

    pub fn needs_lottie(&self) -> bool {
        self.size.is_some() || self.theme.is_some()
    }

    pub fn load_swf(
        &self,
        path: &Path,
        names: &[String],
        frame_rate: Option<f32>,
        as_parts: bool,
    ) -> Result<Art> {
        let mut options = swf::Options::new();
        if as_parts {
            options = options.puppets();
        }
        if let Some(frame_rate) = frame_rate {
            options = options.frame_rate(frame_rate);
        }
        if let Some(frames) = &self.frames {
            options = options.frames(frames.start as u32..frames.end as u32);
        }
        if !names.is_empty() {
            options = options.only(names);
        } else if self.all_symbols {
            options = options.all_symbols();
        } else if self.takes_stage {
            options = options.stage();
        }
        options.load(path)
    }

    pub fn load_lottie(
        &self,
        path: &Path,
        names: &[String],
        frame_rate: Option<f32>,
        as_parts: bool,
        fonts: lottie::Fonts,
    ) -> Result<Art> {
        let mut options = lottie::Options::new().fonts(fonts);
        if let Some(theme) = &self.theme {
            options = options.theme(theme);
        }
        if as_parts {
            options = options.puppets();
        }
        if let Some(size) = self.size {
            options = options.size(size);
        }
        if let Some(frame_rate) = frame_rate {
            options = options.frame_rate(frame_rate);
        }
        if let Some(frames) = &self.frames {
            options = options.frames(frames.clone());
        }
        if !names.is_empty() {
            options = options.only(names);
        } else if self.takes_stage {
            options = options.ignore_names();
        }
        options.load(path)
    }
}
