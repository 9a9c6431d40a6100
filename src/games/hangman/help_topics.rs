//! The help pages that the screens open.

help_topics! {
    "HANGMAN2.HLP":
    HangmanTwo = "Hangman Two",
    Players = "Players",
    MysteryWords = "Mystery words",
    Guessing = "Guessing",
    Scores = "Scores",
    ComputersWords = "The computer's words",
    Sly = "Sly",
    ComputerGuesses = "The computer guesses",
}
