//! What each card says, in the order of the rules' table of effects.

use core::fmt::{self, Display};

use crate::games::monopoly::rules::{Card, CardEffect, Money, Square};

pub(crate) fn text(card: Card) -> impl Display {
    fmt::from_fn(move |f| match card.effect() {
        CardEffect::AdvanceTo(square) => write(f, card, square, Money::ZERO, Money::ZERO),
        CardEffect::Collect(sum)
        | CardEffect::Pay(sum)
        | CardEffect::CollectFromEach(sum)
        | CardEffect::PayEach(sum) => write(f, card, Square::GO, sum, Money::ZERO),
        CardEffect::Repairs { house, hotel } => write(f, card, Square::GO, house, hotel),
        _ => write(f, card, Square::GO, Money::ZERO, Money::ZERO),
    })
}

/// A card uses only the arguments that its effect has. It has room for five lines of 30 columns.
fn write(f: &mut fmt::Formatter, card: Card, square: Square, amount: Money, per_hotel: Money) -> fmt::Result {
    match card.index() {
        // Chance
        0 => write_text!(f, "A tailwind blows you all the way around to {square}."),
        1 => write_text!(f, "Lunch is waiting on {square}. Hurry over there."),
        2 => write_text!(f, "A friend waves from {square}. Walk ahead to it."),
        3 => write_text!(f, "All aboard! Your train leaves from {square}."),
        4 => write_text!(f, "You smell popcorn, and follow your nose to {square}."),
        5 => write_text!(f, "Run on to the next railroad. It is rush hour, so any rent is double."),
        6 => write_text!(f, "Catch the express at the next railroad. First class: any rent is double."),
        7 => write_text!(f, "Read the meter at the next utility. Any rent is ten times a new roll."),
        8 => write_text!(f, "You dropped a glove. Step back three squares for it."),
        9 => write_text!(f, "You were caught cartwheeling on the highway. Straight to jail, with no salary!"),
        10 => write_text!(f, "The judge likes your hat, and gives you one free way out of jail."),
        11 => write_text!(f, "There is {amount} in the pocket of your old coat."),
        12 => write_text!(f, "Your lemonade stand has a great summer, and makes {amount}."),
        13 => write_text!(f, "Your library book is nine years late. That will be {amount}."),
        14 => write_text!(f, "You promised everyone pizza. It costs you {amount} a player."),
        15 => write_text!(f, "Woodpeckers! Patching up costs {amount} a house and {per_hotel} a hotel."),
        // Community Chest
        16 => write_text!(f, "The town parade sweeps you along to {square}."),
        17 => write_text!(f, "You painted a mustache on the mayor's statue. Straight to jail, with no salary!"),
        18 => write_text!(f, "The jailer loves your cookies, and owes you one free way out of jail."),
        19 => write_text!(f, "The attic junk turns out to be antique, and sells for {amount}."),
        20 => write_text!(f, "You bring home a lost parrot. The reward is {amount}."),
        21 => write_text!(f, "Your jam wins the county fair, and {amount} with it."),
        22 => write_text!(f, "A great-aunt remembers your birthday with {amount}."),
        23 => write_text!(f, "Your garage sale makes {amount}."),
        24 => write_text!(f, "You walk six dogs at once, and earn {amount}."),
        25 => write_text!(f, "You dig {amount} out of the sofa."),
        26 => write_text!(f, "Your pumpkin is the ugliest in town. The prize is {amount}."),
        27 => write_text!(f, "Everyone comes to your magic show, at {amount} a ticket."),
        28 => write_text!(f, "The cat has eaten a sock. The vet charges {amount}."),
        29 => write_text!(f, "Your home run goes through a store window. New glass costs {amount}."),
        30 => write_text!(f, "You sign up for tuba lessons, at {amount}."),
        _ => write_text!(f, "A hailstorm! New roofs cost {amount} a house and {per_hotel} a hotel."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::monopoly::rules::Deck;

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
