//! What a build script prints and writes.

use std::process::Command;

use spritekiln::Art;
use spritekiln::pack::{self, Builder};

use super::path;

const THIS_TEST: &str = "packs::build_scripts::a_build_script_writes_the_pack_and_names_every_file_to_watch";
/// It is set when this test runs again as the build script.
const IS_SCRIPT: &str = "SPRITEKILN_TEST_IS_BUILD_SCRIPT";

#[test]
fn a_build_script_writes_the_pack_and_names_every_file_to_watch() {
    if std::env::var_os(IS_SCRIPT).is_some() {
        let mut odd = Art::new("odd.svg");
        odd.warn("a\ncargo::rustc-cfg=hijacked", "it is odd");
        println!();
        return Builder::new()
            .file(path("assets/slime.json"))
            .unwrap()
            .art(odd)
            .unwrap()
            .write_for_cargo("art")
            .unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let mut script = Command::new(std::env::current_exe().unwrap());
    script.args(["--exact", THIS_TEST, "--nocapture"]).env(IS_SCRIPT, "1").env("OUT_DIR", folder.path());
    let printed = String::from_utf8(script.output().unwrap().stdout).unwrap();
    let instructions = Vec::from_iter(printed.lines().filter_map(|line| line.strip_prefix("cargo::")));
    let watched = ["json", "png"]
        .map(|extension| format!("rerun-if-changed={}", path(&format!("assets/slime.{extension}"))));
    assert_eq!(
        instructions,
        [&watched[0], &watched[1], "warning=odd.svg: a cargo::rustc-cfg=hijacked: it is odd"]
    );
    assert!(pack::load(folder.path().join("art.kiln")).unwrap().art().sprites().len() > 1);
    assert!(std::fs::read_to_string(folder.path().join("art.rs")).unwrap().contains("pub mod clips"));
}
