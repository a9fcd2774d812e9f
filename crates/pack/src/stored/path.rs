//! Paths. They are most of a pack, so each coordinate is told from those before it, with all of its bits.
//!
//! A path is its verbs, the scale that makes most of its coordinates whole, and a code for each coordinate.

use std::sync::Arc;

use spritekiln_files::limits;
use tiny_skia_path::{Path, PathBuilder, PathVerb};

use crate::codec::{Decoded, Reader, Stored, Writer, invalid, push_varint, require, unzigzag, zigzag};
use crate::tables::Kind;

/// The steps to a unit that a path may be measured in. Editors write decimals, and Flash has twentieths.
const SCALES: [f64; 8] = [1.0, 10.0, 20.0, 100.0, 1e3, 1e4, 1e5, 1e6];
/// A code below this repeats one of the latest coordinates along its axis, as the points of a circle do.
const RECENT_COUNT: usize = 7;
/// This code goes on by the step before it, as the handle of a smooth curve does.
const MIRRORED: u64 = RECENT_COUNT as u64;
/// Any later code holds a step, above a bit that says whether a correction of the float's bits follows.
const FIRST_STEP: u64 = MIRRORED + 1;
/// Coordinates in steps are clamped to this, so that no arithmetic on them overflows.
const MAX_STEPS: f64 = (1u64 << 40) as f64;
/// In the order of their stored numbers.
const VERBS: [PathVerb; 5] =
    [PathVerb::Move, PathVerb::Line, PathVerb::Quad, PathVerb::Cubic, PathVerb::Close];

impl Stored for Arc<Path> {
    fn write(&self, writer: &mut Writer<'_>) {
        let address = Self::as_ptr(self).addr();
        let number = match writer.tables.known_paths.get(&address) {
            Some((_, number)) => *number,
            None => writer.tables.add(Kind::Paths, encode(self)),
        };
        writer.tables.known_paths.insert(address, (self.clone(), number));
        writer.path_number(number);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let number = reader.path_number()?;
        reader.tables()?.path(number).cloned()
    }
}

/// The coordinates so far along one axis.
struct Axis {
    scale: f64,
    /// The latest different ones, the newest first.
    recent: [f32; RECENT_COUNT],
    /// The last, in steps, and the change that led to it.
    steps: i64,
    last_step: i64,
}

impl Axis {
    fn new(scale: f64) -> Self {
        Self { scale, recent: [0.0; RECENT_COUNT], steps: 0, last_step: 0 }
    }

    fn to_steps(&self, coordinate: f32) -> i64 {
        (f64::from(coordinate) * self.scale).round().clamp(-MAX_STEPS, MAX_STEPS) as i64
    }

    /// The coordinate that lies a step from the last.
    fn after(&self, step: i64) -> f32 {
        (self.steps.saturating_add(step) as f64 / self.scale) as f32
    }

    fn place_in_recent(&self, coordinate: f32) -> Option<usize> {
        self.recent.iter().position(|recent| recent.to_bits() == coordinate.to_bits())
    }

    fn note(&mut self, coordinate: f32) {
        let place = self.place_in_recent(coordinate).unwrap_or(RECENT_COUNT - 1);
        self.recent.copy_within(..place, 1);
        self.recent[0] = coordinate;
        let steps = self.to_steps(coordinate);
        self.last_step = steps - self.steps;
        self.steps = steps;
    }

    fn write(&mut self, coordinate: f32, bytes: &mut Vec<u8>) {
        if let Some(place) = self.place_in_recent(coordinate) {
            push_varint(bytes, place as u64);
        } else if self.after(self.last_step).to_bits() == coordinate.to_bits() {
            push_varint(bytes, MIRRORED);
        } else {
            let step = self.to_steps(coordinate) - self.steps;
            let correction = coordinate.to_bits().wrapping_sub(self.after(step).to_bits()) as i32;
            push_varint(bytes, FIRST_STEP + ((zigzag(step) << 1) | u64::from(correction != 0)));
            if correction != 0 {
                push_varint(bytes, zigzag(correction.into()));
            }
        }
        self.note(coordinate);
    }

