// What every page shares.
"use strict";

const REFRESH_MILLISECONDS = 3000;

/** Sends a request, and throws what the service says is wrong with it. */
async function ask(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("The service cannot be reached. Nothing here is lost: try again.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The service answered ${response.status}.`);
}

function post(address, body) {
  return ask(address, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

function complain(words = "") {
  Object.assign(document.getElementById("trouble"), { textContent: words, hidden: !words });
}

function enlarge(picture) {
  const dialog = document.body.appendChild(element("dialog"));
  const large = Object.assign(element("img"), { src: picture.dataset.enlarge || picture.src, alt: "" });
  dialog.append(large, element("p", "", picture.alt));
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  }
}

/** Follows a running batch, but not while someone is using the part that would be replaced. */
async function refresh() {
  const live = document.querySelector("[data-live]");
  if (!live) return;
  if (!document.hidden && !live.querySelector(":is(input, select):focus, details[open]")) {
    const html = await ask(location.href).then((response) => response.text(), () => "");
    live.replaceWith(new DOMParser().parseFromString(html, "text/html").getElementById(live.id) ?? live);
    showLocalTimes();
  }
  setTimeout(refresh, REFRESH_MILLISECONDS);
}

document.addEventListener("click", ({ target }) => {
  const place = !target.closest("a") && target.closest("[data-show]");
  if (place) Player.near(place)?.show(JSON.parse(place.dataset.show));
  if (target.matches("[data-enlarge]")) enlarge(target);
  if (target.matches("[data-back]")) history.back();
  if (target.matches("[data-all]")) {
    for (const box of target.form.querySelectorAll(`[name=${target.dataset.all}]`)) box.checked = target.checked;
  }
  if (target.matches("[data-together]")) {
    const { file, time, video } = Player.near(target);
    const from = video.ended ? [0, 0] : [file, time];
    for (const player of Player.all.values()) player.play(...from);
  }
});

// A page that is one file holds each picture once.
for (const picture of document.querySelectorAll("[data-picture]:not([src])")) {
  picture.src = document.querySelector(`[data-picture="${CSS.escape(picture.dataset.picture)}"][src]`)?.src ?? "";
}
showLocalTimes();
setTimeout(refresh, REFRESH_MILLISECONDS);
