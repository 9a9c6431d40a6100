//! The pictures, jokes and tunes that the bonuses give.

use crate::dos::far::Text;
use crate::ui::{Note, Scheme, tune};

/// One line of a bonus's menu, and what choosing it shows.
pub(super) struct Prize {
    pub(super) label: Text,
    pub(super) picture: Text,
    pub(super) caption: Text,
    pub(super) tune: &'static [Note],
    /// The colors that it switches to, if any.
    pub(super) scheme: Option<Scheme>,
}

pub(super) const UNLOCKED: &[Note] = &tune([("C5", 2), ("E5", 2), ("G5", 2), ("C6", 2), ("E6", 4)]);
const BLEAT: &[Note] = &tune([("A4", 2), ("Ab4", 2), ("A4", 2), ("Ab4", 2), ("A4", 2), ("G4", 5)]);
pub(super) const TIPTOE: &[Note] =
    &tune([("E3", 3), ("G3", 3), ("B3", 3), ("G3", 3), ("Bb3", 6), ("A3", 3), ("E3", 6)]);
#[rustfmt::skip]
const HIT_SINGLE: &[Note] = &tune([
    ("C5", 3), ("C5", 3), ("G5", 3), ("E5", 3), ("F5", 3), ("A5", 3), ("G5", 6), ("F5", 3), ("E5", 3), ("D5", 3),
    ("F5", 3), ("E5", 3), ("C5", 3), ("D5", 6), ("C5", 3), ("E5", 3), ("G5", 3), ("C6", 3), ("B5", 3), ("G5", 3), ("C6", 9),
]);
#[rustfmt::skip]
const MODEM: &[Note] = &tune([
    ("F5", 2), ("E6", 2), ("A5", 2), ("D6", 2), ("G5", 2), ("F6", 2), ("A4", 9), ("C7", 9), ("D6", 3), ("D7", 3),
    ("D6", 3), ("D7", 3), ("G6", 2), ("B6", 2), ("Gb6", 2), ("C7", 2), ("A6", 8),
]);

pub(super) const DOWNLOADS: [Prize; 3] = [
    Prize {
        // Translators: at most 49 columns.
        label: text!("(1) More RAM, absolutely free"),
        picture: english!(
            r#"   .--.  .-.  .--.
  ( @  )(   )(  @ ).~~.~~.~~.
   `-'\  o o  /`-'           )
       \     /               ))
        \ Y /(               )
         `-'  `~.~~.~~.~~.~~'
                || ||   || ||
                "" ""   "" """#
        ),
        // Translators: under a picture of a male sheep. It is a pun on RAM, so make any joke that fits.
        caption: text!("Here is your ram. He is called Kevin, and he has a terrible memory."),
        tune: BLEAT,
        scheme: None,
    },
    Prize {
        // Translators: at most 49 columns.
        label: text!("(2) A rare photograph of 40 ninjas"),
        picture: english!(
            "        ▄▄██████▄▄   ▄▀
      ▄████████████▄█▄▄
      ██▀▀▀▀▀▀▀▀▀▀██
      ██  o    o  ██
      ██████████████
       ▀██████████▀
     ▄▄████████████▄▄"
        ),
        caption: text!("The other 39 are very good ninjas. This one is new."),
        tune: TIPTOE,
        scheme: None,
    },
    Prize {
        // Translators: at most 49 columns.
        label: text!("(3) The hit single \"Byte-Sized Boogie\""),
        picture: english!(
            "
      ♪        ♫        ♪
   ╔═════════════════════════╗
   ║   (O)═════════════(O)   ║
   ║     The Floppy Discs    ║
   ╚═════════════════════════╝"
        ),
        caption: text!("Number 1 in the charts. Also number 0, because the charts are in binary."),
        tune: HIT_SINGLE,
        scheme: None,
    },
];

const MONITOR: Text = english!(
    "
      ┌────────────────┐
      │ C:\\> SO ELITE_ │
      │                │
      └──────┬──┬──────┘
          ───┴──┴───"
);

pub(super) const OFFERS: [Prize; 4] = [
    Prize {
        // Translators: at most 49 columns.
        label: text!("(1) You are our 1st visitor! Go green!"),
        picture: MONITOR,
        caption: text!("Your screen is now green. Please do not water it."),
        tune: UNLOCKED,
        scheme: Some(Scheme::Green),
    },
    Prize {
        // Translators: at most 49 columns.
        label: text!("(2) Upgrade to GOLD membership, for $0"),
        picture: MONITOR,
        caption: text!("Solid gold! Well, amber. If a real website offers you gold, tell a grown-up."),
        tune: UNLOCKED,
        scheme: Some(Scheme::Amber),
    },
    Prize {
        // Translators: at most 49 columns.
        label: text!("(3) 1,000 FREE HOURS of internet"),
        picture: english!(
            "
   ┌─────────────────────────┐
   │ TURBO SNAIL 300   • • • │~~~
   └─────────────────────────┘"
        ),
        caption: text!("That was your modem singing. The first page will arrive in 1,001 hours."),
        tune: MODEM,
        scheme: None,
    },
    Prize {
        // Translators: at most 49 columns.
        label: text!("(4) Unsubscribe, and get my colors back"),
        picture: MONITOR,
        caption: text!("Done, with one key. That is how you can tell that this is not the real internet."),
        tune: UNLOCKED,
        scheme: Some(Scheme::Standard),
    },
];

pub(super) const DIPLOMA: Prize = Prize {
    label: text!(""),
    // Translators: keep every line of the frame as wide as the others, in at most 40 columns.
    picture: text!(
        "
  ╔══════════════════════════════╗
  ║    * CERTIFIED  NINJA *      ║
  ║  Fixed a whole computer      ║
  ║  with one finger             ║
  ╚══════════════════════════════╝"
    ),
    caption: text!("Only joking! Nothing crashed, and your text is just as you left it."),
    tune: HIT_SINGLE,
    scheme: None,
};
