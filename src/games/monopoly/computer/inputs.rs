//! What the network is told about one player.
//!
//! The inputs are in four sets, by how often they must be worked out again. Those about the game are the same for
//! everyone. Those about deeds change with each deal, those about money with each price, and those about rivals with
//! anyone's price. After any change here, run `cargo xtask tune`.

use super::dollars;
use super::estate::{Estate, Ownership};
use crate::games::monopoly::rules::{Dice, Group, HOTEL, HouseRule, MAX_PLAYERS, PlayerId, Position, Rules};

/// The number 1, in the fixed point of inputs and weights.
pub const ONE: i32 = 1 << 10;

const GAME_INPUTS: usize = 10;
/// A player has one, two or three streets of a group, and the bank has some of the rest.
const STATES_PER_GROUP: usize = 6;
const GROUP_STATE_INPUTS: usize = Group::STREETS.len() * STATES_PER_GROUP;
/// One to four railroads, and one or two utilities.
const RAILROAD_INPUTS: usize = 4;
const UTILITY_INPUTS: usize = 2;
const OTHER_DEED_INPUTS: usize = 9;
const MONEY_INPUTS: usize = 13;
const RIVAL_INPUTS: usize = 9;

const FIRST_GROUP_STATE: usize = GAME_INPUTS;
const FIRST_BUILDING_LEVEL: usize = FIRST_GROUP_STATE + GROUP_STATE_INPUTS;
const FIRST_RAILROAD: usize = FIRST_BUILDING_LEVEL + Group::STREETS.len();
const FIRST_UTILITY: usize = FIRST_RAILROAD + RAILROAD_INPUTS;
const FIRST_OTHER_DEED_INPUT: usize = FIRST_UTILITY + UTILITY_INPUTS;
pub(super) const FIRST_MONEY_INPUT: usize = FIRST_OTHER_DEED_INPUT + OTHER_DEED_INPUTS;
pub(super) const FIRST_RIVAL_INPUT: usize = FIRST_MONEY_INPUT + MONEY_INPUTS;
pub const INPUT_COUNT: usize = FIRST_RIVAL_INPUT + RIVAL_INPUTS;

/// The dollars that a player may have to spend on houses a few rounds from now, and much later, beyond today's funds.
const FUNDS_SOON: i32 = 500;
const FUNDS_LATER: i32 = 2000;

/// Maps any amount to between -2 and 2. It is 1 at `midpoint`, and changes little far beyond that.
fn squash(amount: i32, midpoint: i32) -> i16 {
    /// More than this would overflow.
    const MAX_AMOUNT: i32 = 1_000_000;
    let amount = amount.clamp(-MAX_AMOUNT, MAX_AMOUNT);
    (2 * ONE * amount / (amount.abs() + midpoint)) as i16
}

fn fraction(part: usize, whole: usize) -> i16 {
    (ONE as usize * part / whole) as i16
}

fn flag(is_true: bool) -> i16 {
    if is_true { ONE as i16 } else { 0 }
}

pub(super) fn game_inputs(ownership: &Ownership) -> [i16; GAME_INPUTS] {
    let position = ownership.position;
    let rules = position.rules();
    let players = position.solvent_players().count();
    let rounds_left = u32::from(rules.rounds).saturating_sub(position.round()) as usize;
    let nearness_of_end = match rules.rounds {
        _ if position.is_last_round() => flag(true),
        0 => 0,
        _ => fraction(10, 10 + rounds_left),
    };
    let scarcity = ownership.houses_in_bank.map_or(0, |houses| Rules::HOUSES.saturating_sub(houses));
    [
        // This one is the network's bias.
        flag(true),
        fraction(players.saturating_sub(2), 4),
        flag(players == 2),
        squash(ownership.unsold.len() as i32, 12),
        fraction(scarcity.into(), Rules::HOUSES.into()),
        flag(ownership.houses_in_bank.is_some()),
        flag(rules.has(HouseRule::FreeParkingPot)),
        flag(rules.has(HouseRule::SuddenDeath)),
        flag(rules.has(HouseRule::NoAuctions)),
        nearness_of_end,
    ]
}

/// Reports each input about a player's deeds, with its index. Most are zero, and are left out.
pub(super) fn deed_inputs(ownership: &Ownership, player: PlayerId, estate: &Estate, add: &mut impl FnMut(usize, i16)) {
    let position = ownership.position;
    let deeds = ownership.deeds[player.index()];
    // For each rival, how many groups the two of them share with nobody else.
    let mut shared_groups = [0; MAX_PLAYERS];
    for group in Group::STREETS {
        let index = group as usize;
        if estate.held[index] == 0 {
            continue;
        }
        let missing = group.squares() - deeds;
        let unsold = (missing & ownership.unsold).iter().count();
        let state = match group.size() - estate.held[index] {
            0 => 0,
            1 => 1 + unsold,
            _ => 3 + unsold,
        };
        add(FIRST_GROUP_STATE + index * STATES_PER_GROUP + state, flag(true));
        if missing.is_empty() {
            add(FIRST_BUILDING_LEVEL + index, fraction(estate.buildings[index].into(), (HOTEL * group.size()).into()));
        } else if let Some(rival) = ownership.deeds.iter().position(|theirs| theirs.contains_all(missing)) {
            shared_groups[rival] += 1;
        }
    }
    for (first, group) in [(FIRST_RAILROAD, Group::Railroad), (FIRST_UTILITY, Group::Utility)] {
        if let Some(others) = estate.held[group as usize].checked_sub(1) {
            add(first + usize::from(others), flag(true));
        }
    }

    let players = position.seats().count();
    let turns_to_wait = (player.index() + players - position.turn().index() - 1) % players;
    let others: [i16; OTHER_DEED_INPUTS] = [
        squash(shared_groups.iter().sum(), 3),
        squash(shared_groups.iter().filter(|&&count| count > 1).sum(), 3),
        squash(estate.spare_debt, 600),
        squash(estate.group_debt, 400),
        squash(estate.invested, 2000),
        squash(estate.rent, 2500),
        squash(toll_of_next_roll(ownership, player), 150),
        flag(position.player(player).is_in_jail()),
        fraction(turns_to_wait, players),
    ];
    for (input, value) in (FIRST_OTHER_DEED_INPUT..).zip(others) {
        add(input, value);
    }
}

