//! The board and the cards, against the published figures in `tests/fixtures/`.

use std::collections::HashMap;

use game_night::games::monopoly::rules::{Card, CardEffect, Deck, Group, Money, Square};

/// Parses a CSV table that has no quotes. Each row maps the headings to its fields.
fn rows(table: &str) -> Vec<HashMap<&str, &str>> {
    let mut lines = table.lines();
    let headings = lines.next().unwrap().split(',');
    lines.map(|line| headings.clone().zip(line.split(',')).collect()).collect()
}

fn money(text: &str) -> Money {
    Money(text.parse().unwrap())
}

#[test]
fn every_deed_has_its_published_figures() {
    const CODES: [&str; 10] = ["dp", "lb", "lp", "or", "rd", "ye", "gr", "db", "rr", "ut"];
    let rows = rows(include_str!("../../fixtures/board.csv"));
    assert_eq!(rows.len(), Square::COUNT);
    for (square, row) in Square::all().zip(rows) {
        assert!(row["name"].starts_with(&square.to_string()));
        assert_eq!(square.group().map_or("", |group| CODES[group as usize]), row["group"]);
        let Some(deed) = square.deed() else { continue };
        assert_eq!([deed.price(), deed.mortgage_value()], [row["price"], row["mortgage"]].map(money), "{square}");
        if square.is_street() {
            assert_eq!(deed.group.house_cost(), money(row["house_cost"]));
            for (step, heading) in (0..).zip(["rent0", "rent1", "rent2", "rent3", "rent4", "rent_hotel"]) {
                assert_eq!(deed.rent(step), money(row[heading]), "{square}");
            }
        }
    }
}

#[test]
fn every_card_has_its_published_effect() {
    let rows = rows(include_str!("../../fixtures/cards.csv"));
    assert_eq!(rows.len(), 2 * Deck::SIZE);
    for row in rows {
        let card =
            Card::new(if row["deck"] == "chance" { Deck::Chance } else { Deck::Chest }, row["n"].parse().unwrap())
                .unwrap();
        let published = match row["effect"] {
            "advance_to" => CardEffect::AdvanceTo(Square::new(row["arg1"].parse().unwrap()).unwrap()),
            "nearest_railroad" => CardEffect::Nearest(Group::Railroad),
            "nearest_utility" => CardEffect::Nearest(Group::Utility),
            "move_back" => CardEffect::GoBack(row["arg1"].parse().unwrap()),
            "go_to_jail" => CardEffect::GoToJail,
            "jail_free" => CardEffect::JailFree,
            "collect" => CardEffect::Collect(money(row["arg1"])),
            "pay" => CardEffect::Pay(money(row["arg1"])),
            "collect_each" => CardEffect::CollectFromEach(money(row["arg1"])),
            "pay_each" => CardEffect::PayEach(money(row["arg1"])),
            "repairs" => CardEffect::Repairs { house: money(row["arg1"]), hotel: money(row["arg2"]) },
            other => panic!("no card has the effect {other}"),
        };
        assert_eq!(card.effect(), published);
    }
}
