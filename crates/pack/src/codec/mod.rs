//! How values become bytes, and bytes values.
//!
//! A value is its fields in a stated order, with no names and no padding. The `stored` modules state those orders apart
//! from the types themselves, so the format holds still while the types change.

mod collections;
mod macros;
mod numbers;
mod reader;
mod writer;

pub(crate) use self::macros::{stored_enum, stored_struct};
pub(crate) use self::numbers::{Decimals, Raw, unzigzag, zigzag};
pub(crate) use self::reader::{Budget, Reader};
pub(crate) use self::writer::{Writer, push_varint};

/// The error is only a cause, to which the caller adds the name of the file.
pub(crate) type Decoded<T> = Result<T, String>;

pub(crate) trait Stored: Sized {
    /// A value that can be in a list takes at least one byte.
    fn write(&self, writer: &mut Writer<'_>);

    fn read(reader: &mut Reader<'_>) -> Decoded<Self>;
}

/// The cause for bytes that no builder writes.
pub(crate) fn invalid(what: &str) -> String {
    format!("it holds {what} that is not valid")
}

pub(crate) fn require(is_valid: bool, what: &str) -> Decoded<()> {
    if is_valid { Ok(()) } else { Err(invalid(what)) }
}
