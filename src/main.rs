//! The `rasterbook` command. Its gallery compiles the very files that are the chapters' examples.

use rasterbook::app::Chapter;

#[path = "../examples/ch11_shading.rs"]
#[expect(dead_code, reason = "an example's own `main` is not called from here")]
mod ch11_shading;

const CHAPTERS: &[Chapter] = &[ch11_shading::CHAPTER];

fn main() -> std::process::ExitCode {
    rasterbook::app::main(CHAPTERS, "shading")
}
