//! The timelines of puppets: their bones, curves and slots.

use std::borrow::Cow;
use std::sync::Arc;

use spritekiln_animate::internal::{
    Bone, BoneName, Curve, FrameTimes, InnerTime, Piece, Showing, Slot, SlotContent, Timeline, Track,
};
use spritekiln_files::limits;

use crate::codec::{Decoded, Raw, Reader, Stored, Writer, invalid, require, stored_enum, stored_struct};

stored_struct!(FrameTimes { start, end, stride, count }, |frames| {
    let is_finite = frames.start.is_finite() && frames.end.is_finite() && frames.stride.is_finite();
    is_finite && frames.stride > 0.0 && (1..=limits::ANIMATION_FRAMES).contains(&frames.count)
});
stored_struct!(Slot { bone, label, content });
stored_struct!(Showing { sprite, scale, pivot, opacity });
stored_enum!(SlotContent { 0 => Art { showings, may_be_cropped, live_reasons }, 1 => Socket, 2 => HitBox(track) });
stored_enum!(InnerTime { 0 => OfContainer, 1 => Shifted { start, stretch }, 2 => Remapped(curve) });

impl Stored for Cow<'static, str> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.to_string());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.get().map(Self::Owned)
    }
}

impl<T: Stored + PartialEq> Stored for Track<T> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put_all(self.changes());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let changes: Vec<(u32, T)> = reader.get()?;
        require(changes.is_sorted_by_key(|(frame, _)| *frame), "a track")?;
        let mut track = Self::default();
        for (frame, value) in changes {
            track.set(frame, value);
        }
        Ok(track)
    }
}

/// Each number has its four terms together, so that the many which never change repeat from piece to piece.
impl<const N: usize> Stored for Piece<N> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&(self.start, self.rate));
        for channel in 0..N {
            writer.put(&self.terms.map(|term| term[channel]));
        }
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let (start, rate): (f64, f32) = reader.get()?;
        let mut terms = [[0.0; N]; 4];
        for channel in 0..N {
            for term in &mut terms {
                term[channel] = reader.get()?;
            }
        }
        Ok(Self { start, rate, terms })
    }
}

/// A constant is a curve of no pieces, followed by its value.
impl<const N: usize> Stored for Curve<N> {
    fn write(&self, writer: &mut Writer<'_>) {
        match self {
            Self::Constant(value) => writer.put(&(0_usize, *value)),
            Self::Pieces { pieces, .. } => writer.put(pieces),
        }
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let pieces: Arc<[Piece<N>]> = reader.get()?;
        let Some(later) = pieces.get(1..) else { return reader.get().map(Self::Constant) };
        Ok(Self::Pieces { later_starts: later.iter().map(|piece| piece.start).collect(), pieces })
    }
}

impl Stored for Timeline {
    fn write(&self, writer: &mut Writer<'_>) {
        let Self { bones, slots, frames, bounds } = self;
        writer.put(&bones.len());
        bones.iter().for_each(|bone| write_bone(bone, writer));
        writer.put(slots);
        writer.put(frames);
        writer.put(bounds);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let count = reader.count::<Bone>()?;
        if count > limits::PUPPET_BONES {
            return Err(format!("a puppet has more than the limit of {} layers", limits::PUPPET_BONES));
        }
        let mut bones = BoneList::default();
        for _ in 0..count {
            bones.read_bone(count, reader)?;
        }
        let timeline =
            Self { bones: bones.bones, slots: reader.get()?, frames: reader.get()?, bounds: reader.get()? };
        require(count > 0 && timeline.slots.iter().all(|slot| (slot.bone as usize) < count), "a puppet")?;
        Ok(timeline)
    }
}

fn write_bone(bone: &Bone, writer: &mut Writer<'_>) {
    let Bone {
        name,
        key,
        parent,
        container,
        contents_end,
        period,
        active,
        motion,
        shade,
        inner_time,
        clip,
        has_followers,
        outlasts_swap,
        is_pivot,
    } = bone;
    writer.put(&name.as_ref().map(|name| name.text.clone()));
    writer.put(&Raw(*key));
    writer.put(&[*parent, *container]);
    writer.put(contents_end);
    writer.put(period);
    writer.put(active);
    writer.put(motion);
    writer.put(shade);
    writer.put(inner_time);
    writer.put(clip);
    writer.put(&[*has_followers, *outlasts_swap, *is_pivot]);
}

#[derive(Default)]
struct BoneList {
    bones: Vec<Bone>,
    /// For each bone, the nearest name: its own or a container's. The ids of a name follow from those around it.
    nearest_names: Vec<Option<BoneName>>,
}

impl BoneList {
    fn read_bone(&mut self, count: usize, reader: &mut Reader<'_>) -> Decoded<()> {
        let index = self.bones.len();
        let text: Option<Arc<str>> = reader.get()?;
        let Raw(key) = reader.get()?;
        let [parent, container]: [Option<u32>; 2] = reader.get()?;
        let contents_end: u32 = reader.get()?;
        let are_earlier = [parent, container].into_iter().flatten().all(|other| (other as usize) < index);
        require(are_earlier && (index + 1..=count).contains(&(contents_end as usize)), "a bone")?;

        let outer_name = container.and_then(|container| self.nearest_names[container as usize].clone());
        let name = text.map(|text| BoneName::new(text, outer_name.as_ref()));
        self.nearest_names.push(name.clone().or(outer_name));
        self.bones.push(Bone {
            name,
            key,
            parent,
            container,
            contents_end,
            period: reader.get()?,
            active: reader.get()?,
            motion: reader.get()?,
            shade: reader.get()?,
            inner_time: reader.get()?,
            clip: reader.get()?,
            has_followers: reader.get()?,
            outlasts_swap: reader.get()?,
            is_pivot: reader.get()?,
        });
        Ok(())
    }
}

/// Fails if a timeline shows a sprite that its file lacks.
pub(crate) fn check_sprites(timeline: &Timeline, sprite_count: usize) -> Decoded<()> {
    for slot in &timeline.slots {
        let SlotContent::Art { showings, .. } = &slot.content else { continue };
        if showings.values().flatten().any(|showing| showing.sprite as usize >= sprite_count) {
            return Err(invalid("a puppet's part"));
        }
    }
    Ok(())
}
