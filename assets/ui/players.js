// The ways to play a video, behind one shape: play(clip, rate), setRate(rate), pause(), and the `time` reached.
// `time` is null until playback has really begun, and `onFailure` is called if it cannot.

import { element } from "./dom.js";

class FilePlayer {
  constructor(url, onFailure) {
    this.node = element("video", {
      src: url,
      playsinline: "",
      controls: "",
      "aria-label": "The video",
      hidden: "",
    });
    this.node.onloadedmetadata = () => {
      this.node.hidden = this.node.videoWidth === 0;
      // Some sites serve a file only from its beginning, and the wrong sentence would be heard.
      if (!this.node.seekable.length || this.node.seekable.end(0) === 0) onFailure();
    };
    this.node.onerror = onFailure;
  }

  get time() {
    if (this.node.ended) return Infinity;
    return this.node.paused || this.node.seeking || !this.node.readyState ? null : this.node.currentTime;
  }

  play({ start }, rate) {
    this.node.currentTime = start;
    this.setRate(rate);
    // Refused only when a pause overtakes it or the file is unplayable, which `onerror` reports.
    this.node.play().catch(() => {});
  }

  setRate(rate) {
    this.node.playbackRate = rate;
  }

  pause() {
    this.node.pause();
  }

  close() {
    this.pause();
  }
}

/** For a recording in a format that browsers lack: the server cuts out each sentence's sound. */
class SoundPlayer extends FilePlayer {
  constructor(url, onFailure) {
    super(url, onFailure);
    this.url = url;
    this.node.onloadedmetadata = null;
  }

  get time() {
    return this.node.ended ? Infinity : null;
  }

  play({ start, end }, rate) {
    this.node.src = `${this.url}/${start}/${end}`;
    super.play({ start: 0 }, rate);
  }
}

const YOUTUBE = "https://www.youtube-nocookie.com";
const PLAYING = 1;
const ENDED = 0;
const GREETING_MS = 250;
const GREETINGS = 40;

/** Talks to the embedded player by messages, so that none of YouTube's scripts runs inside the app. */
class YouTubePlayer {
  #ready = false;
  #wanted = null;
  #status = {};
  #reached = null;

  constructor(id, onFailure) {
    const options = new URLSearchParams({ enablejsapi: 1, origin: location.origin, playsinline: 1, rel: 0 });
    this.node = element("iframe", {
      src: `${YOUTUBE}/embed/${encodeURIComponent(id)}?${options}`,
      title: "The video",
      allow: "autoplay; fullscreen",
      referrerpolicy: "strict-origin-when-cross-origin",
    });
    this.onFailure = onFailure;
    addEventListener("message", this.#receive);
    let greetings = 0;
    this.greeter = setInterval(() => {
      if (++greetings > GREETINGS) onFailure();
      else this.#post({ event: "listening", id: 1, channel: "widget" });
    }, GREETING_MS);
  }

  get time() {
    if (this.#reached === null) return null;
    if (this.#status.playerState === ENDED) return Infinity;
    if (this.#status.playerState !== PLAYING) return null;
    // YouTube reports the time only a few times a second.
    return this.#reached.seconds + ((performance.now() - this.#reached.at) / 1000) * this.#wanted.rate;
  }

  play({ start }, rate) {
    this.#wanted = { start, rate };
    this.#reached = null;
    if (!this.#ready) return;
    this.#command("seekTo", start, true);
    this.#command("setPlaybackRate", rate);
    this.#command("playVideo");
  }

  setRate(rate) {
    this.#wanted.rate = rate;
    this.#command("setPlaybackRate", rate);
  }

  pause() {
    this.#wanted = this.#reached = null;
    this.#command("pauseVideo");
  }

  close() {
    clearInterval(this.greeter);
    removeEventListener("message", this.#receive);
  }

  #receive = ({ source, origin, data }) => {
    if (source !== this.node.contentWindow || origin !== YOUTUBE) return;
    clearInterval(this.greeter);
    const { event, info } = JSON.parse(data);
    if (event === "onError") this.onFailure();
    if (event === "infoDelivery" && info) this.#note(info);
    if (event === "onReady") {
      this.#ready = true;
      this.#command("addEventListener", "onError");
      if (this.#wanted) this.play(this.#wanted, this.#wanted.rate);
    }
  };

  #note(info) {
    // YouTube's own captions would give the answers away.
    if (info.playerState === PLAYING) this.#command("unloadModule", "captions");
    Object.assign(this.#status, info);
    if (!this.#wanted || info.currentTime === undefined) return;
    // Reports from before the seek would end a repeated clip at once.
    const sought = this.#reached !== null || Math.abs(info.currentTime - this.#wanted.start) < 0.8;
    if (sought) this.#reached = { seconds: info.currentTime, at: performance.now() };
  }

  #command(func, ...args) {
    this.#post({ event: "command", func, args });
  }

  #post(message) {
    this.node.contentWindow?.postMessage(JSON.stringify(message), YOUTUBE);
  }
}

export const PLAYERS = { file: FilePlayer, sound: SoundPlayer, youtube: YouTubePlayer };
