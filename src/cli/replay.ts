import type { Command } from "commander";
import { SEATS } from "../common/seat.ts";
import { counted } from "../common/words.ts";
import type { Replay } from "../rules/game/record.ts";
import { addCommand, columns, jsonOption, print, withFile } from "./shared.ts";

export function addReplayCommand(program: Command): void {
  addCommand(program, "replay <file>", "play a game record, one step a line", "replay game.jsonl --json")
    .addOption(jsonOption())
    .action(async (file: string, { json }: { json?: boolean }) => {
      const { replayRecord } = await import("../rules/game/record.ts");
      const result = await withFile(file, replayRecord);
      print(json, result, () => describe(result));
    });
}

function describe(result: Replay): string {
  const piles = SEATS.map((seat) => [seat, ...Object.values(result[seat])]);
  const how = result.fullInvestigation ? " by Full Investigation" : "";
  return [
    columns([["Player", "Field", "Dossier", "Burned", "Secrets", "Life"], ...piles]),
    result.winner ? `Player ${result.winner} wins${how} with ${counted(result.secrets, "Secret")}.` : "No winner.",
    ...result.refused.map(({ line, reason }) => `Line ${line} was refused: ${reason}`),
  ].join("\n");
}
