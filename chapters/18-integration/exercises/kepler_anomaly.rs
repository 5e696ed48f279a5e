//! Hard. Mark it with `cargo mark 18`, and see it move the white planet with
//! `--preset comet --set version=my-kepler-anomaly`.
//!
//! Solution: `rasterbook::sim::integrate::exact::eccentric_anomaly`
//! Off limits: `Orbit`

/// The E for which E − e sin E is within 1e-10 of `mean` (equation 18.14), or `None` unless `mean`
/// is finite and 0 ≤ e < 1.
///
/// `mean` may be negative, or many turns. Newton's method alone goes astray when e is near 1,
/// since the slope 1 − e cos E is then nearly zero. How far from `mean` can the answer be?
pub fn kepler_anomaly(mean: f64, e: f64) -> Option<f64> {
    todo!()
}
