//! What demos measure as time passes, and saving their plots as a table.

use super::{Plot, Result};

/// How many of the latest rows a plot on the panel shows: twenty seconds in a window.
const SHOWN: usize = 1200;
/// The most rows that are kept: over an hour in a window, and more than the longest capture.
const KEPT: usize = 250_000;

/// Each recorded plot, with all its points since the last reset.
#[derive(Default)]
pub(super) struct Series(Vec<Plot>);

impl Series {
    /// Adds the values at `time`, and returns the latest part of their plot. It starts again if the
    /// names of its curves have changed.
    pub fn record(&mut self, title: &str, time: f64, values: &[(&str, f64)]) -> Plot {
        let index = self.0.iter().position(|plot| plot.title == title).unwrap_or_else(|| {
            self.0.push(Plot { title: title.into(), curves: Vec::new() });
            self.0.len() - 1
        });
        let curves = &mut self.0[index].curves;
        if !curves.iter().map(|(name, _)| name).eq(values.iter().map(|(name, _)| name)) {
            *curves = values.iter().map(|&(name, _)| (name.into(), Vec::new())).collect();
        }
        for ((_, points), &(_, value)) in curves.iter_mut().zip(values) {
            points.pop_if(|[last, _]| *last == time);
            points.drain(..if points.len() < KEPT { 0 } else { KEPT / 10 });
            points.push([time, value]);
        }
        let latest = |(name, points): &(String, Vec<[f64; 2]>)| {
            let recent = points[points.len().saturating_sub(SHOWN)..].iter();
            (name.clone(), recent.copied().filter(|[_, value]| value.abs() < 1e30).collect())
        };
        Plot { title: title.into(), curves: curves.iter().map(latest).collect() }
    }

    /// The plots that are `shown` as CSV, whole and side by side. Neighbouring curves share a column
    /// of x if they can.
    pub fn table(&self, shown: &[Plot]) -> Result<Vec<u8>> {
        let mut columns: Vec<(String, Vec<f64>)> = Vec::new();
        let mut last_x = None;
        for shown in shown {
            let recorded = self.0.iter().find(|plot| plot.title == shown.title);
            let Plot { title, curves } = recorded.unwrap_or(shown);
            for (name, points) in curves {
                let [xs, ys] =
                    [0, 1].map(|axis| points.iter().map(|point| point[axis]).collect::<Vec<_>>());
                let x = (
                    if recorded.is_some() { "time (s)".into() } else { format!("x: {title}") },
                    xs,
                );
                if last_x.replace(x.clone()).as_ref() != Some(&x) {
                    columns.push(x);
                }
                columns.push((format!("{title}: {name}"), ys));
            }
        }
        if columns.is_empty() {
            return Err("this view of the demo plots nothing".into());
        }

        // The byte-order mark tells a spreadsheet that the headings are UTF-8.
        let mut table = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
        let rows =
            (0..columns.iter().map(|(_, values)| values.len()).max().unwrap_or(0)).map(|row| {
                columns
                    .iter()
                    .map(|(_, values)| {
                        values.get(row).map_or(String::new(), |value| format!("{value:?}"))
                    })
                    .collect()
            });
        let as_text = |name: &String| {
            if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.clone() }
        };
        let headings: Vec<String> = columns.iter().map(|(name, _)| as_text(name)).collect();
        [headings].into_iter().chain(rows).try_for_each(|row| table.write_record(row))?;
        Ok(table.into_inner()?)
    }
}
