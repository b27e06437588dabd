// A rater's marks: boxes, spans and shots, by pointer or by keyboard.
"use strict";

const NUDGE = 0.02; // Of the picture, for each press of an arrow.
const LEAST_DRAG = 6; // Pixels. Less is a click.
const rounded = (value) => Math.round(value * 1000) / 1000;

class Marking {
  /** `changed` is told of every change; `usualTag` gives a new mark's tag. */
  constructor(player, changed, usualTag) {
    Object.assign(this, { player, changed, usualTag, marks: player.lanes[0].marks, isNudging: false, cursor: 0 });
    this.rows = [...player.root.querySelectorAll("[data-shot]")];
    player.root.classList.add("marking");
    player.overlay?.addEventListener("pointerdown", (event) => this.dragBox(event));
    player.timeline?.addEventListener("pointerdown", (event) => this.dragSpan(event), true);
    player.timeline?.addEventListener("click", () => this.redraw());
    for (const row of this.rows) row.onclick = () => this.toggleShot(Number(row.dataset.shot));
  }

  get current() {
    return this.marks.includes(this.player.focus) ? this.player.focus : null;
  }

  select(mark) {
    this.player.focus = mark;
    this.redraw();
  }

  redraw() {
    for (const mark of this.marks) mark.label = mark.tag?.replaceAll("_", " ") ?? "";
    this.player.redraw();
    this.player.say(this.isNudging ? "Arrows move the box, Shift and arrows size it, Enter keeps it." : "");
    this.changed();
  }

  /** The selected mark if it can take what is being drawn, or else a new one. */
  markFor(fits) {
    const { current, player } = this;
    player.video?.pause();
    if (current && current.file === player.file && fits(current)) return current;
    this.marks.push({ file: player.file ?? 0, start: null, end: null, box: null, shot: null, tag: this.usualTag() });
    return (player.focus = this.marks.at(-1));
  }

  markForBox() {
    const { time, video } = this.player;
    const mark = this.markFor(({ box, start, end }) => !box && start - 0.02 <= time && time <= (end ?? Infinity) + 0.02);
    if (video) mark.start ??= rounded(time);
    return mark;
  }

  remove(mark) {
    if (mark) this.marks.splice(this.marks.indexOf(mark), 1);
    this.isNudging = false;
    this.select(null);
  }

  toggleShot(shot) {
    const marked = this.marks.find((mark) => mark.shot === shot);
    if (marked) return this.remove(marked);
    this.markFor(() => false).shot = shot;
    this.redraw();
  }

  /** Calls `moved` with each position of a drag, once it is more than a click. */
  drag(event, moved) {
    const ending = new AbortController();
    let isDrag = false;
    addEventListener("pointermove", (next) => {
      isDrag ||= Math.hypot(next.clientX - event.clientX, next.clientY - event.clientY) >= LEAST_DRAG;
      if (!isDrag) return;
      moved(next);
      this.redraw();
    }, ending);
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => ending.abort(), ending);
  }

  dragBox(event) {
    if (event.button) return;
    const point = ({ clientX, clientY }) => {
      const { left, top, width, height } = this.player.overlay.getBoundingClientRect();
      return [(clientX - left) / width, (clientY - top) / height].map((share) => clamp(share, 0, 1));
    };
    const [x, y] = point(event);
    let mark;
    this.drag(event, (next) => {
      const [u, v] = point(next);
      this.setBox((mark ??= this.markForBox()), Math.min(x, u), Math.min(y, v), Math.abs(x - u), Math.abs(y - v));
    });
  }

  setBox(mark, left, top, width, height) {
    [width, height] = [width, height].map((side) => clamp(side, 0.01, 1));
    [left, top] = [clamp(left, 0, 1 - width), clamp(top, 0, 1 - height)];
    mark.box = [left, top, left + width, top + height].map(rounded);
  }

  dragSpan(event) {
    if (event.button || !event.target.matches(".person .track")) return;
    event.stopPropagation(); // On the ruler a drag only seeks.
    const { player } = this;
    const [file, from] = player.momentAt(event.clientX);
    player.seek(file, from);
    let mark;
    this.drag(event, (next) => {
      const [other, time] = player.momentAt(next.clientX);
      const to = other === file ? time : other > file ? player.files[file].duration : 0;
      mark ??= this.markFor(({ end }) => end == null);
      [mark.start, mark.end] = [Math.min(from, to), Math.max(from, to)].map(rounded);
      player.seek(file, to);
    });
  }

  /** Whether the key was one for marks. */
  key(event) {
    const { player, current } = this;
    const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.code] ?? [];
    const wasPlaying = player.video?.paused === false;
    if (this.isNudging && current?.box && across !== undefined) {
      const [left, top, right, bottom] = current.box;
      const [move, grow] = event.shiftKey ? [0, NUDGE] : [NUDGE, 0];
      this.setBox(current, left + across * move, top + down * move, right - left + across * grow, bottom - top + down * grow);
    } else if (this.isNudging && ["Enter", "Escape", "KeyB"].includes(event.code)) this.isNudging = false;
    else if (this.rows.length && down) this.moveCursor(down);
    else if (this.rows.length && event.code === "KeyB") this.toggleShot(this.cursor || 1);
    else if (event.code === "KeyB") {
      const isShown = player.boxes.some(([mark, box]) => mark === current && !box.hidden);
      if (!isShown) this.setBox(this.markForBox(), 0.35, 0.35, 0.3, 0.3);
      this.isNudging = true;
    } else if (player.video && ["KeyI", "KeyO"].includes(event.code)) {
      this.setEdge(event.code === "KeyI", rounded(Math.min(player.time, player.files[player.file].duration)));
      if (wasPlaying) player.play();
    } else if (event.code === "KeyN") [player.focus, this.isNudging] = [null, false];
    else if (["Delete", "Backspace"].includes(event.code)) this.remove(current);
    else return false;
    this.redraw();
    return true;
  }

  setEdge(isStart, time) {
    const mark = this.markFor(({ end }) => !isStart || end == null);
    if (isStart) mark.start = time;
    else [mark.start, mark.end] = [Math.min(mark.start ?? 0, time), Math.max(mark.start ?? 0, time)];
    this.isNudging = false;
  }

  moveCursor(by) {
    this.cursor = clamp(this.cursor + by, 1, this.rows.length);
    this.rows.forEach((row, index) => row.classList.toggle("cursor", index + 1 === this.cursor));
    this.rows[this.cursor - 1].scrollIntoView({ block: "nearest" });
  }
}
