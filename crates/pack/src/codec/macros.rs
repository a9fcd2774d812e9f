//! States the stored order of a type's fields once, for both writing and reading.
//!
//! A struct that gains a field fails to compile here, and a variant that is not listed fails to be packed. A closure after the
//! fields says whether a value that was read is valid.

macro_rules! stored_struct {
    ($type:path { $($field:ident),* $(,)? } $(, $is_valid:expr)?) => {
        impl $crate::codec::Stored for $type {
            fn write(&self, writer: &mut $crate::codec::Writer<'_>) {
                let Self { $($field),* } = self;
                $(writer.put($field);)*
            }

            fn read(reader: &mut $crate::codec::Reader<'_>) -> $crate::codec::Decoded<Self> {
                let value = Self { $($field: reader.get()?),* };
                $(
                    let is_valid: fn(&Self) -> bool = $is_valid;
                    $crate::codec::require(is_valid(&value), concat!("a ", stringify!($type)))?;
                )?
                Ok(value)
            }
        }
    };
}

/// Each variant is the byte that is given for it, and then its fields.
macro_rules! stored_enum {
    ($type:path { $($tag:literal => $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)? }
        $(, $is_valid:expr)?) => {
        impl $crate::codec::Stored for $type {
            fn write(&self, writer: &mut $crate::codec::Writer<'_>) {
                match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        writer.byte($tag);
                        $($(writer.put($item);)*)?
                        $($(writer.put($field);)*)?
                    })*
                    #[allow(unreachable_patterns, reason = "it is reached only for a type that is not exhaustive")]
                    _ => writer.fail(concat!("it has a kind of ", stringify!($type), " that a pack cannot hold")),
                }
            }

            fn read(reader: &mut $crate::codec::Reader<'_>) -> $crate::codec::Decoded<Self> {
                let value = match reader.byte()? {
                    $($tag => {
                        $($(let $item = reader.get()?;)*)?
                        Self::$variant $(($($item),*))? $({ $($field: reader.get()?),* })?
                    })*
                    _ => return Err($crate::codec::invalid(concat!("a ", stringify!($type)))),
                };
                $(
                    let is_valid: fn(&Self) -> bool = $is_valid;
                    $crate::codec::require(is_valid(&value), concat!("a ", stringify!($type)))?;
                )?
                Ok(value)
            }
        }
    };
}

pub(crate) use {stored_enum, stored_struct};