/// Returns the dollars that a player will pay on the next roll on average, counting only streets with buildings.
fn toll_of_next_roll(ownership: &Ownership, player: PlayerId) -> i32 {
    let position = ownership.position;
    let here = position.player(player).square;
    let dangers = ownership.built - ownership.deeds[player.index()];
    let mut total = 0;
    for roll in 2..=12 {
        let square = here.ahead(roll);
        if dangers.contains(square)
            && let Some(deed) = square.deed()
        {
            total += i32::from(Dice::ways_to_roll(roll)) * dollars(deed.rent(position.buildings(square)));
        }
    }
    total / 36
}

/// What a player could do with their money. Amounts are in dollars, and rent is in cents from one opponent's roll.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospects {
    cash: i32,
    /// What could be spent on houses.
    funds: i32,
    /// What could be raised by selling and mortgaging everything.
    liquid: i32,
    worth: i32,
    rent_now: i32,
    rent_with_funds: i32,
    rent_soon: i32,
    rent_later: i32,
}

impl Prospects {
    pub(super) fn new(estate: &Estate, added_cash: i32) -> Self {
        let cash = estate.cash + added_cash;
        let funds = cash + estate.spare_loans - estate.group_debt;
        let loans = estate.spare_loans + estate.group_loans;
        Self {
            cash,
            funds,
            liquid: cash + loans + estate.invested / 2,
            worth: cash + 2 * loans + estate.spare_debt + estate.group_debt + estate.invested,
            rent_now: estate.rent,
            rent_with_funds: estate.rent_with_funds(funds),
            rent_soon: estate.rent_with_funds(funds + FUNDS_SOON),
            rent_later: estate.rent_with_funds(funds + FUNDS_LATER),
        }
    }

    pub(super) fn money_inputs(&self, opponents: i32) -> [i16; MONEY_INPUTS] {
        [
            squash(self.cash, 400),
            squash(self.funds, 400),
            squash(self.funds, 2000),
            squash(self.liquid, 600),
            squash(self.liquid, 4000),
            squash(self.worth, 3000),
            squash(self.worth, 15_000),
            squash(self.rent_with_funds, 1500),
            squash(self.rent_with_funds, 10_000),
            squash(self.rent_with_funds * opponents, 15_000),
            squash(self.rent_soon, 5000),
            squash(self.rent_later, 2500),
            squash(self.rent_later, 15_000),
        ]
    }
}

/// The sums of everyone's prospects.
#[derive(Default)]
pub(super) struct Totals {
    players: i32,
    liquid: i32,
    rent_now: i32,
    rent_with_funds: i32,
    rent_later: i32,
    /// The two highest values of `rent_with_funds`.
    top_rents: [i32; 2],
}

impl Totals {
    pub(super) fn add(&mut self, prospects: &Prospects) {
        self.players += 1;
        self.liquid += prospects.liquid;
        self.rent_now += prospects.rent_now;
        self.rent_with_funds += prospects.rent_with_funds;
        self.rent_later += prospects.rent_later;
        let [first, second] = self.top_rents;
        let rent = prospects.rent_with_funds;
        self.top_rents = [first.max(rent), second.max(first.min(rent))];
    }

    pub(super) fn rival_inputs(&self, mine: &Prospects) -> [i16; RIVAL_INPUTS] {
        let opponents = (self.players - 1).max(1);
        let their_rent = self.rent_with_funds - mine.rent_with_funds;
        let their_later_rent = self.rent_later - mine.rent_later;
        let [first, second] = self.top_rents;
        [
            squash((self.liquid - mine.liquid) / opponents, 2000),
            squash(self.rent_now - mine.rent_now, 5000),
            squash(their_rent, 6000),
            squash(their_later_rent, 12_000),
            squash(if mine.rent_with_funds == first { second } else { first }, 5000),
            // What it gains in a round, now and later.
            squash(opponents * mine.rent_with_funds - their_rent, 6000),
            squash(opponents * mine.rent_later - their_later_rent, 12_000),
            // How many rounds of the others' rent it could pay, without selling houses and with.
            squash(mine.funds * 100 / (their_rent + 500), 10),
            squash(mine.liquid * 100 / (their_rent + 500), 30),
        ]
    }
}

/// Reports every input of every player who is still in the game, for training a network.
pub fn each_input(position: &Position, mut report: impl FnMut(PlayerId, usize, i16)) {
    let ownership = Ownership::of(position);
    let prospects = |player| Prospects::new(&Estate::new(&ownership, player), 0);
    let mut totals = Totals::default();
    for player in position.solvent_players() {
        totals.add(&prospects(player));
    }
    for player in position.solvent_players() {
        let mine = prospects(player);
        let mut add = |input, value| report(player, input, value);
        deed_inputs(&ownership, player, &Estate::new(&ownership, player), &mut add);
        let game = (0..).zip(game_inputs(&ownership));
        let money = (FIRST_MONEY_INPUT..).zip(mine.money_inputs(totals.players - 1));
        for (input, value) in game.chain(money).chain((FIRST_RIVAL_INPUT..).zip(totals.rival_inputs(&mine))) {
            add(input, value);
        }
    }
}
