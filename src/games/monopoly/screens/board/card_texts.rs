//! What each card says, in the order of the rules' table of effects.

use core::fmt::{self, Display, Write};

use crate::dos::far::Text;
use crate::games::monopoly::rules::{Card, CardEffect, Deck, town};

pub(crate) fn text(card: Card) -> impl Display {
    fmt::from_fn(move |f| write!(NameFiller { output: f, card }, "{}", TEXTS[card.index()]))
}

/// Copies a card's text, and fills in the names that depend on the town.
struct NameFiller<'a, 'f> {
    output: &'a mut fmt::Formatter<'f>,
    card: Card,
}

impl Write for NameFiller<'_, '_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some(index) = memchr::memchr2(b'$', b'@', text.as_bytes()) {
            self.output.write_str(text.get(..index).unwrap_or_default())?;
            match self.card.effect() {
                CardEffect::AdvanceTo(square) => square.fmt(self.output)?,
                _ => self.output.write_char(town::currency())?,
            }
            text = text.get(index + 1..).unwrap_or_default();
        }
        self.output.write_str(text)
    }
}

/// `@` stands for the square that a card leads to, and `$` for the currency's sign. No card has both.
static TEXTS: [Text; 2 * Deck::SIZE] = [
    // Chance
    text!("A tailwind blows you all the way around to @."),
    text!("Lunch is waiting on @. Hurry over there."),
    text!("A friend waves from @. Walk ahead to it."),
    text!("All aboard! Your train leaves from @."),
    text!("You smell popcorn, and follow your nose to @."),
    text!("Run on to the next railroad. It is rush hour, so any rent is double."),
    text!("Catch the express at the next railroad. First class: any rent is double."),
    text!("Read the meter at the next utility. Any rent is ten times a new roll."),
    text!("You dropped a glove. Step back three squares for it."),
    text!("You were caught cartwheeling on the highway. Straight to jail, with no salary!"),
    text!("The judge likes your hat, and gives you one free way out of jail."),
    text!("There is $50 in the pocket of your old coat."),
    text!("Your lemonade stand has a great summer, and makes $150."),
    text!("Your library book is nine years late. That will be $15."),
    text!("You promised everyone pizza. It costs you $50 a player."),
    text!("Woodpeckers! Patching up costs $25 a house and $100 a hotel."),
    // Community Chest
    text!("The town parade sweeps you along to @."),
    text!("You painted a mustache on the mayor's statue. Straight to jail, with no salary!"),
    text!("The jailer loves your cookies, and owes you one free way out of jail."),
    text!("The attic junk turns out to be antique, and sells for $200."),
    text!("You bring home a lost parrot. The reward is $100."),
    text!("Your jam wins the county fair, and $100 with it."),
    text!("A great-aunt remembers your birthday with $100."),
    text!("Your garage sale makes $45."),
    text!("You walk six dogs at once, and earn $25."),
    text!("You dig $20 out of the sofa."),
    text!("Your pumpkin is the ugliest in town. The prize is $10."),
    text!("Everyone comes to your magic show, at $50 a ticket."),
    text!("The cat has eaten a sock. The vet charges $50."),
    text!("Your home run goes through a store window. New glass costs $100."),
    text!("You sign up for tuba lessons, at $150."),
    text!("A hailstorm! New roofs cost $40 a house and $115 a hotel."),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::monopoly::rules::CardEffect;

    #[test]
    fn every_card_names_its_own_amount_or_square() {
        for card in Deck::BOTH.into_iter().flat_map(Deck::cards) {
            let wanted = match card.effect() {
                CardEffect::AdvanceTo(square) => square.to_string(),
                CardEffect::Nearest(group) => format!("next {group:?}").to_lowercase(),
                CardEffect::GoBack(_) => "three squares".into(),
                CardEffect::GoToJail => "to jail".into(),
                CardEffect::JailFree => "out of jail".into(),
                CardEffect::Collect(sum)
                | CardEffect::Pay(sum)
                | CardEffect::CollectFromEach(sum)
                | CardEffect::PayEach(sum) => sum.to_string(),
                CardEffect::Repairs { house, hotel } => format!("{house} a house and {hotel} a hotel"),
            };
            assert!(text(card).to_string().contains(&wanted), "{} lacks {wanted:?}", text(card));
        }
    }
}
