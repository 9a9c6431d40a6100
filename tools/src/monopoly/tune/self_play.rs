//! Plays one training game, and turns its positions into examples.
//!
//! Sound players refuse bad deals, so a network that saw only their games could not price one. Random deals at random
//! prices are therefore forced on the players. No target looks past such a deal, because nobody chose it.

use std::array;

use game_night::games::monopoly::computer::Strategy;
use game_night::games::monopoly::computer::network::Network;
use game_night::games::monopoly::rules::{Deal, Group, HouseRule, Money, PlayerId, Position, Rules, Squares};
use game_night::games::monopoly::session::{Action, Answer, QuestionKind};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;

use super::below;
use super::model::{Chances, Example, Inputs, Model};
use crate::monopoly::arena::{Match, Seat, new_game};

/// Every game with more players passes through the smaller numbers too.
const PLAYER_COUNTS: [usize; 16] = [2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 6, 7, 8];
const ROUND_LIMIT: u16 = 150;
/// A deal is forced about once in this many rounds.
const ROUNDS_PER_FORCED_DEAL: usize = 12;
/// λ: how much of a target comes from beyond the next round.
const LAMBDA_PER_ROUND: f32 = 0.8;
/// One in this many ordinary positions becomes an example, as they differ little. Each one that follows a deal does.
const POSITIONS_PER_EXAMPLE: usize = 3;

/// How a recorded position came about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Roll,
    Deal,
    ForcedDeal,
}

struct Record {
    inputs: Inputs,
    cause: Cause,
    players: usize,
}

/// The players use `network`, and `model` supplies the estimates in the targets.
pub(super) fn examples<const W: usize>(network: &Network, model: &Model<W>, seed: u64) -> Vec<Example> {
    let generator = &mut Xoshiro128StarStar::seed_from_u64(!seed);
    let (records, winner) = play(network, seed, generator);

    let mut examples = Vec::new();
    let mut future: Option<Chances> = Some(array::from_fn(|seat| f32::from(seat == winner.index())));
    for Record { inputs, cause, players } in records.into_iter().rev() {
        let estimate = model.chances(&inputs);
        let lambda = if cause == Cause::Roll { LAMBDA_PER_ROUND.powf(1.0 / players as f32) } else { 1.0 };
        let target = future.unwrap_or(estimate);
        if future.is_some() && (cause != Cause::Roll || below(generator, POSITIONS_PER_EXAMPLE) == 0) {
            examples.push(Example { inputs, target });
        }
        let blend = array::from_fn(|seat| lambda * target[seat] + (1.0 - lambda) * estimate[seat]);
        future = (cause != Cause::ForcedDeal).then_some(blend);
    }
    examples
}

/// Returns the position after each turn's move and after each deal, and the winner.
fn play(network: &Network, seed: u64, generator: &mut impl Rng) -> (Vec<Record>, PlayerId) {
    let players = pick(generator, &PLAYER_COUNTS);
    // Among copies of itself alone, it could overvalue cash, because they would all sell it their deeds too cheaply.
    let learner = Seat::Computer(Strategy { network, ..Strategy::LEARNER });
    let seats: Vec<Seat> = (0..players).map(|_| pick(generator, &[learner, Seat::Veteran])).collect();
    let mut game = new_game(random_rules(generator), players, seed);
    let mut game = Match::new(&mut game, &seats);

    let mut records = Vec::new();
    let mut record = |position: &Position, cause| {
        records.push(Record { inputs: Inputs::of(position), cause, players: position.solvent_players().count() });
    };
    let mut last_recorded_turn = None;
    while let Some(&question) = game.session().question() {
        if question.kind == QuestionKind::EndTurn && last_recorded_turn.replace(question.seat) != Some(question.seat) {
            record(game.position(), Cause::Roll);
            let turns_per_deal = ROUNDS_PER_FORCED_DEAL * game.position().solvent_players().count();
            if below(generator, turns_per_deal) == 0 && force_deal(&mut game, generator).is_some() {
                record(game.position(), Cause::ForcedDeal);
            }
            continue;
        }
        let answer = game.next_answer().expect("there is a question");
        game.submit(&answer).expect("a computer player's answers are legal");
        let is_still_open =
            game.session().question().is_some_and(|next| matches!(next.kind, QuestionKind::Offer { .. }));
        if answer.action == Action::Accept && !is_still_open {
            record(game.position(), Cause::Deal);
        }
    }
    (records, game.finish())
}

fn pick<T: Copy>(generator: &mut impl Rng, items: &[T]) -> T {
    items[below(generator, items.len())]
}

/// Returns the official rules or the Turbo rules, often with some changes.
fn random_rules(generator: &mut impl Rng) -> Rules {
    // The order of the cards is not an input, and the committed networks learned from these games.
    let official = Rules::OFFICIAL.with(HouseRule::ShuffledDecks, false);
    let mut rules = pick(generator, &[official, official, Rules::TURBO]);
    rules.rounds = ROUND_LIMIT;
    if below(generator, 3) == 0 {
        for rule in HouseRule::ALL {
            rules = rules.with(rule, rules.has(rule) != (below(generator, 5) == 0));
        }
        rules.starting_cash = Money(pick(generator, &[750, 1500, 1500, 1500, 2500, 5000]));
        rules.rounds = pick(generator, &[20, 40, ROUND_LIMIT, ROUND_LIMIT]);
    }
    rules
}

/// Makes two players trade. Returns `None` if the deal that it picked is not legal.
fn force_deal(game: &mut Match, generator: &mut impl Rng) -> Option<()> {
    let position = game.position();
    let proposer = position.turn();
    let responder = pick(generator, &position.opponents(proposer).collect::<Vec<_>>());
    let [mine, theirs] = [proposer, responder].map(|player| position.player(player).deeds);
    let deal = Deal::between(proposer, responder);
    let deal = deal.with_deeds(random_bundle(generator, mine, theirs), random_bundle(generator, theirs, mine));

    let (lowest, highest) = position.payable_prices(&deal).into_inner();
    let printed =
        position.printed_value(deal.responder.deeds).dollars() - position.printed_value(deal.proposer.deeds).dollars();
    let spread = pick(generator, &[200, 600, 1500, 5000]);
    let price = printed - spread + below(generator, 2 * spread as usize) as i32;
    game.submit(&Answer { seat: proposer, action: Action::Offer(deal.with_price(price.min(highest).max(lowest))) })
        .ok()?;
    game.submit(&Answer { seat: responder, action: Action::Accept }).ok()
}

/// Returns none to three of a seller's holdings, and most often those of groups that the buyer has started.
fn random_bundle(generator: &mut impl Rng, seller: Squares, buyer: Squares) -> Squares {
    let mut choices = Vec::new();
    for group in Group::ALL.into_iter().map(Group::squares).filter(|group| group.intersects(seller)) {
        let weight = if group.intersects(buyer) { 3 } else { 1 };
        choices.extend(std::iter::repeat_n(group & seller, weight));
    }
    choices.extend(seller.iter().nth(below(generator, seller.len().max(1))).map(Squares::from));
    let count = if choices.is_empty() { 0 } else { pick(generator, &[0, 0, 1, 1, 1, 1, 1, 2, 2, 3]) };
    (0..count).map(|_| pick(generator, &choices)).collect()
}
