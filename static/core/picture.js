// Draws a core.display.picture.Picture on a canvas: three cards and a title on the felt, and a row for each
// player. It is the same in either theme, since others will see it.

const WIDTH = 1080;
const MARGIN = 84;
const INNER = WIDTH - 2 * MARGIN;
const ROW_GAP = 16;
// Of a longer list, only the podium's places get a large row. The others are listed in two columns.
const MOST_LARGE_ROWS = 8;
const PODIUM_PLACES = 3;
const LINE_HEIGHT = 54;
const COLOURS = {
  felt: "#1f7050", feltEdge: "#0e3b2a", onFelt: "#d3e6da", gold: "#f2c75c", onGold: "#2a2105",
  paper: "#fffdf7", sunken: "#ede7d8", ink: "#1c211e", inkSoft: "#585e57", gain: "#14683f", loss: "#a92a25",
  red: "#c8150f", shadow: "rgba(0, 0, 0, 0.3)",
};

export function drawPicture({ title, when, subtitle, rows: allRows }) {
  const podium = allRows.filter(({ place }) => place <= PODIUM_PLACES).slice(0, MOST_LARGE_ROWS);
  const rows = allRows.length > MOST_LARGE_ROWS ? podium : allRows;
  const others = allRows.slice(rows.length);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const heading = wrap(pen, title, { size: 76, least: 44, weight: 700, colour: COLOURS.gold });
  const below = [dayOf(when), subtitle].filter(Boolean).join(" · ");
  const caption = wrap(pen, below, { size: 36, least: 28, weight: 400, colour: COLOURS.onFelt });
  const lines = [...heading, ...caption];
  const rowHeight = rows.length > 5 ? 120 : 144;
  const rowsTop = 330 + lines.reduce((sum, line) => sum + leading(line), 0);
  const listTop = rowsTop + rows.length * (rowHeight + ROW_GAP);

  canvas.width = WIDTH;
  canvas.height = listTop + (others.length ? listHeight(others) + ROW_GAP : 0) + 130;
  drawFelt(pen, canvas);
  drawFan(pen);
  let y = 290;
  for (const line of lines) {
    write(pen, line.text, WIDTH / 2, y + leading(line) / 2, { ...line, align: "center" });
    y += leading(line);
  }
  const scoreWidth = Math.max(...rows.map(({ score }) => widthOf(pen, score, SCORE)));
  rows.forEach((row, index) => drawRow(pen, row, rowsTop + index * (rowHeight + ROW_GAP), rowHeight, scoreWidth));
  if (others.length) drawList(pen, others, listTop);
  write(pen, "Batak 3-5-8", WIDTH / 2, canvas.height - 86, { size: 32, weight: 600, colour: COLOURS.onFelt, align: "center" });
  return canvas;
}

function dayOf(when) {
  const { lang } = document.documentElement;
  return new Date(when).toLocaleDateString(lang === "en" ? "en-GB" : lang, { dateStyle: "long" });
}

// Plain, since a gradient would make the file several times as large.
function drawFelt(pen, { width, height }) {
  pen.fillStyle = COLOURS.feltEdge;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = COLOURS.felt;
  pen.fill(rounded(28, 28, width - 56, height - 56, 44));
  pen.strokeStyle = COLOURS.gold;
  pen.lineWidth = 3;
  pen.stroke(rounded(28, 28, width - 56, height - 56, 44));
}

function drawFan(pen) {
  [["3", "clubs"], ["5", "hearts"], ["8", "spades"]].forEach(([rank, suit], index) => {
    const ink = suit === "hearts" ? COLOURS.red : COLOURS.ink;
    pen.save();
    pen.translate(WIDTH / 2, 480);
    pen.rotate((index - 1) * 0.27);
    pen.translate(-60, -400);
    fillRaised(pen, rounded(0, 0, 120, 168, 14), COLOURS.paper);
    drawSymbol(pen, `r-${rank}`, 10, 14, 1.6, { stroke: ink, line: 4 });
    drawSymbol(pen, `s-${suit}`, 30, 78, 2.5, { fill: ink });
    pen.restore();
  });
}

const SCORE = { size: 64, weight: 700 };

function drawRow(pen, { place, name, score, detail }, top, height, scoreWidth) {
  const [isFirst, middle] = [place === 1, top + height / 2];
  const [left, right] = [MARGIN + (place ? 132 : 40), WIDTH - MARGIN - 36];
  const room = right - scoreWidth - 28 - left;
  const [ink, soft] = isFirst ? [COLOURS.onGold, COLOURS.onGold] : [COLOURS.ink, COLOURS.inkSoft];
  fillRaised(pen, rounded(MARGIN, top, INNER, height, 28), isFirst ? COLOURS.gold : COLOURS.paper);

  if (place) {
    pen.fillStyle = isFirst ? COLOURS.onGold : COLOURS.sunken;
    pen.fill(rounded(MARGIN + 28, middle - 40, 80, 80, 40));
    if (isFirst) drawSymbol(pen, "i-crown", MARGIN + 42, middle - 28, 2.2, { fill: COLOURS.gold, stroke: COLOURS.gold, line: 2 });
    else write(pen, `${place}`, MARGIN + 68, middle, { size: 42, weight: 700, colour: soft, align: "center" });
  }
  writeWithin(pen, name, left, middle - (detail ? 20 : 0), room, { size: 54, least: 34, weight: isFirst ? 700 : 600, colour: ink });
  if (detail) writeWithin(pen, detail, left, middle + 32, room, { size: 30, least: 26, weight: 400, colour: soft });
  write(pen, score, right, middle, { ...SCORE, colour: (!isFirst && toneOf(score)) || ink, align: "right" });
}

