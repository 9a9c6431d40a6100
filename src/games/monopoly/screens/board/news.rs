//! Headlines for the events that matter most. Each stays until each person has answered a question below it.

use core::fmt::{self, Display, Formatter};

use super::deeds::{self, group_name, jail_cards, short_name};
use super::sentences::with_single_periods;
use crate::dos::far::FarDeque;
use crate::games::monopoly::rules::{
    Deal, Event, Group, MAX_PLAYERS, Money, Offer, Party, PlayerId, Reason, Seats, Side, Squares,
};
use crate::games::monopoly::session::EventLog;
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::ui::{Ink, Pane, Rect, Surface};

const CAPACITY: usize = 40;
/// With only computers playing, the latest few headlines are shown for about a round.
const SHOWN_WITHOUT_PEOPLE: usize = 2;
/// A deal's headline names this many deeds on each side, and counts the rest.
const MAX_NAMED_DEEDS: usize = 2;
const BULLET_WIDTH: usize = 2;

#[derive(Clone, Copy)]
enum Headline {
    Deal(Deal),
    /// What is left of a deal in a log that has no markers.
    Received(PlayerId, Squares),
    CompletedGroup(PlayerId, Group),
    Built(PlayerId, Group),
    Bankrupt(PlayerId),
    Resigned(PlayerId),
}

/// Events are identified by their numbers in the log.
pub(crate) struct News {
    /// The headlines that someone has yet to see, with their events, oldest first.
    headlines: FarDeque<(usize, Headline), CAPACITY>,
    next_event: usize,
    /// For each seat, the first event whose headline it has not seen.
    first_unseen: [usize; MAX_PLAYERS],
    /// The events that began the previous round and this one.
    round_starts: [usize; 2],
    /// Whom the headlines on the screen are for, and the event after the last of them.
    shown: Option<(PlayerId, usize)>,
    /// The seats that are played at other screens.
    elsewhere: Seats,
}

impl News {
    pub(super) fn new() -> Self {
        Self {
            headlines: far_deque![(usize, Headline); CAPACITY],
            next_event: 0,
            first_unseen: [0; _],
            round_starts: [0; 2],
            shown: None,
            elsewhere: Seats::NONE,
        }
    }

    /// Returns the number of the first event that it has not been shown.
    pub(crate) fn next_event(&self) -> usize {
        self.next_event
    }

    pub(crate) fn first_unseen(&self) -> [usize; MAX_PLAYERS] {
        self.first_unseen
    }

    /// Forgets everything, for a log that has started again.
    pub(crate) fn restart(&mut self, log: &EventLog) {
        self.headlines.truncate(0);
        self.next_event = 0;
        self.first_unseen = log.first_unseen();
        self.round_starts = [0; 2];
        self.shown = None;
    }

    /// Catches up with the log. Call it after every answer and every undo.
    #[inline(never)] // Holds a deal.
    pub(crate) fn follow(&mut self, game: &Game, log: &EventLog, elsewhere: Seats) {
        self.elsewhere = elsewhere;
        for seat in game.position().seats() {
            let first_unseen = &mut self.first_unseen[seat.index()];
            let reads_here = game.computer(seat).is_none() && !elsewhere.contains(seat);
            *first_unseen = if reads_here { log.total().min(*first_unseen) } else { log.total() };
        }
        let first_wanted = game
            .people()
            .filter(|&person| !elsewhere.contains(person))
            .map(|person| self.first_unseen[person.index()])
            .min();
        if log.total() < self.next_event {
            // A move was undone, so the headlines are worked out again without it.
            self.headlines.truncate(0);
            self.next_event = first_wanted.unwrap_or(log.total());
        }
        for (number, event) in log.since(self.next_event) {
            if let Event::RoundBegan(_) = event {
                self.round_starts = [self.round_starts[1], number];
            } else if let Event::DeedsPassed { to: Party::Player(player), deeds } = event
                && number < log.first_with_markers()
            {
                self.add(number, Headline::Received(player, deeds));
            } else if let Some(headline) = headline_for(event, number, log) {
                self.add(number, headline);
            }
        }
        self.next_event = log.total();
        let first_wanted = first_wanted.unwrap_or(self.round_starts[0]);
        while self.headlines.get(0).is_some_and(|(number, _)| number < first_wanted) {
            self.headlines.pop_front();
        }
    }

