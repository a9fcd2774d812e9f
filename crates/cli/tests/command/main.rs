//! The command, run as a user runs it.

mod animations;
mod doctor;
mod exports;
mod maps;
mod packs;
mod sheets_and_fonts;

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

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn list(&self, name: &str) -> Vec<String> {
        let entries = self.0.path().join(name).read_dir().unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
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

    #[track_caller]
    fn error(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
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
fn the_font_family_flags_are_optional() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("sans.ttf"), dejavu::sans::regular()).unwrap();
    let text = r#"<text y="16" font-size="16">A</text><text x="20" y="16" font-size="16" font-family="serif">B</text>"#;
    folder.write(
        "sheet.svg",
        &format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">{text}</svg>"#),
    );
    let fonts = "--skip-system-fonts --use-font-file sans.ttf";
    let image = folder.render(fonts);
    for columns in [0..20, 20..40] {
        assert!(image.enumerate_pixels().any(|(x, _, pixel)| columns.contains(&x) && pixel[3] == 255));
    }
    for family in ["font", "serif", "sans-serif", "cursive", "fantasy", "monospace"] {
        assert_eq!(folder.render(&format!("{fonts} --{family}-family Quill")), image, "--{family}-family");
    }
    folder.succeed(&format!("inspect {fonts} sheet.svg"));
    folder.succeed(&format!("bake {fonts} sheet.svg --out atlas"));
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
        json!([{"name": "run", "plays": null, "frames": [{"sprite": "run_0", "seconds": 0.25, "labels": []}, {"sprite": "run_1", "seconds": 0.25, "labels": []}]}])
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

#[test]
fn a_small_device_draws_the_same_picture_from_more_pages() {
    let folder = Folder::new();
    assert!(folder.render("--zoom 9.3") == folder.render("--zoom 9.3 --max-texture-size 64"));
    let report: Value =
        serde_json::from_str(&folder.succeed("inspect --json --zoom 9 --max-texture-size 64 sheet.svg"))
            .unwrap();
    assert!(report["atlas"]["pages"].as_u64().unwrap() > 3);
}

#[test]
fn bake_writes_pages_that_its_json_describes() {
    let folder = Folder::new();
    folder.write("moon.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect x="5" y="3" width="4" height="6" fill="blue"/></svg>"#);
    folder.succeed("bake sheet.svg moon.svg --clips --zoom 2 --out out");
    let sheet: Value = serde_json::from_str(&folder.read("out/atlas-0.json")).unwrap();
    let page = folder.image(&format!("out/{}", sheet["meta"]["image"].as_str().unwrap()));
    for (name, color) in [("door", [255, 0, 0, 128]), ("moon", [0, 0, 255, 255])] {
        let [x, y, width, height] =
            ["x", "y", "w", "h"].map(|key| sheet["frames"][name]["frame"][key].as_u64().unwrap() as u32);
        assert!(
            image::imageops::crop_imm(&page, x, y, width, height)
                .to_image()
                .pixels()
                .all(|pixel| pixel.0 == color)
        );
        assert_eq!((page[(x - 1, y)][3], page[(x + width, y)][3]), (0, 0));
    }
    let moon = &sheet["frames"]["moon"];
    assert_eq!(
        (&moon["spriteSourceSize"], &moon["sourceSize"]),
        (&json!({"x": 10, "y": 6, "w": 8, "h": 12}), &json!({"w": 40, "h": 40}))
    );
    assert_eq!(sheet["frames"]["door"]["pivot"], json!({"x": 0.0, "y": 1.0}));
    assert_eq!(sheet["animations"], json!({"run": ["run_0", "run_1"]}));
}

#[test]
fn bake_escapes_names_and_makes_no_paths_of_them() {
    let folder = Folder::new();
    folder.write("odd.svg", &SHEET.replace("door", "../a&quot;&lt;&amp;é"));
    folder.succeed("bake odd.svg --out out");
    assert!(
        serde_json::from_str::<Value>(&folder.read("out/atlas-0.json")).unwrap()["frames"]["../a\"<&é"]
            .is_object()
    );
    folder.succeed("bake odd.svg --out out --format starling");
    let xml = folder.read("out/atlas-0.xml");
    assert!(
        xml.contains(r#"name="../a&quot;&lt;&amp;é""#)
            && xml.contains(r#"frameWidth="10" frameHeight="16" pivotX="0" pivotY="16""#),
        "{xml}"
    );
    assert_eq!(folder.list("out"), ["atlas-0.png", "atlas-0.xml"]);
}

#[test]
fn a_failed_bake_leaves_earlier_output_and_a_good_one_clears_only_its_own() {
    let folder = Folder::new();
    folder.write("other.svg", &SHEET.replace("#f00", "#00f"));
    folder.succeed("bake sheet.svg other.svg --zoom 3.8 --max-texture-size 64 --out out");
    folder.write("out/notes.txt", "mine");
    let (files, description) = (folder.list("out"), folder.read("out/atlas-0.json"));
    assert!(files.contains(&"atlas-1.png".to_owned()));
    for arguments in
        ["bake sheet.svg missing.svg --out out", "bake sheet.svg --zoom 9 --max-texture-size 64 --out out"]
    {
        assert_eq!(folder.run(arguments).status.code(), Some(1));
        assert_eq!((&folder.list("out"), &folder.read("out/atlas-0.json")), (&files, &description));
    }
    folder.succeed("bake sheet.svg --out out");
    assert_eq!(folder.list("out"), ["atlas-0.json", "atlas-0.png", "notes.txt"]);
}

#[test]
fn view_shows_the_sprites_and_their_pivots() {
    let folder = Folder::new();
    assert!(
        folder.command("view sheet.svg").env("SPRITEKILN_SCREENSHOT", "view.png").status().unwrap().success()
    );
    let image = folder.image("view.png");
    let count = |color: [u8; 3]| {
        image.pixels().filter(|pixel| (0..3).all(|at| pixel[at].abs_diff(color[at]) < 3)).count()
    };
    assert!(count([149, 23, 30]) > 10_000 && count([0xff, 0x4d, 0x6d]) > 10);
}
