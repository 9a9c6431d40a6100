//! The program's logic. It uses no hardware, so plain `cargo test` can test it.

#![cfg_attr(not(test), no_std)]

use core::fmt::{self, Display};

/// Greets someone by name.
pub fn greeting(name: &str) -> impl Display {
    fmt::from_fn(move |f| writeln!(f, "Hello, {name}!"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_greeting_has_the_name() {
        assert_eq!(greeting("Ann").to_string(), "Hello, Ann!\n");
    }
}
