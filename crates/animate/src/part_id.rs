//! The handle for a named part of a puppet.

// The constants of the 64-bit FNV-1a hash. It can go on from where it stopped, so a path's hash follows from its
// parent's.
const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// A named layer of a Lottie, a named instance of a SWF or a named group of an SVG. [`Puppet::part`](crate::Puppet::part)
/// gives one.
///
/// It stands for the name, so it serves every puppet that has a part of that name, and lasts through a reload.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_animate::*;
/// fn nod(puppet: &Puppet) -> Result<Pose> {
///     let head: PartId = puppet.part("head")?;
///     Ok(puppet.at(0.0).turned(head, 0.3))
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PartId(pub(crate) u64);

impl PartId {
    pub(crate) fn of(name: &str) -> Self {
        Self(FNV_OFFSET_BASIS).extended(name.as_bytes())
    }

    /// The id of the path that goes on from this one to a child.
    pub(crate) fn child(self, name: &str) -> Self {
        self.extended(b".").extended(name.as_bytes())
    }

    pub(crate) fn extended(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(FNV_PRIME)))
    }
}
