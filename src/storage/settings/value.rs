//! The settings, and the values that each one takes.

use core::fmt;

use crate::machine::{Language, Layout};

/// The baud rates that `SERIAL` takes.
const BAUD_RATES: [u32; 6] = [2400, 9600, 19_200, 38_400, 57_600, DEFAULT_BAUD_RATE];
const DEFAULT_BAUD_RATE: u32 = 115_200;

/// The settings that all the programs share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub sound: bool,
    pub animation: bool,
    /// With none, the clock and the timing of keys seed each game.
    pub seed: Option<u64>,
    /// Whether to use no color, even on a screen that has it.
    pub mono: bool,
    pub keyboard: Layout,
    /// With none, it is the system's.
    pub language: Option<Language>,
    /// The baud rate of a terminal on COM1.
    pub serial: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Settings {
    pub const DEFAULT: Self = Self {
        sound: true,
        animation: true,
        seed: None,
        mono: false,
        keyboard: Layout::Us,
        language: None,
        serial: None,
    };

    /// Changes one setting. Neither the name nor the value is case-sensitive.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), BadSetting> {
        if name.eq_ignore_ascii_case("SOUND") {
            self.sound = parse_bool(value).ok_or(BadSetting::NotOnOrOff("SOUND"))?;
        } else if name.eq_ignore_ascii_case("ANIMATION") {
            self.animation = parse_bool(value).ok_or(BadSetting::NotOnOrOff("ANIMATION"))?;
        } else if name.eq_ignore_ascii_case("MONO") {
            self.mono = parse_bool(value).ok_or(BadSetting::NotOnOrOff("MONO"))?;
        } else if name.eq_ignore_ascii_case("SEED") {
            self.seed = Some(value.parse().map_err(|_| BadSetting::Seed)?);
        } else if name.eq_ignore_ascii_case("KEYBOARD") {
            let layout = Layout::ALL.into_iter().find(|layout| value.eq_ignore_ascii_case(layout.code()));
            self.keyboard = layout.ok_or(BadSetting::Keyboard)?;
        } else if name.eq_ignore_ascii_case("LANGUAGE") {
            self.language = Some(Language::parse(value).ok_or(BadSetting::Language)?);
        } else if name.eq_ignore_ascii_case("SERIAL") {
            self.serial = parse_serial(value)?;
        } else {
            return Err(BadSetting::UnknownName);
        }
        Ok(())
    }
}

fn parse_bool(value: &str) -> Option<bool> {
    let is_one_of = |words: [&str; 4]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    if is_one_of(["ON", "YES", "TRUE", "1"]) {
        Some(true)
    } else if is_one_of(["OFF", "NO", "FALSE", "0"]) {
        Some(false)
    } else {
        None
    }
}

fn parse_serial(value: &str) -> Result<Option<u32>, BadSetting> {
    if let Some(is_on) = parse_bool(value) {
        return Ok(is_on.then_some(DEFAULT_BAUD_RATE));
    }
    match value.parse() {
        Ok(rate) if BAUD_RATES.contains(&rate) => Ok(Some(rate)),
        _ => Err(BadSetting::Serial),
    }
}

/// Why a setting was rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadSetting {
    UnknownName,
    /// It holds the setting's name.
    NotOnOrOff(&'static str),
    Seed,
    Keyboard,
    Language,
    Serial,
}

impl fmt::Display for BadSetting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnknownName => write_text!(f, "there is no such setting"),
            Self::NotOnOrOff(name) => write_text!(f, "{name} is ON or OFF"),
            Self::Seed => write_text!(f, "SEED is a whole number of up to 19 digits"),
            Self::Keyboard => write_text!(f, "KEYBOARD is US, UK, DE, FR or ES"),
            Self::Language => write_text!(f, "LANGUAGE is two letters, such as EN, ES or DE"),
            Self::Serial => write_text!(f, "SERIAL is ON, OFF or a speed such as 9600"),
        }
    }
}

impl core::error::Error for BadSetting {}
