//! Random choices that come out the same on every platform.

use rand_core::Rng;

/// Returns a number below `bound`. The bias is at most `bound` in 2^32, and it always uses one `u32`.
pub(crate) fn below(generator: &mut impl Rng, bound: usize) -> usize {
    ((u64::from(generator.next_u32()) * bound as u64) >> 32) as usize
}

/// Shuffles by the Fisher-Yates method.
pub(crate) fn shuffle<T>(generator: &mut impl Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, below(generator, last + 1));
    }
}

/// For `#[serde(with = "random::state")]`, which saves a generator as the 16 bytes of its state.
pub(crate) mod state {
    use rand_core::SeedableRng;
    use rand_xoshiro::Xoshiro128StarStar;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(generator: &Xoshiro128StarStar, serializer: S) -> Result<S::Ok, S::Error> {
        generator.state().serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Xoshiro128StarStar, D::Error> {
        Deserialize::deserialize(deserializer).map(Xoshiro128StarStar::from_seed)
    }
}
