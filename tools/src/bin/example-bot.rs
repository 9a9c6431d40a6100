//! A bot for the arena. It buys every deed while it has $500, and never pays to leave jail.
//! It leaves every other question to the default player.

use std::io::stdin;

use anyhow::Result;
use serde_json::{Value, json};

/// In dollars.
const ENOUGH_CASH: u64 = 500;

fn main() -> Result<()> {
    for line in stdin().lines() {
        let message: Value = serde_json::from_str(&line?)?;
        let me = message["me"].as_u64().unwrap_or(0) as usize;
        let cash = message["position"]["players"][me]["cash"].as_u64().unwrap_or(0);
        let answer = match message["question"].as_str() {
            Some("buy") if cash >= ENOUGH_CASH => "buy",
            Some("jail") => "roll",
            _ => "default",
        };
        println!("{}", json!({ "do": answer }));
    }
    Ok(())
}