    /// Houses that go up one after another in a group share a headline.
    fn add(&mut self, number: usize, headline: Headline) {
        let latest = self.headlines.iter().next_back();
        if let Headline::Built(player, group) = headline
            && let Some((_, Headline::Built(builder, site))) = latest
            && builder == player
            && site == group
        {
            self.headlines.pop_back();
        }
        self.headlines.push_back_overwriting((number, headline));
    }

    /// Records that the person who has just answered a question saw the headlines above it.
    pub(crate) fn mark_as_seen(&mut self) {
        if let Some((person, first_unseen)) = self.shown.take() {
            self.first_unseen[person.index()] = first_unseen;
        }
    }

    /// Returns the index of the first headline that a person has not seen, or that mere watchers are shown.
    fn first_index(&self, reader: Option<PlayerId>) -> usize {
        let Some(reader) = reader else { return self.headlines.len().saturating_sub(SHOWN_WITHOUT_PEOPLE) };
        self.headlines.iter().take_while(|&(number, _)| number < self.first_unseen[reader.index()]).count()
    }

    pub(super) fn has_any_for(&self, person: PlayerId) -> bool {
        self.first_index(Some(person)) < self.headlines.len()
    }

    /// Draws the oldest headlines that the next person to act has not seen, and returns the rows that they took.
    pub(super) fn draw(&mut self, pane: &mut Pane, game: &Game) -> usize {
        let reader = self.reader(game);
        let first = self.first_index(reader);
        self.shown = None;
        if first == self.headlines.len() {
            return 0;
        }
        let Rect { width, height, .. } = pane.area();
        let mut band = pane.patch(Rect::new(0, 0, width, height), Surface::Dialog);
        // The last row is kept for saying that there is more.
        let text_area = Rect::new(BULLET_WIDTH, 0, width - BULLET_WIDTH, height - 1);
        let mut y = 0;
        for (index, (number, headline)) in (first..).zip(self.headlines.iter().skip(first)) {
            let text = fmt::from_fn(|f| describe(f, game, &headline));
            let Some(next_row) = band.part(text_area).paragraph_below(y, Ink::Strong, &with_single_periods(&text))
            else {
                let waiting = self.headlines.len() - index;
                // Translators: {waiting} is a number of headlines. It has one line of 48 columns.
                band.put(BULLET_WIDTH, y, Ink::Frame, text!("{waiting} more to come. F3 shows everything now."));
                y += 1;
                break;
            };
            band.put(0, y, Ink::Key, '►');
            y = next_row;
            self.shown = reader.map(|person| (person, number + 1));
        }
        if y < height {
            pane.part(Rect::new(0, y, width, height - y)).clear();
        }
        y
    }

    /// Returns the person at this screen who must decide now, or else the next one to have a turn.
    pub(super) fn reader(&self, game: &Game) -> Option<PlayerId> {
        let position = game.position();
        let decider = position.decision().player().unwrap_or(position.turn());
        let is_person = |&seat: &PlayerId| {
            position.is_playing(seat) && game.computer(seat).is_none() && !self.elsewhere.contains(seat)
        };
        Some(decider).filter(is_person).or_else(|| position.opponents(decider).find(is_person))
    }
}

