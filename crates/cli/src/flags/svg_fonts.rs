//! The flags that choose the fonts for text in SVG and Lottie files.

use std::path::PathBuf;

use clap::Args;
use spritekiln::svg::Fonts;

#[derive(Args, Clone)]
#[command(next_help_heading = "Fonts in SVG and Lottie files")]
pub struct SvgFontFlags {
    /// Load the fonts in this folder. May be repeated
    #[arg(long, value_name = "DIR")]
    use_fonts_dir: Vec<PathBuf>,
    /// Load this font. May be repeated
    #[arg(long, value_name = "FILE")]
    use_font_file: Vec<PathBuf>,
    /// Do not load the system's fonts
    #[arg(long)]
    pub skip_system_fonts: bool,
    /// The family of text that names none
    #[arg(long, value_name = "FAMILY", default_value = "Times New Roman")]
    font_family: String,
    /// What `serif` means, if not Times New Roman. It then also stands in for missing families
    #[arg(long, value_name = "FAMILY")]
    serif_family: Option<String>,
    /// What `sans-serif` means
    #[arg(long, value_name = "FAMILY", default_value = "Arial")]
    sans_serif_family: String,
    /// What `cursive` means
    #[arg(long, value_name = "FAMILY", default_value = "Comic Sans MS")]
    cursive_family: String,
    /// What `fantasy` means
    #[arg(long, value_name = "FAMILY", default_value = "Impact")]
    fantasy_family: String,
    /// What `monospace` means
    #[arg(long, value_name = "FAMILY", default_value = "Courier New")]
    monospace_family: String,
}

impl SvgFontFlags {
    /// The font files and the folders of them that the flags name.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.use_font_file.iter().chain(&self.use_fonts_dir)
    }

    pub fn fonts(&self) -> Fonts {
        let mut fonts = if self.skip_system_fonts { Fonts::new() } else { Fonts::system() };
        for path in self.paths() {
            fonts = fonts.path(path);
        }
        if let Some(family) = &self.serif_family {
            fonts = fonts.serif(family);
        }
        fonts
            .default_family(&self.font_family)
            .sans_serif(&self.sans_serif_family)
            .cursive(&self.cursive_family)
            .fantasy(&self.fantasy_family)
            .monospace(&self.monospace_family)
    }
}
