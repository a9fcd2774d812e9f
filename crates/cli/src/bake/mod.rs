//! The `bake` subcommand.

mod packed;
mod sheet_formats;
mod stale_files;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use spritekiln::glam::{IVec2, UVec2};
use spritekiln::prelude::*;
use spritekiln::{BakeReport, Error, wgpu};
use spritekiln_pack::internal::FileKind;

use self::packed::whole_vectors;
use self::sheet_formats::{Format, Sheet, SheetClip, SheetFrame, file_name};
use self::stale_files::remove_stale_files;
use crate::CommandResult;
use crate::flags::{
    DEFAULT_PAGE_SIZE, MIN_TEXTURE_SIZE, QualityFlag, SelectionFlags, SvgFontFlags, positive,
};
use crate::name_clashes::with_free_names;
use crate::output::{self, OutputFile};

const PROGRESS_STEPS: f32 = 1000.0;
/// The progress bar moves after each slice of the bake that is this long.
const SLICE_TIME: Duration = Duration::from_millis(100);
/// A page is this many pixels larger than its largest sprite, for the gutter and for rounding outwards.
const PAGE_MARGIN: f32 = 4.0;
/// A size that passes a whole number of pixels by less than this is rounding error, and gets no more pixels.
const PIXEL_TOLERANCE: f32 = 2e-3;

/// Bake vector art into PNG pages with a description, for other engines
#[derive(Args)]
pub struct Bake {
    /// SVG, SWF or Lottie files, or packs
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(MIN_TEXTURE_SIZE..))]
    max_texture_size: Option<u32>,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    fonts: SvgFontFlags,
}

impl Bake {
    pub fn run(self) -> CommandResult {
        let originals = self.load()?;
        let library = with_pivots_at_corners(&originals)?;
        let options =
            BakeOptions::new(self.zoom).quality(self.quality.into()).page_size(self.page_size(&originals));
        let mut headless = Headless::with_max_texture_size(self.max_texture_size.unwrap_or(u32::MAX))?;
        let report = bake_with_progress(headless.renderer(), &library, options)?;

        let sheet = self.sheet(&originals, headless.renderer(), &report)?;
        let mut files = Vec::new();
        for page in 0..sheet.pages {
            let bytes = output::encode_png(&headless.read_page(page)?)?;
            files.push(OutputFile { name: file_name(page, "png"), bytes });
            files.push(sheet.describe(page, self.format)?);
        }
        output::write_all(&self.out, &files)?;
        remove_stale_files(&self.out, &files, sheet.pages);

        output::print_warnings(&originals);
        for warning in sheet.warnings(self.format) {
            eprintln!("warning: {warning}");
        }
        output::print(&format!(
            "{} sprites on {} page{} of {} x {} in {}\n",
            report.sprites,
            sheet.pages,
            output::plural(sheet.pages),
            sheet.page_size.x,
            sheet.page_size.y,
            self.out.display()
        ))
    }

    fn load(&self) -> CommandResult<Library> {
        let mut library = Library::new();
        let fonts = self.fonts.fonts();
        for file in &self.files {
            let kind = self.kind(file)?;
            let art = match kind {
                FileKind::Pack => whole_vectors(self.selection.pick(pack::load(file)?.art(), file)?)?,
                _ => self.selection.load_vectors(file, kind, || fonts.clone())?,
            };
            library.add(with_free_names(art, file, &library))?;
        }
        Ok(library)
    }

    /// The file's kind, if it is vector art and the flags suit it.
    fn kind(&self, file: &Path) -> spritekiln::Result<FileKind> {
        // A path that is no file goes to the SVG reader, which says what is wrong with it.
        let kind = if file.is_file() { FileKind::of(file)? } else { FileKind::Svg };
        if !matches!(kind, FileKind::Svg | FileKind::Pack) && !kind.is_animation() {
            return Err(Error::file(
                file.display(),
                None,
                "bake takes only SVG, SWF and Lottie files, and packs",
            ));
        }
        if let Some(cause) = self.selection.mismatch(&[kind]) {
            return Err(Error::file(file.display(), None, cause));
        }
        Ok(kind)
    }

