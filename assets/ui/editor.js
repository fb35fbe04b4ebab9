// The transcript editor: joins the teacher's clicks and keys to the draft, and the draft to the server.

import { hasDoubts } from "./answers.js";
import { CaptionDialog } from "./caption.js";
import { Clips } from "./clips.js";
import { COMMANDS, commandFor } from "./commands.js";
import { keepConnectionDialogAway } from "./connection.js";
import { byId, mount, setText } from "./dom.js";
import { Draft } from "./draft.js";
import { drawNotices, trouble } from "./notices.js";
import { outboxOf } from "./outbox.js";
import { Panel } from "./panel.js";
import { Transcript } from "./transcript.js";
import { slice } from "./words.js";

function placeOf(target) {
  const word = target.closest(".word") ?? target.closest(".gap")?.querySelector(".word");
  const id = target.closest(".sentence")?.dataset.id;
  return id && { id, at: word ? Number(word.dataset.at) : null };
}

class Editor {
  #lifetime = new AbortController();

  constructor(root, data) {
    this.ui = byId(root);
    this.outbox = outboxOf(data.quiz);
    this.draft = new Draft(this.outbox);
    this.clips = new Clips(this.ui.screen, () => this.#draw());
    this.transcript = new Transcript(this.ui.transcript);
    this.panel = new Panel(this.ui, this.draft, () => this.#draw());
    this.caption = new CaptionDialog(this.ui, this.draft, this.#lifetime.signal, () => {
      this.#draw();
      this.#returnToText();
    });
    this.gapToOpen = data.open_gap;
    this.outbox.listener = this.listener = {
      known: () => this.draft.known,
      onSaved: (saved) => this.#load(saved),
      onChange: () => this.#draw(),
      onStale: () => this.rerunPage(),
      onLeaving: () => this.panel.commit(),
    };
    keepConnectionDialogAway(this.#lifetime.signal);
    this.#listen();
  }

  update(page, setTriggerValue) {
    this.rerunPage = () => setTriggerValue("stale", true);
    this.page = page;
    this.draft.timeRange = page.time_range;
    this.clips.use(page.media);
    this.outbox.address = page.address;
    this.outbox.send();
  }

  close() {
    this.panel.commit();
    if (this.outbox.listener === this.listener) this.outbox.listener = null;
    this.#lifetime.abort();
    this.clips.close();
  }

  cancel() {
    this.draft.moving = null;
    this.clips.stop();
    this.ui.captionDialog.close();
    this.#returnToText();
  }

  #load(saved) {
    const { draft } = this;
    const isFirst = !draft.saved;
    const changed = saved.page_version !== draft.saved?.page_version;
    if (changed && saved.page_version !== this.page.page_version) this.rerunPage();
    draft.load(saved);
    if (isFirst) draft.pointAtGap(draft.gaps.find((gap) => gap.id === this.gapToOpen));
    this.#draw();
    if (isFirst) requestAnimationFrame(() => this.#takeTheKeys());
  }

  /** The keys work as soon as the page opens, unless the teacher has already begun on its controls. */
  #takeTheKeys() {
    if (document.activeElement.matches("input, textarea, [role=dialog] *, [role=dialog]")) return;
    this.ui.transcript.focus({ preventScroll: true, focusVisible: false });
    this.transcript.reveal("center");
  }

  #listen() {
    const { ui } = this;
    const keepPanelBelowToolbar = () => ui.editor.style.setProperty("--top", `${ui.top.offsetHeight}px`);
    new ResizeObserver(keepPanelBelowToolbar).observe(ui.top);
    ui.editor.onkeydown = (event) => {
      // Streamlit's own shortcuts cannot see into the component, and would fire while typing.
      event.stopPropagation();
      const command = commandFor(event);
      if (!command || this.caption.isOpen) return;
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
  }

  #run(command, value) {
    const before = JSON.stringify(this.draft.cursor);
    COMMANDS[command](this, value);
    this.#draw();
    const focused = this.ui.editor.querySelector(":focus");
    const focusLost = !focused?.checkVisibility() || focused.disabled;
    if (this.caption.isOpen) return;
    if (focusLost || this.draft.moving) this.ui.transcript.focus({ preventScroll: true });
    if (before === JSON.stringify(this.draft.cursor)) return;
    this.transcript.reveal();
    this.#announce();
  }

  #click({ target, shiftKey }) {
    const { draft, pressed } = this;
    const place = placeOf(target);
    this.pressed = null;
    if (place?.id !== pressed.id) return;
    // First, so that a half-typed answer is saved to the gap it was typed for.
    this.ui.transcript.focus({ preventScroll: true });
    const anchor = shiftKey && draft.cursor?.id === place.id ? draft.word?.start : pressed.at;
    const staysInSentence = place.at === null && draft.cursor?.id === place.id;
    if (!staysInSentence) draft.pointAt(place.id, place.at ?? draft.gapsIn(place)[0]?.start);
    if (target.matches(".time")) this.clips.toggle(draft.sentence);
    else if (target.matches(".pencil")) this.caption.open();
    else if (target.matches(".unblank")) draft.editGap("Reject");
    else if (place.at !== null) this.#clickWord(anchor ?? place.at, place.at);
    this.#draw();
  }

  // A click on a gap only opens it, however often it is made.
  #clickWord(anchor, at) {
    const { draft } = this;
    getSelection().removeAllRanges();
    if (anchor !== at && !draft.moving) draft.blankPhrase(anchor, at);
    else if (draft.moving || !draft.gap) draft.toggle();
  }

  #returnToText() {
    this.ui.transcript.focus({ preventScroll: true });
    this.transcript.reveal();
  }

  #announce() {
    const { gap, word, sentence } = this.draft;
    const text = word ? slice(sentence.text, word.start, word.end) : "";
    setText(this.ui.spoken, gap ? `Gap ${gap.number}, ${gap.state}: ${gap.answer}. ${sentence.text}` : text);
  }

  #draw() {
    const { ui, draft, clips } = this;
    setText(ui.notLoaded, draft.saved ? "" : trouble(this.outbox));
    if (!draft.saved) return;
    ui.editor.hidden = false;
    ui.transcript.classList.toggle("placing", Boolean(draft.moving));
    this.transcript.draw(draft, clips, this.page);
    this.panel.draw(clips);
    this.#drawToolbar();
    drawNotices(ui, draft);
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
    const doubts = draft.gaps.filter(hasDoubts).length;
    setText(ui.nextDoubt, `! ${doubts} to check`);
    ui.nextDoubt.disabled = !doubts;
    for (const [direction, [next]] of Object.entries(draft.steps)) {
      ui[direction].disabled = !next;
      ui[direction].title = `${next?.name ?? ""} (${direction === "undo" ? "Ctrl+Z" : "Ctrl+Y"})`.trim();
    }
    ui.picksLegend.hidden = !Object.keys(this.page.picks).length;
  }
}

export default mount(Editor);
