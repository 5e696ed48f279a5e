//! Chapter 8: lines.

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::lines::{self, Line, SIGMA};
use rasterbook::render::{LineMethod, draw_line};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/08-lines/mod.rs"]
mod chapter;

crate::hold!("08-lines":
    point_sample => POINT_SAMPLE,
    bresenham => BRESENHAM,
    box_coverage => BOX_COVERAGE,
    gaussian_coverage => GAUSSIAN_COVERAGE,
);

type Coverage = fn(&Line, [i32; 2]) -> f32;

/// The side of the picture that the lines are drawn in.
const SIDE: i32 = 12;

/// A line's ends and width.
#[derive(Clone, Copy, Debug)]
struct Stroke {
    from: [f32; 2],
    to: [f32; 2],
    width: f32,
}

/// Half are on a grid of half pixels, which makes them level, upright, diagonal or of no length.
fn stroke() -> impl Strategy<Value = Stroke> {
    let snapped = || (6..=18).prop_map(|halves| halves as f32 / 2.0);
    let on_grid = (
        [snapped(), snapped()],
        [snapped(), snapped()],
        (1..5).prop_map(|halves| halves as f32 / 2.0),
    );
    let anywhere = ([3.0..9.0f32, 3.0..9.0], [3.0..9.0f32, 3.0..9.0], 0.05..2.5f32);
    prop_oneof![on_grid, anywhere].prop_map(|(from, to, width)| Stroke { from, to, width })
}

impl Stroke {
    fn line(&self) -> Line {
        Line::new(self.from, self.to, self.width)
    }

    fn length(&self) -> f64 {
        f64::from(self.to[0] - self.from[0]).hypot((self.to[1] - self.from[1]).into())
    }

    /// The point of the rectangle that is a fraction `u` along it and `v` across.
    fn at(&self, u: f64, v: f64) -> Point2<f64> {
        let (from, to) = (Point2::from(self.from).cast::<f64>(), Point2::from(self.to).cast());
        let step = to - from;
        from + step * u
            + Vector2::new(-step.y, step.x)
                * ((v - 0.5) * f64::from(self.width) / self.length().max(1e-30))
    }

    fn corners(&self) -> Vec<Point2<f64>> {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v)| self.at(u, v)).into()
    }

    /// Holds a candidate against `truth` at each pixel where that has an opinion.
    fn compare(
        &self,
        candidate: Coverage,
        tolerance: f64,
        truth: impl Fn(i32, i32) -> Option<f64>,
    ) -> Verdict {
        let found = |x, y| f64::from(candidate(&self.line(), [x, y]));
        size(SIDE as u32, SIDE as u32).rect().pixels().try_for_each(|(x, y)| {
            let Some(expected) = truth(x, y) else { return Ok(()) };
            close(&format!("Pixel ({x}, {y})"), found(x, y), expected, tolerance).map_err(|why| {
                let (yours, right) =
                    (|x, y| shade(found(x, y)), |x, y| truth(x, y).map_or('~', shade));
                format!(
                    "{why}\n{}",
                    pictures(SIDE, SIDE, &[("yours, in tenths", &yours), ("right", &right)])
                )
            })
        })
    }
}

fn sides(polygon: &[Point2<f64>]) -> impl Iterator<Item = (Point2<f64>, Point2<f64>)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// A centre is lit if it is on the inner side of all four edges.
pub fn point_sample(candidate: Coverage) -> Verdict {
    for_all(200, stroke(), |stroke| {
        stroke.compare(candidate, 0.0, |x, y| {
            let centre = Point2::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            let corners = stroke.corners();
            let inside =
                sides(&corners).map(|(a, b)| (b - a).perp(&(centre - a))).fold(f64::MAX, f64::min);
            (inside.abs() > 1e-4).then_some(f64::from(inside > 0.0))
        })
    })?;
    // Its sides run through the centres of two rows, and its ends through two columns.
    let between = Line::new([2.5, 3.0], [7.5, 3.0], 1.0);
    let lit: f32 = size(10, 6).rect().pixels().map(|(x, y)| candidate(&between, [x, y])).sum();
    close("The number of pixels in the line from (2.5, 3) to (7.5, 3) of width 1", lit, 5, 0.0)
}

