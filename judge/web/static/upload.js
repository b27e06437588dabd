// The home page: uploads the files, then shows each verdict as it arrives.
"use strict";

const form = document.getElementById("upload");
const fields = form.elements;
const progress = document.getElementById("progress");
const results = document.getElementById("results");
const uploaded = new WeakMap();

const stem = (file) => file.name.replace(/(?<=.)\.[^.]*$/, "");
const artefact = () => [...fields.artefact.files].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));

function likelyStage(files) {
  const name = files[0].name.toLowerCase();
  if (JSON.parse(form.dataset.textSuffixes).some((suffix) => name.endsWith(suffix))) return "storyboard";
  const isPicture = /\.(png|jpe?g|webp|avif|hei[cf]|bmp|tiff?)$/.test(name);
  if (files.length > 1) return isPicture ? "episode_keyframes" : "episode";
  return isPicture ? "keyframe" : "shot";
}

function showStage() {
  for (const picks of form.querySelectorAll("[data-stage]")) {
    picks.hidden = picks.disabled = picks.dataset.stage !== fields.stage.value;
  }
}

function showFiles() {
  const files = artefact();
  const rows = files.map((file) => element("li", "", file.name));
  document.getElementById("chosen").replaceChildren(...rows);
  if (files.length) fields.stage.value = likelyStage(files);
  showStage();
  complain();
}

/** The item, and the hash of each file that it names. */
async function describe() {
  const [files, context] = [{}, {}];
  async function send(file) {
    progress.textContent = `Uploading ${file.name}…`;
    if (!uploaded.has(file)) {
      uploaded.set(file, (await (await ask("/v1/files/", { method: "PUT", body: file })).json()).sha256);
    }
    const name = `${Object.keys(files).length}/${file.name}`; // Two files may have one name.
    files[name] = uploaded.get(file);
    return name;
  }
  const item = { artefact: [], stage: fields.stage.value, context };
  for (const file of artefact()) item.artefact.push(await send(file));
  for (const name of ["prompt", "camera", "shot", "dialogue", "on_screen_text", "intended"]) {
    const text = fields[name].value.trim();
    if (text) context[name] = "lines" in fields[name].dataset ? text.split(/\s*\n\s*/) : text;
  }
  for (const name of ["script", "storyboard"]) {
    for (const file of fields[name].files) context[name] = await send(file);
  }
  for (const file of fields.characters.files) {
    (context.characters ??= []).push({ name: stem(file), images: [await send(file)] });
  }
  for (const role of ["first", "last"]) {
    for (const file of fields[role].files) (context.keyframes ??= []).push({ image: await send(file), role });
  }
  if (fields.generator.value.trim()) item.labels = { model: fields.generator.value.trim() };
  return { item, files };
}

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const parts = (rest + chunk.value).split("\n");
    rest = parts.pop();
    yield* parts.map((line) => JSON.parse(line));
  }
}

async function judge(picked) {
  const request = { ...(await describe()), dimensions: picked.map((box) => box.value) };
  progress.textContent = "Measuring…";
  const response = await post("/judge", request);
  const list = results.querySelector("ul");
  const waiting = new Map(picked.map((box) => [box.value, element("li", "waiting", box.labels[0].textContent)]));
  list.replaceChildren(...waiting.values());
  results.querySelector("h2").textContent = `Verdicts on ${stem(artefact()[0])}`;
  results.hidden = false;
  results.scrollIntoView({ behavior: "smooth" });
  for await (const { dimension, row, error } of lines(response)) {
    const place = waiting.get(dimension);
    waiting.delete(dimension);
    progress.textContent = `${picked.length - waiting.size} of ${picked.length} judged`;
    if (row) place.outerHTML = row; // The service's own template, which has escaped every word in it.
    else place.replaceWith(element("li", "notice bad", `${place.textContent}: ${error}`));
  }
  list.append(...[...list.children].sort((a, b) => (a.dataset.band ?? 0) - (b.dataset.band ?? 0)));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const picked = [...form.querySelectorAll("[name=dimension]:checked:enabled")];
  if (!artefact().length) return complain("Choose a file first.");
  if (!picked.length) return complain("Tick at least one dimension.");
  complain();
  fields.judge.disabled = true;
  try {
    await judge(picked);
  } catch (error) {
    progress.textContent = "";
    complain(error.message);
    for (const row of results.querySelectorAll(".waiting")) row.remove();
  }
  fields.judge.disabled = false;
});

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  for (const box of form.querySelectorAll("[name=dimension]:enabled")) box.checked = target.dataset.tick === "all";
});
fields.artefact.addEventListener("change", showFiles);
fields.stage.addEventListener("change", showStage);
addEventListener("pageshow", showStage);

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    const isForContext = event.target.matches?.("details [type=file]");
    form.classList.toggle("dragging", name === "dragover" && !isForContext);
    if (isForContext || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name !== "drop") return;
    fields.artefact.files = event.dataTransfer.files;
    showFiles();
  });
}
