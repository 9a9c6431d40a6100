//! What the characters say now and then. A hash decides when, so remarks never touch the dice.

use super::candidates::scramble;
use super::{Character, Level, Strategy};
use crate::dos::far::Text;
use crate::games::monopoly::rules::{Event, Money, Party, PlayerId, Reason};

/// A rent of this much is worth a remark.
const HIGH_RENT: Money = Money(150);
/// One in this many occasions gets a remark.
const OCCASIONS_PER_REMARK: u32 = 4;

#[derive(Clone, Copy)]
enum Occasion {
    /// It did what its habit is.
    Habit,
    PaidHighRent,
    CollectedHighRent,
    Jailed,
}

impl Character {
    /// Returns what it says about an event, if anything. `event_number` counts the events of the game.
    pub fn remark(self, me: PlayerId, event: Event, event_number: usize) -> Option<Text> {
        let occasion = self.occasion(me, event)?;
        // A habit shows seldom enough to be mentioned more often.
        let odds = if matches!(occasion, Occasion::Habit) { OCCASIONS_PER_REMARK / 2 } else { OCCASIONS_PER_REMARK };
        scramble(event_number as u32).is_multiple_of(odds).then(|| self.line(occasion))
    }

    fn occasion(self, me: PlayerId, event: Event) -> Option<Occasion> {
        let me_as_party = Party::Player(me);
        match event {
            Event::Jailed { player, .. } if player == me => Some(Occasion::Jailed),
            Event::Paid { from, to, amount, reason: Reason::Rent(_) } if amount >= HIGH_RENT => {
                if from == me_as_party {
                    Some(Occasion::PaidHighRent)
                } else {
                    (to == me_as_party).then_some(Occasion::CollectedHighRent)
                }
            }
            Event::Paid { from, to, reason, .. } => {
                let favorites = Strategy::of(Level::Normal).with_character(self).favorites;
                let is_habit = match (self, reason) {
                    (Self::Blip, Reason::Built { now: 1, .. }) | (Self::Chip, Reason::Auction(_)) => {
                        from == me_as_party
                    }
                    (Self::Dot, Reason::IncomeTax | Reason::LuxuryTax | Reason::Repairs) => from == me_as_party,
                    (Self::Echo, Reason::Trade) => from == me_as_party || to == me_as_party,
                    (_, Reason::Purchase(square) | Reason::Auction(square)) => {
                        from == me_as_party && favorites.contains(square)
                    }
                    _ => false,
                };
                is_habit.then_some(Occasion::Habit)
            }
            _ => None,
        }
    }

    fn line(self, occasion: Occasion) -> Text {
        use Occasion::{CollectedHighRent, Habit, Jailed, PaidHighRent};
        match (self, occasion) {
            (Self::Ada, Habit) => text!("All aboard! I do love a train."),
            (Self::Ada, PaidHighRent) => text!("I should have stayed on the train."),
            (Self::Ada, CollectedHighRent) => text!("Tickets, please!"),
            (Self::Ada, Jailed) => text!("This is not my stop."),
            (Self::Blip, Habit) => text!("Houses first. I will worry later!"),
            (Self::Blip, PaidHighRent) => text!("Oops. That was my house money."),
            (Self::Blip, CollectedHighRent) => text!("Good! Now I can build some more."),
            (Self::Blip, Jailed) => text!("Who built this place? It is tiny."),
            (Self::Chip, Habit) => text!("Sold! I never like to stop bidding."),
            (Self::Chip, PaidHighRent) => text!("I knew I should have bid more for that."),
            (Self::Chip, CollectedHighRent) => text!("And they said I paid too much!"),
            (Self::Chip, Jailed) => text!("Can I bid for the key?"),
            (Self::Dot, Habit) => text!("This is why I keep some money aside."),
            (Self::Dot, PaidHighRent) => text!("Oh my. There go my savings."),
            (Self::Dot, CollectedHighRent) => text!("Thank you. I will keep it safe."),
            (Self::Dot, Jailed) => text!("At least it costs nothing to stay here."),
            (Self::Echo, Habit) => text!("A deal! A deal! Who is next?"),
            (Self::Echo, PaidHighRent) => text!("Ouch! Ouch! Can we talk about this?"),
            (Self::Echo, CollectedHighRent) => text!("Come again! Come again!"),
            (Self::Echo, Jailed) => text!("Hello? Hello? Nice echo in here."),
            (Self::Flop, Habit) => text!("Small and cheap. Just how I like it."),
            (Self::Flop, PaidHighRent) => text!("I could buy a whole street for that!"),
            (Self::Flop, CollectedHighRent) => text!("Wow. Is that all for me?"),
            (Self::Flop, Jailed) => text!("Good. I needed a nap."),
            (Self::Gizmo, Habit) => text!("Pipes and wires! My favorite."),
            (Self::Gizmo, PaidHighRent) => text!("For that price, I hope the lights work."),
            (Self::Gizmo, CollectedHighRent) => text!("Hot water is included."),
            (Self::Gizmo, Jailed) => text!("What an interesting lock."),
            (Self::Hex, Habit) => text!("Only the finest streets for me."),
            (Self::Hex, PaidHighRent) => text!("You have good taste. Sadly."),
            (Self::Hex, CollectedHighRent) => text!("I trust you enjoyed your stay."),
            (Self::Hex, Jailed) => text!("I asked for a room with a view."),
        }
    }
}
