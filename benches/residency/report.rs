//! Prints each figure beside its limit.

const LABEL_WIDTH: usize = 76;

#[derive(Clone, Copy)]
pub enum Unit {
    Frames,
    Levels,
    Mebibytes,
    Percent,
    Times,
}

impl Unit {
    fn format(self, figure: f64) -> String {
        match self {
            Self::Frames => format!("{figure:.0} frames"),
            Self::Levels => format!("{figure:.2} levels"),
            Self::Mebibytes => format!("{figure:.1} MiB"),
            Self::Percent => format!("{figure:.2}%"),
            Self::Times => format!("{figure:.2} times"),
        }
    }
}

/// The most that a figure may be.
#[derive(Clone, Copy)]
pub struct Limit {
    most: f64,
    unit: Unit,
}

impl Limit {
    pub const fn new(most: f64, unit: Unit) -> Self {
        Self { most, unit }
    }

    /// Prints a row, and returns whether the limit is met.
    pub fn print(self, label: &str, figure: f64) -> bool {
        let is_met = figure <= self.most;
        let verdict = match is_met {
            true => "met",
            false if figure.is_nan() => "not measured",
            false => "missed",
        };
        let figure = self.unit.format(figure);
        let most = self.unit.format(self.most);
        println!("  {label:LABEL_WIDTH$} {figure:>13}   limit {most:>11}   {verdict}");
        is_met
    }

    /// Prints the ratio of two times, which are in seconds.
    pub fn print_ratio(self, label: &str, seconds: f64, base_seconds: f64) {
        let label = format!("{label} ({:.2} ms, {:.2} ms)", seconds * 1e3, base_seconds * 1e3);
        self.print(&label, seconds / base_seconds);
    }
}
