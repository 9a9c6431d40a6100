//! What each card says, in the order of the rules' table of effects.

use crate::games::monopoly::rules::Card;

pub(crate) fn text(card: Card) -> &'static str {
    TEXTS[card.index()]
}

const TEXTS: [&str; 32] = [
    // Chance
    "A tailwind blows you all the way round to GO.",
    "Lunch is waiting on Illinois Avenue. Hurry on there.",
    "A friend waves from St. Charles Place. Walk on round to it.",
    "All aboard! Your train leaves from Reading Railroad.",
    "You smell popcorn, and follow your nose to Boardwalk.",
    "Run on to the next railroad. It is rush hour, so any rent is double.",
    "Catch the express at the next railroad. First class: any rent is double.",
    "Read the meter at the next utility. Any rent is ten times a new throw.",
    "You dropped a glove. Step back three squares for it.",
    "You were caught cartwheeling on the highway. Straight to jail, with no salary!",
    "The judge likes your hat, and gives you one free way out of jail.",
    "There is $50 in the pocket of your old coat.",
    "Your lemonade stand has a bumper summer, and makes $150.",
    "Your library book is nine years late. That will be $15.",
    "You promised everyone pizza. It costs you $50 a player.",
    "Woodpeckers! Patching up costs $25 a house and $100 a hotel.",
    // Community Chest
    "The town parade sweeps you along to GO.",
    "You painted a moustache on the mayor's statue. Straight to jail, with no salary!",
    "The warden loves your cookies, and owes you one free way out of jail.",
    "The attic junk turns out to be antique, and sells for $200.",
    "You bring home a lost parrot. The reward is $100.",
    "Your jam wins the county fair, and $100 with it.",
    "A great-aunt remembers your birthday with $100.",
    "Your garage sale takes $45.",
    "You walk six dogs at once, and earn $25.",
    "You dig $20 out of the sofa.",
    "Your pumpkin is the ugliest in town. The prize is $10.",
    "Everyone comes to your magic show, at $50 a ticket.",
    "The cat has eaten a sock. The vet charges $50.",
    "Your home run goes through a shop window. New glass costs $100.",
    "You sign up for tuba lessons, at $150.",
    "A hailstorm! New roofs cost $40 a house and $115 a hotel.",
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::monopoly::rules::{CardEffect, Deck};

    #[test]
    fn every_card_names_its_own_sum_or_square() {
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
            assert!(text(card).contains(&wanted), "{:?} lacks {wanted:?}", text(card));
        }
    }
}
