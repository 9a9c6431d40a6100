//! Asking for a sum, a count or a player.

use core::fmt::Display;

use heapless::{String, Vec};

use super::game_screen::GameScreen;
use crate::dos::far::Text;
use crate::games::monopoly::rules::{MAX_PLAYERS, Money, PlayerId};
use crate::text;
use crate::ui::{Button, Field, Rect, prompt};

/// Wide enough that a wild number is seen whole and refused, not cut to a likely one.
pub(crate) fn money_field() -> Field {
    Field::new("$", 24)
}

/// Reads whole dollars, as in `250`, `$250` or `1,250`.
pub(crate) fn parse_money(text: &str) -> Result<Money, Text> {
    let text = text.trim_start_matches(['$', ' ']);
    let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    if text.is_empty() || !in_thousands || !text.chars().all(|character| matches!(character, '0'..='9' | ',')) {
        return Err(text!("Type whole dollars, in digits, such as 120."));
    }
    let mut digits = text.chars().filter_map(|character| character.to_digit(10));
    match digits.try_fold(0_u32, |sum, digit| sum.checked_mul(10)?.checked_add(digit)).map(Money) {
        Some(Money::ZERO) => Err(text!("It must be at least $1.")),
        Some(sum) if sum <= Money::MAX => Ok(sum),
        _ => Err(text!("Nobody has that much money.")),
    }
}

impl GameScreen<'_, '_> {
    /// Lists players by their seats' numbers, from a row of the page that is open.
    pub(crate) fn pick_player(&mut self, row: usize, question: impl Display, among: &[PlayerId]) -> Option<PlayerId> {
        let label = |&player: &PlayerId| {
            let cash = self.game.position().player(player).cash;
            text::format(text!("({}) {:<12} {cash:>11}", player.index() + 1, self.game.name(player)))
        };
        let labels: Vec<String<44>, MAX_PLAYERS> = among.iter().map(label).collect();
        let mut choices = Vec::<_, { MAX_PLAYERS + 1 }>::from_array([(Button::BACK, None)]);
        choices.extend(labels.iter().zip(among).map(|(label, &player)| (Button::new(label), Some(player))));
        prompt::menu(self.ui, Rect::new(0, row, 31, among.len()), question, &choices)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_may_be_typed_as_it_is_shown() {
        assert_eq!(["120", "$120", "$1,250", "007"].map(parse_money), [120, 120, 1250, 7].map(|sum| Ok(Money(sum))));
    }

    #[test]
    fn what_is_not_plainly_a_sum_is_refused() {
        for text in ["", "0", "-5", "12.50", "12,50", "1 2", "ten", "4294967296", "10000000000000000000"] {
            assert!(parse_money(text).is_err(), "{text}");
        }
    }
}
