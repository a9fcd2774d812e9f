//! The error type of all of Spritekiln's crates, and the suggestions for a misspelt name.

use std::fmt;

/// A known name is suggested if its Jaro-Winkler similarity to the wanted one, from 0 to 1, is above this.
const MIN_SIMILARITY: f64 = 0.75;
/// More suggestions than this would bury the best one.
const MAX_SUGGESTIONS: usize = 3;

/// The result of anything in Spritekiln that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in words that can be shown to a user.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read, understood or written.
    #[error("{file}: {}{cause}", element_prefix(element.as_deref()))]
    #[non_exhaustive]
    File {
        /// Its path, or the name given to its bytes.
        file: String,
        /// The part at fault, if it is one part.
        element: Option<String>,
        /// What is wrong.
        cause: String,
    },
    /// A drawing built in code cannot be drawn.
    #[error("invalid drawing: {cause}")]
    InvalidDrawing {
        /// What is wrong.
        cause: String,
    },
    /// A clip built in code cannot be played.
    #[error("invalid clip: {cause}")]
    InvalidClip {
        /// What is wrong.
        cause: String,
    },
    /// Nothing has this name.
    #[error("nothing is named `{name}`{}", suggest(near_matches))]
    UnknownName {
        /// The name asked for.
        name: String,
        /// The closest names that exist, best first.
        near_matches: Vec<String>,
    },
    /// The library already holds this name.
    #[error("the library already holds `{name}`")]
    DuplicateName {
        /// The name.
        name: String,
    },
    /// An id is that of a sprite or an actor that was removed, or is from another library or world.
    #[error("the sprite or actor was removed, or belongs to another library or world")]
    StaleId,
    /// An actor was given itself, or one of its descendants, as its parent.
    #[error("an actor cannot be its own ancestor")]
    OwnAncestor,
    /// A bake scale is zero, negative or not finite.
    #[error("the bake scale must be a finite number above 0, not {scale}")]
    InvalidScale {
        /// The scale asked for.
        scale: f32,
    },
    /// One sprite cannot be baked.
    #[error("cannot bake `{sprite}`: {cause}")]
    Bake {
        /// Its name.
        sprite: String,
        /// Why not.
        cause: String,
    },
    /// The atlas would take more GPU memory than is allowed.
    #[error(
        "the atlas needs {needed} bytes, but only {allowed} are allowed; bake less art or at a lower scale"
    )]
    OverBudget {
        /// Bytes needed.
        needed: u64,
        /// Bytes allowed.
        allowed: u64,
    },
    /// The machine has no graphics driver that wgpu can use.
    #[error(
        "no graphics adapter found. Install your GPU's driver, or Mesa's software drivers \
         (on Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)"
    )]
    NoAdapter,
    /// The GPU's device was destroyed, or its driver was reset. Open another, and give it to `Renderer::restore`.
    #[error("the GPU's device was lost; restore the renderer on a new one")]
    DeviceLost,
    /// The GPU or the window system refused something.
    #[error("{cause}")]
    Platform {
        /// What was refused, and why.
        cause: String,
    },
}

impl Error {
    /// An error about a file, or about one element of it.
    pub fn file(file: impl fmt::Display, element: Option<&str>, cause: impl fmt::Display) -> Self {
        Self::File { file: file.to_string(), element: element.map(str::to_owned), cause: cause.to_string() }
    }
}

/// The same as `Display`, because `main` and `unwrap` print this form.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

fn element_prefix(element: Option<&str>) -> String {
    match element {
        Some(element) => format!("{element}: "),
        None => String::new(),
    }
}

fn suggest(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("; did you mean `{}`?", names.join("` or `")) }
}

/// The error for a name that is not among `known`.
pub fn unknown_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    Error::UnknownName { name: name.to_owned(), near_matches: near_matches(name, known) }
}

#[derive(PartialEq)]
struct Candidate<'a> {
    name: &'a str,
    similarity: f64,
}

/// The names in `known` that are most like `wanted`, best first.
fn near_matches<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let wanted = wanted.to_lowercase();
    let mut candidates = Vec::new();
    for name in known {
        let similarity = strsim::jaro_winkler(&wanted, &name.to_lowercase());
        if similarity > MIN_SIMILARITY {
            candidates.push(Candidate { name, similarity });
        }
    }
    candidates.sort_by(|a, b| b.similarity.total_cmp(&a.similarity).then(a.name.cmp(b.name)));
    candidates.dedup();
    candidates.iter().take(MAX_SUGGESTIONS).map(|candidate| candidate.name.to_owned()).collect()
}
