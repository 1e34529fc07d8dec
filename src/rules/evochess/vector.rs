//! Four words that stay in one register where the processor has one so wide.
//!
//! Given a plain array, the compiler splits each operation between scalar and vector registers. Stable Rust has no
//! portable vectors, and AVX2's own operations cannot be used in code that must also run without it. So each operation
//! is written as SSE2's on both halves, which the compiler joins into one in the copy for AVX2.

pub use machine::Vector;

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "5% more nodes a second in Evochess")]
mod machine {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[derive(Clone, Copy, Debug)]
    pub struct Vector(__m256i);

    /// The halves are joined only if the function is optimised before it is inlined, which `#[inline]` would prevent.
    macro_rules! operation {
        ($name:ident, |$own:ident, $other:ident| $on_half:expr) => {
            #[cfg_attr(debug_assertions, inline(always))]
            pub fn $name(self, other: Self) -> Self {
                // SAFETY: every x86-64 processor has SSE2.
                let on_half = |$own, $other| unsafe { $on_half };
                let [low, high] = self.halves();
                let [other_low, other_high] = other.halves();
                Self::from_halves([on_half(low, other_low), on_half(high, other_high)])
            }
        };
    }

    // SAFETY, of each cast: both types have 32 bytes and any bits are valid, and the vector is the more aligned.
    impl Vector {
        #[inline(always)]
        pub const fn from_words(words: [u64; 4]) -> Self {
            Self(unsafe { transmute::<[u64; 4], __m256i>(words) })
        }

        #[inline(always)]
        pub const fn words(&self) -> &[u64; 4] {
            unsafe { &*(&raw const self.0).cast() }
        }

        #[inline(always)]
        fn from_halves(halves: [__m128i; 2]) -> Self {
            Self(unsafe { transmute::<[__m128i; 2], __m256i>(halves) })
        }

        #[inline(always)]
        fn halves(self) -> [__m128i; 2] {
            unsafe { transmute::<__m256i, [__m128i; 2]>(self.0) }
        }

        operation!(and, |own, other| _mm_and_si128(own, other));
        operation!(or, |own, other| _mm_or_si128(own, other));
        operation!(xor, |own, other| _mm_xor_si128(own, other));
        operation!(and_not, |own, other| _mm_andnot_si128(other, own));

        #[inline(always)]
        pub fn is_zero(self) -> bool {
            let [low, high] = self.halves();
            // SAFETY: every x86-64 processor has SSE2.
            unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_or_si128(low, high), _mm_setzero_si128())) == 0xffff }
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod machine {
    #[derive(Clone, Copy, Debug)]
    #[repr(align(32))]
    pub struct Vector([u64; 4]);

    macro_rules! operation {
        ($name:ident, $on_word:expr) => {
            #[inline(always)]
            pub fn $name(self, Self(other): Self) -> Self {
                let Self(own) = self;
                let word: fn(u64, u64) -> u64 = $on_word;
                Self([word(own[0], other[0]), word(own[1], other[1]), word(own[2], other[2]), word(own[3], other[3])])
            }
        };
    }

    impl Vector {
        #[inline(always)]
        pub const fn from_words(words: [u64; 4]) -> Self {
            Self(words)
        }

        #[inline(always)]
        pub const fn words(&self) -> &[u64; 4] {
            &self.0
        }

        operation!(and, |own, other| own & other);
        operation!(or, |own, other| own | other);
        operation!(xor, |own, other| own ^ other);
        operation!(and_not, |own, other| own & !other);

        #[inline(always)]
        pub fn is_zero(self) -> bool {
            self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
        }
    }
}
