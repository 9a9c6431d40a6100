//! The help pages that the screens open.

help_topics! {
    "ELITE.HLP":
    Password = "The password",
    Generator = "The generator",
    Files = "Files",
    Bonuses = "Bonuses",
}
