// Plays one sentence at a time. Nothing is fetched from the video's site until the first play.

import { element } from "./dom.js";
import { FilePlayer, YouTubePlayer } from "./players.js";

const SLOW_RATE = 0.75;
const WATCH_MS = 20;

export class Clips {
  slow = false;
  /** The sentence being played, if any. */
  playing = null;
  #media = {};
  #player = null;
  #failed = false;

  constructor(screen, onChange) {
    this.screen = screen;
    this.onChange = onChange;
  }

  /** `media` has a `file` or a `youtube` id, or neither. */
  use(media) {
    if (JSON.stringify(media) === JSON.stringify(this.#media)) return;
    this.close();
    this.#media = media;
    this.#failed = false;
  }

  get #embedded() {
    return Boolean(this.#media.file || this.#media.youtube) && !this.#failed;
  }

  canPlay(sentence) {
    return sentence?.start != null && Boolean(this.#media.file || this.#media.youtube || sentence.link);
  }

  toggle(sentence) {
    if (this.playing?.id === sentence?.id) this.stop();
    else this.play(sentence);
  }

  play(sentence) {
    if (!this.canPlay(sentence)) return;
    if (!this.#embedded) {
      if (sentence.link) open(sentence.link, "qgen-video", "noopener");
      return;
    }
    this.#player ??= this.#load();
    this.playing = sentence;
    this.#player.play(sentence.start, this.slow ? SLOW_RATE : 1);
    clearInterval(this.watch);
    this.watch = setInterval(() => (this.#player.time ?? -1) >= sentence.end && this.stop(), WATCH_MS);
    this.onChange();
  }

  stop() {
    if (!this.playing) return;
    clearInterval(this.watch);
    this.#player.pause();
    this.playing = null;
    this.onChange();
  }

  close() {
    clearInterval(this.watch);
    this.#player?.close();
    this.#player = this.playing = null;
    this.screen.replaceChildren();
  }

  #load() {
    const { file, youtube } = this.#media;
    const player = file ? new FilePlayer(file, this.#fail) : new YouTubePlayer(youtube, this.#fail);
    this.screen.replaceChildren(player.node);
    return player;
  }

  #fail = () => {
    const link = this.playing?.link;
    this.close();
    this.#failed = true;
    const advice = link
      ? element("a", { href: link, target: "_blank", rel: "noopener" }, "Open it at this sentence")
      : "An MP4 or MP3 copy of it should play: add one under Video details.";
    this.screen.append(element("p", { class: "note", role: "alert" }, "This video cannot be played here. ", advice));
    this.onChange();
  };
}
