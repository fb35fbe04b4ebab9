// The transcript editor: joins the teacher's clicks and keys to the draft, and the draft to the server.

import { Clips } from "./clips.js";
import { COMMANDS, commandFor } from "./commands.js";
import { byId, element, mount, redraw, setText } from "./dom.js";
import { Draft } from "./draft.js";
import { newId, Outbox } from "./outbox.js";
import { drawPanel } from "./panel.js";
import { Transcript } from "./transcript.js";
import { slice } from "./words.js";

function placeOf(target) {
  const word = target.closest(".word") ?? target.closest(".gap")?.querySelector(".word");
  const id = target.closest(".sentence")?.dataset.id;
  return id && { id, at: word ? Number(word.dataset.at) : null };
}

class Editor {
  constructor(root, data) {
    this.ui = byId(root);
    this.outbox = new Outbox(data.quiz, {
      onSaved: (saved) => this.#load(saved),
      onTrouble: (problem) => this.#report(problem),
      onStale: () => this.rerunPage(),
    });
    this.draft = new Draft(this.outbox);
    this.clips = new Clips(this.ui.screen, () => this.#draw());
    this.transcript = new Transcript(this.ui.transcript);
    this.gapToOpen = data.open_gap;
    this.#listen();
  }

  update(page, setTriggerValue) {
    this.rerunPage = () => setTriggerValue("stale", true);
    this.page = page;
    this.clips.use(page.media);
    this.outbox.address = page.address;
    this.outbox.send();
  }

  close() {
    this.outbox.close();
    this.clips.close();
  }

  openCaption() {
    this.correcting = this.draft.sentence;
    if (!this.correcting) return;
    this.ui.caption.value = this.correcting.text;
    this.ui.captionDialog.showModal();
  }

  cancel() {
    this.draft.moving = null;
    this.clips.stop();
    this.ui.captionDialog.close();
    this.#returnToText();
  }

  #load(saved) {
    const { draft } = this;
    const changed = saved.page_version !== draft.saved?.page_version;
    if (changed && saved.page_version !== this.page.page_version) this.rerunPage();
    draft.load(saved);
    const opened = draft.gaps.find((gap) => gap.id === this.gapToOpen);
    this.gapToOpen = null;
    draft.pointAtGap(opened);
    this.ui.editor.hidden = false;
    this.#report(saved.problem);
    if (opened) requestAnimationFrame(() => this.#returnToText("center"));
  }

  #report(problem) {
    if (problem) this.problem = problem;
    this.#draw();
  }

