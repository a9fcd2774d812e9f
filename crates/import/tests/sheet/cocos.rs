//! Cocos's `.plist`.

use super::packers::resaved;
use super::*;

/// A frame in each of the formats 0, 2 and 3. Format 1 is format 2 without rotation.
const PLIST: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0"><dict>
  <key>frames</key><dict>
  <key>zero</key><dict>
  <key>x</key><integer>7</integer>
  <key>y</key><integer>0</integer>
  <key>width</key><integer>1</integer>
  <key>height</key><integer>2</integer>
  <key>offsetX</key><real>0.5</real>
  <key>offsetY</key><real>-0.5</real>
  <key>originalWidth</key><integer>4</integer>
  <key>originalHeight</key><integer>3</integer>
</dict>
  <key>two</key><dict>
  <key>frame</key><string>{{4,0},{3,2}}</string>
  <key>offset</key><string>{0,0}</string>
  <key>rotated</key><true/>
  <key>sourceColorRect</key><string>{{1,0},{3,2}}</string>
  <key>sourceSize</key><string>{4,2}</string>
</dict>
  <key>three</key><dict>
  <key>aliases</key><array><string>twin</string></array>
  <key>anchor</key><string>{0.25,0}</string>
  <key>spriteOffset</key><string>{-1.5,0.5}</string>
  <key>spriteSize</key><string>{1,2}</string>
  <key>spriteSourceSize</key><string>{4,3}</string>
  <key>textureRect</key><string>{{7,0},{1,2}}</string>
  <key>textureRotated</key><false/>
</dict>
</dict>
  <key>metadata</key><dict>
  <key>format</key><integer>3</integer>
  <key>size</key><string>{8,3}</string>
  <key>textureFileName</key><string>page.png</string>
</dict>
</dict></plist>
"#;

#[test]
fn each_format_gives_its_frame_however_it_is_saved() {
    let spaced =
        PLIST.replace(',', ", ").replace("<string>{", "<string>\n {").replace("</key>", "</key><!-- a -->\n");
    for bytes in [PLIST, &spaced].into_iter().flat_map(resaved) {
        let art = read(bytes).unwrap();
        let expected = [
            "zero: ..../..p./..q. at [2, 1]",
            "two: .def/.ghi at [2, 1]",
            "three: p.../q.../.... at [1, 3]",
            "twin: p.../q.../.... at [1, 3]",
        ];
        assert_eq!(frames(&art), expected);
        assert_eq!(warnings(&art), "");
    }
}

#[test]
fn a_bad_property_list_names_its_place() {
    let changed = |old: &str, new: &str| read(PLIST.replace(old, new));
    assert_says(changed("{{4,0},{3,2}}", "{4,0}").unwrap_err(), &["hero.txt: two", "`frame`", "4 numbers"]);
    assert_says(changed("{{4,0},", "{{40,0},").unwrap_err(), &["two", "outside the image"]);
    assert_says(changed("{4,3}", "{4,1e30}").unwrap_err(), &["three", "limit"]);
    assert_says(changed("textureRect", "rect").unwrap_err(), &["three", "no `textureRect`"]);
    assert_says(changed("frames", "animations").unwrap_err(), &["no `frames`"]);
    assert_says(warnings(&changed("anchor", "triangles").unwrap()), &["three", "polygon"]);
    for length in 0..PLIST.trim().len() {
        assert_says(read(&PLIST[..length]).unwrap_err(), &["hero.txt: "]);
    }
}
