const view = 1.0; fn shade(by: vec2f) -> vec4f { return art_at(-by) * view; }
                  fn effect(pixel: Pixel) -> vec4f { return shade(pixel.parameters.xy); }
