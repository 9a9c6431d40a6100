//! The board and the cards, against the published figures in `tests/fixtures/`.

use game_night::games::monopoly::rules::{Card, CardEffect, Deck, Group, Money, Square};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|row| row.split(',').collect())
}

fn money(text: &str) -> Money {
    Money(text.parse().unwrap())
}

#[test]
fn every_deed_has_its_published_figures() {
    const CODES: [&str; 10] = ["dp", "lb", "lp", "or", "rd", "ye", "gr", "db", "rr", "ut"];
    for (square, row) in Square::all().zip(rows(include_str!("../../fixtures/board.csv"))) {
        assert!(row[1].starts_with(&square.to_string()));
        assert_eq!(square.group().map_or("", |group| CODES[group as usize]), row[3]);
        let Some(deed) = square.deed() else { continue };
        assert_eq!([deed.price(), deed.mortgage_value()], [row[4], row[12]].map(money), "{square}");
        if square.is_street() {
            assert_eq!(deed.group.house_cost(), money(row[5]));
            assert!((0..6).all(|step| deed.rent(step) == money(row[6 + usize::from(step)])), "{square}");
        }
    }
}

#[test]
fn every_card_has_its_published_effect() {
    for row in rows(include_str!("../../fixtures/cards.csv")) {
        let card =
            Card::new(if row[0] == "chance" { Deck::Chance } else { Deck::Chest }, row[1].parse().unwrap()).unwrap();
        let published = match row[2] {
            "advance_to" => CardEffect::AdvanceTo(Square::new(row[3].parse().unwrap()).unwrap()),
            "nearest_railroad" => CardEffect::Nearest(Group::Railroad),
            "nearest_utility" => CardEffect::Nearest(Group::Utility),
            "move_back" => CardEffect::GoBack(row[3].parse().unwrap()),
            "go_to_jail" => CardEffect::GoToJail,
            "jail_free" => CardEffect::JailFree,
            "collect" => CardEffect::Collect(money(row[3])),
            "pay" => CardEffect::Pay(money(row[3])),
            "collect_each" => CardEffect::CollectFromEach(money(row[3])),
            "pay_each" => CardEffect::PayEach(money(row[3])),
            _ => CardEffect::Repairs { house: money(row[3]), hotel: money(row[4]) },
        };
        assert_eq!(card.effect(), published);
    }
}
