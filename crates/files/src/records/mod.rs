//! Reads XML, and the numbers in any description.

pub mod numbers;
pub mod xml;
