// The rating form. Keys go by their place on the keyboard, so that an input method does not get in the way.
"use strict";

const form = document.getElementById("rating");
const fields = form.elements;
const player = Player.near(form);
const tagBoxes = [...form.querySelectorAll("[name=tag]")];
const tickedTags = () => tagBoxes.filter((box) => box.checked).map((box) => box.value);
let lastTag = null;
const marking = player && new Marking(player, listMarks, () => lastTag);

function describe({ file, start, end, box, shot }) {
  const time = start != null && `${start.toFixed(2)}${end == null ? "" : `–${end.toFixed(2)}`} s`;
  return [player.files.length > 1 && `file ${file + 1}`, shot && `shot ${shot}`, time, box && "box"].filter(Boolean).join(", ");
}

function markRow(mark) {
  const row = element("li", mark === marking.current ? "focus" : "");
  const show = Object.assign(element("button", "jump", describe(mark)), { type: "button" });
  show.onclick = () => {
    player.show(mark);
    marking.redraw();
  };
  const tag = Object.assign(element("select"), { ariaLabel: "The mark's tag" });
  tag.append(new Option("No tag", ""), ...tagBoxes.map(({ value }) => new Option(value.replaceAll("_", " "), value)));
  tag.value = mark.tag ?? "";
  tag.onchange = () => {
    mark.tag = tag.value || null;
    for (const box of tagBoxes) box.checked ||= box.value === mark.tag;
    marking.redraw();
  };
  const remove = Object.assign(element("button", "quiet", "Remove"), { type: "button" });
  remove.onclick = () => marking.remove(mark);
  row.append(show, tag, remove);
  return row;
}

function listMarks() {
  document.getElementById("marks").replaceChildren(...marking.marks.map(markRow));
}

async function submit() {
  const band = form.querySelector("[name=band]:checked");
  if (!band) return complain("Choose a band.");
  if (fields.submit.disabled) return;
  fields.submit.disabled = true;
  try {
    await post(`/rate/${form.dataset.work}`, {
      rater: fields.rater.value,
      band: Number(band.value) || null,
      tags: tickedTags(),
      reason: fields.reason.value,
      marks: (marking?.marks ?? []).map(({ label, ...mark }) => mark),
    });
    form.reset();
    location.replace(location.pathname + location.search);
  } catch (error) {
    complain(error.message);
    fields.submit.disabled = false;
  }
}

// A tag goes to the marks that have none yet, and leaves them when it is unticked.
for (const box of tagBoxes) {
  box.addEventListener("change", () => {
    lastTag = box.checked ? box.value : (tickedTags().at(-1) ?? null);
    for (const mark of marking?.marks ?? []) {
      if (mark.tag === (box.checked ? null : box.value)) mark.tag = box.checked ? box.value : null;
    }
    marking?.redraw();
  });
}

fields.submit.addEventListener("click", submit);

document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.defaultPrevented) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return submit();
  if (event.target.matches("textarea, select")) return event.key === "Escape" && event.target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
  const choice = form.querySelector(`[data-key="${event.code.match(/^(?:Digit|Numpad|Key)(\w)$/)?.[1]}"]`);
  if (choice) choice.click();
  else if (event.code === "Slash") fields.reason.focus();
  // Enter on a band or a tag would press the form's only submit button, which is Skip.
  else if (!marking?.key(event) && !player?.key(event) && !(event.key === "Enter" && event.target.matches("input"))) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
