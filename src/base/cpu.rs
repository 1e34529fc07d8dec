//! Run-time choice of instruction set, so that one portable binary is fast on a current x86-64.

/// Runs `work` with POPCNT, BMI2 and AVX2 if this processor has them, and with AVX-512 too if it has that.
///
/// Only code that is inlined into `work` gains. So mark the closure and the hot functions under it
/// `#[inline(always)]`, and call this around a large piece of work: each call tests a flag.
/// A debug build has only the portable copy, since the copies take long to compile.
// `multiversion` takes `avx512f` to mean all of Ice Lake's extensions: older processors lower their clock for AVX-512.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(
    not(any(debug_assertions, profile_guided)),
    multiversion::multiversion(targets(
        "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt+avx512f",
        "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
    ))
)]
// A copy that the profile never ran is compiled as cold code, so such a build has just the one that most processors run.
#[cfg_attr(profile_guided, multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt")))]
pub fn accelerated<Output, Work: FnOnce() -> Output>(work: Work) -> Output {
    work()
}

/// In bytes, on most processors.
pub const CACHE_LINE: usize = 64;

/// Starts to bring `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "hides the table's cache misses: 13% more nodes a second in Congo and Evochess")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that the program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
