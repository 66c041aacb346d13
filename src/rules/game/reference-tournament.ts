import { type Chapter, decisive, type HouseValues, printed, type Rule, ruling, setting } from "./reference-rule.ts";

export const SECRETS: Chapter = {
  title: "Secrets and standings",
  rules: [
    printed(
      "Earning Secrets",
      "Win a game, and you get one Secret for every Mystery that you Exposed in it. The loser gets none. The player with the most Secrets finishes first.",
    ),
    ruling("Losing the match", "Secrets from a game that you won are yours even if you lose the match."),
    ruling(
      "The game ends mid-Probe",
      "Exposed Mysteries that had not resolved yet still count, unless they were exiled.",
    ),
    decisive(
      "Concessions and game losses",
      "The winner gets a Secret for each Mystery that they have Exposed so far, resolved or not. You may concede to keep that number down. A game that is never played is worth no Secrets.",
    ),
    decisive(
      "Tiebreaks",
      "Equal Secrets are split by match points, opponents' match-win (OMW), your match-win (MW), opponents' game-win (OGW) and your game-win (GW), in that order, which is not Magic's usual one. Figures are compared unrounded, and players level on all of them share the place.",
    ),
    decisive(
      "Working out the percentages",
      "A match is worth 3 points or 0, and a game 3, 1 or 0, out of the rounds and games that you played. MW and GW never go below one third. A bye is a 2-0 win in your own figures but is not an opponent, and OMW and OGW are 0 until you have had one.",
    ),
    printed("Collusion", "Two players who work together to gain Secrets lose 1,000,000 Secrets each."),
    ruling(
      "Farming Secrets",
      "You may put off a kill to Probe some more, at a normal pace. Agreeing on it with your opponent is collusion.",
    ),
    ruling(
      "A finding of collusion",
      "Only the head judge makes one, with a reason, and may take it back. Each finding costs the million, even below zero. Match results stand, and the prize lists show the finding.",
    ),
    ruling(
      "Correcting a result",
      "A judge may change any earlier result, giving a reason. The standings follow; pairings already under way stay.",
    ),
    printed(
      "Prizes",
      "There are prizes for finish, for spice, for every undefeated player whatever their Secrets, and for everyone who wins a game by Full Investigation.",
    ),
    ruling(
      "Who gets which prize",
      "Undefeated means playing every round without losing a match; byes and Orb flips count as wins. A player gets one Full Investigation prize at most, even from a lost match. People pick the spice.",
    ),
  ],
};

export function rounds({ rounds, roundMinutes, byeEarnsAverage }: HouseValues): Chapter {
  const bye = byeEarnsAverage ? "your average Secrets over the rounds that you played" : "0 Secrets";
  return {
    title: "Rounds and matches",
    rules: [
      printed(
        "Swiss",
        "The event is four or five Swiss rounds of 50 minutes, with no cut. No match is drawn, by agreement or otherwise: Orb flips settle it.",
      ),
      setting(
        decisive(
          "Rounds tonight",
          `Rounds: ${rounds}, of ${roundMinutes} minutes each. The organiser may add a round at any time.`,
        ),
      ),
      decisive("Pairing", "Players are paired by match points, not by Secrets, and do not meet twice."),
      ruling("Length of a match", "The first player to win two games takes the match, and no more games are played."),
      ruling("A drawn game", "Neither player gets Secrets. Start another game if there is time."),
      decisive(
        "When time is called",
        "Finish this turn and any Probe under way, with no extra turns. An unfinished game is drawn and worth no Secrets. The player with more game wins takes the match; if you are level, go to Orb flips.",
      ),
      decisive(
        "Orb flips",
        "Each player flips once, over and over, until one hits and the other misses. That player takes the match and its 3 points, but no game win and no Secrets.",
      ),
      setting(
        decisive(
          "Byes and no-shows",
          `A bye or an absent opponent is a 2-0 win worth 3 points and ${bye}. The bye goes to the lowest record, and to nobody twice.`,
        ),
      ),
    ],
  };
}

/** What a player needs to build a deck, beside the two lists of cards. */
export const DECK_BUILDING: readonly Rule[] = [
  printed(
    "Construction",
    "Decks follow the Old School PAC rules, with the X-Files Cards added. The organiser hands those out, and they are legal at this event only.",
  ),
  ruling(
    "Deck and sideboard size",
    "Play 60 cards or more, with up to 15 in the sideboard. The two together hold at most 4 of a card, other than basic lands and Plague Rats, and one of a restricted card.",
  ),
  printed(
    "Four X-Files Cards",
    "Your deck needs 4 or more X-Files Cards in every game, so check again after sideboarding.",
  ),
  ruling(
    "Which X-Files Cards",
    "Any mix will do, with up to 4 copies of each. Those in the sideboard do not count towards the minimum.",
  ),
];

export const DECKS: Chapter = {
  title: "Decks",
  rules: [
    ...DECK_BUILDING,
    printed("The event's three bans", "Time Vault, Karakas and The Abyss may not be played."),
    printed(
      "Plot Armor",
      "Swords to Plowshares, Psionic Blast and Terror cannot target a creature with Plot Armor. Every X-Files Card has it but one, which the rulebook does not name.",
    ),
    ruling("Swords to Plowshares", "It is legal, and so are Psionic Blast and Terror."),
  ],
};
