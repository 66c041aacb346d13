import type { Moment } from "../../common/actor.ts";
import { accept, refuse } from "../../common/outcome.ts";
import { changePlayer, findPlayer } from "../tournament/players.ts";
import type { TournamentDecision } from "../tournament/state.ts";
import { arrive, comeBack } from "./arrival.ts";
import { answerClaim, claimName, releaseClaim, signUp, stopAsking, takeOver } from "./claims.ts";
import type { PhonesCommand, PhonesCommandOf } from "./commands.ts";
import { inTournament, type PhonesDecision, phonesFacts } from "./decision.ts";
import { castVote, handInList, handInPhoto, nameOwnDeck, sharePhoto, votesOnPaper } from "./gallery.ts";
import { lendSide } from "./seats.ts";
import { type PhonesAt, playerOn } from "./state.ts";

export const NO_NAME = "This phone holds no name. Open My page and choose yours.";

export function decidePhones(
  state: PhonesAt,
  command: PhonesCommand,
  { actor: { phone, away = false }, now }: Moment,
): PhonesDecision {
  switch (command.type) {
    case "registration":
      return phonesFacts({ type: "registration-set", openIn: command.open ? state.tournament.rounds.length : null });
    case "gallery":
      return phonesFacts({ type: "gallery-set", stage: command.stage });
    case "reset-claim":
    case "move-claim":
      return releaseClaim(state, command);
    case "answer-claim":
      return answerClaim(state, command);
    case "remove-players":
      return allOf(
        ...[...new Set(command.players)].map((player) =>
          changePlayer(state.tournament, { type: "remove-player", player }),
        ),
      );
    case "set-photo":
    case "paper-vote":
    case "paper-share":
      return onBehalf(state, command);
  }
  if (!phone) return refuse("Only a player's own phone can do that, from My page.");
  switch (command.type) {
    case "sign-up":
      return signUp(state, phone, command.name, now, away);
    case "claim":
      return claimName(state, phone, command.player, away);
    case "take-over":
      return takeOver(state, phone, command.ticket);
    case "stop-asking":
      return state.phones.asks.has(phone) ? phonesFacts(stopAsking(phone)) : accept([]);
  }
  const holder = playerOn(state, phone);
  if (!holder) return refuse(NO_NAME);
  const player = holder.id;
  switch (command.type) {
    case "lend":
      return lendSide(state, player, command.match, command.lent);
    case "pass-name":
      return phonesFacts({ type: "claim-set", player, phone, ticket: command.ticket });
    case "keep-name":
      return phonesFacts({ type: "claim-set", player, phone, ticket: null });
    case "arrive":
      return arrive(state.tournament, holder, away);
    case "leave":
      return allOf(changePlayer(state.tournament, { type: "drop", player }));
    case "come-back":
      return comeBack(state.tournament, holder);
    case "hand-in-list":
      return handInList(state, player, command.deck);
    case "hand-in-photo":
      return handInPhoto(state, player, command.photo);
    case "withdraw-photo":
      return handInPhoto(state, player, null);
    case "name-my-deck":
      return nameOwnDeck(state, player, command.title);
    case "share-photo":
      return sharePhoto(state, player, command.shared, false);
    case "vote":
      if (state.phones.paperVotes.has(player)) return refuse("A judge has entered your vote. Ask them to change it.");
      return castVote(state, player, command.choice);
  }
}

/** All of the decisions' facts, or else the first refusal. */
function allOf(...decisions: TournamentDecision[]): PhonesDecision {
  const facts = decisions.flatMap((decision) => (decision.ok ? decision.value : []));
  return decisions.find((decision) => !decision.ok) ?? accept(inTournament(...facts));
}

/** What a judge does for a player who has no phone. */
function onBehalf(
  state: PhonesAt,
  command: PhonesCommandOf<"set-photo" | "paper-vote" | "paper-share">,
): PhonesDecision {
  const { player } = command;
  const found = findPlayer(state.tournament, player);
  if (!found.ok) return found;
  switch (command.type) {
    case "set-photo": {
      const photo = command.photo === null ? null : { id: command.photo, own: false, shared: false };
      return phonesFacts({ type: "photo-set", player, photo });
    }
    case "paper-share":
      return sharePhoto(state, player, command.shared, true);
    case "paper-vote":
      if (!votesOnPaper(state, player)) return refuse(`${found.value.name} votes from their own phone.`);
      return castVote(state, player, command.choice);
  }
}
