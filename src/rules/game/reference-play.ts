import { about, type Chapter, decisive, type HouseValues, printed, ruling, setting } from "./reference-rule.ts";

export function zones({ setSize }: HouseValues): Chapter {
  return {
    title: "Field and Dossier",
    rules: [
      printed(
        "Mysteries",
        "Each pog is a Mystery. Yours wait face down in your Field, which is like a library, until they move to your Dossier, the face-down stack that you strike. Now and then Espionage brings one to a Dossier from elsewhere.",
      ),
      printed(
        "No peeking",
        "A face-down pog is hidden from everyone, its owner included, unless an effect lets someone look. Marking a pog is cheating.",
      ),
      setting(
        decisive(
          "Starting a game",
          `Every player has the same set of ${setSize} Mysteries. Each game opens with all of them shuffled in the Field and none in the Dossier. A mulligan leaves the pogs alone.`,
        ),
      ),
      ruling(
        "Order of the stack",
        "You may not arrange your Dossier. New pogs go on top, and a Probe or a look is followed by a shuffle.",
      ),
      ruling("What is public", "Anyone may ask how many pogs a zone holds, and see those that have resolved."),
      ruling(
        "Two exile piles",
        "Keep pogs that resolved in a Resolved pile, and pogs exiled before they resolved in a Burned pile. If a screen fails, your Secrets are the Resolved pile and any face-up pogs still waiting.",
      ),
      ruling(
        "Damaged pog",
        "Call the organiser, who puts in a pog of the same kind where nobody can see and retires the old one's tag. Then shuffle that zone.",
      ),
    ],
  };
}

export const BELIEVE: Chapter = {
  title: "Believe",
  rules: [
    printed(
      "Believing",
      "Whenever you could cast an instant, and once a turn, pick a mode. For 1 mana, Add 3: move three Mysteries from your Field onto your Dossier. For 3 mana, Probe.",
    ),
    ruling(
      "Once in every turn",
      "Each player has one Believe in every turn, whoever's turn it is, and both modes share it. An extra turn brings a new one.",
    ),
    decisive(
      "A short or empty Field",
      "With fewer than 3 pogs in your Field, Add 3 moves as many as there are, even none. Running out of Field does not lose the game.",
    ),
    ruling(
      "Probing an empty Dossier",
      "This is allowed, and both Espionage windows open. You throw only if there is a stack by then.",
    ),
    ruling(
      "No responses",
      "From paying for a Probe until the outermost Probe is over, only Espionage can be used. Nobody can answer a Believe or a Mystery with a spell, and triggered abilities wait.",
    ),
    ruling("Shahrazad", "A subgame has no Believe and earns no Secrets."),
  ],
};

export function throwing({ lineMm }: HouseValues): Chapter {
  return {
    title: "The throw",
    rules: [
      printed(
        "Slammer",
        "Throw the event's quarter-inch plastic slammer. You may not bring your own, or alter how this one performs.",
      ),
      printed(
        "Stack and mat",
        "Build the whole Dossier into one straight, centred, face-down stack on a neoprene or Spellground playmat, 5 cm (2 inches) or more from each edge. Throw straight down.",
      ),
      setting(
        decisive(
          "Release height",
          `Let go ${lineMm} mm or more above the top of the stack, and keep the stack 50 mm or more from the mat's edges. Exactly on the line is legal. The rulebook's 6 inches and 15 cm differ by 2.4 mm, so the organiser picks one.`,
        ),
      ),
      ruling(
        "Measuring the height",
        "Measure from the top of the stack being struck up to the slammer's underside as it leaves the hand. A nested Probe has its own stack, and so its own line.",
      ),
      decisive(
        "The height sensor",
        "The sensor only advises. A low reading pauses the Probe until the thrower accepts it or a judge rules. An unclear or missing reading lets the throw stand unless the opponent challenges. A reading by itself never takes away a Secret or a game.",
      ),
      ruling(
        "What the sensor cannot see",
        '"Height OK" speaks of height alone, and is never given to a slammer that came in from the side. People judge the mat, the edge and the slammer, before the throw.',
      ),
      ruling(
        "Challenging a throw",
        "Speak up before anyone touches the pogs or uses Espionage. After that the throw stands.",
      ),
      printed("No second try", "An illegal throw is not taken again, whether it was meant or not."),
      ruling(
        "Illegal by accident",
        "The throw Exposes nothing, and its pogs are shuffled back into the Dossier. You get back neither the mana nor the Believe.",
      ),
      ruling(
        "Illegal on purpose",
        "If any pog's face was seen, the thrower loses the game. If none was, it is a warning and the throw is used up. Only a judge may decide that it was on purpose.",
      ),
      decisive(
        "Espionage after a whiff",
        "The window after the strike opens even if nothing flipped or the throw was illegal. A Probe that a card starts there is a new Probe, and so is allowed.",
      ),
      ruling(
        "A miss or a fumble",
        "A slammer that misses the stack was still your throw. One that slips before you were ready was an accident, and you still have your throw.",
      ),
      ruling(
        "Off the mat, leaning or covered",
        "A face-up pog counts wherever it stops, provided both players see it before it is touched. A leaning pog counts by the side that points up. One that cannot be verified is shuffled back.",
      ),
      printed("Substitute thrower", "If a medical reason keeps you from throwing, someone you name may throw for you."),
      ruling(
        "A substitute's throws",
        "They follow the same rules, and the Secrets are yours. The organiser notes the permission and never the reason.",
      ),
    ],
  };
}

