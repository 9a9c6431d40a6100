//! What must hold after every move of thousands of random games.

use std::collections::BTreeSet;

use game_night::games::monopoly::rules::{
    Building, Deal, Decision, Deck, Event, HouseRule, Money, Move, Party, Plan, PlayerId, Position, Rules, Side,
    Square, TaxChoice,
};
use game_night::games::monopoly::session::game::{Game, GameId, Name};
use game_night::storage::records;
use proptest::prelude::*;
use xtask::harness::monkey::Monkey;
use xtask::harness::scripted::Disk;

/// A game with little cash and some deeds dealt, so that it soon meets every rule.
pub(super) fn dealt_game(monkey: &mut Monkey, rules: Rules, players: usize) -> Game {
    let mut position = Position::new(rules, players);
    let seats: Vec<PlayerId> = position.seats().collect();
    for &seat in &seats {
        position.arrange_player(seat).cash = Money(monkey.below(900) as u32);
    }
    let mut owner = seats[0];
    for square in Square::all().filter(|square| square.deed().is_some()) {
        owner = if monkey.below(6) == 0 { monkey.pick(&seats) } else { owner };
        if monkey.below(10) > 0 {
            position.arrange_player(owner).deeds = position.player(owner).deeds.with(square);
        }
    }
    let names =
        seats.iter().map(|seat| Name::try_from(format!("{}ééééééééééé", seat.index()).as_str()).unwrap()).collect();
    let mut game = Game::new(position, names, GameId { seed: monkey.below(usize::MAX) as u64, serial: 0 });
    game.begin();
    game
}

/// A move that the rules promise is always open.
pub(super) fn always_legal_move(game: &Game) -> Option<Move> {
    match game.position().decision() {
        Decision::OpeningRoll { .. } | Decision::Roll { .. } | Decision::UtilityRoll { .. } | Decision::Draw { .. } => {
            game.chance_move()
        }
        Decision::Purchase { .. } => Some(Move::Decline),
        Decision::Auction { .. } => Some(Move::Unsold),
        Decision::Tax { .. } => Some(Move::Tax(TaxChoice::TenPercent)),
        Decision::Debt(debt) if game.position().player(debt.debtor).cash >= debt.amount => Some(Move::Pay),
        Decision::Debt(_) => Some(Move::GoBankrupt),
        Decision::EndTurn { .. } => Some(Move::EndTurn),
        Decision::Over { .. } => None,
    }
}

/// Any move at all, legal or not.
fn wild_move(monkey: &mut Monkey, position: &Position) -> Move {
    let street = Square::new(monkey.below(40) as u8).unwrap();
    let count = monkey.pick(&[0, 1, 1, 1, 2, 5, 255]);
    let price = Money(monkey.pick(&[0, 1, 60, 400, u32::MAX]));
    let seats: Vec<PlayerId> = PlayerId::first_seats(position.seats().count() + 1).collect();
    let mut deal = Deal::between(position.owner(street).unwrap_or(seats[0]), monkey.pick(&seats));
    deal.proposer.deeds = deal.proposer.deeds.with(street);
    deal.responder.cash = price;
    deal[Side::BOTH[monkey.below(2)]].jail_cards = monkey.pick(&[0, 0, 1]);
    let build = Move::Build { street, count };
    let sold = Move::Sold { buyer: monkey.pick(&seats), price };
    let mut plan = Plan::of(position, deal.proposer.player);
    for other in street.group().iter().flat_map(|group| group.squares().iter()) {
        plan.set_buildings(other, count.min(5).saturating_sub(monkey.pick(&[0, 0, 0, 1])));
    }
    plan.mortgaged = plan.mortgaged.iter().filter(|_| monkey.below(4) > 0).collect();
    plan.mortgaged = plan.mortgaged.with(Square::new(monkey.below(40) as u8).unwrap());
    let rare = if monkey.below(40) == 0 {
        [Move::Resign(deal.responder.player), Move::TimeUp][monkey.below(2)]
    } else {
        Move::Refuse(deal)
    };
    monkey.pick(&[
        rare,
        Move::Rearrange(plan),
        Move::WinBuilding { street, price },
        build,
        build,
        build,
        Move::Sell { street, count },
        Move::SellGroup(street),
        Move::Mortgage(street),
        Move::Unmortgage(street),
        Move::Unmortgage(street),
        Move::Trade(deal),
        sold,
        Move::Buy,
        Move::Pay,
        Move::PayFine,
        Move::UseJailCard,
        Move::Forgive,
        Move::EndTurn,
        Move::Tax(TaxChoice::Flat),
    ])
}

