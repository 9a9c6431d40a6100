//! The named computer players. A name decides a player's habits and remarks, and a level decides its skill.

use crate::dos::far::Text;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Ada,
    Blip,
    Chip,
    Dot,
    Echo,
    Flop,
    Gizmo,
    Hex,
}

impl Character {
    /// One for each seat.
    pub const ALL: [Self; 8] =
        [Self::Ada, Self::Blip, Self::Chip, Self::Dot, Self::Echo, Self::Flop, Self::Gizmo, Self::Hex];

    /// A save stores it, so it is the same in every language.
    pub fn name(self) -> Text {
        match self {
            Self::Ada => english!("Ada"),
            Self::Blip => english!("Blip"),
            Self::Chip => english!("Chip"),
            Self::Dot => english!("Dot"),
            Self::Echo => english!("Echo"),
            Self::Flop => english!("Flop"),
            Self::Gizmo => english!("Gizmo"),
            Self::Hex => english!("Hex"),
        }
    }

    /// Returns the character of a computer with this name. Any other name always gets the same one of the eight.
    pub fn named(name: &str) -> Self {
        let own = Self::ALL.into_iter().find(|character| text::format::<8>(character.name()) == name);
        own.unwrap_or_else(|| Self::ALL[name.bytes().map(usize::from).sum::<usize>() % Self::ALL.len()])
    }

    /// Returns its habit in a few words.
    pub fn habit(self) -> Text {
        match self {
            // Translators: a habit, after a name and a colon, in at most 24 columns.
            Self::Ada => text!("loves railroads"),
            // Translators: a habit, after a name and a colon, in at most 24 columns.
            Self::Blip => text!("builds in a hurry"),
            // Translators: a habit, after a name and a colon, in at most 24 columns.
            Self::Chip => text!("bids high"),
            // Translators: a habit, after a name and a colon, in at most 24 columns.
            Self::Dot => text!("saves for a bad day"),
            // Translators: a habit, after a name and a colon, in at most 24 columns.
            Self::Echo => text!("likes to make deals"),
            // Translators: a habit, after a name and a colon, in at most 24 columns.
            Self::Flop => text!("loves cheap streets"),
            // Translators: a habit, after a name and a colon, in at most 24 columns.
            Self::Gizmo => text!("loves utilities"),
            // Translators: a habit, after a name and a colon, in at most 24 columns.
            Self::Hex => text!("loves costly streets"),
        }
    }
}
