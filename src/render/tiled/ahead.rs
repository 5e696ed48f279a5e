//! Asking for memory ahead of time.
//!
//! A read that misses the cache holds up all that follows it. A *prefetch* only starts the journey,
//! so other work can go on meanwhile. It is a hint, and changes no result.

use fearless_simd::Simd;

/// Starts to bring `values[index]` into the cache, on processors where safe Rust can ask for that.
#[inline(always)]
pub fn prefetch<S: Simd, T>(simd: S, values: &[T], index: usize) {
    let address = values.as_ptr().wrapping_add(index).cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(_sse: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address)
            }
        );
        hint(sse, address);
    }
    _ = (simd, address);
}
