//! Run-time choice of instruction set, so that one portable binary is fast on a current x86-64.

/// Runs `work` with POPCNT, BMI2 and AVX2 if this processor has them.
///
/// Only code that is inlined into `work` gains. So mark the closure and the hot functions under it
/// `#[inline(always)]`, and call this around a large piece of work: each call tests a flag.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn accelerated<Output, Work: FnOnce() -> Output>(work: Work) -> Output {
    work()
}
