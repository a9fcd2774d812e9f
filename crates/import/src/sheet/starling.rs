//! Starling's and Sparrow's XML.

use std::collections::HashMap;

use glam::{Vec2, Vec2Swizzles};
use roxmltree::Node;
use spritekiln_core::Result;
use spritekiln_core::internal::PixelRect;
use spritekiln_files::internal::{Description, Record};

use super::builder::{Builder, Frame};
use crate::naming::frame_number;

pub(super) fn read(
    root: Node<'_, '_>,
    description: &Description<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    if !root.has_tag_name("TextureAtlas") {
        return Err(builder.unknown_kind());
    }
    let mut cutter = builder.open(
        description,
        (root.attribute("imagePath"), root.size(["width", "height"]).ok()),
        true,
    )?;
    let mut pivots: HashMap<String, Vec2> = HashMap::new();
    for (element, number) in root.descendants().filter(|node| node.has_tag_name("SubTexture")).zip(1..) {
        let Some(name) = element.attribute("name") else {
            return Err(builder.error(Some(&format!("<SubTexture> {number}")), "it has no `name`"));
        };
        let mut frame = frame(name, element).map_err(|cause| builder.error(Some(name), cause))?;
        // Animate gives the pivot of an animation on its first frame alone.
        if let Some((clip, _)) = frame_number(name) {
            pivots.extend(frame.pivot.map(|pivot| (clip.to_owned(), pivot)));
            frame.pivot = pivots.get(clip).copied();
        }
        builder.add(frame, &mut cutter)?;
    }
    Ok(())
}

fn frame(name: &str, element: Node<'_, '_>) -> Result<Frame, String> {
    let (stored, is_rotated) = (element.size(["width", "height"])?, element.is_set("rotated"));
    let untrimmed =
        element.optional_pair(["frameWidth", "frameHeight"])?.filter(|size| size.min_element() > 0.0);
    Ok(Frame {
        is_rotated,
        trim: -element.offset(["frameX", "frameY"])?,
        size: untrimmed.map_or(if is_rotated { stored.yx() } else { stored }, |size| size.round().as_uvec2()),
        pivot: element.optional_pair(["pivotX", "pivotY"])?,
        ..Frame::whole(name.to_owned(), PixelRect::new(element.offset(["x", "y"])?, stored))
    })
}
