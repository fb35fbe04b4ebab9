// A gap's other answers: where each stands, between what QGen found and what the teacher decided.

import { sameWord } from "./words.js";

// The teacher's word comes first.
const STANDINGS = ["also_accept", "ruled_out", "keyed", "open", "hinted"];

/** Each answer once, in an order that no decision changes. */
export function answersOf(gap) {
  const answers = [];
  for (const standing of STANDINGS)
    for (const word of gap[standing])
      if (!answers.some((other) => sameWord(other.word, word))) answers.push({ word, standing });
  return answers.sort((one, other) => one.word.localeCompare(other.word));
}

/** Whether an answer waits for the teacher. In a gap of their own, a hint of letters is only a stopgap. */
export function isInDoubt({ standing }, gap) {
  return standing === "open" || (standing === "hinted" && gap.state === "added");
}

export const hasDoubts = (gap) => answersOf(gap).some((answer) => isInDoubt(answer, gap));
