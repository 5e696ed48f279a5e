//! Every chapter's demo, compiled from the very files that are the examples.

use rasterbook::app::Chapter;

macro_rules! chapters {
    ($($name:ident $path:literal)+) => {
        $(
            #[path = $path]
            #[expect(dead_code, reason = "an example's own `main` is not called from here")]
            mod $name;
        )+

        /// The book, in order.
        pub const CHAPTERS: &[Chapter] = &[$($name::CHAPTER),+];
    };
}

chapters! {
    ch08 "../examples/ch08_lines.rs"
    ch09 "../examples/ch09_visibility.rs"
    ch11 "../examples/ch11_shading.rs"
    ch13 "../examples/ch13_effects.rs"
    ch14 "../examples/ch14_speed.rs"
}
