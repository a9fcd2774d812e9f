//! The report of `inspect --json`.

use serde_json::{Value, json};
use spritekiln::glam::Vec2;
use spritekiln::{Asset, Borders, Clip, ClipFrame, HitShape, Library, Warning};
use spritekiln_pack::internal::Share;

use super::pack::PackContents;
use super::parts::{PartCost, PuppetCost, PuppetSurvey, whole_sprites};
use super::{AtlasEstimate, to_thousandths};

/// Durations are rounded to microseconds.
const MICROSECONDS_PER_SECOND: f64 = 1e6;

pub(super) fn report(
    library: &Library,
    survey: Option<&PuppetSurvey>,
    pack: Option<&PackContents>,
    atlas: AtlasEstimate,
) -> Value {
    let sprites: Value =
        whole_sprites(library, survey).map(|(name, asset)| sprite_json(name, asset)).collect();
    let clips: Value = library.clips().map(|(name, clip)| clip_json(library, name, clip)).collect();
    let warnings: Value = library.warnings().iter().map(warning_json).collect();
    let pages = match atlas {
        AtlasEstimate::Fits(size) => Some(size.pages),
        AtlasEstimate::TooLarge { .. } => None,
    };
    let mut report = json!({
        "sprites": sprites,
        "clips": clips,
        "warnings": warnings,
        "atlas": {"pages": pages, "bytes": atlas.bytes()},
    });
    if let Some(survey) = survey {
        report["puppets"] = survey.puppets.iter().map(puppet_json).collect();
    }
    if let Some(pack) = pack {
        report["pack"] = pack_json(pack);
    }
    report
}

fn pack_json(pack: &PackContents) -> Value {
    let shares = |shares: &[Share]| -> Value {
        shares.iter().map(|share| json!({"name": share.name, "bytes": share.bytes})).collect()
    };
    json!({
        "bytes": pack.sizes.bytes,
        "files": shares(&pack.sizes.sources),
        "contents": shares(&pack.sizes.kinds),
        "maps": pack.maps,
        "projects": pack.projects,
        "fonts": pack.fonts,
    })
}

fn puppet_json(puppet: &PuppetCost) -> Value {
    let frames = puppet.clip.frames();
    let labels = frames.iter().zip(0..).flat_map(|(frame, position)| {
        frame.labels.iter().map(move |label| json!({"name": label, "frame": position}))
    });
    json!({
        "name": puppet.name,
        "frames": frames.len(),
        "seconds": to_microseconds(puppet.clip.seconds()),
        "labels": labels.collect::<Value>(),
        "names": puppet.names,
        "texels_per_second": puppet.texels_per_second,
        "parts": puppet.parts.iter().map(part_json).collect::<Value>(),
    })
}

fn part_json(part: &PartCost) -> Value {
    json!({
        "source": part.source,
        "live": !part.live_reasons.is_empty(),
        "reasons": part.live_reasons,
        "sprites": part.sprite_count,
        "texels": part.texels,
    })
}

fn sprite_json(name: &str, asset: &Asset) -> Value {
    let hit_shapes: Value = asset.hit_shapes().map(|(name, shape)| hit_shape_json(name, shape)).collect();
    let points: Value =
        asset.points().map(|(name, point)| json!({"name": name, "position": pair(point)})).collect();
    let Borders { left, top, right, bottom } = asset.borders();
    json!({
        "name": name,
        "size": pair(asset.size()),
        "pivot": pair(asset.pivot()),
        "hit_shapes": hit_shapes,
        "points": points,
        "borders": {
            "left": to_thousandths(left),
            "top": to_thousandths(top),
            "right": to_thousandths(right),
            "bottom": to_thousandths(bottom),
        },
    })
}

fn hit_shape_json(name: &str, shape: &HitShape) -> Value {
    match shape {
        HitShape::Circle { center, radius } => {
            json!({"name": name, "kind": "circle", "center": pair(*center), "radius": to_thousandths(*radius)})
        }
        HitShape::Polygon(corners) => {
            let corners: Vec<[f64; 2]> = corners.iter().copied().map(pair).collect();
            json!({"name": name, "kind": "polygon", "corners": corners})
        }
        _ => {
            let bounds = shape.bounds();
            json!({"name": name, "kind": "rect", "min": pair(bounds.min), "max": pair(bounds.max)})
        }
    }
}

fn clip_json(library: &Library, name: &str, clip: &Clip) -> Value {
    let frames: Value = clip.frames().iter().map(|frame| frame_json(library, frame)).collect();
    json!({"name": name, "plays": clip.plays(), "frames": frames})
}

fn frame_json(library: &Library, frame: &ClipFrame) -> Value {
    let seconds = to_microseconds(frame.seconds);
    json!({"sprite": library.name(frame.sprite), "seconds": seconds, "labels": frame.labels})
}

fn warning_json(warning: &Warning) -> Value {
    json!({"file": warning.file, "element": warning.element, "cause": warning.cause})
}

fn to_microseconds(seconds: f32) -> f64 {
    (f64::from(seconds) * MICROSECONDS_PER_SECOND).round() / MICROSECONDS_PER_SECOND
}

fn pair(vector: Vec2) -> [f64; 2] {
    vector.to_array().map(to_thousandths)
}
