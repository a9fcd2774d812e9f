//! Remembers the files that have been read, since Bevy calls its loader again for each label.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use bevy::platform::collections::HashMap;
use spritekiln::{Art, Error, Library};

use crate::art::ArtKey;

#[derive(Default)]
pub(super) struct Libraries(Mutex<HashMap<ArtKey, Weak<Library>>>);

impl Libraries {
    /// Calls `read` unless some asset still holds what it gave before.
    pub fn get_or_read(
        &self,
        key: ArtKey,
        read: impl FnOnce() -> Result<Art, Error>,
    ) -> Result<Arc<Library>, Error> {
        if let Some(library) = self.lock().get(&key).and_then(Weak::upgrade) {
            return Ok(library);
        }
        let mut library = Library::new();
        library.add(read()?)?;
        let library = Arc::new(library);
        let mut libraries = self.lock();
        libraries.retain(|_, library| library.strong_count() > 0);
        libraries.insert(key, Arc::downgrade(&library));
        Ok(library)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<ArtKey, Weak<Library>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
