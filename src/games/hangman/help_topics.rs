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
    ThinkOfAWord = "Think of a word",
    PlayAlone = "Play alone",
    Streaks = "Streaks and matches",
    ClassMode = "Class mode",
    PictureAndMisses = "Picture and misses",
    Preview = "The preview",
    Columns = "Columns",
}
