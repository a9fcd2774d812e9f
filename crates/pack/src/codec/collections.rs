//! Lists, texts, options, pointers, ranges and vectors.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, Mat2, UVec2, Vec2, Vec4};

use super::{Decoded, Reader, Stored, Writer, invalid};

/// About what one entry of a map takes in memory, besides its key and its value.
const BYTES_PER_ENTRY: u64 = 64;

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put_all(self);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.list(T::read)
    }
}

impl<T: Stored> Stored for Arc<[T]> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put_all(self.iter());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.list(T::read).map(Self::from)
    }
}

impl<T: Stored + Copy + Default, const N: usize> Stored for [T; N] {
    fn write(&self, writer: &mut Writer<'_>) {
        self.iter().for_each(|item| writer.put(item));
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = reader.get()?;
        }
        Ok(items)
    }
}

impl<K: Stored + Ord, V: Stored> Stored for BTreeMap<K, V> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.len());
        for (key, value) in self {
            writer.put(key);
            writer.put(value);
        }
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let entries: Vec<(K, V)> = reader.get()?;
        // A tree's nodes have room for a dozen entries, however few they hold.
        let room = if entries.is_empty() { 0 } else { entries.len() as u64 + 12 };
        reader.budget.spend(room * (BYTES_PER_ENTRY + size_of::<(K, V)>() as u64))?;
        Ok(entries.into_iter().collect())
    }
}

impl Stored for String {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.len());
        writer.bytes(self.as_bytes());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let length = reader.count::<u8>()?;
        str::from_utf8(reader.bytes(length)?).map(str::to_owned).map_err(|_| invalid("a name"))
    }
}

impl Stored for Arc<str> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.to_string());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.get::<String>().map(Self::from)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.is_some());
        self.iter().for_each(|value| writer.put(value));
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.get::<bool>()?.then(|| reader.get()).transpose()
    }
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&**self);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.budget.spend(size_of::<T>() as u64)?;
        reader.get().map(Self::new)
    }
}

/// Paths and bitmaps have no stored form of their own, so their pointers are references to the pack's tables.
impl<T: Stored> Stored for Arc<T> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&**self);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.budget.spend(size_of::<T>() as u64)?;
        reader.get().map(Self::new)
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.0);
        writer.put(&self.1);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        Ok((reader.get()?, reader.get()?))
    }
}

impl<T: Stored> Stored for Range<T> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.start);
        writer.put(&self.end);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        Ok(reader.get()?..reader.get()?)
    }
}

/// Stores a vector or a matrix as the array of its numbers.
macro_rules! stored_as_array {
    ($($type:ty: $to_array:expr, $from_array:expr;)*) => {$(
        impl Stored for $type {
            fn write(&self, writer: &mut Writer<'_>) {
                writer.put(&$to_array(self));
            }

            fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
                reader.get().map($from_array)
            }
        }
    )*};
}

stored_as_array! {
    Vec2: Self::to_array, Self::from_array;
    Vec4: Self::to_array, Self::from_array;
    IVec2: Self::to_array, Self::from_array;
    UVec2: Self::to_array, Self::from_array;
    BVec2: |flags: &Self| [flags.x, flags.y], Self::from_array;
    Mat2: Self::to_cols_array, |numbers| Self::from_cols_array(&numbers);
    Affine2: Self::to_cols_array, |numbers| Self::from_cols_array(&numbers);
    kurbo::Vec2: |vector: &Self| [vector.x, vector.y], |[x, y]: [f64; 2]| Self::new(x, y);
    kurbo::Point: |point: &Self| [point.x, point.y], |[x, y]: [f64; 2]| Self::new(x, y);
}