fn headline_for(event: Event, number: usize, log: &EventLog) -> Option<Headline> {
    Some(match event {
        Event::Traded { proposer, responder } => Headline::Deal(read_deal(proposer, responder, number + 1, log)),
        Event::CompletedGroup { player, group } => Headline::CompletedGroup(player, group),
        Event::Paid { from: Party::Player(player), reason: Reason::Built { street, .. }, .. } => {
            Headline::Built(player, street.deed()?.group)
        }
        Event::WentBankrupt { player } => Headline::Bankrupt(player),
        Event::Resigned { player } => Headline::Resigned(player),
        _ => return None,
    })
}

/// Puts a deal back together from the events that it caused.
fn read_deal(proposer: PlayerId, responder: PlayerId, first_event: usize, log: &EventLog) -> Deal {
    let mut deal = Deal::between(proposer, responder);
    let giver_to = |receiver: Party| if receiver == proposer.into() { Side::Responder } else { Side::Proposer };
    for (_, event) in log.since(first_event) {
        match event {
            Event::Paid { to, amount, reason: Reason::Trade, .. } => deal[giver_to(to)].cash = amount,
            Event::DeedsPassed { to, deeds } => deal[giver_to(to)].deeds = deeds,
            Event::JailCardPassed { to } => deal[giver_to(to.into())].jail_cards += 1,
            Event::Paid { reason: Reason::SoldGroup(_), .. } => {}
            _ => break,
        }
    }
    deal
}

fn describe(f: &mut Formatter, game: &Game, headline: &Headline) -> fmt::Result {
    match *headline {
        Headline::Deal(ref deal) => {
            let [proposer, responder] = deal.players().map(|player| game.name(player));
            let [gave, got] = deal.offers().map(brief);
            // Translators: {got} and {gave} are lists, or the word "nothing".
            write_text!(f, "Deal: {proposer} got {got}. {responder} got {gave}.")
        }
        Headline::Received(player, deeds) => write_text!(f, "{} got {}.", game.name(player), deeds::names(deeds)),
        Headline::CompletedGroup(player, group) => completed_group(game, player, group).fmt(f),
        Headline::Built(player, group) => {
            let has_buildings = group.squares().iter().any(|street| game.position().buildings(street) > 0);
            let top_rent = group.squares().iter().map(|street| game.position().rent(street)).max().unwrap_or_default();
            let name = game.name(player);
            let group = group_name(group);
            // The houses may have been sold since, and the streets mortgaged.
            if has_buildings {
                write_text!(f, "{name} built on {group}: rent up to {top_rent}.")
            } else {
                write_text!(f, "{name} built on {group}, but the houses are gone.")
            }
        }
        Headline::Bankrupt(player) => write_text!(f, "{} went bankrupt, and is out.", game.name(player)),
        Headline::Resigned(player) => write_text!(f, "{} gave up, and is out.", game.name(player)),
    }
}

pub(super) fn completed_group(game: &Game, player: PlayerId, group: Group) -> impl Display {
    fmt::from_fn(move |f| write_text!(f, "{} has the whole {} group!", game.name(player), group_name(group)))
}

/// Describes one side of a deal, as in "Baltic, Oriental, 3 more and $50".
fn brief(offer: &Offer) -> impl Display {
    fmt::from_fn(|f| {
        if offer.is_empty() {
            return write_text!(f, "nothing");
        }
        let unnamed = offer.deeds.len().saturating_sub(MAX_NAMED_DEEDS);
        let mut names = offer.deeds.iter().map(short_name);
        let names = [names.next(), names.next()];
        // Translators: an item in a list of deeds, for those that it does not name.
        let more = text!("{unnamed} more");
        let cards = jail_cards(offer.jail_cards);
        let parts: [Option<&dyn Display>; MAX_NAMED_DEEDS + 3] = [
            names[0].as_ref().map(|name| name as _),
            names[1].as_ref().map(|name| name as _),
            (unnamed > 0).then_some(&more),
            (offer.jail_cards > 0).then_some(&cards),
            (offer.cash > Money::ZERO).then_some(&offer.cash),
        ];
        text::and_list(parts.into_iter().flatten()).fmt(f)
    })
}
