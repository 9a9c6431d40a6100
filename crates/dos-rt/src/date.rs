//! Calendar dates.

use core::fmt::{self, Display};

/// A local date and time. On an old PC it may be far from the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DateTime {
    /// The whole year, such as 1999.
    pub year: u16,
    /// From 1 to 12.
    pub month: u8,
    /// From 1 to 31.
    pub day: u8,
    /// From 0 to 23.
    pub hour: u8,
    /// From 0 to 59.
    pub minute: u8,
    /// From 0 to 59.
    pub second: u8,
}

impl DateTime {
    /// The start of 1980, which is the earliest time that DOS can store.
    pub const EPOCH: Self = Self { year: 1980, month: 1, day: 1, hour: 0, minute: 0, second: 0 };

    /// Displays the date as in 1999-12-31, or as a catalog in use writes it.
    /// It takes at most ten characters, even if the date is invalid.
    pub fn day_only(self) -> impl Display {
        let year = self.year.min(9999);
        let month = self.month % 100;
        let day = self.day % 100;
        // Translators: put the parts in your order, with one sign between them.
        fmt::from_fn(move |f| text!(context: "date", "{year}-{month:02}-{day:02}").fmt(f))
    }

    /// Returns the date as DOS stores it: seven bits of years since 1980, four of month and five of day.
    pub fn packed_date(self) -> u16 {
        self.year.saturating_sub(Self::EPOCH.year) << 9 | u16::from(self.month) << 5 | u16::from(self.day)
    }

    /// Returns the time as DOS stores it: five bits of hour, six of minute and five of two-second steps.
    pub fn packed_time(self) -> u16 {
        u16::from(self.hour) << 11 | u16::from(self.minute) << 5 | u16::from(self.second / 2)
    }
}
