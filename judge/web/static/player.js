// The artefact, its boxes and its timeline. Several videos play as one, though each keeps its own clock.
"use strict";

const INSTANT = 0.001; // Times are kept to the millisecond, so one may lie just before the frame that it means.
const LINGER = 0.25; // A box at one instant stays for this long either side, or playing would never show it.

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const percent = (share) => `${100 * share}%`;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

class Player {
  static all = new Map();

  static near(node) {
    return Player.all.get(node.closest("[data-scope]").querySelector(".player"));
  }

  constructor(root) {
    Player.all.set(root, this);
    this.root = root;
    this.files = JSON.parse(root.dataset.files);
    this.lanes = JSON.parse(root.dataset.lanes);
    this.video = root.querySelector("video");
    this.overlay = root.querySelector(".overlay");
    this.timeline = root.querySelector(".timeline");
    this.total = 0;
    for (const file of this.files) [file.offset, this.total] = [this.total, this.total + file.duration];
    this.file = null;
    this.focus = null;
    root.addEventListener("click", (event) => this.press(event.target.closest("[data-do], [data-file]")));
    root.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    if (this.video) this.listen();
    if (this.files.length) this.open(0);
    this.redraw();
  }

  get time() {
    return this.video?.currentTime ?? 0;
  }

  listen() {
    const { video, root } = this;
    const follow = () => {
      this.update();
      if (!video.paused) requestAnimationFrame(follow);
    };
    for (const name of ["play", "pause", "seeked", "loadeddata"]) video.addEventListener(name, follow);
    video.addEventListener("ended", () => this.file + 1 < this.files.length && this.play(this.file + 1, 0));
    video.addEventListener("loadstart", () => this.say(video.preload === "none" ? "" : "Preparing the video…"));
    video.addEventListener("loadedmetadata", () => this.say(""));
    video.addEventListener("error", () => this.say("This browser cannot play H.264, or the file is gone."));
    this.overlay.addEventListener("click", () => root.classList.contains("marking") || this.toggle());
    this.timeline.addEventListener("pointerdown", (event) => {
      if (event.button || event.target.closest("button")) return;
      const scrub = (moved) => this.seek(...this.momentAt(moved.clientX));
      this.timeline.setPointerCapture(event.pointerId);
      this.timeline.onpointermove = scrub;
      this.timeline.onlostpointercapture = () => (this.timeline.onpointermove = null);
      scrub(event);
    });
  }

  say(words) {
    const state = this.root.querySelector(".state");
    if (state) state.textContent = words;
  }

  open(index) {
    if (index === this.file || !this.files[index]) return;
    const file = this.files[(this.file = index)];
    const frame = this.root.querySelector(".frame");
    frame.style.setProperty("--ratio", file.ratio);
    Object.assign(frame.firstElementChild, { src: file.source }, file.poster && { poster: file.poster });
    const name = this.root.querySelector(".file-name");
    const position = this.files.length > 1 && `${index + 1} of ${this.files.length}`;
    name.textContent = [position, JSON.parse(name.dataset.names)[index]].filter(Boolean).join(" · ");
    for (const button of this.root.querySelectorAll("[data-file]")) {
      button.setAttribute("aria-current", Number(button.dataset.file) === index);
    }
  }

  seek(file, time = 0) {
    this.open(file);
    if (this.video) {
      this.video.preload = "auto";
      if (this.video.networkState === this.video.NETWORK_IDLE && !this.video.readyState) this.video.load();
      this.video.currentTime = clamp(time, 0, this.files[this.file].duration);
    }
    this.update();
  }

  play(file, time) {
    if (file !== undefined) this.seek(file, time);
    this.video.play().catch(() => {}); // A seek may cut it short; the error event reports anything worse.
  }

  toggle() {
    if (!this.video.paused) this.video.pause();
    else if (this.video.ended) this.play(0, 0);
    else this.play();
  }

  step(way, isWholeSecond = false) {
    const fps = this.files[this.file].fps || 25;
    // Counted in whole frames, or rounding would show some frames twice and others never.
    const nextFrame = (Math.floor((this.time + INSTANT) * fps) + way) / fps + INSTANT;
    this.video.pause();
    this.seek(this.file, isWholeSecond ? this.time + way : nextFrame);
  }

  /** Goes to a place. A box that belongs to no mark, such as a tool's finding, is drawn too. */
  show(place) {
    this.focus = place;
    this.video?.pause();
    if (this.files.length) this.seek(place.file, place.start ? place.start + INSTANT : 0);
    this.redraw();
    (this.root.querySelector("tr.focus") ?? this.root).scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** The file and its second under a point of the timeline. */
  momentAt(x) {
    const track = this.timeline.querySelector(".track").getBoundingClientRect();
    const time = clamp((x - track.left) / track.width, 0, 1) * this.total;
    const file = this.files.findLastIndex(({ offset }) => offset <= time);
    return [file, time - this.files[file].offset];
  }

  press(button) {
    if (!button) return;
    if (button.dataset.file) return this.seek(Number(button.dataset.file));
    const isOn = button.ariaPressed === "false";
    if (button.ariaPressed) button.ariaPressed = isOn;
    ({
      toggle: () => this.toggle(),
      back: () => this.step(-1),
      forward: () => this.step(1),
      slow: () => (this.video.playbackRate = this.video.defaultPlaybackRate = isOn ? 0.25 : 1),
      mute: () => (this.video.muted = isOn),
      boxes: () => this.root.classList.toggle("bare", !isOn),
      enlarge: () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen()),
    })[button.dataset.do]();
  }

