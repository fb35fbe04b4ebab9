// The projector view: one task at a time, with its clip, and its answers on request.

import { Clips } from "./clips.js";
import { byId, element, mount, redraw, setText } from "./dom.js";
import { Hands } from "./hands.js";

const LONG_SENTENCE = 130;
// A presentation clicker sends Page Up and Page Down.
const KEYS = {
  arrowleft: "previous",
  pageup: "previous",
  arrowright: "next",
  pagedown: "next",
  p: "play",
  s: "slow",
  t: "through",
  a: "reveal",
  f: "fullScreen",
};

class Presenter {
  /** What is kept over a reload. `number` is that of the slide's first question. */
  place = { number: 0, through: false, unseen: false };
  /** How many of the slide's answers are shown. */
  revealed = 0;

  constructor(root, { quiz }) {
    const ui = (this.ui = byId(root));
    this.storageKey = `qgen-presenter-${quiz}`;
    Object.assign(this.place, JSON.parse(localStorage.getItem(this.storageKey)));
    this.clips = new Clips(ui.screen, () => this.#draw());
    this.hands = new Hands(ui.hands);
    const actions = {
      previous: () => this.#goTo(this.position - 1),
      next: () => {
        this.#goTo(this.position + 1);
        this.#playOn();
      },
      play: () => (this.clips.playing ? this.clips.stop() : this.clips.play(this.slide.clip)),
      through: () => {
        this.place.through = !this.place.through;
        this.clips.stop();
        this.#playOn();
      },
      rest: () => this.clips.play({ ...this.lesson.viewing, start: this.slide.clip.end }),
      slow: () => (this.clips.slow = !this.clips.slow),
      reveal: () => (this.revealed = (this.revealed + 1) % (this.slide.rows.length + 1)),
      picture: () => (this.place.unseen = !this.place.unseen),
      fullScreen: () =>
        document.fullscreenElement ? document.exitFullscreen() : ui.stage.requestFullscreen(),
    };
    for (const [name, action] of Object.entries(actions)) ui[name].onclick = () => this.#act(action, ui[name]);
    addEventListener("keydown", this.#press);
  }

  get position() {
    return Math.max(this.lesson.slides.findLastIndex((slide) => slide.rows[0].number <= this.place.number), 0);
  }

  get slide() {
    return this.lesson.slides[this.position];
  }

  update(lesson, send) {
    this.hands.update(lesson.hands, send);
    this.lesson = lesson;
    this.clips.use(lesson.media);
    this.#draw();
  }

  close() {
    removeEventListener("keydown", this.#press);
    this.clips.close();
  }

  #act(action, button) {
    action();
    localStorage.setItem(this.storageKey, JSON.stringify(this.place));
    this.#draw();
    if (button.disabled || button.hidden || !button.isConnected) this.ui.stage.focus();
  }

  #press = (event) => {
    const button = this.ui[KEYS[event.key.toLowerCase()]];
    if (!button || button.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    button.click();
  };

  #goTo(position) {
    this.clips.stop();
    this.place.number = this.lesson.slides[position].rows[0].number;
    this.revealed = 0;
  }

  /** The slide so many steps away, if it is of the same part. */
  #neighbour(step) {
    const other = this.lesson.slides[this.position + step];
    return other?.part === this.slide.part ? other : null;
  }

