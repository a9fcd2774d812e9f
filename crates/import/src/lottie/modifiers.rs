//! What changes the paths above it: trims, rounded corners and offsets.

use kurbo::{BezPath, Cap, Join, ParamCurveArea, PathEl, Stroke, StrokeOpts, Vec2};
use serde_json::Value;

use super::contour::{ARC, Contour, Vertex, bounded};
use super::property::{Property, Reader, choice};
use crate::animation::{Outcome, Work};

pub(super) enum Modifier {
    /// With `is_in_turn`, the paths are trimmed as if they lay end to end.
    Trim {
        start: Property,
        end: Property,
        offset: Property,
        is_in_turn: bool,
    },
    Round {
        radius: Property,
    },
    Offset {
        amount: Property,
        join: Join,
        miter_limit: Property,
    },
}

impl Modifier {
    pub fn read(item: &Value, reader: &mut Reader<'_>) -> Self {
        let mut property = |key: &str| reader.property(&item[key]);
        match item["ty"].as_str() {
            Some("tm") => Self::Trim {
                start: property("s"),
                end: property("e"),
                offset: property("o"),
                is_in_turn: choice(&item["m"]) == Some(2),
            },
            Some("rd") => Self::Round { radius: property("r") },
            _ => {
                let (amount, miter_limit) = (property("a"), property("ml"));
                if amount.ever(|amount| amount < 0.0) {
                    reader.warn("an inward offset of a path may leave loops at its corners");
                }
                let join = match choice(&item["lj"]) {
                    Some(2) => Join::Round,
                    Some(3) => Join::Bevel,
                    _ => Join::Miter,
                };
                Self::Offset { amount, join, miter_limit }
            }
        }
    }

    /// Each of the figures may become several contours, or none.
    pub fn apply(&self, figures: &mut [Vec<Contour>], time: f64, work: &mut Work) -> Outcome<()> {
        let segments: usize = figures.iter().flatten().map(|contour| contour.segments.len() + 1).sum();
        work.spend(
            (figures.len() + segments * if matches!(self, Self::Offset { .. }) { 64 } else { 4 }) as u64,
        )?;
        let contours = figures.iter_mut().flatten();
        match self {
            Self::Round { radius } => {
                contours.for_each(|contour| *contour = rounded(contour, radius.number(time, 0.0)))
            }
            Self::Offset { amount, join, miter_limit } => {
                let amount = amount.number(time, 0.0);
                let pen = Stroke::new(amount.abs() * 2.0)
                    .with_caps(Cap::Butt)
                    .with_join(*join)
                    .with_miter_limit(miter_limit.number(time, 4.0));
                contours
                    .filter(|_| amount != 0.0)
                    .for_each(|contour| *contour = offset(contour, &pen, amount > 0.0));
            }
            Self::Trim { start, end, offset, is_in_turn } => {
                let (start, end) = ((start.number(time, 0.0) / 100.0).clamp(0.0, 1.0), end.share(time));
                let (first, share) = (
                    (start.min(end) + offset.number(time, 0.0) / 360.0).rem_euclid(1.0),
                    (end - start).abs(),
                );
                if share < 1.0 {
                    let together = if *is_in_turn { figures.len().max(1) } else { 1 };
                    figures.chunks_mut(together).for_each(|figures| trim(figures, first, first + share));
                }
            }
        }
        Ok(())
    }
}

/// Keeps the stretch between two shares of the whole length. Past 1 it goes on from the start.
fn trim(figures: &mut [Vec<Contour>], from: f64, to: f64) {
    let (total, mut before): (f64, f64) = (figures.iter().flatten().map(Contour::length).sum(), 0.0);
    for figure in figures {
        for contour in std::mem::take(figure) {
            let stretch = |lap: f64| {
                Vec::from_iter(contour.between((from - lap) * total - before, (to - lap) * total - before))
            };
            let (mut first, mut second, length) = (stretch(0.0), stretch(1.0), contour.length());
            let is_whole = from * total <= before && before + length <= to * total;
            if contour.is_closed && length >= total {
                first.append(&mut second);
            }
            let is_closed = contour.is_closed && is_whole;
            figure.extend(
                [first, second]
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .map(|segments| Contour { segments, is_closed }),
            );
            before += length;
        }
    }
}

fn rounded(contour: &Contour, radius: f64) -> Contour {
    let (vertices, mut rounded) = (contour.vertices(), Vec::new());
    for (position, vertex) in vertices.iter().enumerate() {
        let is_end = !contour.is_closed && (position == 0 || position == vertices.len() - 1);
        if is_end || radius <= 0.0 || [vertex.arriving, vertex.leaving] != [Vec2::ZERO; 2] {
            rounded.push(*vertex);
            continue;
        }
        let [back, on] = [vertices.len() - 1, 1].map(|steps| {
            let edge = vertices[(position + steps) % vertices.len()].point - vertex.point;
            edge * (radius / edge.length()).min(0.5)
        });
        rounded.push(Vertex { point: vertex.point + back, arriving: Vec2::ZERO, leaving: -back * ARC });
        rounded.push(Vertex { point: vertex.point + on, arriving: -on * ARC, leaving: Vec2::ZERO });
    }
    Contour::through(&rounded, contour.is_closed)
}

/// One side of a stroke along a closed contour, or all round that along an open one.
fn offset(contour: &Contour, pen: &Stroke, is_outward: bool) -> Contour {
    let mut path = BezPath::from_path_segments(contour.segments.iter().copied());
    if contour.is_closed && !path.is_empty() {
        path.close_path();
    }
    let size = contour.segments.iter().map(|segment| bounded(*segment)).fold(pen.width, f64::max);
    let outline = kurbo::stroke(path, pen, &StrokeOpts::default(), size * 1e-4);
    let sides = outline.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let sides = sides
        .map(|side| Contour { segments: kurbo::segments(side.iter().copied()).collect(), is_closed: true });
    let area = |contour: &Contour| contour.segments.iter().map(ParamCurveArea::signed_area).sum::<f64>();
    let reach = |side: &Contour| area(side).abs() * if is_outward { 1.0 } else { -1.0 };
    let side = sides.max_by(|one, other| reach(one).total_cmp(&reach(other))).unwrap_or_default();
    if area(&side) * area(contour) < 0.0 { side.reversed() } else { side }
}
