//! Works out the path of a file that another file names.

/// Joins a link to the folder of the file at `from`, and resolves its `.` and `..` without touching a disk.
pub(crate) fn resolve(from: &str, link: &str) -> String {
    let from = from.replace('\\', "/");
    let link = link.replace('\\', "/");
    let is_absolute = link.starts_with('/') || link.get(1..2) == Some(":");
    let folder = match from.rfind('/') {
        Some(end) if !is_absolute => &from[..=end],
        _ => "",
    };
    let joined = format!("{folder}{link}");
    let mut parts = Vec::new();
    for part in joined.split('/').filter(|part| *part != ".") {
        // An empty part is the root of an absolute path.
        let can_go_up = parts.last().is_some_and(|last| !matches!(*last, ".." | ""));
        if part == ".." && can_go_up {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}
