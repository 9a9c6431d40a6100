//! The help pages that the screens open.

help_topics! {
    "MONOPOLY.HLP":
    StartingGame = "Starting a game",
    Turn = "A turn",
    BuyingAndAuctions = "Buying and auctions",
    Rent = "Rent",
    TaxesAndCards = "Taxes and cards",
    Jail = "Jail",
    OtherBusiness = "Other Business",
    Building = "Building",
    Mortgages = "Mortgages",
    Horsetrading = "Horsetrading",
    Debt = "Debt",
    Saving = "Saving",
    Winning = "Winning",
    Options = "Options",
    Shortage = "A shortage",
    BiddingInTurn = "Bidding in turn",
    TradeScreen = "The trade screen",
    EstateScreen = "The estate screen",
    LookingAround = "Looking around",
    ComputerPlayers = "Computer players",
    LeavingEarly = "Leaving early",
}
