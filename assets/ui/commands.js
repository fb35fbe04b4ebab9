// Everything the teacher can do in the editor. A button names its command in `data-do`; keys are listed below.

import { hasDoubts } from "./answers.js";

const NUDGE_SECONDS = 0.25;

function acceptAll({ draft }) {
  if (draft.suggestions.length) draft.edit("AcceptAll", { gap_ids: draft.suggestions.map((gap) => gap.id) });
}

function correctAgain({ draft, outbox, caption }, key) {
  const { sentence_id, text } = outbox.refused.find(({ edit }) => edit.key === key).edit;
  if (!draft.sentenceCalled(sentence_id)) return;
  draft.pointAt(sentence_id);
  caption.open(text);
  outbox.dismiss(key);
}

function keepSlip({ draft }, index) {
  const { word } = draft.slips[index];
  draft.edit("ApproveWord", { word }, { about: word });
}

export const COMMANDS = {
  nextWord: ({ draft }) => draft.stepWord(1),
  previousWord: ({ draft }) => draft.stepWord(-1),
  nextSentence: ({ draft }) => draft.stepSentence(1),
  previousSentence: ({ draft }) => draft.stepSentence(-1),
  nextGap: ({ draft }) => draft.stepGap(1),
  previousGap: ({ draft }) => draft.stepGap(-1),
  nextDoubt: ({ draft }) => draft.stepGap(1, draft.gaps.filter(hasDoubts)),

  toggle: ({ draft }) => draft.toggle(),
  accept: ({ draft }) => draft.decide("Accept"),
  reject: ({ draft }) => draft.decide("Reject"),
  tooHard: ({ draft }) => draft.decide("TooHard"),
  acceptAll,
  undo: ({ draft }) => draft.step("undo"),
  redo: ({ draft }) => draft.step("redo"),

  grow: ({ draft }, side) => draft.grow(Number(side)),
  shrink: ({ draft }, side) => draft.shrink(Number(side)),
  stretchLeft: ({ draft }) => draft.stretch(-1),
  stretchRight: ({ draft }) => draft.stretch(1),
  move: ({ draft }) => (draft.moving = draft.gap),
  place: ({ draft }, id) => (draft.moving = draft.unanchored.find((gap) => gap.id === id)),
  dismiss: ({ draft }, id) => draft.edit("Reject", { gap_id: id }),

  acceptAnswer: ({ draft }, answer) => draft.editGap("AcceptAnswer", { answer }),
  ruleOut: ({ draft }, answer) => draft.editGap("RuleOut", { answer }),
  reconsider: ({ draft }, answer) => draft.editGap("Reconsider", { answer }),
  noHint: ({ draft }) => draft.editGap("SetHint", { hint: "" }),
  usualHint: ({ draft }) => draft.editGap("SetHint", { hint: null }),

  correct: ({ caption }) => caption.open(),
  correctAgain,
  dismissRefusal: ({ outbox }, key) => outbox.dismiss(key),
  mendSlip: ({ draft }, index) => draft.mend(draft.slips[index]),
  keepSlip,
  nudgeStart: ({ draft }, side) => draft.nudge({ start_by: side * NUDGE_SECONDS }),
  nudgeEnd: ({ draft }, side) => draft.nudge({ end_by: side * NUDGE_SECONDS }),

  play: ({ draft, clips }) => clips.toggle(draft.sentence),
  slow: ({ clips }) => (clips.slow = !clips.slow),
  cancel: (editor) => editor.cancel(),
};

const KEYS = {
  arrowright: "nextWord",
  arrowleft: "previousWord",
  arrowdown: "nextSentence",
  arrowup: "previousSentence",
  "shift+arrowright": "stretchRight",
  "shift+arrowleft": "stretchLeft",
  enter: "toggle",
  " ": "toggle",
  n: "nextGap",
  "shift+n": "previousGap",
  a: "accept",
  "shift+a": "acceptAll",
  x: "reject",
  delete: "reject",
  backspace: "reject",
  h: "tooHard",
  m: "move",
  e: "correct",
  p: "play",
  s: "slow",
  u: "undo",
  "ctrl+z": "undo",
  "shift+u": "redo",
  "ctrl+shift+z": "redo",
  "ctrl+y": "redo",
  escape: "cancel",
};

/** The name of the command that a key press stands for, if any. */
export function commandFor({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const typing = target.matches("input, textarea, select") && key !== "Escape";
  const pressing = target.matches("button, summary, a") && (key === "Enter" || key === " ");
  if (typing || pressing || altKey) return undefined;
  return KEYS[(ctrlKey || metaKey ? "ctrl+" : "") + (shiftKey ? "shift+" : "") + key.toLowerCase()];
}