/// One pixel for each step of the longer axis, from end to end, none over half a pixel off the line.
pub fn bresenham(candidate: fn([i32; 2], [i32; 2]) -> Vec<[i32; 2]>) -> Verdict {
    for_all(500, ([0..SIDE, 0..SIDE], [0..SIDE, 0..SIDE]), |(from, to)| {
        let pixels = candidate(from, to);
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let steps = dx.abs().max(dy.abs());
        let near = |(&[x, y], k): (&[i32; 2], i32)| {
            // Pixel k is within ½ of from + (k / steps)(to − from) along each axis.
            2 * (steps * (x - from[0]) - k * dx).abs() <= steps
                && 2 * (steps * (y - from[1]) - k * dy).abs() <= steps
        };
        let checks = ensure(pixels.len() == steps as usize + 1, || {
            format!("The number of pixels is {}, and should be {}.", pixels.len(), steps + 1)
        })
        .and(ensure(pixels.first() == Some(&from) && pixels.last() == Some(&to), || {
            "The pixels must run from `from` to `to`.".into()
        }))
        .and(ensure(pixels.iter().zip(0..).all(near), || {
            "A pixel is more than half a pixel from the line.".into()
        }));
        checks.map_err(|why| {
            let mark = |lit: &[[i32; 2]], x, y| if lit.contains(&[x, y]) { '#' } else { '.' };
            let (yours, ends) = (|x, y| mark(&pixels, x, y), |x, y| mark(&[from, to], x, y));
            format!(
                "{why}\n{}",
                pictures(
                    from[0].max(to[0]) + 2,
                    from[1].max(to[1]) + 2,
                    &[("yours", &yours), ("the ends", &ends)]
                )
            )
        })
    })
}

/// Each pixel has the area that is left after cutting the rectangle to its square, and so all
/// together have length × width.
pub fn box_coverage(candidate: Coverage) -> Verdict {
    for_all(200, stroke(), |stroke| {
        stroke.compare(candidate, 1e-4, |x, y| {
            let mut polygon = stroke.corners();
            for (axis, sign, limit) in
                [(0, 1.0, x), (0, -1.0, x + 1), (1, 1.0, y), (1, -1.0, y + 1)]
            {
                let inside = |p: Point2<f64>| sign * (p[axis] - f64::from(limit));
                let kept = sides(&polygon).flat_map(|(a, b)| {
                    let crossing = (inside(a) * inside(b) < 0.0)
                        .then(|| a + (b - a) * (inside(a) / (inside(a) - inside(b))));
                    (inside(a) >= 0.0).then_some(a).into_iter().chain(crossing)
                });
                polygon = kept.collect();
            }
            Some(sides(&polygon).map(|(a, b)| a.coords.perp(&b.coords)).sum::<f64>().abs() / 2.0)
        })?;
        let total: f32 = size(SIDE as u32, SIDE as u32)
            .rect()
            .pixels()
            .map(|(x, y)| candidate(&stroke.line(), [x, y]))
            .sum();
        close("The sum over all pixels", total, stroke.length() * f64::from(stroke.width), 1e-3)
    })
}

/// Each pixel has the bell's integral over the rectangle, as Simpson's rule finds it.
pub fn gaussian_coverage(candidate: Coverage) -> Verdict {
    let simpson = |steps: i32| {
        let weight = move |k: i32| {
            f64::from(if k == 0 || k == steps { 1 } else { 2 + 2 * (k % 2) }) / f64::from(3 * steps)
        };
        (0..=steps).map(move |k| (f64::from(k) / f64::from(steps), weight(k)))
    };
    let variance = f64::from(SIGMA * SIGMA);
    for_all(30, stroke(), |stroke| {
        let scale = stroke.length() * f64::from(stroke.width) / (std::f64::consts::TAU * variance);
        let samples: Vec<_> = simpson(48)
            .flat_map(|(u, a)| simpson(16).map(move |(v, b)| (stroke.at(u, v), a * b * scale)))
            .collect();
        stroke.compare(candidate, 1e-3, |x, y| {
            let centre = Point2::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            Some(
                samples
                    .iter()
                    .map(|(p, weight)| {
                        weight * (-(p - centre).norm_squared() / (2.0 * variance)).exp()
                    })
                    .sum(),
            )
        })
    })
}