  /** Elsewhere, playing on unasked would say the answer before the class has tried. */
  get #canPlayThrough() {
    const { slide, lesson } = this;
    const hasPlayer = Object.keys(lesson.media).length > 0;
    return hasPlayer && slide.clip?.start != null && slide.kind !== "story" && slide.needs_sound;
  }

  /** From the end of the last gap's sentence to the end of this one's. */
  #playOn() {
    if (!this.place.through || !this.#canPlayThrough) return;
    const { clip } = this.slide;
    const reached = this.#neighbour(-1)?.clip.end ?? this.lesson.viewing.start;
    this.clips.play({ ...clip, start: Math.min(reached, clip.start) });
  }

  #draw() {
    const { ui, lesson, clips, position, slide, place, revealed } = this;
    setText(ui.title, lesson.title);
    setText(ui.credit, lesson.credit);
    setText(ui.rule, slide.rule);
    setText(ui.instructions, slide.instructions);
    setText(ui.position, `${position + 1} of ${lesson.slides.length}`);
    setText(ui.play, clips.playing ? "■ Stop" : slide.kind === "story" ? "▶ Play the video" : "▶ Play sentence");
    setText(ui.reveal, revealed === slide.rows.length ? "Hide answer" : revealed ? "Next answer" : "Show answer");
    setText(ui.silence, slide.needs_sound && !clips.canPlay(slide.clip) ? this.#adviceOnSilence() : "");
    ui.previous.disabled = position === 0;
    ui.next.disabled = position === lesson.slides.length - 1;
    ui.play.hidden = ui.slow.hidden = !clips.canPlay(slide.clip);
    ui.through.hidden = !this.#canPlayThrough;
    ui.rest.hidden = ui.through.hidden || !place.through || this.#neighbour(1) || slide.clip.end >= lesson.viewing.end;
    ui.picture.hidden = !Object.keys(lesson.media).length;
    ui.slow.ariaPressed = clips.slow;
    ui.through.ariaPressed = place.through;
    ui.picture.ariaPressed = place.unseen;
    ui.screen.classList.toggle("unseen", place.unseen);
    ui.slide.dataset.kind = slide.kind;
    ui.slide.classList.toggle("playing", Boolean(clips.playing));
    this.hands.show(slide.rows[Math.max(revealed - 1, 0)].number);
    this.#drawParts();
    this.#drawTask();
  }

  #adviceOnSilence() {
    const cause =
      this.slide.clip?.start == null
        ? "This text has no times, so QGen cannot play it."
        : "There is no sound yet: add the video’s link or a recording in Review, under Video details.";
    return `${cause} For now, play the video yourself or read the text aloud.`;
  }

  #drawParts() {
    const { slides } = this.lesson;
    const openers = slides.filter((slide, at) => slide.heading && slide.part !== slides[at - 1]?.part);
    redraw(this.ui.parts, [openers, this.slide.part], () =>
      openers.map((opener) => {
        const button = element("button", { "aria-pressed": opener.part === this.slide.part }, opener.heading);
        const position = () => this.lesson.slides.findIndex((slide) => slide.part === opener.part);
        button.onclick = () => this.#act(() => this.#goTo(position()), button);
        return button;
      }),
    );
  }

  #drawTask() {
    const { ui, slide, revealed } = this;
    const isList = slide.rows.length > 1;
    const [first] = slide.rows;
    redraw(ui.sentence, [slide, revealed], () => slide.rows.map((row, at) => drawRow(row, at < revealed, isList)));
    ui.sentence.classList.toggle("long", first.before.length + first.after.length > LONG_SENTENCE);
    const others = first.other_answers.length ? `Also right: ${first.other_answers.join(", ")}.` : "";
    setText(ui.others, revealed && !isList ? `${others} ${first.reason}`.trim() : "");
    ui.options.classList.toggle("lettered", slide.lettered);
    const right = slide.rows.slice(0, revealed).flatMap((row) => row.right_options);
    redraw(ui.options, [slide, revealed], () =>
      slide.options.map((word) => element("li", { class: right.includes(word) ? "right" : "" }, word)),
    );
  }
}

function drawRow(row, isRevealed, isInList) {
  return element(
    "p",
    {},
    element("span", { class: "number" }, String(row.number)),
    row.before,
    isRevealed
      ? element("span", { class: "blank revealed" }, (isInList && row.right_letters) || row.answer)
      : element("span", { class: "blank", role: "img", "aria-label": "gap" }, "\u00a0"),
    row.hint && !isRevealed ? element("span", { class: "hint" }, ` (${row.hint})`) : "",
    row.after,
  );
}

export default mount(Presenter);