    fn read(&mut self, reader: &mut Reader<'_>) -> Decoded<f32> {
        let coordinate = match reader.varint()? {
            place @ ..MIRRORED => self.recent[place as usize],
            MIRRORED => self.after(self.last_step),
            code => {
                let code = code - FIRST_STEP;
                let correction = if code & 1 == 1 { unzigzag(reader.varint()?) } else { 0 };
                f32::from_bits(self.after(unzigzag(code >> 1)).to_bits().wrapping_add(correction as u32))
            }
        };
        self.note(coordinate);
        Ok(coordinate)
    }
}

fn encode(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    push_varint(&mut bytes, path.verbs().len() as u64);
    bytes.extend(
        path.verbs().iter().map(|verb| VERBS.iter().take_while(|other| *other != verb).count() as u8),
    );
    let at_scale = |(number, scale): (usize, f64)| {
        let mut codes = vec![number as u8];
        let [mut x, mut y] = [Axis::new(scale), Axis::new(scale)];
        for point in path.points() {
            x.write(point.x, &mut codes);
            y.write(point.y, &mut codes);
        }
        codes
    };
    bytes.extend(SCALES.into_iter().enumerate().map(at_scale).min_by_key(Vec::len).unwrap_or_default());
    bytes
}

pub(crate) fn read_path(reader: &mut Reader<'_>) -> Decoded<Path> {
    // A verb has up to three points.
    let count = reader.count::<[[f32; 2]; 3]>()?;
    if count as u64 > limits::PATH_SEGMENTS {
        return Err(format!("a path has more than the limit of {} segments", limits::PATH_SEGMENTS));
    }
    let verbs = reader.bytes(count)?;
    require(verbs.first() == Some(&0), "a path")?;
    let scale = *SCALES.get(usize::from(reader.byte()?)).ok_or_else(|| invalid("a path"))?;
    let [mut x, mut y] = [Axis::new(scale), Axis::new(scale)];
    let mut point = || Ok::<_, String>([x.read(reader)?, y.read(reader)?]);

    let mut builder = PathBuilder::with_capacity(count, count * 3);
    for verb in verbs {
        match VERBS.get(usize::from(*verb)).ok_or_else(|| invalid("a path"))? {
            PathVerb::Move => point().map(|[x, y]| builder.move_to(x, y))?,
            PathVerb::Line => point().map(|[x, y]| builder.line_to(x, y))?,
            PathVerb::Quad => {
                let [[x1, y1], [x, y]] = [point()?, point()?];
                builder.quad_to(x1, y1, x, y);
            }
            PathVerb::Cubic => {
                let [[x1, y1], [x2, y2], [x, y]] = [point()?, point()?, point()?];
                builder.cubic_to(x1, y1, x2, y2, x, y);
            }
            PathVerb::Close => builder.close(),
        }
    }
    builder.finish().ok_or_else(|| invalid("a path"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::Budget;

    #[test]
    fn every_path_comes_back_with_the_bits_of_its_points() {
        let mut random = fastrand::Rng::with_seed(21);
        for _ in 0..300 {
            let style = random.u8(..4);
            let mut coordinate = || match if random.u8(..8) == 0 { random.u8(..4) } else { style } {
                0 => -f32::from(random.i8(-3..3)),
                1 => f32::from(random.i16(..)) / 1000.0,
                2 => random.f32() * 500.0,
                _ => f32::from_bits(random.u32(..) & !(1 << 30)) * 1e30,
            };
            let mut builder = PathBuilder::new();
            for verb in 0..20 {
                let [a, b, c, d, e, f] = [(); 6].map(|()| coordinate());
                match verb % 7 {
                    0 => builder.move_to(a, b),
                    1 | 4 => builder.line_to(a, b),
                    2 => builder.quad_to(a, b, c, d),
                    3 => builder.close(),
                    _ => builder.cubic_to(a, b, c, d, e, f),
                }
            }
            let path = builder.finish().unwrap();
            let read = read_path(&mut Reader::new(&encode(&path), &Budget::default(), None)).unwrap();
            let bits =
                |path: &Path| Vec::from_iter(path.points().iter().map(|at| [at.x.to_bits(), at.y.to_bits()]));
            assert_eq!((read.verbs(), bits(&read)), (path.verbs(), bits(&path)));
        }
    }
}
