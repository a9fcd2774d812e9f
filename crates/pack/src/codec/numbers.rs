//! Whole numbers and floats. A float comes back with the same bits, so a pack draws exactly what its sources do.
//!
//! Most floats in art were short decimals in their files. Stored as such, they take half the room of their bits.

use super::{Decoded, Reader, Stored, Writer, invalid, require};

/// The low bits of a float's number say how it is stored: as this many decimal places, or in one of the next two ways.
const FORM_BITS: u32 = 3;
const MAX_PLACES: u64 = 5;
const AS_F32: u64 = 6;
const AS_F64: u64 = 7;
/// A decimal with more digits than this has would be longer than an `f32`'s bits.
const MAX_DIGITS: f64 = (1u64 << 31) as f64;
const POWERS_OF_TEN: [f64; 6] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5];

pub(crate) fn zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)) as u64
}

pub(crate) fn unzigzag(number: u64) -> i64 {
    (number >> 1) as i64 ^ -((number & 1) as i64)
}

impl Stored for u8 {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.byte(*self);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.byte()
    }
}

impl Stored for bool {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.byte((*self).into());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let byte = reader.byte()?;
        require(byte <= 1, "a flag")?;
        Ok(byte == 1)
    }
}

macro_rules! stored_unsigned {
    ($($type:ty: $max:expr),*) => {$(
        impl Stored for $type {
            fn write(&self, writer: &mut Writer<'_>) {
                writer.varint(*self as u64);
            }

            fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
                let number = reader.varint()?;
                require(number <= u64::from($max), "a number")?;
                Ok(number as Self)
            }
        }
    )*};
}

// A `usize` stays within 31 bits, so that a pack means the same on every platform and adding to one cannot overflow.
stored_unsigned!(u16: u16::MAX, u32: u32::MAX, u64: u64::MAX, usize: u32::MAX / 2);

impl Stored for i64 {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.varint(zigzag(*self));
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.varint().map(unzigzag)
    }
}

impl Stored for i32 {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&i64::from(*self));
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.get::<i64>()?.try_into().map_err(|_| invalid("a number"))
    }
}

/// A hash, whose high bits are set too often for a short form to help.
#[derive(Clone, Copy)]
pub(crate) struct Raw(pub u64);

impl Stored for Raw {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.bytes(&self.0.to_le_bytes());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.array().map(u64::from_le_bytes).map(Self)
    }
}

/// The digits of a number with some decimal places, above its sign bit. That keeps the sign of -0.
fn to_digits(number: f64, places: u64) -> Option<u64> {
    let digits = (number.abs() * POWERS_OF_TEN[places as usize]).round();
    (digits < MAX_DIGITS).then(|| ((digits as u64) << 1) | u64::from(number.is_sign_negative()))
}

fn from_digits(digits: u64, places: u64) -> f64 {
    let size = (digits >> 1) as f64 / POWERS_OF_TEN[places as usize];
    if digits & 1 == 1 { -size } else { size }
}

/// `is_exact` says whether a float that is read would be the one that was written.
fn write_float(number: f64, is_exact: impl Fn(f64) -> bool, writer: &mut Writer<'_>) {
    for places in 0..=MAX_PLACES {
        if let Some(digits) =
            to_digits(number, places).filter(|digits| is_exact(from_digits(*digits, places)))
        {
            return writer.varint((digits << FORM_BITS) | places);
        }
    }
    if is_exact(f64::from(number as f32)) {
        writer.varint(AS_F32);
        writer.bytes(&(number as f32).to_le_bytes());
    } else {
        writer.varint(AS_F64);
        writer.bytes(&number.to_le_bytes());
    }
}

impl Stored for f64 {
    fn write(&self, writer: &mut Writer<'_>) {
        if self.is_nan() {
            writer.fail("one of its numbers is NaN");
        }
        write_float(*self, |read| read.to_bits() == self.to_bits(), writer);
    }

    /// It may be infinite, as the ends of empty and endless ranges are, but it is never NaN.
    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let code = reader.varint()?;
        let number = match code & ((1 << FORM_BITS) - 1) {
            AS_F32 => f32::from_le_bytes(reader.array()?).into(),
            AS_F64 => Self::from_le_bytes(reader.array()?),
            places => from_digits(code >> FORM_BITS, places),
        };
        require(!number.is_nan(), "a number")?;
        Ok(number)
    }
}

impl Stored for f32 {
    fn write(&self, writer: &mut Writer<'_>) {
        if self.is_nan() {
            writer.fail("one of its numbers is NaN");
        }
        write_float(f64::from(*self), |read| (read as Self).to_bits() == self.to_bits(), writer);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.get::<f64>().map(|number| number as Self)
    }
}

/// A list of floats, which mostly have the same number of decimal places. That number is then stored only once.
pub(crate) struct Decimals(pub Vec<f64>);

impl Decimals {
    pub fn write(numbers: &[f64], writer: &mut Writer<'_>) {
        writer.put(&numbers.len());
        if numbers.is_empty() {
            return;
        }
        for places in 0..=MAX_PLACES {
            let exact_digits = |number: &f64| {
                to_digits(*number, places)
                    .filter(|digits| from_digits(*digits, places).to_bits() == number.to_bits())
            };
            if let Some(all) = numbers.iter().map(exact_digits).collect::<Option<Vec<u64>>>() {
                writer.varint(places);
                all.into_iter().for_each(|digits| writer.varint(digits));
                return;
            }
        }
        writer.varint(AS_F64);
        numbers.iter().for_each(|number| writer.put(number));
    }
}

impl Stored for Decimals {
    fn write(&self, writer: &mut Writer<'_>) {
        Self::write(&self.0, writer);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let count = reader.count::<f64>()?;
        let places = if count == 0 { 0 } else { reader.varint()? };
        let mut numbers = Vec::with_capacity(count);
        for _ in 0..count {
            numbers.push(if places > MAX_PLACES {
                reader.get()?
            } else {
                from_digits(reader.varint()?, places)
            });
        }
        Ok(Self(numbers))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::Budget;
    use crate::tables::TableWriters;

    fn round_trip<T: Stored>(value: &T) -> (T, usize) {
        let bytes = Writer::encode(value, &mut TableWriters::default()).unwrap();
        (Reader::new(&bytes, &Budget::default(), None).get().unwrap(), bytes.len())
    }

    #[test]
    fn every_float_comes_back_with_its_bits() {
        let mut random = fastrand::Rng::with_seed(21);
        let decimals =
            Vec::from_iter((0..2000).map(|_| f64::from(random.i32(..)) / 10f64.powi(random.i32(0..9))));
        let any_bits = (0..2000).map(|_| f64::from_bits(random.u64(..))).filter(|number| !number.is_nan());
        for number in any_bits.chain(decimals).chain([0.0, -0.0, f64::MIN, f64::NEG_INFINITY]) {
            assert_eq!(round_trip(&number).0.to_bits(), number.to_bits());
            assert_eq!(round_trip(&(number as f32)).0.to_bits(), (number as f32).to_bits());
            assert_eq!(round_trip(&Decimals(vec![0.25, number])).0.0[1].to_bits(), number.to_bits());
        }
    }

    #[test]
    fn a_short_decimal_is_shorter_than_its_bits() {
        assert_eq!([0.0, 1.0, -12.5, 0.333].map(|number: f32| round_trip(&number).1), [1, 1, 2, 2]);
    }
}