proptest! {
    #![proptest_config(cases(300))]

    /// The lines may run off the picture, so this also shows that no pixel near one is passed over.
    #[test]
    fn a_drawn_line_blends_its_coverage_in_linear_light(
        (from, to) in ([-20.0..60.0f32, -20.0..50.0], [-20.0..60.0f32, -20.0..50.0]),
        (width, ink, paper) in (0.0..7.0f32, color(), any::<u32>()),
    ) {
        let line = Line::new(from, to, width);
        let filters: [(_, Coverage); 3] =
            [(LineMethod::Point, lines::point_sample), (LineMethod::Box, lines::box_coverage), (LineMethod::Gaussian, lines::gaussian_coverage)];
        for (method, coverage) in filters {
            let mut image = Image::from_fn(size(40, 30), |_, _| paper | 0xFF00_0000);
            draw_line(&mut image, &line, ink.opaque(), method);
            for (x, y) in places(image.size()) {
                let Rgb { r, g, b } = lerp(Rgb::from_srgb(paper), ink, coverage(&line, [x as i32, y as i32]));
                prop_assert!(levels_apart(image.pixel(x, y), srgb_pixel([r, g, b].map(f64::from))) <= 1, "{:?} at ({}, {})", method, x, y);
            }
        }
    }

    #[test]
    fn a_point_gives_each_pixel_its_overlap_with_an_upright_square(center in [3.0..9.0f32, 3.0..9.0], width in 0.0..4.0f32) {
        let overlap = |middle: f32, pixel: i32| ((middle + width / 2.0).min(pixel as f32 + 1.0) - (middle - width / 2.0).max(pixel as f32)).max(0.0);
        for (x, y) in size(12, 12).rect().pixels() {
            let found = lines::box_coverage(&Line::dot(center, width), [x, y]);
            prop_assert!((found - overlap(center[0], x) * overlap(center[1], y)).abs() < 1e-4, "at ({}, {})", x, y);
        }
    }

    #[test]
    fn a_drawn_point_is_one_pixel_by_bresenham_and_has_its_area_by_a_filter(
        (x, y) in (5..11u32, 5..11u32), (s, t) in (0.0..0.99f32, 0.0..0.99f32), width in 0.5..5.0f32,
    ) {
        let drawn = |method: LineMethod| {
            let mut image = Image::new(size(16, 16));
            draw_line(&mut image, &method.dot([x as f32 + s, y as f32 + t], width), Rgb::WHITE.opaque(), method);
            places(image.size()).map(move |(x, y)| (x, y, Rgb::from_srgb(image.pixel(x, y)).r)).filter(|pixel| pixel.2 > 0.0)
        };
        prop_assert_eq!(drawn(LineMethod::Bresenham).collect::<Vec<_>>(), [(x, y, 1.0)]);
        for method in [LineMethod::Box, LineMethod::Gaussian] {
            let ink: f32 = drawn(method).map(|pixel| pixel.2).sum();
            prop_assert!((ink / (width * width) - 1.0).abs() < 0.03, "{:?} gives {}", method, ink);
        }
    }

    #[test]
    fn a_drawn_bresenham_line_lights_its_pixels(from in [-9..30, -9..30], to in [-9..30, -9..30]) {
        let mut image = Image::new(size(20, 20));
        let [a, b] = [from, to].map(|end| end.map(|c| c as f32));
        draw_line(&mut image, &Line::new(a, b, 1.0), Rgb::WHITE.opaque(), LineMethod::Bresenham);
        let lit = lines::bresenham(from, to);
        prop_assert!(places(image.size()).all(|(x, y)| (image.pixel(x, y) == u32::MAX) == lit.contains(&[x as i32, y as i32])));
    }
}

#[test]
fn enormous_lines_are_cut_and_broken_ones_left_out() {
    for method in LineMethod::ALL {
        let drawn = |from: [f32; 2], to: [f32; 2]| {
            let mut image = Image::new(size(9, 9));
            draw_line(&mut image, &Line::new(from, to, 1.0), Rgb::WHITE.opaque(), method);
            image
        };
        assert_same(&drawn([-1e9, 4.5], [1e9, 4.5]), &drawn([-20.0, 4.5], [20.0, 4.5]));
        for broken in [f32::NAN, f32::INFINITY, f32::MAX] {
            assert_same(&drawn([1.0, 1.0], [broken, 5.0]), &Image::new(size(9, 9)));
        }
    }
}
