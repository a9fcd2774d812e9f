#![no_main]

use serde_json::json;
use spritekiln_fuzz::tessellate;
use spritekiln_import::lottie::Options;

// The text is the expression of a position and of a path, in an animation that has something for each kind of link.
libfuzzer_sys::fuzz_target!(|source: &str| {
    let keyframes = json!([{"t": 1, "s": [0, 0]}, {"t": 2, "s": [9, 4], "h": 1}, {"t": 4, "s": [3, 3]}]);
    let slider = json!({"ty": 5, "nm": "e", "ef": [{"nm": "s", "v": {"k": 2, "x": source}}, {"ty": 10, "v": {"k": 1}}]});
    let path = json!({"ty": "sh", "nm": "p", "ks": {"k": {"c": true, "v": [[0, 0], [9, 0], [0, 9]]}, "x": source}});
    let layers = json!([
        {"ty": 4, "nm": "a", "ind": 1, "parent": 2, "ks": {"p": {"k": keyframes, "x": source}}, "shapes": [path, {"ty": "fl"}]},
        {"ty": 3, "nm": "b", "ind": 2, "ks": {"p": {"s": true, "x": {"k": 1}, "y": {"k": keyframes}}}, "ef": [slider]},
    ]);
    let animation = json!({"nm": "c", "w": 32, "h": 32, "fr": 4, "ip": 0, "op": 8, "layers": layers});
    let options = [Options::new(), Options::new().puppets()];
    tessellate(options[source.len() % options.len()].parse(animation.to_string()));
});
