//! Paths, rectangles, ellipses and stars. Where each starts and which way it runs matters to trims and dashes.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::Vec2;
use serde_json::Value;

use super::contour::{ARC, Contour, Vertex};
use super::property::{Property, Reader, choice, is_set};
use crate::animation::{Outcome, Work};

pub(super) struct Figure {
    kind: Kind,
    center: Property,
    is_reversed: bool,
}

enum Kind {
    /// Old files say beside a path whether it is closed.
    Path(Property, bool),
    Rect {
        size: Property,
        radius: Property,
    },
    Ellipse {
        size: Property,
    },
    /// Each ring is a radius and a roundness. A polygon has only the outer one.
    Star {
        points: Property,
        rotation: Property,
        rings: Vec<[Property; 2]>,
    },
}

impl Figure {
    pub fn read(item: &Value, reader: &mut Reader<'_>) -> Self {
        let mut property = |key: &str| reader.property(&item[key]);
        let kind = match item["ty"].as_str() {
            Some("rc") => Kind::Rect { size: property("s"), radius: property("r") },
            Some("el") => Kind::Ellipse { size: property("s") },
            Some("sr") => {
                let rings = [["or", "os"], ["ir", "is"]]
                    .into_iter()
                    .take(if choice(&item["sy"]) == Some(2) { 1 } else { 2 });
                Kind::Star {
                    rings: rings.map(|keys| keys.map(&mut property)).collect(),
                    points: property("pt"),
                    rotation: property("r"),
                }
            }
            _ => Kind::Path(property("ks"), is_set(&item["closed"])),
        };
        // Exporters have already turned a path's own vertices round.
        let is_reversed = choice(&item["d"]) == Some(3) && !matches!(kind, Kind::Path(..));
        Self { kind, center: property("p"), is_reversed }
    }

    pub fn at(&self, time: f64, work: &mut Work) -> Outcome<Contour> {
        let center = self.center.vector(time, 0.0).to_point();
        let vertex = |offset: Vec2, arriving: Vec2, leaving: Vec2| Vertex {
            point: center + offset,
            arriving,
            leaving,
        };
        let vertices: Vec<Vertex> = match &self.kind {
            Kind::Path(path, is_closed) => {
                work.spend(path.size() / 6)?;
                return Ok(Contour::of_numbers(&path.at(time, usize::MAX), *is_closed));
            }
            Kind::Ellipse { size } => {
                let half = size.vector(time, 0.0) / 2.0;
                let stretched = |unit: Vec2| Vec2::new(unit.x * half.x, unit.y * half.y);
                let quarter = |side: Vec2| {
                    let handle = stretched(side.turn_90()) * ARC;
                    vertex(stretched(side), -handle, handle)
                };
                [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(Vec2::from).map(quarter).into()
            }
            Kind::Rect { size, radius } => {
                let half = size.vector(time, 0.0) / 2.0;
                let radius = radius.number(time, 0.0).min(half.x.abs()).min(half.y.abs()).max(0.0);
                let side = |outward: Vec2| {
                    let stretched = |unit: Vec2| Vec2::new(unit.x * half.x, unit.y * half.y);
                    let (middle, along) = (stretched(outward), outward.turn_90());
                    let (reach, handle) = (stretched(along) - along * radius, along * radius * ARC);
                    [vertex(middle - reach, -handle, Vec2::ZERO), vertex(middle + reach, Vec2::ZERO, handle)]
                };
                let sides = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(Vec2::from).map(side);
                sides.into_iter().flatten().step_by(if radius > 0.0 { 1 } else { 2 }).collect()
            }
            Kind::Star { points, rotation, rings } => {
                let points = points.number(time, 5.0).floor().max(0.0);
                work.spend(points as u64 * 2)?;
                let (count, start) =
                    (points as usize * rings.len(), rotation.number(time, 0.0).to_radians() - FRAC_PI_2);
                let rings = Vec::from_iter(
                    rings.iter().map(|ring| ring.each_ref().map(|value| value.number(time, 0.0))),
                );
                let corner = |(number, [radius, roundness]): (usize, [f64; 2])| {
                    let outward = Vec2::from_angle(start + TAU * number as f64 / count as f64);
                    let handle = outward.turn_90() * (TAU * radius / points / 4.0 * roundness / 100.0);
                    vertex(outward * radius, -handle, handle)
                };
                (0..count).zip(rings.into_iter().cycle()).map(corner).collect()
            }
        };
        let contour = Contour::through(&vertices, true);
        Ok(if self.is_reversed { contour.reversed() } else { contour })
    }
}
