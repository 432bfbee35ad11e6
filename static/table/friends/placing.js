// Where a bubble goes: on whichever side of its avatar it hides the least.

// In pixels.
const GAP = 9;
const EDGE = 4;
const CORNER = 16;
// Where there is no room beside an avatar, a bubble may hang so much lower.
const DROPS = [0, 36, 72, 108];
// What it costs to cover a square pixel of each.
const COSTS = [
  ["#table :is(button, a, label), #side", 10000],
  [".callout, #table :is(.avatar, .friends-row, .trump)", 20],
  ["#table :is(.trick .card, .prompt, h1, h2)", 4],
  ["#table .chair :is(p, small)", 1],
];

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const shared = (start, end, otherStart, otherEnd) => Math.max(0, Math.min(end, otherEnd) - Math.max(start, otherStart));

function boxesOf(selector, except) {
  const others = [...document.querySelectorAll(selector)].filter((element) => element !== except);
  return others.map((element) => element.getBoundingClientRect()).filter(({ width, bottom, top }) => width && bottom > 0 && top < innerHeight);
}

export function place(bubble) {
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const screenWidth = document.documentElement.clientWidth;
  const [avatar] = boxesOf(`.avatar[data-seat="${bubble.dataset.about}"]`);
  const anchor = avatar ?? new DOMRect(screenWidth / 2, 44, 0, 0);
  const [middleX, middleY] = [anchor.left + anchor.width / 2, anchor.top + anchor.height / 2];
  const across = [middleX - width / 2, middleX - CORNER, middleX - width + CORNER];
  const along = [middleY - height / 2, middleY - CORNER, middleY - height + CORNER];
  const spots = [
    ...along.map((top) => ["right", anchor.right + GAP, top]),
    ...along.map((top) => ["left", anchor.left - GAP - width, top]),
    ...DROPS.flatMap((drop) => across.map((left) => ["below", left, anchor.bottom + GAP + drop, drop])),
    ...across.map((left) => ["above", left, anchor.top - GAP - height]),
  ].map(([side, left, top, drop = 0]) => ({ side, drop, left: clamp(left, EDGE, screenWidth - width - EDGE), top: clamp(top, EDGE, innerHeight - height - EDGE) }));

  const obstacles = COSTS.flatMap(([selector, cost]) => boxesOf(selector, bubble).map((box) => [box, cost]));
  const costOf = ({ left, top, drop }) =>
    obstacles.reduce((sum, [box, cost]) => sum + cost * shared(left, left + width, box.left, box.right) * shared(top, top + height, box.top, box.bottom), drop * width);
  const { side, left, top } = spots.reduce((best, spot) => (costOf(spot) < costOf(best) ? spot : best));

  const tail = ["left", "right"].includes(side) ? clamp(middleY - top, CORNER, height - CORNER) : clamp(middleX - left, CORNER, width - CORNER);
  bubble.dataset.side = avatar ? side : "";
  Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  bubble.style.setProperty("--tail", `${tail}px`);
}