/// Makes one random move, and returns its events. A refusal must change nothing.
pub(super) fn step(monkey: &mut Monkey, game: &mut Game) -> Option<Vec<Event>> {
    let legal = always_legal_move(game)?;
    let before = game.clone();
    let mut events = Vec::new();
    let chosen = match wild_move(monkey, game.position()) {
        _ if monkey.below(3) == 0 => legal,
        // Too many of these, and no rent would ever ruin anyone.
        Move::SellGroup(_) | Move::Mortgage(_) | Move::Trade(_) | Move::Forgive if monkey.below(6) > 0 => legal,
        wild => wild,
    };
    if let Err(error) = game.apply(&chosen, &mut |event| events.push(event)) {
        assert_ne!(chosen, legal, "nobody can move: {error}");
        assert!(*game == before && events.is_empty(), "refusing {chosen:?} changed the game");
    }
    Some(events)
}

/// Each player's cash and then the pot, as signed sums so that an overdraft would show.
fn balances(position: &Position) -> Vec<i64> {
    position
        .seats()
        .map(|player| position.player(player).cash)
        .chain([position.pot()])
        .map(|sum| sum.0.into())
        .collect()
}

fn play_and_check(seed: u64, rules: Rules, players: usize) -> Game {
    let monkey = &mut Monkey::new(seed);
    let mut game = dealt_game(monkey, rules, players);
    let mut ledger = balances(game.position());
    let disk = &mut Disk::default();
    for _ in 0..1500 {
        let Some(events) = step(monkey, &mut game) else { break };
        for event in &events {
            let &Event::Paid { from, to, amount, .. } = event else { continue };
            for (party, change) in [(from, -i64::from(amount.0)), (to, amount.0.into())] {
                let account = party.player().map(PlayerId::index).or((party == Party::Pot).then_some(players));
                if let Some(account) = account {
                    ledger[account] += change;
                }
            }
            assert!(ledger.iter().all(|&sum| sum >= 0), "{event:?} overdrew");
        }
        assert_eq!(balances(game.position()), ledger, "money moved without an event");
        if !events.is_empty() {
            assert_eq!(game.check(), Ok(()), "after {events:?}");
            let position = game.position();
            if let (Some(houses), Some(hotels)) =
                (position.bank_stock(Building::House), position.bank_stock(Building::Hotel))
            {
                let built = position.count_buildings(position.built());
                assert_eq!((built.0 + houses, built.1 + hotels), (32, 12));
            }
        }
        if monkey.below(150) == 0 {
            records::store(disk, super::SAVE, 1, &game).unwrap();
            assert_eq!(super::saved_game(disk, super::SAVE), game);
        }
    }
    game
}

