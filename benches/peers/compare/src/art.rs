//! A folder of SVG files, ready for Spritekiln and for the three vellos.

use std::path::{Path, PathBuf};

use resvg::tiny_skia::{self, PathSegment};
use resvg::usvg;
use spritekiln::prelude::{Library, SpriteId, svg};
use vello::kurbo::{Affine, BezPath, Cap, Join, Point, Rect, Shape, Stroke};
use vello::peniko::{Color, ColorStop, Extend, Fill, Gradient};
use vello_cpu::PaintType;

use crate::Outcome;

/// Transforms lead to the file's page.
pub enum Command {
    Paint { path: BezPath, transform: Affine, style: Style, paint: PaintType, paint_transform: Affine },
    Push { clip: Option<BezPath>, bounds: Rect, opacity: f32 },
    Pop,
}

pub enum Style {
    Fill(Fill),
    Stroke(Stroke),
}

pub struct Picture {
    pub sprite: SpriteId,
    /// The longer side of its page.
    pub side: f32,
    pub commands: Vec<Command>,
}

pub struct Art {
    pub library: Library,
    pub pictures: Vec<Picture>,
    pub skipped: usize,
}

pub fn files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))? {
        match entry?.path() {
            path if path.is_dir() => found.extend(files(&path)?),
            path if path.extension().is_some_and(|extension| extension == "svg" || extension == "svgz") => {
                found.push(path)
            }
            _ => {}
        }
    }
    found.sort();
    Ok(found)
}

pub fn tree(bytes: &[u8]) -> Outcome<usvg::Tree> {
    Ok(usvg::Tree::from_data(bytes, &Default::default(), &Default::default())?)
}

impl Art {
    pub fn load(folder: &Path) -> Outcome<Self> {
        let mut art = Self { library: Library::new(), pictures: Vec::new(), skipped: 0 };
        for file in files(folder)? {
            let (bytes, name, mut commands) = (std::fs::read(&file)?, file.display().to_string(), Vec::new());
            let tree = tree(&bytes)?;
            let (page, ink) = (
                Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into()),
                bounds(tree.root()),
            );
            let clip = (!page.inflate(page.width() / 50.0, page.height() / 50.0).contains_rect(ink))
                .then(|| page.to_path(0.1));
            let is_cut = clip.is_some();
            commands.extend(is_cut.then_some(Command::Push { clip, bounds: page, opacity: 1.0 }));
            if add_group(tree.root(), &mut commands).is_none() {
                art.skipped += 1;
                continue;
            }
            commands.extend(is_cut.then_some(Command::Pop));
            art.library.add(svg::Options::new().page(&name).parse(bytes)?)?;
            let (sprite, side) = (art.library.sprite(&name)?, page.size().max_side() as f32);
            // So the scale of a bake is the side of each picture, in pixels.
            art.library.set_drawn_scale(sprite, side.recip())?;
            art.pictures.push(Picture { sprite, side, commands });
        }
        if art.pictures.is_empty() {
            Err(format!("{} holds no SVG that every peer draws", folder.display()).into())
        } else {
            Ok(art)
        }
    }
}

fn affine(transform: tiny_skia::Transform) -> Affine {
    Affine::new(
        [transform.sx, transform.ky, transform.kx, transform.sy, transform.tx, transform.ty].map(f64::from),
    )
}

fn bounds(group: &usvg::Group) -> Rect {
    let area = group.abs_stroke_bounding_box();
    area.map_or(Rect::ZERO, |area| {
        Rect::new(area.left().into(), area.top().into(), area.right().into(), area.bottom().into())
    })
}

fn outline(source: &usvg::Path) -> BezPath {
    let (mut path, point) =
        (BezPath::new(), |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into()));
    for segment in source.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(point(to)),
            PathSegment::LineTo(to) => path.line_to(point(to)),
            PathSegment::QuadTo(control, to) => path.quad_to(point(control), point(to)),
            PathSegment::CubicTo(first, second, to) => path.curve_to(point(first), point(second), point(to)),
            PathSegment::Close => path.close_path(),
        }
    }
    path
}

