//! A first triangle: three corners, each with a colour, and the rasterizer mixes them.

use rasterbook::prelude::*;

fn main() -> std::process::ExitCode {
    rasterbook::app::show("A first triangle", |stage| {
        // Anticlockwise, as seen from the front.
        let corners = [[-1.0, -0.8, 0.0], [1.0, -0.8, 0.0], [0.0, 0.9, 0.0]];
        let colors = [Rgb::new(1.0, 0.0, 0.0), Rgb::new(0.0, 1.0, 0.0), Rgb::new(0.0, 0.0, 1.0)];
        let triangle = Mesh::new(corners, [[0, 1, 2]])?.with_colors(colors)?;

        let mut frame = stage.frame();
        frame.draw(&triangle, Material { two_sided: true, ..Material::unlit(Rgb::WHITE) });
        stage.render(&frame)
    })
}
