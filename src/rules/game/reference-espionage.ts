import { about, type Chapter, decisive, type HouseValues, printed, ruling } from "./reference-rule.ts";

export function espionageRules({ cardsThat }: HouseValues): Chapter {
  const [expose, believe, either] = [cardsThat("expose"), cardsThat("believe"), cardsThat("believe", "expose")];
  const [exchange, choose] = [cardsThat("exchange"), cardsThat("choose")];
  return {
    title: "Espionage",
    rules: [
      printed(
        "Two windows",
        "Espionage on your X-Files Cards works during either player's Probe: before the strike, or after it and before any choice is made. Once effects start to resolve, it is too late.",
      ),
      printed(
        "The mini-stack",
        "In each window, abilities wait on a stack of their own and the last one used resolves first. Each can be answered, but only by more Espionage.",
      ),
      printed(
        "Exposed by Espionage",
        "A Mystery Exposed by a card, without the slammer, is worth a Secret like any other.",
      ),
      printed(
        "Choosing for the opponent",
        "Making a Mystery's choices by Espionage gives you neither its Secret nor its token. Those stay with its exposer.",
      ),
      ...about(
        believe,
        printed(
          `${believe}'s extra Believe`,
          `${believe} lets you Believe again in the middle of a Probe, on either player's turn.`,
        ),
      ),
      ruling(
        "How often",
        "Each permanent's Espionage works once a turn, and is used up as soon as it is activated. A second or nested Probe in that turn does not bring it back.",
      ),
      ruling(
        "Copies, recasting and theft",
        "Every permanent has its own use. Leaving play and coming back renews it, and changing controller does not. Being tapped or summoning sick does not matter. Apply the legend rule if the card prints it.",
      ),
      ruling("Add 3 opens no window", "Espionage needs a Probe. It cannot be used on a plain Add 3."),
      ruling(
        "Who goes first",
        "The player whose turn it is, even in the other player's Probe. When both pass, the top ability resolves or, with none waiting, the window closes.",
      ),
      ruling("The pog has gone", "An ability aimed at a pog that has since left does nothing, and is still used up."),
      ...about(
        believe,
        ruling(
          `${believe} Probes after the strike`,
          "Leave the face-up pogs aside, restack the others and play a whole Probe, with both its windows. Once it has resolved, the outer Probe's window opens again.",
        ),
        ruling(
          `${believe} Probes before the strike`,
          "Play the inner Probe to its end. The outer Probe then strikes whatever is left, if anything.",
        ),
        ruling(
          `${believe} adds after the strike`,
          "The new pogs wait in a stack of their own until the final shuffle. Another nested Probe would strike that stack alone.",
        ),
      ),
      ...about(
        either,
        decisive(
          `${either} in the opponent's Probe`,
          "The card may be used, on your own Field and Dossier. A pog that it Exposes directly resolves with that Probe and is your Secret. When both players have Exposed pogs, the active player chooses first and their effects resolve last.",
        ),
      ),
      ...about(
        expose,
        ruling(`${expose} with an empty Field`, "The card may be used and is then spent, but Exposes nothing."),
      ),
      ...about(
        exchange,
        ruling(
          `${exchange} with few pogs`,
          "The card looks at three face-down pogs, or all if there are fewer, and exchanges no more than the Field holds. Draw the new pogs before shuffling the old ones into the Field. Both zones keep their size.",
        ),
      ),
      ...about(
        choose,
        ruling(
          `${choose} before the strike`,
          "The card's controller alone sees one random pog, and the Dossier is shuffled. They make its choices if this Probe, or one inside it, Exposes it. Among identical pogs, that means one of its kind.",
        ),
        ruling(`${choose} twice on one pog`, "The choices go to the ability that resolved later."),
      ),
    ],
  };
}
