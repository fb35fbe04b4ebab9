// The panel beside the transcript: all about the gap and the sentence at the cursor.

import { answersOf, isInDoubt } from "./answers.js";
import { element, redraw, setText } from "./dom.js";
import { Field } from "./field.js";
import { oneLine, slice } from "./words.js";

const ORIGINS = { suggested: "Suggested", accepted: "Accepted", added: "Your own gap" };
const REMARKS = { open: "marked wrong now", hinted: "the hint rules it out" };

/** Pressing the teacher's own decision again takes it back. */
function answerRow({ word, standing, inDoubt }) {
  const choice = (text, label, command, isOwn, isPressed) => {
    const attributes = { class: "small", value: word, "aria-label": label, "aria-pressed": isPressed };
    return element("button", { ...attributes, "data-do": isOwn ? "reconsider" : command }, text);
  };
  const [fits, doesNot] = [standing === "also_accept", standing === "ruled_out"];
  const remark = REMARKS[standing] ? element("small", { class: "muted" }, REMARKS[standing]) : "";
  return element(
    "li",
    { class: `${standing}${inDoubt ? " doubt" : ""}` },
    element("span", {}, element("span", { class: "other" }, word), " ", remark),
    choice("Accept", `Accept ${word} too`, "acceptAnswer", fits, fits || standing === "keyed"),
    choice("Doesn’t fit", `Doesn’t fit: ${word}`, "ruleOut", doesNot, doesNot),
  );
}

export class Panel {
  constructor(ui, draft, onEdit) {
    this.ui = ui;
    this.draft = draft;
    const field = (input, action, fieldsOf) =>
      new Field(input, (gap, text) => {
        const typed = oneLine(text);
        const fields = fieldsOf(typed, gap);
        if (fields) draft.editGap(action, fields, gap, typed);
        queueMicrotask(onEdit);
      });
    this.newAnswer = field(ui.newAnswer, "AcceptAnswer", (answer) => answer && { answer });
    this.hint = field(ui.hint, "SetHint", (hint, gap) => hint !== (gap.own_hint ?? gap.hint) && { hint });
    this.options = [...ui.options.children].map((input, position) =>
      field(
        input,
        "SetDistractor",
        (word, { options }) => word !== (options[position] ?? "") && { position, word, shown: options },
      ),
    );
    ui.level.onchange = () => {
      draft.editGap("SetLevel", { level: ui.level.value || null });
      onEdit();
    };
  }

  /** Save whatever is half typed. */
  commit() {
    for (const field of [this.newAnswer, this.hint, ...this.options]) field.commit();
  }

  draw(clips) {
    const { ui, draft } = this;
    const { gap, word, sentence } = draft;
    this.newAnswer.show(gap);
    this.hint.show(gap, gap?.own_hint ?? gap?.hint);
    this.options.forEach((field, position) => field.show(gap, gap?.options[position]));
    ui.welcome.hidden = Boolean(sentence);
    ui.gapCard.hidden = !gap;
    ui.wordCard.hidden = !word || Boolean(gap);
    ui.clip.hidden = !clips.canPlay(sentence);
    if (gap) this.#drawGap(gap);
    else if (word) this.#drawWord(slice(sentence.text, word.start, word.end));
    if (ui.clip.hidden) return;
    setText(ui.clipStart, `Clip starts at ${sentence.start.toFixed(1)} s`);
    setText(ui.clipEnd, `Clip ends at ${sentence.end.toFixed(1)} s`);
  }

  #drawGap(gap) {
    const { ui, draft } = this;
    const suggested = gap.state === "suggested";
    setText(ui.answer, `${gap.number}. ${gap.answer}`);
    setText(ui.origin, ORIGINS[gap.state]);
    setText(ui.reject, suggested ? "Reject" : "Remove");
    // Not hidden, or Remove would slide under a pointer that is clicking through the suggestions.
    ui.accept.disabled = !suggested;
    ui.growLeft.disabled = !draft.wordBeside(gap, -1);
    ui.growRight.disabled = !draft.wordBeside(gap, 1);
    ui.shrinkLeft.hidden = ui.shrinkRight.hidden = draft.wordsIn(gap).length < 2;
    setText(ui.practises, gap.practises && `Practises: ${gap.practises}`);
    setText(ui.reason, gap.reason);
    setText(ui.band, gap.teacher_level ?? gap.band ?? "…");
    setText(
      ui.bandReasons,
      gap.band ? gap.band_reasons.join(" · ") : "Working out the level and other answers…",
    );
    ui.level.value = gap.teacher_level ?? "";
    ui.usualHint.hidden = gap.own_hint === null;
    ui.noHint.hidden = !(gap.own_hint ?? gap.hint);
    const answers = answersOf(gap).map((answer) => ({ ...answer, inDoubt: isInDoubt(answer, gap) }));
    const asks = answers.some(({ inDoubt }) => inDoubt);
    setText(ui.answersLabel, asks ? "Would these be right too?" : "Other answers");
    this.#drawAnswers(answers);
  }

  /** The button that was pressed keeps the focus, though its row is drawn again. */
  #drawAnswers(answers) {
    const { answers: list } = this.ui;
    const buttons = () => [...list.querySelectorAll("button")];
    const focused = list.querySelector(":focus")?.ariaLabel;
    redraw(list, answers, () => answers.map(answerRow));
    if (focused)
      buttons()
        .find(({ ariaLabel }) => ariaLabel === focused)
        ?.focus();
  }

  #drawWord(word) {
    setText(this.ui.notAGap, `“${word}” is not a gap.`);
    setText(this.ui.blank, this.draft.moving ? "Move the gap here" : "Blank it");
  }
}