export const PROBE: Chapter = {
  title: "The Probe",
  rules: [
    printed(
      "Probing",
      "Strike your own Dossier with the slammer. After a legal throw, every pog lying face up is Exposed. It stays part of the Dossier until it resolves or is exiled.",
    ),
    printed(
      "Resolving",
      "Make every choice for the Exposed Mysteries first, so a token from this Probe cannot be a target. Then they resolve together, in the order that their exposer picks.",
    ),
    printed(
      "Cleaning up",
      "When the Probe is over, exile what it Exposed, and shuffle the other pogs back into a face-down Dossier.",
    ),
    printed(
      "Exiled too soon",
      "A Mystery exiled before it resolves stops being Exposed. It does nothing and is worth no Secret.",
    ),
    printed(
      "A Probe inside a Probe",
      "If the first strike left no stack, shuffle its face-down pogs into one and strike that. The inner Probe resolves first, by itself. Meanwhile Espionage can still reach the outer Probe's Exposed pogs.",
    ),
    ruling(
      "Scattered pogs",
      "Pogs lying about after a strike still belong to the Dossier. Those that are face up never go back into a stack.",
    ),
    ruling(
      "When a pog is Exposed",
      "As soon as it lands. It is only safe once the window after the strike has closed.",
    ),
    ruling(
      "One batch for each Probe",
      "Fix the choices, order the effects, apply them all, and only then check for deaths. An outer Probe's choices wait until the inner one has resolved.",
    ),
    ruling(
      "Which exile costs a Secret",
      "Only exile before resolving does. Cleaning up does not, and a Mystery with nothing to target still scores.",
    ),
    ruling(
      "A pog that changes hands",
      "If a pog moves to the other Dossier or comes back from exile, whoever Exposes it scores, each time that it survives. It returns to its own set after the game.",
    ),
  ],
};

export function fullInvestigationRules({ cardsThat }: HouseValues): Chapter {
  const [expose, believe, exile] = [cardsThat("expose"), cardsThat("believe"), cardsThat("exile")];
  return {
    title: "Full Investigation",
    rules: [
      printed(
        "Winning by Full Investigation",
        "You win if your Probe Exposes a Mystery at a moment when your Field is empty and you control an X-Files Card.",
      ),
      decisive(
        "When Full Investigation wins",
        "A pog qualifies if, as your own Probe Exposes it, your Field is empty and you control an X-Files Card. You win when the window after that strike closes with a qualifying pog unexiled, before any effect resolves.",
      ),
      ...about(
        exile,
        decisive(
          `${exile} against Full Investigation`,
          "Exiling the only qualifying pog stops the win. If another qualifying pog is left, the win stands.",
        ),
      ),
      ...about(
        expose,
        decisive(
          `${expose} takes the last pog`,
          `In your own Probe, ${expose} Exposing the last pog of your Field qualifies for Full Investigation, even when the throw flipped nothing or was illegal.`,
        ),
      ),
      ...about(
        believe,
        ruling(
          "Emptying the Field too late",
          `If ${believe} empties your Field after the strike, the pogs that had already flipped do not qualify.`,
        ),
      ),
      ruling(
        "Exposed outside your Probe",
        "A pog Exposed through an accident, or by Espionage in the opponent's Probe, is worth a Secret but does not qualify.",
      ),
      ruling("Both players qualify", "The win goes to the Probe that closes first, which is the inner one."),
      ruling(
        "Confirming the win",
        "The screen cannot see the battlefield, so it asks about an X-Files Card when that matters, and the opponent confirms. Having no pogs left in Field or Dossier is not in itself a win.",
      ),
    ],
  };
}

export const ACCIDENTS: Chapter = {
  title: "Accidents",
  rules: [
    printed("You show your own pog", "Shuffle it back into the Field or Dossier that it was in."),
    printed(
      "You show the opponent's pog",
      "They pick: Expose it at once, which is worth a Secret if they win; shuffle it back; or exile it.",
    ),
    printed(
      "Showing a pog on purpose",
      "Whoever deliberately gets a face-down Mystery seen, with no rule allowing it, loses the game.",
    ),
    printed("A glimpse in the air", "Seeing the face of a pog that tumbles and lands face down has no consequence."),
    printed(
      "Knocked over by a legal throw",
      "Other pogs that a legal throw happens to turn up, such as the opponent's Dossier, were seen by accident.",
    ),
    printed(
      "Seen after an illegal throw",
      "The pogs were seen by accident if the throw was illegal by accident, and on purpose if it was illegal on purpose.",
    ),
    printed("Any other sighting", "Agree on a fair fix. Players who cannot agree sing a duet."),
    ruling(
      "Several pogs at once",
      "Their owner decides for each pog that was seen, and restacks the others. A pog exiled this way is worth no Secret.",
    ),
    ruling(
      "Exposing a seen pog",
      "During a Probe it joins that Probe's window and resolves with it. At other times it resolves straight away, and Espionage cannot touch it.",
    ),
    ruling(
      "Shown by a spectator or a screen",
      "Nobody is penalised. Shuffle the zone, and have a judge note any fix that you agree, or the duet.",
    ),
  ],
};