    /// Unless a flag limits it, a page grows to hold the largest sprite in one piece.
    fn page_size(&self, library: &Library) -> u32 {
        if let Some(limit) = self.max_texture_size {
            return limit;
        }
        let mut largest = 0.0f32;
        for (_, _, asset) in library.sprites() {
            let longest_side = asset.drawing().bounds().size().max_element();
            largest = largest.max(longest_side * self.zoom + PAGE_MARGIN);
        }
        DEFAULT_PAGE_SIZE.max(largest as u32)
    }

    /// Gathers where each sprite was baked, and the frames of each clip.
    fn sheet<'a>(
        &self,
        library: &'a Library,
        renderer: &Renderer,
        report: &BakeReport,
    ) -> CommandResult<Sheet<'a>> {
        let mut frames = Vec::new();
        for (id, name, asset) in library.sprites() {
            frames.push(self.frame(renderer, id, name, asset)?);
        }
        let mut clips = Vec::new();
        for (name, clip) in library.clips() {
            let frame_names = clip.frames().iter().filter_map(|frame| library.name(frame.sprite)).collect();
            clips.push(SheetClip { name, frame_names });
        }
        Ok(Sheet { frames, clips, pages: report.pages.max(1), page_size: report.page_size, scale: self.zoom })
    }

    fn frame<'a>(
        &self,
        renderer: &Renderer,
        id: SpriteId,
        name: &'a str,
        asset: &Asset,
    ) -> CommandResult<SheetFrame<'a>> {
        // A sprite that draws nothing gets the first texel of a page, which is part of a gutter and so is clear.
        let mut frame = SheetFrame {
            name,
            page: 0,
            position: UVec2::ZERO,
            size: UVec2::ONE,
            trim: UVec2::ZERO,
            source_size: (asset.size() * self.zoom - PIXEL_TOLERANCE).ceil().as_uvec2(),
            pivot: asset.pivot() * self.zoom,
        };
        match renderer.regions(id) {
            [] => {}
            [region] => {
                frame.page = region.page;
                frame.position = region.position;
                frame.size = region.size;
                frame.trim = region.offset.max(IVec2::ZERO).as_uvec2();
            }
            _ => return Err(self.larger_than_a_page(name, asset).into()),
        }
        frame.source_size = frame.source_size.max(frame.trim + frame.size);
        Ok(frame)
    }

    fn larger_than_a_page(&self, name: &str, asset: &Asset) -> Error {
        let size = (asset.drawing().bounds().size() * self.zoom).ceil();
        let cause = format!(
            "at {} x {} it is larger than a page, and other engines cannot join pieces; lower --zoom or raise --max-texture-size",
            size.x, size.y
        );
        Error::Bake { sprite: name.to_owned(), cause }
    }
}

/// A copy of the library with each pivot at its sprite's top left. Other engines put a frame's corner on a
/// whole pixel, so that is where the texels must start.
fn with_pivots_at_corners(originals: &Library) -> CommandResult<Library> {
    let mut library = originals.clone();
    for (id, _, asset) in originals.sprites() {
        library.replace(id, asset.clone().with_pivot(Vec2::ZERO))?;
    }
    Ok(library)
}

/// Bakes with a progress bar, which hides itself when standard error is not a terminal.
fn bake_with_progress(
    renderer: &mut Renderer,
    library: &Library,
    options: BakeOptions,
) -> CommandResult<BakeReport> {
    renderer.start_bake(library, options)?;
    let bar = ProgressBar::new(PROGRESS_STEPS as u64)
        .with_style(ProgressStyle::with_template("Baking {wide_bar} {percent}%")?);
    loop {
        bar.set_position((renderer.bake_progress().unwrap_or(0.0) * PROGRESS_STEPS) as u64);
        let finished = renderer.continue_bake(SLICE_TIME)?;
        if let Some(report) = finished {
            return Ok(report);
        }
        renderer.device().poll(wgpu::PollType::wait_indefinitely())?;
    }
}