  /** Whether the key was one of the player's. */
  key(event) {
    const file = { BracketLeft: -1, BracketRight: 1 }[event.code];
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
    if (event.ctrlKey || event.metaKey || event.altKey || !this.files.length) return false;
    if (file || (way && !this.video)) this.seek(clamp(this.file + (file ?? way), 0, this.files.length - 1));
    else if (way) this.step(way, event.shiftKey);
    else if (event.code === "Space" && this.video && !event.target.matches("button:focus-visible")) this.toggle();
    else return false;
    return true;
  }

  isFocus(mark) {
    const same = (name) => JSON.stringify(mark[name] ?? null) === JSON.stringify(this.focus[name] ?? null);
    return Boolean(this.focus) && ["file", "start", "end", "box", "shot"].every(same);
  }

  redraw() {
    const marks = this.lanes.flatMap((lane) => lane.marks.map((mark) => [mark, lane]));
    if (this.focus && !marks.some(([mark]) => this.isFocus(mark))) marks.push([this.focus, { who: "finding" }]);
    this.boxes = marks.filter(([mark]) => mark.box).map(([mark, lane]) => [mark, this.drawBox(mark, lane)]);
    this.overlay?.replaceChildren(...this.boxes.map(([, box]) => box));
    this.timeline?.replaceChildren(this.drawRuler(), ...this.lanes.map((lane) => this.drawLane(lane)));
    for (const part of this.root.querySelectorAll("[data-shot], [data-file]")) {
      const { shot, file } = part.dataset;
      const here = marks.filter(([mark]) => (shot ? mark.shot === Number(shot) : mark.file === Number(file)));
      for (const who of ["judge", "person"]) part.classList.toggle(`by-${who}`, here.some(([, by]) => by.who === who));
      part.classList.toggle("focus", here.some(([mark]) => this.isFocus(mark)));
    }
    this.update();
  }

  drawBox(mark, lane) {
    const [left, top, right, bottom] = mark.box;
    const box = element("div", `box ${lane.who}${this.isFocus(mark) ? " focus" : ""}${top < 0.07 ? " high" : ""}`);
    const sides = { left, top, width: right - left, height: bottom - top };
    for (const [side, share] of Object.entries(sides)) box.style[side] = percent(share);
    const words = [this.lanes.length > 1 && lane.name, mark.label].filter(Boolean).join(": ");
    if (words) box.append(element("span", "", words));
    return box;
  }

  drawRuler() {
    const ruler = element("div", "track ruler");
    const every = [0.1, 0.5, 1, 2, 5, 10, 30, 60, 120, 300].find((seconds) => this.total / seconds <= 9) ?? 900;
    const ticks = Array.from({ length: Math.ceil((0.95 * this.total) / every) }, (_, n) => n * every);
    const labels = this.files.length > 1
      ? this.files.map((file, n) => [file.offset, this.files.length > 30 ? "" : n + 1])
      : ticks.map((time) => [time, `${Number(time.toFixed(1))} s`]);
    for (const [time, words] of labels) {
      ruler.appendChild(element("span", "", words)).style.left = percent(time / this.total);
    }
    const row = element("div", "lane");
    row.append(element("span"), ruler);
    return row;
  }

  drawLane(lane) {
    const [row, track, ends] = [element("div", `lane ${lane.who}`), element("div", "track"), []];
    const placed = lane.marks.filter((mark) => this.files[mark.file]);
    for (const mark of placed.sort((a, b) => a.file - b.file || a.start - b.start)) {
      const { offset, duration } = this.files[mark.file];
      const [start, end] = mark.start == null ? [0, duration] : [mark.start, mark.end ?? mark.start];
      // Marks that overlap go one below the other.
      const level = [...ends, -Infinity].findIndex((last) => last <= offset + start);
      ends[level] = offset + Math.max(end, start + this.total / 100);
      const bar = track.appendChild(element("button", `span${this.isFocus(mark) ? " focus" : ""}`, mark.label));
      bar.type = "button";
      bar.title = bar.ariaLabel = `${mark.label || "A mark"}, ${start.toFixed(2)}–${end.toFixed(2)} s`;
      bar.style.left = percent((offset + start) / this.total);
      bar.style.width = percent((Math.min(end, duration) - start) / this.total);
      bar.style.setProperty("--level", level);
      bar.onclick = () => this.show(mark);
    }
    track.style.setProperty("--levels", ends.length || 1);
    row.append(element("span", "", lane.name), track);
    return row;
  }

  update() {
    const { time, video } = this;
    for (const [mark, box] of this.boxes ?? []) {
      const slack = mark.end > mark.start ? 0.02 : LINGER;
      const isNow = !video || mark.start == null || (mark.start - slack <= time && time <= (mark.end ?? mark.start) + slack);
      box.hidden = mark.file !== this.file || !isNow;
    }
    if (!video) return;
    const file = this.files[this.file];
    this.root.classList.toggle("playing", !video.paused);
    this.root.querySelector(".clock").value = `${time.toFixed(2)} / ${file.duration.toFixed(2)} s`;
    this.timeline.style.setProperty("--now", percent(Math.min(1, (file.offset + time) / this.total)));
  }
}

for (const root of document.querySelectorAll(".player")) new Player(root);