const toneOf = (score) => ({ "+": COLOURS.gain, "−": COLOURS.loss, "-": COLOURS.loss })[score[0]];
const listHeight = (rows) => Math.ceil(rows.length / 2) * LINE_HEIGHT + 40;

function drawList(pen, rows, top) {
  const [length, width] = [Math.ceil(rows.length / 2), INNER / 2];
  fillRaised(pen, rounded(MARGIN, top, INNER, listHeight(rows), 28), COLOURS.paper);
  pen.fillStyle = COLOURS.sunken;
  pen.fillRect(WIDTH / 2 - 1, top + 24, 2, listHeight(rows) - 48);
  rows.forEach(({ place, name, score }, index) => {
    const left = MARGIN + Math.floor(index / length) * width;
    const middle = top + 20 + ((index % length) + 0.5) * LINE_HEIGHT;
    const scoreStyle = { size: 32, weight: 700, colour: toneOf(score) ?? COLOURS.ink, align: "right" };
    const [nameStyle, room] = [{ size: 32, least: 18, weight: 600, colour: COLOURS.ink }, width - 112 - widthOf(pen, score, scoreStyle)];
    write(pen, `${place ?? ""}`, left + 58, middle, { size: 28, weight: 400, colour: COLOURS.inkSoft, align: "right" });
    writeWithin(pen, name, left + 74, middle, room, nameStyle);
    write(pen, score, left + width - 24, middle, scoreStyle);
  });
}

// Shapes

// Safari 15 has no `roundRect`.
function rounded(x, y, width, height, radius) {
  const path = new Path2D();
  const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]];
  path.moveTo(x + radius, y);
  corners.forEach((corner, index) => path.arcTo(...corner, ...corners[(index + 1) % 4], radius));
  path.closePath();
  return path;
}

function fillRaised(pen, path, colour) {
  pen.save();
  Object.assign(pen, { fillStyle: colour, shadowColor: COLOURS.shadow, shadowBlur: 12, shadowOffsetY: 4 });
  pen.fill(path);
  pen.restore();
}

/** From the page's sprite, so that nothing has to load. */
function drawSymbol(pen, id, x, y, scale, { fill, stroke, line = 1 }) {
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: line, lineCap: "round", lineJoin: "round" });
  for (const shape of document.getElementById(id).children) {
    const path = new Path2D(shape.getAttribute("d") ?? "");
    if (shape.localName === "circle") path.arc(...["cx", "cy", "r"].map((name) => +shape.getAttribute(name)), 0, 2 * Math.PI);
    if (fill) pen.fill(path);
    if (stroke) pen.stroke(path);
  }
  pen.restore();
}

// Text

const leading = ({ size }) => Math.round(size * 1.15 + 12);

function widthOf(pen, text, { size, weight }) {
  pen.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText(text).width;
}

/** Capitals are centred on `middle`. The engines' own "middle" baselines differ. */
function write(pen, text, x, middle, style) {
  widthOf(pen, "", style);
  Object.assign(pen, { fillStyle: style.colour, textAlign: style.align ?? "left" });
  pen.fillText(text, x, middle + style.size * 0.36);
}

function writeWithin(pen, text, x, middle, room, style) {
  const smaller = shrunk(pen, text, room, style);
  write(pen, cut(pen, text, room, smaller), x, middle, smaller);
}

function shrunk(pen, text, room, style) {
  const size = Math.floor((style.size * room) / widthOf(pen, text, style)) - 1;
  return { ...style, size: Math.max(style.least, Math.min(style.size, size)) };
}

function cut(pen, text, room, style) {
  if (widthOf(pen, text, style) <= room) return text;
  // By whole characters, so that no emoji is split. Firefox has no `Segmenter` before 125.
  const kept = Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment) : [...text];
  const shortened = () => `${kept.join("").trimEnd()}…`;
  while (kept.length && widthOf(pen, shortened(), style) > room) kept.pop();
  return shortened();
}

/** One line if a little shrinking is enough, and otherwise two of about the same length. */
function wrap(pen, text, wanted) {
  const width = (line) => widthOf(pen, line, wanted);
  const words = text.split(" ");
  const splits = words.slice(1).map((_, index) => [words.slice(0, index + 1).join(" "), words.slice(index + 1).join(" ")]);
  const longer = (lines) => (width(lines[0]) > width(lines.at(-1)) ? lines[0] : lines.at(-1));
  splits.sort((one, other) => width(longer(one)) - width(longer(other)));
  const lines = (width(text) > 1.2 * INNER && splits[0]) || [text];
  const style = shrunk(pen, longer(lines), INNER, wanted);
  return lines.map((line) => ({ ...style, text: cut(pen, line.replace(/^· | ·$/, ""), INNER, style) }));
}
