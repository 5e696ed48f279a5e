//! Strokes anti-aliased lines with tiny-skia. Their paths are built before the clock starts.

use tiny_skia::{Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::Result;
use crate::strokes::{SIZE, ends, median_ms};

pub fn run(length: f32, width: f32) -> Result<String> {
    let path = |[from, to]: [[f32; 2]; 2]| {
        let mut path = PathBuilder::new();
        path.move_to(from[0], from[1]);
        path.line_to(to[0], to[1]);
        path.finish()
    };
    let paths: Vec<_> =
        ends(length).into_iter().map(path).collect::<Option<_>>().ok_or("a line has no length")?;
    let mut pixmap = Pixmap::new(SIZE[0], SIZE[1]).ok_or("the picture is empty")?;
    let (mut paint, stroke) = (Paint::default(), Stroke { width, ..Stroke::default() });
    paint.set_color_rgba8(243, 170, 89, 255);
    let ms = median_ms(|| {
        paths
            .iter()
            .for_each(|path| pixmap.stroke_path(path, &paint, &stroke, Transform::identity(), None))
    });
    Ok(format!("{{\"median_ms\":{ms}}}"))
}
