//! Random choices that come out the same on every platform.

use rand_core::Rng;

/// A number below `bound`. No outcome is likelier than another by more than one part in 2^32 / `bound`.
pub(crate) fn below(generator: &mut impl Rng, bound: usize) -> usize {
    ((u64::from(generator.next_u32()) * bound as u64) >> 32) as usize
}

pub(crate) fn shuffle<T>(generator: &mut impl Rng, items: &mut [T]) {
    (1..items.len()).for_each(|last| items.swap(last, below(generator, last + 1)));
}

/// Saves a generator as the 16 bytes of its state.
pub(crate) mod state {
    use rand_core::SeedableRng;
    use rand_xoshiro::Xoshiro128StarStar;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(generator: &Xoshiro128StarStar, to: S) -> Result<S::Ok, S::Error> {
        generator.state().serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Xoshiro128StarStar, D::Error> {
        Deserialize::deserialize(from).map(Xoshiro128StarStar::from_seed)
    }
}
