//! The `rasterbook` command.

mod chapters;

fn main() -> std::process::ExitCode {
    rasterbook::app::main(chapters::CHAPTERS, "shading")
}
