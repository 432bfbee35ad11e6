// Where a bubble goes: beside its avatar if it hides nothing there, or else among the news.

// In pixels.
const GAP = 9;
const EDGE = 4;
const CORNER = 16;
// Where there is no room beside an avatar, a bubble may hang under the nameplate.
const DROPS = [0, 24, 48];
const KEPT_CLEAR = `#side, #callouts .callout, #table :is(
  button, a, label, summary, h1, h2, .trump, .avatar, .chair__text > *, .friends-row, .slot .card,
  .trick__place, .call, .prompt, .kupon, .source, .result, .notes, .news,
  .final__head, .podium bdi, .podium__block, .final__chart, .link-offer)`;

const layer = document.getElementById("callouts");
const news = document.getElementById("news");

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

function boxesOf(selector, except) {
  const others = [...document.querySelectorAll(selector)].filter((element) => element !== except);
  return others.map((element) => element.getBoundingClientRect()).filter(({ width, bottom, top }) => width && bottom > 0 && top < innerHeight);
}

function freeSpot({ width, height }, anchor, obstacles) {
  const screenWidth = document.documentElement.clientWidth;
  const [middleX, middleY] = [anchor.left + anchor.width / 2, anchor.top + anchor.height / 2];
  const across = [middleX - width / 2, middleX - CORNER, middleX - width + CORNER];
  const along = [middleY - height / 2, middleY - CORNER, middleY - height + CORNER];
  const spots = [
    ...along.map((top) => ["right", anchor.right + GAP, top]),
    ...along.map((top) => ["left", anchor.left - GAP - width, top]),
    ...across.map((left) => ["above", left, anchor.top - GAP - height]),
    ...DROPS.flatMap((drop) => across.map((left) => ["below", left, anchor.bottom + GAP + drop])),
  ].map(([side, left, top]) => ({ side, left: clamp(left, EDGE, screenWidth - width - EDGE), top: clamp(top, EDGE, innerHeight - height - EDGE) }));

  const isFree = ({ left, top }) => obstacles.every((box) => left >= box.right || left + width <= box.left || top >= box.bottom || top + height <= box.top);
  const spot = spots.find(isFree);
  if (!spot) return null;
  const tail = ["left", "right"].includes(spot.side) ? clamp(middleY - spot.top, CORNER, height - CORNER) : clamp(middleX - spot.left, CORNER, width - CORNER);
  return { ...spot, tail };
}

/** A bubble for which the news has no room either is hidden, and waits. */
export function place(bubble) {
  bubble.hidden = false;
  if (bubble.parentElement !== layer) layer.append(bubble);
  const [avatar] = boxesOf(`.avatar[data-seat="${bubble.dataset.about}"]`);
  const size = { width: bubble.offsetWidth, height: bubble.offsetHeight };
  const spot = avatar && freeSpot(size, avatar, boxesOf(KEPT_CLEAR, bubble));
  bubble.dataset.side = spot?.side ?? "";
  if (spot) {
    Object.assign(bubble.style, { left: `${spot.left}px`, top: `${spot.top}px` });
    bubble.style.setProperty("--tail", `${spot.tail}px`);
  } else {
    news.append(bubble);
    const isAlone = news.offsetHeight <= bubble.offsetHeight + EDGE;
    bubble.hidden = !isAlone && news.offsetHeight > parseFloat(getComputedStyle(document.querySelector(".notes")).minHeight);
  }
}
