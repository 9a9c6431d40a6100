//! Parses and prints JSON, which takes a heap, recursion and floating point.

#![no_std]

extern crate alloc;

use core::fmt::{Formatter, Result};

use serde_json::{Value, from_str, json};

pub fn report(f: &mut Formatter) -> Result {
    let documents = [
        r#"{"name": "A\u006en", "cash": 1500, "deeds": [1, 3, [5, {"houses": null}]]}"#,
        "[0.1, -2.5e-7, 1e300, 18446744073709551615, -9223372036854775808]",
        r#"{"open": [true, false"#,
        "[1, 2,, 3]",
    ];
    for document in documents {
        match from_str::<Value>(document) {
            Ok(value) => writeln!(f, "{value}")?,
            Err(error) => writeln!(f, "{error}")?,
        }
    }
    let value = json!({"third": 1.0 / 3.0, "text": "a \"b\""});
    writeln!(f, "{value:#}\n{value:?}")
}
