//! The command, run as a user runs it.

use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const SHEET: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">
    <g id="door"><rect x="4" y="2" width="10" height="16" fill="#f00" opacity=".5"/><circle id="pivot" cx="4" cy="18" r="1"/></g>
    <rect id="run_0" x="20" width="4" height="4"/><rect id="run_1" x="30" width="4" height="4"/></svg>"##;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("sheet.svg", SHEET);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spritekiln"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    #[track_caller]
    fn succeed(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn image(&self, name: &str) -> image::RgbaImage {
        image::open(self.0.path().join(name)).unwrap().into_rgba8()
    }

    fn render(&self, flags: &str) -> image::RgbaImage {
        self.succeed(&format!("render {flags} sheet.svg out.png"));
        self.image("out.png")
    }
}

#[test]
fn render_sizes_as_resvg_does() {
    let folder = Folder::new();
    for (flags, size) in
        [("--width 90", (90, 45)), ("-h 15", (30, 15)), ("-w 100 -h 10", (20, 10)), ("--zoom 1.01", (41, 21))]
    {
        assert_eq!(folder.render(flags).dimensions(), size, "{flags}");
    }
}

#[test]
fn render_writes_straight_alpha_or_a_background() {
    let folder = Folder::new();
    let clear = folder.render("--quality best");
    assert_eq!((clear[(8, 8)].0, clear[(0, 0)].0), ([255, 0, 0, 128], [0; 4]));
    assert_eq!(folder.render("--background blue")[(8, 8)].0, [128, 0, 127, 255]);
}

#[test]
fn render_writes_one_sprite_at_its_bounds() {
    let image = Folder::new().render("--sprite door --zoom 2");
    assert_eq!(image.dimensions(), (20, 32));
    assert!(image.pixels().all(|pixel| pixel.0 == [255, 0, 0, 128]));
}

#[test]
fn bad_input_gets_one_message_and_status_1() {
    let folder = Folder::new();
    folder.write("broken.svg", "<svg");
    let cases = [
        ("render missing.svg out.png", "missing.svg"),
        ("render broken.svg out.png", "broken.svg"),
        ("render --sprite dor sheet.svg out.png", "`door`"),
        ("render --zoom 0 sheet.svg out.png", "above 0"),
        ("render --zoom 1e6 sheet.svg out.png", "limit"),
        ("inspect broken.svg", "XML"),
    ];
    for (arguments, cause) in cases {
        let output = folder.run(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.matches("error:").count()), (Some(1), 1), "{message}");
        assert!(message.contains(cause) && !folder.0.path().join("out.png").exists(), "{message}");
    }
}

#[test]
fn without_an_adapter_render_says_what_to_install_and_inspect_still_works() {
    let folder = Folder::new();
    let run = |arguments| folder.command(arguments).env("WGPU_BACKEND", "noop").output().unwrap();
    assert!(String::from_utf8_lossy(&run("render sheet.svg out.png").stderr).contains("mesa-vulkan-drivers"));
    assert!(run("inspect sheet.svg").status.success());
}

#[test]
fn inspect_prints_a_table_or_json() {
    let folder = Folder::new();
    assert!(folder.succeed("inspect sheet.svg").contains("door    10 x 16  (0, 16)"));
    let report = |flags: &str| -> Value {
        serde_json::from_str(&folder.succeed(&format!("inspect --json {flags} sheet.svg"))).unwrap()
    };
    let small = report("--clips --fps 4");
    assert_eq!(
        (&small["sprites"][0]["size"], &small["sprites"][0]["pivot"]),
        (&json!([10.0, 16.0]), &json!([0.0, 16.0]))
    );
    assert_eq!(
        small["clips"],
        json!([{"name": "run", "frames": [{"sprite": "run_0", "seconds": 0.25}, {"sprite": "run_1", "seconds": 0.25}]}])
    );
    let bytes = |report: &Value| report["atlas"]["bytes"].as_u64().unwrap();
    assert!(bytes(&report("--zoom 10")) > 30 * bytes(&small));
}

#[test]
fn deny_warnings_makes_inspect_a_check() {
    let folder = Folder::new();
    folder.write("odd.svg", &SHEET.replace("#f00", "url(#gone)"));
    folder.succeed("inspect --deny-warnings sheet.svg");
    assert!(folder.succeed("inspect odd.svg").contains("`gone`"));
    assert_eq!(folder.run("inspect --deny-warnings odd.svg").status.code(), Some(1));
}
