import { counted, listed } from "../../wording.js";
import { HipInput } from "./input.js";

/** @import { GameModule } from "../index.js" */

/** @type {GameModule} */
export const hip = {
  name: "Hip Solitaire",
  forward: {
    goal: "Step into a square to capture its far corner. Leave three pieces.",
    prompt: "Choose a piece, then the cell to step to.",
    left: (count) => `${counted(count, "piece")} left`,
    describe: ({ move, removed }) => `${move} captures ${listed(removed)}.`,
    advise: (move) => `Play ${move}.`,
    arrivals: (move) => [move.slice(-2)],
  },
  hasPar: true,
  format: { help: "One row to a line: x for a piece, a dot for an empty cell. Up to 8 by 8.", example: "x.x.\n....\nx..x" },
  allowance: () => "",
  keys: async () => [],
  lesson: () => [
    {
      text: "Tap or drag a piece one step, straight or diagonally, to an empty cell. It must land on the fourth corner of a square: here only the step to the left does.",
      position: "x.x./..../x..x",
      marks: [["chosen", ["d1"]], ["target", ["c1", "c2", "d2"]]],
    },
    {
      text: "The piece at the corner opposite yours is captured. If you complete several squares at once, each of them captures.",
      position: "..x./..../x.x.",
      marks: [["moved", ["c1"]], ["removed", ["a3"]]],
      squares: [["c1", "a1", "a3", "c3"]],
    },
    {
      text: "Squares can have any size and any tilt. Every step must capture. Get down to three pieces and you win.",
      position: "..../x.../...x/.x..",
      marks: [["moved", ["b1"]], ["removed", ["c4"]]],
      squares: [["b1", "a3", "c4", "d2"]],
    },
  ],
  input: (table) => new HipInput(table),
};
