//! Plays Monopoly by reading the screen, as one machine of a linked game must. It buys what it can, and never builds.

use super::screen::Screen;

/// What is on the screen, and the key to press for it. The first that matches counts.
const RESPONSES: [(&str, &str); 14] = [
    ("Enter to roll", "\n"),
    ("Enter rolls again", "\n"),
    ("Roll for doubles", "\n"),
    ("(Y)es  (N)o, auction it", "y"),
    ("(N)o, auction it", "n"),
    ("the least bid is $1.", "1"),
    ("the least bid is", "p"),
    ("what do you say to", "r"),
    ("which tax?", "c"),
    ("(N)o, end the turn", "n"),
    ("and leave the game", "y"),
    ("(C)ontinue: pay the debt", "c"),
    ("(D)eclare bankruptcy", "d"),
    ("Press any key to go on", " "),
];

/// Returns the key that answers the question on a screen, if it asks one.
pub fn next_key(screen: &Screen) -> Option<&'static str> {
    RESPONSES.into_iter().find(|(question, _)| screen.says(question)).map(|(_, key)| key)
}

pub fn is_over(screen: &Screen) -> bool {
    screen.says("(C)harts and hall of fame")
}
