//! A pixel's history in words.

use std::fmt;

use super::{Fate, History, Shaded, Visit};
use crate::render::samples::resolve;
use crate::render::{Blend, Light, Rgb, Shading};

/// One step of the pipeline, as it went at this pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// A word for the step.
    pub step: &'static str,
    /// What happened.
    pub text: String,
    /// The number of the chapter that explains it.
    pub chapter: u32,
}

fn line(step: &'static str, chapter: u32, text: impl Into<String>) -> Line {
    Line { step, chapter, text: text.into() }
}

fn numbers(values: impl IntoIterator<Item = f32>, decimals: usize) -> String {
    format!(
        "({})",
        values
            .into_iter()
            .map(|x| format!(
                "{:.decimals$}",
                if x.abs() < 0.5 * 0.1f32.powi(decimals as i32) { 0.0 } else { x }
            ))
            .collect::<Vec<_>>()
            .join(", ")
    )
}

fn rgb(Rgb { r, g, b }: Rgb) -> String {
    numbers([r, g, b], 3)
}

impl Visit {
    /// Which triangle it was, and how far it got.
    pub fn heading(&self) -> String {
        let fate = match self.fate {
            Fate::Clipped => "clipped away",
            Fate::Culled => "culled",
            Fate::Hidden => "hidden",
            Fate::CutOut => "cut out",
            Fate::Covered => "drawn, then covered",
            Fate::Drawn => "drawn",
        };
        let name: String = self.name.chars().filter(|c| !c.is_control()).collect();
        let name = if name.is_empty() { name } else { format!(" ({name})") };
        format!("Mesh {}{name}, triangle {}: {fate}", self.draw, self.triangle)
    }

    /// Its steps, in order.
    pub fn lines(&self) -> Vec<Line> {
        let mut lines = vec![line(
            "clip",
            7,
            match (self.fate, self.cut) {
                (Fate::Clipped, _) => "this part is nearer than `near` or farther than `far`",
                (_, true) => "cut by a plane; the edges below are those of the piece that is here",
                (_, false) => "whole",
            },
        )];
        if self.fate == Fate::Culled {
            lines.push(line("cull", 9, "it shows its back, and is not two-sided"));
        }
        lines.extend(self.edges.map(|edges| {
            line("edges", 9, format!("{} at the centre; inside is all ≥ 0", numbers(edges, 2)))
        }));
        lines.push(line(
            "weights",
            4,
            format!("{} in the flat picture", numbers(self.screen_weights, 3)),
        ));
        lines.push(line("corrected", 12, format!("{} on the surface", numbers(self.weights, 3))));
        let several = self.tests.iter().any(|test| test.sample > 0);
        for test in &self.tests {
            let which = if several { format!("sample {}: ", test.sample) } else { String::new() };
            let verdict =
                if test.passed() { "nearer, so it passes" } else { "not nearer, so it fails" };
            let held =
                if test.held.is_finite() { format!("{:.7}", test.held) } else { "∞".into() };
            lines.push(line(
                "depth",
                9,
                format!("{which}{:.7} against {held}: {verdict}", test.depth),
            ));
        }
        lines.extend(self.shaded.iter().flat_map(Shaded::lines));
        lines
    }
}

impl Shaded {
    fn lines(&self) -> Vec<Line> {
        let (mut lines, inputs) = (Vec::new(), &self.inputs);
        if let Some((uv, filter, level)) = self.lookup {
            lines.push(line(
                "uv",
                12,
                format!("{}, {filter:?} at mip level {level:.2}", numbers([uv.x, uv.y], 4)),
            ));
            lines.push(line(
                "texel",
                12,
                format!("{}, opacity {:.2}", rgb(inputs.texel.rgb), inputs.texel.alpha),
            ));
        }
        if inputs.color != Rgb::WHITE.opaque() {
            lines.push(line(
                "tint",
                4,
                format!("{} from the corners' colours", rgb(inputs.color.rgb)),
            ));
        }
        if let Some([smooth, bent]) =
            self.relief.map(|normals| normals.map(|n| numbers([n.x, n.y, n.z], 2)))
        {
            lines.push(line("relief", 13, format!("bends the normal {smooth} to {bent}")));
        }
        let place = match self.shading {
            Shading::Flat => "flat: lit once for the triangle",
            Shading::Gouraud => "Gouraud: lit at the corners, and mixed",
            Shading::Phong => "Phong: lit at this pixel",
            Shading::Unlit => "unlit",
        };
        lines.push(line("shading", 11, place));
        if self.shading != Shading::Unlit {
            lines.push(line("ambient", 10, rgb(inputs.ambient)));
        }
        for (light, terms, share) in &self.lights {
            let kind = match light {
                Light::Ambient(_) => "ambient",
                Light::Distant(_) => "distant",
                Light::Point(_) => "point",
                Light::Spot(_) => "spot",
            };
            lines.push(line(
                kind,
                10,
                format!("diffuse {}, specular {}", rgb(terms.diffuse), rgb(terms.specular)),
            ));
            lines.extend(share.map(|share| {
                line("shadow", 13, format!("lets {:.0}% of that light through", 100.0 * share))
            }));
        }
        if inputs.reflection != Rgb::BLACK {
            lines.push(line("mirror", 13, format!("would show {}", rgb(inputs.reflection))));
        }
        lines.push(line(
            "shader",
            11,
            format!("returns {}, opacity {:.2}", rgb(self.color.rgb), self.color.alpha),
        ));
        if self.blend != Blend::Opaque {
            lines.push(line("blend", 13, format!("{:?} leaves {}", self.blend, rgb(self.result))));
        }
        lines
    }
}

impl History {
    /// The pixel and its final colour.
    pub fn heading(&self) -> String {
        let ([x, y], count) = (self.pixel, self.visits.len());
        format!(
            "Pixel ({x}, {y}) is #{:06X}, under {count} triangle{}",
            self.color & 0xFF_FFFF,
            if count == 1 { "" } else { "s" }
        )
    }

    /// The steps after the last triangle.
    pub fn ending(&self) -> Vec<Line> {
        let mut lines = vec![line("background", 1, rgb(self.background))];
        if self.samples.len() > 1 {
            lines.extend(
                self.samples
                    .iter()
                    .enumerate()
                    .map(|(k, &light)| line("sample", 9, format!("{k} holds {}", rgb(light)))),
            );
        }
        let mut light = resolve(&self.samples);
        if let Some(layer) = self.sprites {
            lines.push(line(
                "sprites",
                20,
                format!(
                    "add {}, and let {:.0}% through",
                    numbers(layer.light, 3),
                    100.0 * layer.clear
                ),
            ));
            light = layer.over(Rgb::from_srgb(light.to_srgb()));
        }
        let [_, r, g, b] = self.color.to_be_bytes();
        lines.push(line(
            "final",
            1,
            format!("{} in linear light is sRGB ({r}, {g}, {b})", rgb(light)),
        ));
        lines
    }
}

impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.heading())?;
        let visits = self.visits.iter().map(|visit| (visit.heading(), visit.lines()));
        for (heading, lines) in visits.chain([("Result".into(), self.ending())]) {
            write!(f, "\n\n{heading}")?;
            lines.iter().try_for_each(|Line { step, text, chapter }| {
                write!(f, "\n  ch {chapter:<2}  {step:10}  {text}")
            })?;
        }
        Ok(())
    }
}
