//! Laws that are written once, over any function of some signature.
//!
//! A chapter's file has a `pub fn name(candidate) -> Verdict` for each formula, and [`hold!`] runs it
//! on the library and on the classic mistakes. `cargo mark` compiles the same file by itself to run it
//! on a reader's answer, so it may use only this module and `common`.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};
use rasterbook::book::Formula;

/// What a law says: nothing, or what is wrong and the smallest input that shows it.
pub type Verdict = Result<(), String>;

/// Holds `check` against this many seeded inputs. A panic is a failure like any other.
pub fn for_all<S: Strategy>(cases: u32, inputs: S, check: impl Fn(S::Value) -> Verdict) -> Verdict {
    let config = ProptestConfig { cases, max_shrink_iters: 1000, ..crate::common::cases(cases) };
    match TestRunner::new(config).run(&inputs, |input| check(input).map_err(TestCaseError::fail)) {
        Ok(()) => Ok(()),
        Err(TestError::Fail(why, input)) => {
            Err(single_brackets(&format!("{why}\nThe smallest input that fails: {input:?}")))
        }
        Err(TestError::Abort(why)) => panic!("the law could not find inputs: {why}"),
    }
}

/// nalgebra prints a vector as a matrix of one column, `[[1.0, 2.0]]`. This drops the outer brackets.
fn single_brackets(text: &str) -> String {
    let (mut tidy, mut rest) = (String::new(), text);
    while let Some(end) = rest.find(']') {
        let doubled = rest[..end]
            .rfind('[')
            .filter(|&start| rest[..start].ends_with('[') && rest[end..].starts_with("]]"));
        match doubled {
            Some(start) => tidy.extend([&rest[..start - 1], &rest[start..=end]]),
            None => tidy += &rest[..=end],
        }
        rest = &rest[end + 1 + usize::from(doubled.is_some())..];
    }
    tidy + rest
}

/// Fails with `complaint()` unless something `holds`.
pub fn ensure(holds: bool, complaint: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(complaint()) }
}

/// Fails unless a number is within `tolerance` of what it should be. NaN never is.
pub fn close(
    what: &str,
    found: impl Into<f64>,
    expected: impl Into<f64>,
    tolerance: f64,
) -> Verdict {
    let (found, expected) = (found.into(), expected.into());
    ensure((found - expected).abs() <= tolerance, || {
        format!("{what} is {found:.6}, and should be {expected:.6}.")
    })
}

/// [`close`] for each number of a point, vector or matrix: pass `x.iter()`.
pub fn all_close<'a, A, B>(
    what: &str,
    found: impl IntoIterator<Item = &'a A>,
    expected: impl IntoIterator<Item = &'a B>,
    tolerance: f64,
) -> Verdict
where
    A: Copy + Debug + Into<f64> + 'a,
    B: Copy + Debug + Into<f64> + 'a,
{
    let (found, expected): (Vec<A>, Vec<B>) =
        (found.into_iter().copied().collect(), expected.into_iter().copied().collect());
    let near = found.len() == expected.len()
        && found.iter().zip(&expected).all(|(&a, &b)| (a.into() - b.into()).abs() <= tolerance);
    ensure(near, || format!("{what} is {found:.4?}, and should be {expected:.4?}."))
}

/// A title, and a character for each (x, y).
pub type Picture<'a> = (&'a str, &'a dyn Fn(i32, i32) -> char);

/// Small pictures side by side, as text.
pub fn pictures(width: i32, height: i32, pictures: &[Picture]) -> String {
    let span = (2 * width as usize).max(12) + 3;
    let mut text: String = pictures.iter().map(|(title, _)| format!("{title:span$}")).collect();
    for y in 0..height {
        text = text.trim_end().to_owned() + "\n";
        for (_, mark) in pictures {
            text += &format!(
                "{:span$}",
                (0..width).flat_map(|x| [mark(x, y), ' ']).collect::<String>()
            );
        }
    }
    text.trim_end().into()
}

/// A character for an amount from 0 to 1: `.` for none, a digit for tenths, and `#` for all.
pub fn shade(amount: f64) -> char {
    match (10.0 * amount).round() {
        0.0 => '.',
        10.0 => '#',
        tenths @ 1.0..=9.0 => char::from(b'0' + tenths as u8),
        _ => '?',
    }
}

/// The library obeys a law, and every classic mistake breaks it, as does the exercise until it is solved.
pub fn hold_formula<F: Copy>(
    formula: &Formula<F>,
    law: fn(F) -> Verdict,
    folder: &str,
    name: &str,
) {
    if let Err(why) = law(formula.library) {
        panic!("the library breaks the law:\n{why}");
    }
    for &(mistake, _, version) in formula.mistakes {
        assert!(law(version).is_err(), "the law lets the mistake `{mistake}` through");
    }
    let sheet = std::fs::read_to_string(crate::common::project_file(&format!(
        "chapters/{folder}/exercises/{name}.rs"
    )));
    assert_eq!(
        sheet.is_ok(),
        formula.exercise.is_some(),
        "an exercise and its law must have the same name"
    );
    // Once the reader has begun, their answer is for `cargo mark`, which can stop an endless loop.
    let blank = |sheet: String| sheet.split_whitespace().collect::<String>().ends_with("{todo!()}");
    if let Some((_, exercise)) = formula.exercise.filter(|_| sheet.is_ok_and(blank)) {
        assert!(law(exercise).is_err(), "the law passes an exercise that is not solved");
    }
}

/// Makes a test of each `law => FORMULA` in a chapter's folder.
#[macro_export]
macro_rules! hold {
    ($folder:literal: $($law:ident => $formula:ident),+ $(,)?) => {
        #[cfg(test)]
        mod holds {
            $(#[test]
            fn $law() {
                $crate::law::hold_formula(&super::chapter::$formula, super::$law, $folder, stringify!($law));
            })+
        }
    };
}