/// `None` for masks, filters, blend modes, patterns, bitmaps, text and clips of several shapes.
fn add_group(group: &usvg::Group, commands: &mut Vec<Command>) -> Option<()> {
    (group.mask().is_none() && group.filters().is_empty() && group.blend_mode() == Default::default())
        .then_some(())?;
    let clip = match group.clip_path().map(|clip| (clip.transform(), clip.root().children())) {
        Some((transform, [usvg::Node::Path(path)])) => {
            Some(affine(group.abs_transform().pre_concat(transform)) * outline(path))
        }
        Some(_) => return None,
        None => None,
    };
    let is_layer = clip.is_some() || group.opacity().get() < 1.0;
    commands.extend(is_layer.then(|| Command::Push {
        clip,
        bounds: bounds(group),
        opacity: group.opacity().get(),
    }));
    for child in group.children() {
        match child {
            usvg::Node::Group(inner) => add_group(inner, commands)?,
            usvg::Node::Path(path) => add_path(path, commands)?,
            _ => return None,
        }
    }
    commands.extend(is_layer.then_some(Command::Pop));
    Some(())
}

fn add_path(path: &usvg::Path, commands: &mut Vec<Command>) -> Option<()> {
    let fill = path.fill().map(|fill| {
        let rule = if fill.rule() == usvg::FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero };
        (Style::Fill(rule), fill.paint(), fill.opacity())
    });
    let stroke = path.stroke().map(|stroke| (Style::Stroke(pen(stroke)), stroke.paint(), stroke.opacity()));
    for (style, source, opacity) in fill.into_iter().chain(stroke).filter(|_| path.is_visible()) {
        let (paint, paint_transform) = paint(source, opacity.get())?;
        commands.push(Command::Paint {
            path: outline(path),
            transform: affine(path.abs_transform()),
            style,
            paint,
            paint_transform,
        });
    }
    Some(())
}

fn pen(stroke: &usvg::Stroke) -> Stroke {
    let cap = match stroke.linecap() {
        usvg::LineCap::Butt => Cap::Butt,
        usvg::LineCap::Round => Cap::Round,
        usvg::LineCap::Square => Cap::Square,
    };
    let join = match stroke.linejoin() {
        usvg::LineJoin::Round => Join::Round,
        usvg::LineJoin::Bevel => Join::Bevel,
        _ => Join::Miter,
    };
    let dashes = stroke.dasharray().unwrap_or_default().iter().map(|length| f64::from(*length));
    let pen = Stroke::new(stroke.width().get().into()).with_caps(cap).with_join(join);
    pen.with_miter_limit(stroke.miterlimit().get().into()).with_dashes(stroke.dashoffset().into(), dashes)
}

fn paint(paint: &usvg::Paint, opacity: f32) -> Option<(PaintType, Affine)> {
    let color = |color: usvg::Color, alpha: f32| {
        Color::from_rgb8(color.red, color.green, color.blue).with_alpha(alpha * opacity)
    };
    let (gradient, base): (Gradient, &usvg::BaseGradient) = match paint {
        usvg::Paint::Color(plain) => return Some((color(*plain, 1.0).into(), Affine::IDENTITY)),
        usvg::Paint::LinearGradient(line) => {
            (Gradient::new_linear((line.x1(), line.y1()), (line.x2(), line.y2())), line)
        }
        usvg::Paint::RadialGradient(disc) => (
            Gradient::new_two_point_radial(
                (disc.fx(), disc.fy()),
                disc.fr().get(),
                (disc.cx(), disc.cy()),
                disc.r().get(),
            ),
            disc,
        ),
        usvg::Paint::Pattern(_) => return None,
    };
    let extend = match base.spread_method() {
        usvg::SpreadMethod::Pad => Extend::Pad,
        usvg::SpreadMethod::Reflect => Extend::Reflect,
        usvg::SpreadMethod::Repeat => Extend::Repeat,
    };
    let stops = Vec::from_iter(
        base.stops()
            .iter()
            .map(|stop| ColorStop::from((stop.offset().get(), color(stop.color(), stop.opacity().get())))),
    );
    Some((gradient.with_extend(extend).with_stops(&stops[..]).into(), affine(base.transform())))
}
