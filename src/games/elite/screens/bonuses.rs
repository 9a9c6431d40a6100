//! What persistence unlocks: downloads, internet offers and a crash. None is real, and each gives something that is.

use super::Generator;
use crate::dos::far::Text;
use crate::games::elite::help_topics::Topic;
use crate::games::shared::saving;
use crate::ui::{Button, CENTER, Ink, Note, Rect, Scheme, Surface, Ui, dialog, prompt, tune};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bonus {
    Downloads = 15,
    Offers = 20,
    Crash = 25,
}

/// One line of a bonus's menu, and what it gives.
struct Prize {
    label: Text,
    picture: Text,
    remark: Text,
    tune: &'static [Note],
    scheme: Option<Scheme>,
}

const UNLOCKED: &[Note] = &tune([("C5", 2), ("E5", 2), ("G5", 2), ("C6", 2), ("E6", 4)]);
const BLEAT: &[Note] = &tune([("A4", 2), ("Ab4", 2), ("A4", 2), ("Ab4", 2), ("A4", 2), ("G4", 5)]);
const TIPTOE: &[Note] = &tune([("E3", 3), ("G3", 3), ("B3", 3), ("G3", 3), ("Bb3", 6), ("A3", 3), ("E3", 6)]);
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

const DOWNLOADS: [Prize; 3] = [
    Prize {
        label: text!("(1) More RAM, absolutely free"),
        picture: text!(
            r#"   .--.  .-.  .--.
  ( @  )(   )(  @ ).~~.~~.~~.
   `-'\  o o  /`-'           )
       \     /               ))
        \ Y /(               )
         `-'  `~.~~.~~.~~.~~'
                || ||   || ||
                "" ""   "" """#
        ),
        remark: text!("Here is your ram. He is called Kevin, and he has a terrible memory."),
        tune: BLEAT,
        scheme: None,
    },
    Prize {
        label: text!("(2) A rare photograph of 40 ninjas"),
        picture: text!(
            "        ▄▄██████▄▄   ▄▀
      ▄████████████▄█▄▄
      ██▀▀▀▀▀▀▀▀▀▀██
      ██  o    o  ██
      ██████████████
       ▀██████████▀
     ▄▄████████████▄▄"
        ),
        remark: text!("The other 39 are very good ninjas. This one is new."),
        tune: TIPTOE,
        scheme: None,
    },
    Prize {
        label: text!("(3) The hit single \"Byte-Sized Boogie\""),
        picture: text!(
            "
      ♪        ♫        ♪
   ╔═════════════════════════╗
   ║   (O)═════════════(O)   ║
   ║     The Floppy Discs    ║
   ╚═════════════════════════╝"
        ),
        remark: text!("Number 1 in the charts. Also number 0, because the charts are in binary."),
        tune: HIT_SINGLE,
        scheme: None,
    },
];

const MONITOR: Text = text!(
    "
      ┌────────────────┐
      │ C:\\> SO ELITE_ │
      │                │
      └──────┬──┬──────┘
          ═══╧══╧═══"
);

const OFFERS: [Prize; 4] = [
    Prize {
        label: text!("(1) You are our 1st visitor! Go green!"),
        picture: MONITOR,
        remark: text!("Your screen is now green. Please do not water it."),
        tune: UNLOCKED,
        scheme: Some(Scheme::Green),
    },
    Prize {
        label: text!("(2) Upgrade to GOLD membership, for $0"),
        picture: MONITOR,
        remark: text!("Solid gold! Well, amber. If a real website offers you gold, tell a grown-up."),
        tune: UNLOCKED,
        scheme: Some(Scheme::Amber),
    },
    Prize {
        label: text!("(3) 1,000 FREE HOURS of internet"),
        picture: text!(
            "
   ┌─────────────────────────┐
   │ TURBO SNAIL 300   • • • │~~~
   └─────────────────────────┘"
        ),
        remark: text!("That was your modem singing. The first page will arrive in 1,001 hours."),
        tune: MODEM,
        scheme: None,
    },
    Prize {
        label: text!("(4) Unsubscribe, and get my colors back"),
        picture: MONITOR,
        remark: text!("Done, with one key. That is how you can tell that this is not the real internet."),
        tune: UNLOCKED,
        scheme: Some(Scheme::Standard),
    },
];

const DIPLOMA: Prize = Prize {
    label: text!(""),
    picture: text!(
        "
  ╔══════════════════════════════╗
  ║    * CERTIFIED  NINJA *      ║
  ║  Fixed a whole computer      ║
  ║  with one finger             ║
  ╚══════════════════════════════╝"
    ),
    remark: text!("Only joking! Nothing crashed, and your text is just as you left it."),
    tune: HIT_SINGLE,
    scheme: None,
};

impl Bonus {
    pub(super) fn unlocked(translations: u32) -> impl Iterator<Item = Self> {
        [Self::Downloads, Self::Offers, Self::Crash].into_iter().filter(move |&bonus| translations >= bonus as u32)
    }

    pub(super) fn label(self) -> Text {
        match self {
            Self::Downloads => text!("(B)onus downloads"),
            Self::Offers => text!("Free (i)nternet offer"),
            Self::Crash => text!("(C)rash my computer"),
        }
    }
}

impl Generator<'_, '_> {
    pub(super) fn announce_bonus(&mut self) {
        let count = self.progress.translations;
        if Bonus::unlocked(count).any(|bonus| bonus as u32 == count) {
            self.ui.play(UNLOCKED);
            self.ui.announce(text!("{count} translations! A bonus button has appeared. Tab reaches it."));
        }
    }

    pub(super) fn give(&mut self, bonus: Bonus) {
        self.draw();
        self.ui.set_help(Topic::Bonuses);
        let (title, prizes, delivery) = match bonus {
            Bonus::Downloads => (text!("Bonus downloads"), &DOWNLOADS[..], text!("Downloading by carrier pigeon...")),
            Bonus::Offers => {
                (text!("Free internet offers"), &OFFERS[..], text!("Dialling the internet. It is in the bath..."))
            }
            Bonus::Crash => return self.crash(),
        };
        while let Some(prize) = choose(self.ui, title, prizes) {
            deliver(self.ui, self.has_animation, delivery);
            if let Some(scheme) = prize.scheme {
                self.progress.scheme = scheme;
                saving::save_or_prompt(self.ui, &mut self.save_status, &mut self.file, &self.progress);
                self.draw();
            }
            self.ui.set_help(Topic::Bonuses);
            present(self.ui, title, prize);
        }
    }

    fn crash(&mut self) {
        const REPORT: Text = text!(
            "A fatal silliness has occurred at 1337:F00D.\n\n\
            The hamster that powers this computer has gone to lunch.\n\
            All the zeros are fine, but some of the ones have fallen over.\n\n\
            *  Do not panic.\n*  If you must panic, please form an orderly queue.\n\n\
            Press any key to offer the hamster a carrot. Even Esc will do."
        );
        if !dialog::confirm(
            self.ui,
            text!("Crash my computer"),
            text!("Have you really nothing better to do?\n\nIt is only pretend. Shall I crash?"),
        ) {
            return;
        }
        let mut screen = self.ui.pane(Rect::SCREEN, Surface::Panel);
        screen.clear();
        screen.center(5, Ink::Inverse, text!(" ELITE "));
        screen.part(Rect::new(8, 8, 66, 12)).paragraph(0, Ink::Strong, REPORT);
        self.ui.play(TIPTOE);
        self.ui.wait_for_key();
        self.draw();
        present(self.ui, text!("Good as new"), &DIPLOMA);
    }
}

fn choose(ui: &mut Ui, title: Text, prizes: &'static [Prize]) -> Option<&'static Prize> {
    let small_print = text!("Small print: this computer is not connected to anything, and these are all jokes.");
    ui.window(CENTER, Surface::Dialog, title).paragraph(8, Ink::Faint, small_print);
    let mut choices = [(Button::BACK, None); 5];
    for (place, prize) in prizes.iter().enumerate() {
        choices[place] = (Button::new(prize.label).preselected_if(place == 0), Some(prize));
    }
    prompt::menu(ui, Rect::new(0, 2, 50, 4), text!("Choose one."), &choices[..=prizes.len()])
}

/// A progress bar, which any key skips.
fn deliver(ui: &mut Ui, has_animation: bool, caption: Text) {
    const STEPS: usize = 16;
    prompt::status(ui, caption);
    for step in 1..=STEPS {
        ui.body().repeat(1, 12, 3 * step, Ink::Frame, '█');
        if !has_animation || ui.pause(1) {
            break;
        }
    }
}

fn present(ui: &mut Ui, title: Text, prize: &Prize) {
    let mut body = ui.window(CENTER, Surface::Dialog, title);
    body.picture(8, 1, Ink::Strong, prize.picture);
    body.paragraph(10, Ink::Plain, prize.remark);
    loop {
        ui.play(prize.tune);
        let choices = [
            (Button::new(text!("(O)K")).preselected(), false),
            (Button::new(text!("(P)lay it again")), true),
            (Button::BACK, false),
        ];
        if !prompt::ask(ui, "", &choices) {
            return ui.stop_sound();
        }
    }
}