  #listen() {
    const { ui, draft } = this;
    const keepPanelBelowToolbar = () => ui.editor.style.setProperty("--top", `${ui.top.offsetHeight}px`);
    new ResizeObserver(keepPanelBelowToolbar).observe(ui.top);
    ui.editor.onkeydown = (event) => {
      // Streamlit's own shortcuts cannot see into the component, and would fire while typing.
      event.stopPropagation();
      const command = commandFor(event);
      if (!command || ui.captionDialog.open) return;
      event.preventDefault();
      this.#run(command);
    };
    ui.editor.onclick = ({ target }) => {
      const button = target.closest("[data-do]");
      if (button) this.#run(button.dataset.do, button.value);
    };
    ui.transcript.onmousedown = (event) => {
      this.pressed = event.button === 0 && placeOf(event.target);
      if (event.shiftKey || event.detail > 1 || event.target.matches("button")) event.preventDefault();
    };
    ui.transcript.onmouseup = (event) => this.pressed && this.#click(event);
    ui.level.onchange = () => this.#editGap("SetLevel", { level: ui.level.value || null });
    ui.newAnswer.onchange = () => {
      const answer = ui.newAnswer.value.trim();
      ui.newAnswer.value = "";
      if (answer) this.#editGap("AcceptAnswer", { answer });
    };
    ui.distractors.onchange = ({ target }) => {
      const position = [...ui.distractors.children].indexOf(target);
      this.#editGap("SetDistractor", { position, word: target.value });
    };
    ui.caption.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      ui.captionForm.requestSubmit();
    };
    ui.captionForm.onsubmit = () => {
      const { id, text } = this.correcting;
      if (ui.caption.value !== text)
        draft.edit("Correct", { sentence_id: id, old_text: text, text: ui.caption.value });
      this.#draw();
    };
    ui.captionDialog.onclose = () => this.#returnToText();
  }

  #editGap(action, fields) {
    this.draft.editGap(action, fields);
    this.#draw();
  }

  #run(command, value) {
    const [before, focused] = [JSON.stringify(this.draft.cursor), this.ui.editor.querySelector(":focus")];
    this.problem = this.clickedGap = null;
    COMMANDS[command](this, value);
    this.#draw();
    const focusLost = !focused?.checkVisibility() || focused.disabled;
    if (this.ui.captionDialog.open) return;
    if (focusLost || this.draft.moving) this.ui.transcript.focus({ preventScroll: true });
    if (before === JSON.stringify(this.draft.cursor)) return;
    this.transcript.reveal();
    this.#announce();
  }

  #click({ target, shiftKey }) {
    const { draft, pressed } = this;
    const place = placeOf(target);
    this.pressed = this.problem = null;
    if (place?.id !== pressed.id) return;
    // First, so that a half-typed answer is saved to the gap it was typed for.
    this.ui.transcript.focus({ preventScroll: true });
    const anchor = shiftKey && draft.cursor?.id === place.id ? draft.word?.start : pressed.at;
    const staysInSentence = place.at === null && draft.cursor?.id === place.id;
    if (!staysInSentence) draft.pointAt(place.id, place.at ?? draft.gapsIn(place)[0]?.start);
    if (target.matches(".time")) this.clips.toggle(draft.sentence);
    else if (target.matches(".unblank")) draft.editGap("Reject");
    else if (place.at !== null) this.#clickWord(anchor ?? place.at, place.at);
    this.clickedGap = place.at === null ? null : draft.gap?.id;
    this.#draw();
  }

  // A first click on a gap opens it, so that looking at a suggestion does not reject it.
  #clickWord(anchor, at) {
    const { draft } = this;
    getSelection().removeAllRanges();
    if (anchor !== at && !draft.moving) draft.blankPhrase(anchor, at);
    else if (draft.moving || !draft.gap || draft.gap.id === this.clickedGap) draft.toggle();
  }

  #returnToText(block) {
    this.ui.transcript.focus({ preventScroll: true });
    this.transcript.reveal(block);
  }

  #announce() {
    const { gap, word, sentence } = this.draft;
    const text = word ? slice(sentence.text, word.start, word.end) : "";
    setText(this.ui.spoken, gap ? `Gap ${gap.number}, ${gap.state}: ${gap.answer}. ${sentence.text}` : text);
  }

  #draw() {
    if (!this.draft.saved) return;
    this.transcript.draw(this.draft, this.clips, this.page);
    drawPanel(this.ui, this.draft, this.clips);
    this.#drawToolbar();
    this.#drawNotices();
  }

  #drawToolbar() {
    const { ui, draft, clips } = this;
    const [count, waiting] = [draft.gaps.length, draft.suggestions.length];
    setText(ui.count, `${count} ${count === 1 ? "gap" : "gaps"}${waiting ? `, ${waiting} to review` : ""}`);
    setText(ui.play, clips.playing && clips.playing.id === draft.sentence?.id ? "■ Stop" : "▶ Play sentence");
    ui.play.hidden = ui.slow.hidden = !clips.canPlay(draft.sentences[0]);
    ui.play.disabled = !draft.sentence;
    ui.playCaption.hidden = !clips.canPlay(draft.sentence);
    ui.slow.ariaPressed = clips.slow;
    ui.nextGap.disabled = ui.previousGap.disabled = ui.begin.disabled = !count;
    ui.acceptAll.disabled = !waiting;
    ui.undo.disabled = !draft.saved.last_edit && !this.outbox.edits.length;
    ui.undo.title = `Undo: ${draft.saved.last_edit} (Ctrl+Z)`;
    ui.picksLegend.hidden = !Object.keys(this.page.picks).length;
  }

  #drawNotices() {
    const { ui, draft } = this;
    setText(ui.problem, this.problem ?? "");
    ui.moving.hidden = !draft.moving;
    ui.transcript.classList.toggle("placing", Boolean(draft.moving));
    setText(ui.movingText, `Choose the new word for the gap “${draft.moving?.answer}”.`);
    redraw(ui.unanchored, draft.unanchored, () =>
      draft.unanchored.map(({ id, answer }) =>
        element(
          "p",
          { class: "note" },
          `The gap “${answer}” lost its words when the caption changed.`,
          element("button", { "data-do": "place", value: id }, "Put it on a word"),
          element("button", { "data-do": "dismiss", value: id }, "Remove it"),
        ),
      ),
    );
    const { lost, edits } = this.outbox;
    setText(ui.status, lost ? "Not connected" : edits.length ? "Saving…" : "Saved");
    ui.lost.hidden = !lost;
  }
}

export default mount(Editor);