prop_compose! {
    pub(super) fn any_rules()(house_rules: [bool; HouseRule::ALL.len()], cash in 0..3000_u32, rounds in prop_oneof![Just(0), 1..40_u16]) -> Rules {
        let mut rules = HouseRule::ALL.iter().zip(house_rules).fold(Rules::TURBO, |rules, (rule, on)| rules.with(*rule, on));
        rules.starting_cash = Money(cash);
        rules.rounds = rounds;
        rules
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn turbo_games_keep_every_promise(seed: u64, free_parking_pot: bool, players in 2..=4_usize) {
        play_and_check(seed, Rules::TURBO.with(HouseRule::FreeParkingPot, free_parking_pot), players);
    }

    #[test]
    fn games_under_any_rules_keep_every_promise(seed: u64, rules in any_rules(), players in 2..=8_usize) {
        play_and_check(seed, rules, players);
    }
}

#[test]
fn random_games_do_reach_a_winner() {
    let finished = (0..100).filter(|&seed| play_and_check(seed, Rules::TURBO, 3).position().winner().is_some()).count();
    assert!(finished >= 50, "only {finished} of 100");
}

#[test]
fn each_deck_is_one_fixed_cycle_cut_at_a_random_card() {
    let mut firsts = BTreeSet::new();
    let mut successions = BTreeSet::new();
    for seed in 0..200 {
        let monkey = &mut Monkey::new(seed);
        let mut game = dealt_game(monkey, Rules::TURBO, 4);
        let events: Vec<Event> = std::iter::from_fn(|| step(monkey, &mut game)).take(1500).flatten().collect();
        for deck in Deck::BOTH {
            let drawn =
                events.iter().filter_map(|event| if let Event::Drew { card, .. } = event { Some(*card) } else { None });
            let drawn: Vec<usize> = drawn.filter(|card| card.deck() == deck).map(|card| card.index()).collect();
            firsts.extend(drawn.first().copied());
            successions.extend(drawn.windows(2).map(|pair| (pair[0], pair[1])));
        }
    }
    assert_eq!((firsts.len(), successions.len()), (32, 32));
}

#[test]
fn shuffled_decks_come_in_every_order() {
    let position = Position::new(Rules::TURBO.with(HouseRule::ShuffledDecks, true), 2);
    let first_two = |seed| {
        game_night::games::monopoly::session::dice_and_decks::DiceAndDecks::new(&position, seed).pile(Deck::Chance)[..2]
            .iter()
            .map(|card| card.index())
            .collect::<Vec<_>>()
    };
    assert_eq!((0..3000).map(first_two).collect::<BTreeSet<_>>().len(), 16 * 15);
}

#[test]
fn the_largest_game_fits_a_save_and_a_snapshot() {
    let monkey = &mut Monkey::new(1);
    let disk = &mut Disk::default();
    let mut position = dealt_game(monkey, Rules::OFFICIAL, 8).position().clone();
    for seat in position.seats() {
        position.arrange_player(seat).cash = Money(90_000_000);
    }
    let mut game = Game::new(
        position,
        dealt_game(monkey, Rules::OFFICIAL, 8).names().clone(),
        GameId { seed: u64::MAX, serial: u32::MAX },
    );
    while game.statistics().sample_count() < 64 {
        game.apply(&always_legal_move(&game).unwrap(), &mut |_| {}).unwrap();
    }
    for square in Square::all() {
        let mut deal = Deal::between(PlayerId::FIRST, game.position().turn()).with_price(30_000);
        deal.proposer.deeds = [square, Square::GO.back(1)].into_iter().collect();
        game.apply(&Move::Refuse(deal), &mut |_| {}).unwrap();
    }
    records::store(disk, super::SAVE, 1, &game).unwrap();
    assert_eq!(super::saved_game(disk, super::SAVE), game);

    // These panic if their buffers are too small. An open offer or auction takes less than what is left out here.
    let mut session = game_night::games::monopoly::session::Session::new(&mut game, Default::default());
    session.append_snapshot(&mut [0; game_night::link::MAX_MESSAGE_SIZE - 200], &mut 0);
    session.checksum();
}

#[test]
fn the_dice_are_fair() {
    let mut counts = [[0_u32; 6]; 6];
    for seed in 0..36_000 {
        let game = Game::new(Position::new(Rules::TURBO, 2), Default::default(), GameId { seed, serial: 0 });
        let Some(Move::Roll(dice)) = game.chance_move() else { panic!("a game starts with a roll") };
        counts[usize::from(dice.faces()[0]) - 1][usize::from(dice.faces()[1]) - 1] += 1;
    }
    // Four standard deviations.
    assert!(counts.as_flattened().iter().all(|count| count.abs_diff(1000) < 125), "{counts:?}");
}
