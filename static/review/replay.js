// Steps through a finished deal. The page holds every moment; this only picks the one on show.

const SWIPE_DISTANCE = 40;
// Safari refuses a page that rewrites its address too often.
const ADDRESS_DELAY = 200;

const byId = (id) => document.getElementById(id);
const replay = byId("replay");
const board = replay.querySelector(".board");
const scrubber = byId("scrubber");
const moments = [...replay.querySelectorAll("[data-moment]")];
const tracks = [...replay.querySelectorAll("[data-track]")].map((element) => ({
  element,
  values: element.dataset.track.split(" "),
}));
let addressTimer;

function show(at) {
  for (const { element, values } of tracks) {
    const value = (element.dataset.now = values[at]);
    if ("counts" in element.dataset) element.textContent = value;
    if ("step" in element.dataset) {
      element.search = queryAt(value);
      element.setAttribute("aria-disabled", Number(value) === at);
    }
  }
  moments.forEach((moment, index) => (moment.hidden = index !== at));
  const { title, text } = moments[at].dataset;
  byId("moment-title").textContent = title;
  byId("moment-text").textContent = text;
  scrubber.value = at;
  scrubber.setAttribute("aria-valuetext", `${title}. ${text}`);
  showFinding();
  Object.assign(byId("try-again"), { value: at, disabled: at === moments.length - 1 });

  const link = byId("copy-moment").dataset;
  link.copy = new URL(`?at=${at}`, link.copy);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", queryAt(at)), ADDRESS_DELAY);
  // The pages that the replay opens lead back to the moment on show.
  const search = new URLSearchParams({ back: location.pathname + queryAt(at) });
  for (const page of document.querySelectorAll("#other-deals ~ .button")) page.search = search;
}

function queryAt(at) {
  const back = new URLSearchParams(location.search).get("back");
  return `?${new URLSearchParams(back ? { at, back } : { at })}`;
}

/** Repeat at the table what the review says of this moment, and point out the expert's cards. */
function showFinding() {
  const finding = document.querySelector(`#review [data-finding="${scrubber.value}"]`);
  byId("moment-finding").replaceChildren(...(finding?.querySelector("template").content.cloneNode(true).children ?? []));
  const preferred = finding?.dataset.preferred.split(" ") ?? [];
  for (const card of board.querySelectorAll(".place .card")) {
    card.classList.toggle("is-preferred", preferred.includes(card.dataset.card));
  }
}

const step = (name) => show(Number(byId(`step-${name}`).dataset.now));

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?at="], [data-step]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(Number(new URL(link.href).searchParams.get("at")));
  if (replay.contains(link)) return;
  byId("step-forward").focus({ preventScroll: true });
  replay.scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const by = event.shiftKey ? "trick-" : "";
  const action = {
    ArrowLeft: () => step(`${by}back`),
    ArrowRight: () => step(`${by}forward`),
    Home: () => show(0),
    End: () => show(moments.length - 1),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

// A touch that turns into scrolling ends in pointercancel, and so is no swipe.
let swipeStart = null;
board.addEventListener("pointerdown", (event) => (swipeStart = event.isPrimary ? event : null));
board.addEventListener("pointerup", ({ clientX, clientY }) => {
  if (!swipeStart) return;
  const [across, down] = [clientX - swipeStart.clientX, clientY - swipeStart.clientY];
  swipeStart = null;
  if (Math.abs(across) > Math.max(SWIPE_DISTANCE, Math.abs(down))) step(across < 0 ? "forward" : "back");
});

scrubber.addEventListener("input", () => show(scrubber.valueAsNumber));
document.addEventListener("parts:patched", showFinding);
show(scrubber.valueAsNumber);
