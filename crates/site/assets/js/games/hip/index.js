import { listed } from "../../wording.js";
import { say } from "../../words.js";
import { HipInput } from "./input.js";

/** @import { GameModule } from "../index.js" */

/** @type {GameModule} */
export const hip = {
  forward: {
    phrases: "hip",
    describe: ({ move, removed }) => say("hip-played", { move, cells: listed(removed) }),
    advise: (move) => say("hip-advice", { move }),
    arrivals: (move) => [move.slice(-2)],
  },
  hasPar: true,
  example: "x.x.\n....\nx..x",
  keys: async () => [],
  lesson: () => [
    {
      text: say("hip-lesson-step"),
      position: "x.x./..../x..x",
      marks: [["chosen", ["d1"]], ["target", ["c1", "c2", "d2"]]],
    },
    {
      text: say("hip-lesson-capture"),
      position: "..x./..../x.x.",
      marks: [["moved", ["c1"]], ["removed", ["a3"]]],
      squares: [["c1", "a1", "a3", "c3"]],
    },
    {
      text: say("hip-lesson-win"),
      position: "..../x.../...x/.x..",
      marks: [["moved", ["b1"]], ["removed", ["c4"]]],
      squares: [["b1", "a3", "c4", "d2"]],
    },
  ],
  input: (table) => new HipInput(table),
};
