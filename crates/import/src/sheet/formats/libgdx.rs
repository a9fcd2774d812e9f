//! Reads the `.atlas` of libGDX and Spine, in its old form and its new one.
//!
//! The file is a list of entries. Each is a name on a line of its own, and then lines of `key: values`.
//! An entry is a page, which is an image, or a region of the last page.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2, Vec2, Vec2Swizzles};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Rect, Result};
use spritekiln_files::internal::{Description, numbers};
use spritekiln_files::limits;

use crate::sheet::builder::{Builder, ImageReference};
use crate::sheet::frame::{Frame, SheetClip};

struct Entry<'a> {
    name: &'a str,
    follows_blank_line: bool,
    /// Each key, and its values as they are written.
    fields: Vec<(&'a str, &'a str)>,
}

/// Whether text is such an atlas. The format has no signature, but each region says where it is.
pub(super) fn is_atlas(text: &str) -> bool {
    lines(text)
        .filter_map(field)
        .any(|(key, _)| key.eq_ignore_ascii_case("bounds") || key.eq_ignore_ascii_case("xy"))
}

pub(super) fn read(text: &str, description: &Description<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let entries = parse_entries(text).map_err(|cause| builder.error(None, cause))?;
    let pages = Vec::from_iter(entries.chunk_by(|_, next| !next.is_page()));
    // The frames of each name that has an `index`, as that index and their positions.
    let mut animations: BTreeMap<&str, Vec<(u32, usize)>> = BTreeMap::new();
    for (page, regions) in pages.iter().filter_map(|entries| entries.split_first()) {
        if page.is_region() {
            return Err(builder.error(Some(page.name), "no image is named before this region"));
        }
        if regions.is_empty() {
            builder.art.warn(format!("image {}", page.name), "it has no regions, so it is not read");
            continue;
        }
        let size = page.size("size").map_err(|cause| builder.error(Some(page.name), cause))?;
        let image = ImageReference {
            path: Some(page.name),
            // Some packers write a size of 0 for one that they do not know.
            size: size.filter(|size| *size != UVec2::ZERO),
            is_only_image: pages.len() == 1,
            is_premultiplied: page.value("pma").is_some_and(|value| value.eq_ignore_ascii_case("true")),
        };
        let mut cutter = builder.open_image(image, description)?;
        for region in regions {
            let region_error = |cause: String| builder.error(Some(region.name), cause);
            let mut frame = parse_frame(region).map_err(region_error)?;
            if let Some(index) = region.index().map_err(region_error)? {
                frame.name = format!("{}_{index}", region.name);
                animations.entry(region.name).or_default().push((index, builder.frame_count()));
            }
            builder.add(frame, &mut cutter)?;
        }
    }
    for (name, mut frames) in animations.into_iter().filter(|(_, frames)| frames.len() > 1) {
        frames.sort_unstable();
        let positions = frames.into_iter().map(|(_, position)| position).collect();
        builder.clips.push(SheetClip::new(name.to_owned(), positions));
    }
    Ok(())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r')).map(str::trim)
}

fn field(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').map(|(key, values)| (key.trim(), values.trim()))
}

fn parse_entries(text: &str) -> Result<Vec<Entry<'_>>, String> {
    let mut entries: Vec<Entry<'_>> = Vec::new();
    let mut follows_blank_line = true;
    for (number, line) in lines(text).enumerate() {
        if number == limits::ATLAS_LINES {
            return Err(format!("it has more than the limit of {} lines", limits::ATLAS_LINES));
        }
        match (field(line), entries.last_mut()) {
            (Some(field), Some(entry)) => entry.fields.push(field),
            // Fields before the first name are a header, which libGDX ignores too.
            (Some(_), None) => {}
            (None, _) if line.is_empty() => {}
            (None, _) => entries.push(Entry { name: line, follows_blank_line, fields: Vec::new() }),
        }
        follows_blank_line = line.is_empty();
    }
    Ok(entries)
}

fn parse_frame(region: &Entry<'_>) -> Result<Frame, String> {
    // The file gives the size of a rotated region as it is when upright.
    let (corner, upright_size) = region.point_and_size("bounds", ["xy", "size"])?;
    let (Some(corner), Some(upright_size)) = (corner, upright_size) else {
        return Err("it has no `bounds`, or no `xy` and `size`".to_owned());
    };
    let degrees = region.degrees()?;
    let is_rotated = degrees % 180 != 0;
    let area = PixelRect::new(corner, if is_rotated { upright_size.yx() } else { upright_size });

    // The offset is from the bottom left.
    let (offset, size) = region.point_and_size("offsets", ["offset", "orig"])?;
    let offset = offset.unwrap_or_default();
    let size = size.filter(|size| *size != UVec2::ZERO).unwrap_or(upright_size);
    let trim_offset = IVec2::new(offset.x, size.y as i32 - upright_size.y as i32 - offset.y);

    let center = region.numbers("split")?.map(|[left, right, top, bottom]| Rect {
        min: Vec2::new(left, top),
        max: size.as_vec2() - Vec2::new(right, bottom),
    });
    // A quarter turn anticlockwise is a quarter turn clockwise and a half turn.
    let is_upside_down = matches!(degrees, 90 | 180);
    Ok(Frame {
        is_rotated,
        is_upside_down,
        trim_offset,
        size,
        center,
        ..Frame::new(region.name.to_owned(), area)
    })
}

impl Entry<'_> {
    fn is_region(&self) -> bool {
        self.value("bounds").or(self.value("xy")).is_some()
    }

    /// A blank line ends a page, but people also put them between regions.
    fn is_page(&self) -> bool {
        self.follows_blank_line && !self.is_region()
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.fields.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, values)| *values)
    }

    fn numbers<const COUNT: usize>(&self, key: &str) -> Result<Option<[f32; COUNT]>, String> {
        self.value(key).map(|values| numbers::parse_list(key, values)).transpose()
    }

    fn size(&self, key: &str) -> Result<Option<UVec2>, String> {
        self.numbers(key)?.map(|size| numbers::whole_size(Vec2::from(size))).transpose()
    }

    /// A point and a size, which the new form has under one key and the old form under two.
    fn point_and_size(
        &self,
        key: &str,
        old_keys: [&str; 2],
    ) -> Result<(Option<IVec2>, Option<UVec2>), String> {
        let whole = |point: [f32; 2]| Vec2::from(point).round().as_ivec2();
        if let Some([x, y, width, height]) = self.numbers(key)? {
            return Ok((Some(whole([x, y])), Some(numbers::whole_size(Vec2::new(width, height))?)));
        }
        let [point_key, size_key] = old_keys;
        Ok((self.numbers(point_key)?.map(whole), self.size(size_key)?))
    }

    /// How far anticlockwise the region is stored: 0, 90, 180 or 270.
    fn degrees(&self) -> Result<u32, String> {
        let degrees = match self.value("rotate") {
            None => 0.0,
            Some(value) if value.eq_ignore_ascii_case("false") => 0.0,
            Some(value) if value.eq_ignore_ascii_case("true") => 90.0,
            Some(value) => numbers::parse("rotate", value)?,
        };
        if degrees % 90.0 != 0.0 {
            return Err(format!("it is rotated by {degrees} degrees, which is not a multiple of 90"));
        }
        Ok(degrees.rem_euclid(360.0) as u32)
    }

    /// The region's place in an animation. The old form has -1 for none.
    fn index(&self) -> Result<Option<u32>, String> {
        Ok(self.numbers("index")?.filter(|[index]| *index >= 0.0).map(|[index]| index as u32))
    }
}
