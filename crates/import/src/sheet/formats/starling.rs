//! Reads Starling's and Sparrow's XML.

use std::collections::HashMap;

use glam::{Vec2, Vec2Swizzles};
use roxmltree::Node;
use spritekiln_core::Result;
use spritekiln_core::internal::PixelRect;
use spritekiln_files::internal::{Description, Record};

use crate::naming::frame_numbers;
use crate::sheet::builder::{Builder, ImageReference};
use crate::sheet::frame::Frame;

/// `root` is the `<TextureAtlas>`.
pub(super) fn read(
    root: Node<'_, '_>,
    description: &Description<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let image = ImageReference {
        path: root.attribute("imagePath"),
        size: root.size(["width", "height"]).ok(),
        is_only_image: true,
        is_premultiplied: false,
    };
    let mut cutter = builder.open_image(image, description)?;
    let mut clip_pivots: HashMap<String, Vec2> = HashMap::new();
    let elements = Vec::from_iter(root.descendants().filter(|node| node.has_tag_name("SubTexture")));
    let names = Vec::from_iter(elements.iter().map(|element| element.attribute("name").unwrap_or_default()));
    for ((element, numbered), number) in elements.into_iter().zip(frame_numbers(&names)).zip(1..) {
        let Some(name) = element.attribute("name") else {
            return Err(builder.error(Some(&format!("<SubTexture> {number}")), "it has no `name`"));
        };
        let mut frame = parse_frame(name, element).map_err(|cause| builder.error(Some(name), cause))?;
        // Adobe Animate gives the pivot of an animation on its first frame alone.
        if let Some((clip, _)) = numbered {
            if let Some(pivot) = frame.pivot {
                clip_pivots.insert(clip.to_owned(), pivot);
            }
            frame.pivot = clip_pivots.get(clip).copied();
        }
        builder.add(frame, &mut cutter)?;
    }
    Ok(())
}

fn parse_frame(name: &str, element: Node<'_, '_>) -> Result<Frame, String> {
    // The first version of Sparrow's format has shorter keys.
    let is_old = element.has_attribute("w") && !element.has_attribute("width");
    let stored_size = element.size(if is_old { ["w", "h"] } else { ["width", "height"] })?;
    let is_rotated = element.is_set("rotated");
    let size = match element.optional_pair(["frameWidth", "frameHeight"])? {
        Some(untrimmed) if untrimmed.min_element() > 0.0 => untrimmed.round().as_uvec2(),
        _ if is_rotated => stored_size.yx(),
        _ => stored_size,
    };
    // The file gives the frame's corner as seen from the stored pixels, which is the other way round.
    let trim_offset = -element.offset(["frameX", "frameY"])?;
    let pivot = element.optional_pair(["pivotX", "pivotY"])?;
    let area = PixelRect::new(element.offset(["x", "y"])?, stored_size);
    Ok(Frame { is_rotated, trim_offset, size, pivot, ..Frame::new(name.to_owned(), area) })
}
