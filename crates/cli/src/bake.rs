use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use spritekiln::glam::{IVec2, UVec2};
use spritekiln::prelude::*;
use spritekiln::{BakeReport, Error, wgpu};

use crate::flags::{DEFAULT_PAGE, QualityFlag, SelectionFlags, SvgFontFlags, positive};
use crate::kind::Kind;
use crate::reader::print_warnings;
use crate::sheet_formats::{Format, Frame, SIGNATURE, Sheet, file_name};
use crate::{Outcome, output};

const PROGRESS_STEPS: f32 = 1000.0;

/// Bake vector art into PNG pages with a description, for other engines
#[derive(Args)]
pub struct Bake {
    /// SVG, SWF or Lottie files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The folder to write atlas-0.png, atlas-0.json and so on to
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Pixels to a design unit
    #[arg(short, long, default_value_t = 1.0, value_parser = positive)]
    zoom: f32,
    /// How the pages are described
    #[arg(long, value_enum, default_value_t = Format::Texturepacker)]
    format: Format,
    /// How finely edges are sampled
    #[arg(long, value_enum, default_value_t = QualityFlag::Standard)]
    quality: QualityFlag,
    /// The longest side of a page. By default it is 2048, or what the largest sprite needs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(64..))]
    max_texture_size: Option<u32>,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    fonts: SvgFontFlags,
}

impl Bake {
    pub fn run(self) -> Outcome {
        let originals = self.load()?;
        // Other engines put a frame's corner on a whole pixel, so that is where the texels start.
        let (mut library, mut largest) = (originals.clone(), 0.0f32);
        for (id, _, asset) in originals.sprites() {
            library.replace(id, asset.clone().with_pivot(Vec2::ZERO))?;
            largest = largest.max(asset.drawing().bounds().size().max_element() * self.zoom + 4.0);
        }
        let page_size = self.max_texture_size.unwrap_or(DEFAULT_PAGE.max(largest as u32));
        let options = BakeOptions::new(self.zoom).quality(self.quality.into()).page_size(page_size);
        let mut headless = Headless::with_max_texture_size(self.max_texture_size.unwrap_or(u32::MAX))?;
        let report = bake_with_progress(headless.renderer(), &library, options)?;

        let frames =
            originals.sprites().map(|(id, name, asset)| self.frame(headless.renderer(), id, name, asset));
        let clips = originals.clips().map(|(name, clip)| {
            (name, clip.frames().iter().filter_map(|frame| originals.name(frame.sprite)).collect())
        });
        let (pages, page_size) = (report.pages.max(1), report.page_size);
        let sheet = Sheet {
            frames: frames.collect::<Outcome<_>>()?,
            clips: clips.collect(),
            pages,
            page_size,
            scale: self.zoom,
        };
        let mut files = Vec::new();
        for page in 0..pages {
            files.push((file_name(page, "png"), output::png(&headless.read_page(page)?)?));
            files.push(sheet.describe(page, self.format)?);
        }
        output::write_all(&self.out, &files)?;
        self.remove_stale(&files, pages);
        print_warnings(&originals);
        let plural = if pages == 1 { "" } else { "s" };
        output::print(&format!(
            "{} sprites on {pages} page{plural} of {} x {} in {}\n",
            report.sprites,
            page_size.x,
            page_size.y,
            self.out.display()
        ))
    }

    fn load(&self) -> Outcome<Library> {
        let (mut library, fonts) = (Library::new(), self.fonts.fonts());
        for file in &self.files {
            let kind = if file.is_file() { Kind::of(file)? } else { Kind::Svg };
            let is_vectors = kind == Kind::Svg || kind.is_animation();
            if let Some(cause) = (!is_vectors)
                .then_some("bake takes only SVG, SWF and Lottie files")
                .or(self.selection.objection(kind))
            {
                return Err(Error::file(file.display(), None, cause).into());
            }
            let mut art = self.selection.load_vectors(file, kind, || fonts.clone())?;
            if library.add(art.clone()).is_err() {
                let prefix = format!("{}/", file.file_stem().unwrap_or_default().to_string_lossy());
                art.warn(
                    "the file",
                    format!("an earlier file has some of its names, so all of them start with `{prefix}`"),
                );
                library.add(art.prefixed(&prefix))?;
            }
        }
        Ok(library)
    }

    fn frame<'a>(
        &self,
        renderer: &Renderer,
        id: SpriteId,
        name: &'a str,
        asset: &Asset,
    ) -> Outcome<Frame<'a>> {
        let (page, position, size, offset) = match *renderer.regions(id) {
            // The first texel of a page is always part of a gutter, and so is clear.
            [] => (0, UVec2::ZERO, UVec2::ONE, IVec2::ZERO),
            [region] => (region.page, region.position, region.size, region.offset),
            _ => {
                let size = (asset.drawing().bounds().size() * self.zoom).ceil();
                let cause = format!(
                    "at {} x {} it is larger than a page, and other engines cannot join pieces; lower --zoom or raise --max-texture-size",
                    size.x, size.y
                );
                return Err(Error::Bake { sprite: name.to_owned(), cause }.into());
            }
        };
        let trim = offset.max(IVec2::ZERO).as_uvec2();
        let source_size = (asset.size() * self.zoom - 2e-3).ceil().as_uvec2().max(trim + size);
        Ok(Frame { name, page, position, size, trim, source_size, pivot: asset.pivot() * self.zoom })
    }

    /// Removes what an earlier run wrote and this one did not, since it would describe other pixels.
    fn remove_stale(&self, written: &[(String, Vec<u8>)], pages: u32) {
        for page in 0.. {
            let is_ours = |name: &String| {
                fs::read_to_string(self.out.join(name)).is_ok_and(|text| text.contains(SIGNATURE))
            };
            let descriptions: Vec<String> = ["json", "xml"]
                .map(|extension| file_name(page, extension))
                .into_iter()
                .filter(is_ours)
                .collect();
            if page >= pages && descriptions.is_empty() {
                return;
            }
            for name in descriptions.into_iter().chain([file_name(page, "png")]) {
                if written.iter().all(|(other, _)| *other != name) {
                    _ = fs::remove_file(self.out.join(name));
                }
            }
        }
    }
}

/// The bar hides itself when standard error is not a terminal.
fn bake_with_progress(
    renderer: &mut Renderer,
    library: &Library,
    options: BakeOptions,
) -> Outcome<BakeReport> {
    renderer.start_bake(library, options)?;
    let bar = ProgressBar::new(PROGRESS_STEPS as u64)
        .with_style(ProgressStyle::with_template("Baking {wide_bar} {percent}%")?);
    loop {
        bar.set_position((renderer.bake_progress().unwrap_or(0.0) * PROGRESS_STEPS) as u64);
        if let Some(report) = renderer.continue_bake(Duration::from_millis(100))? {
            return Ok(report);
        }
        renderer.device().poll(wgpu::PollType::wait_indefinitely())?;
    }
}
