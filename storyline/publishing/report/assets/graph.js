// Draws the storyline graph. The axes are in pixels, with y pointing down.
"use strict";

const CARD_WIDTH = 104, PICTURE_HEIGHT = 72, HEAD = 8;
const ruler = document.createElement("canvas").getContext("2d");

const pictureOf = (node) =>
  node.photos.map((each) => photos.get(each.photo_id)).find((photo) => photo.picture);

/** Break a label into lines that fit a card, between words where there are any. */
function wrap(label, mostLines) {
  ruler.font = `12px ${FONT}`;
  const fits = (text) => ruler.measureText(text.trim()).width <= CARD_WIDTH - 6;
  const pieces = label.split(/(?<=\s)/).flatMap((word) => (fits(word) ? [word] : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  const kept = lines.slice(0, mostLines).map((line) => line.trim());
  if (lines.length > mostLines) kept.push([...kept.pop()].slice(0, -1).join("") + "…");
  return kept.map(plain).join("<br>");
}

/** A line's curve and arrowhead. Lines that skip columns bend around the cards in their way. */
function route(from, to, cards, height) {
  const direction = Math.sign(to.x - from.x), half = CARD_WIDTH / 2;
  if (!direction && Math.abs(to.y - from.y) < 2 * height) {
    const down = Math.sign(to.y - from.y), end = { x: to.x + 9 * down, y: to.y - down * (height / 2 + HEAD) };
    return { path: `M${end.x},${from.y + (down * height) / 2}V${end.y}`, end, heading: [0, down] };
  }
  const lane = direction < 0 ? 12 : -4, lean = Math.max(-12, Math.min(12, (to.y - from.y) / 14));
  const start = { x: from.x + (direction || 1) * half, y: from.y + lane + lean };
  const end = { x: to.x - (direction || -1) * (half + HEAD), y: to.y + lane - lean };
  const stops = [start];
  const between = [...new Set(cards.map((card) => card.x))]
    .filter((x) => (x - from.x) * (to.x - x) > 0)
    .sort((a, b) => direction * (a - b));
  for (const x of between) {
    let y = start.y + ((end.y - start.y) * (x - from.x)) / (to.x - from.x);
    const obstacle = cards.find((card) => card.x === x && Math.abs(card.y - y) < height / 2 + 10);
    if (obstacle) y = obstacle.y + (y > obstacle.y ? 1 : -1) * (height / 2 + (direction < 0 ? 20 : 12));
    stops.push({ x: x - direction * half, y }, { x: x + direction * half, y });
  }
  stops.push(end);
  const curves = stops.slice(1).map((stop, index) => {
    const last = stops[index], bend = direction ? (last.x + stop.x) / 2 : stop.x + 20;
    return `C${bend},${last.y} ${bend},${stop.y} ${stop.x},${stop.y}`;
  });
  return { path: `M${start.x},${start.y}${curves.join("")}`, end, heading: [direction || -1, 0] };
}

function edgeShapes({ path, end: { x, y }, heading: [dx, dy] }, chance, color) {
  const width = 1 + chance / 14, wing = 3.5 + width / 2;
  const head = `M${x - wing * dy},${y - wing * dx}L${x + HEAD * dx},${y + HEAD * dy}L${x + wing * dy},${y + wing * dx}Z`;
  return [
    { type: "path", path, layer: "below", line: { color, width } },
    { type: "path", path: head, layer: "below", fillcolor: color, line: { width: 0 } },
  ];
}

/** `view` is the explorer's: the arrangement, the chosen codeword, and the time of day. */
function drawGraph(view) {
  const { cells, columns, rows } = view.story;
  const hasPictures = [...cells.keys()].some(pictureOf);
  const cardHeight = hasPictures ? PICTURE_HEIGHT + 36 : 62, rowHeight = cardHeight + 44;
  const width = byId("graph").clientWidth, height = rows * rowHeight + 8;
  const step = Math.min(280, (width - CARD_WIDTH - 30) / Math.max(1, columns - 1));
  const cards = new Map();
  for (const [node, cell] of cells) {
    const x = Math.round(width / 2 + (cell.column - (columns - 1) / 2) * step);
    cards.set(node, { x, y: height / 2 + cell.row * rowHeight });
  }

  const shapes = [], images = [], annotations = [];
  for (const edge of view.drawnEdges()) {
    const from = cards.get(edge.source), to = cards.get(edge.target);
    const rgb = edge.source === view.chosen ? "217,98,43" : to.x >= from.x ? "31,111,139" : "140,150,162";
    const alpha = edge.source === view.chosen ? 0.9 : 0.12 + (to.x < from.x ? 0.3 : 0.5) * view.liveliness(edge.source);
    const line = route(from, to, [...cards.values()], cardHeight);
    shapes.push(...edgeShapes(line, view.chance(edge), `rgba(${rgb},${alpha})`));
  }
  for (const [node, { x, y }] of cards) {
    const photo = pictureOf(node), top = y - cardHeight / 2, isChosen = node === view.chosen;
    const opacity = 0.35 + 0.65 * view.liveliness(node);
    shapes.push({
      type: "rect", layer: "below", fillcolor: isChosen ? "#fdf0e8" : "#f3f8fa",
      x0: x - CARD_WIDTH / 2, x1: x + CARD_WIDTH / 2, y0: top, y1: top + cardHeight,
      line: { color: isChosen ? CHOSEN : `rgba(31,111,139,${opacity / 2})`, width: isChosen ? 2 : 1 },
    });
    if (photo) {
      images.push({
        source: photo.picture, xref: "x", yref: "y", xanchor: "center", yanchor: "middle", opacity,
        x, y: top + 3 + PICTURE_HEIGHT / 2, sizex: CARD_WIDTH - 6, sizey: PICTURE_HEIGHT, sizing: "fill",
      });
    }
    const text = wrap(node.label, photo ? 2 : 3);
    annotations.push({ x, y: photo ? y + PICTURE_HEIGHT / 2 + 1 : y, text, showarrow: false, opacity: 0.3 + 0.7 * opacity });
  }

  const nodes = [...cards.keys()];
  const targets = {
    x: nodes.map((node) => cards.get(node).x),
    y: nodes.map((node) => cards.get(node).y),
    customdata: nodes.map((node) => node.codeword_id),
    hovertext: nodes.map(describe),
    hoverinfo: "text",
    mode: "markers",
    marker: { size: cardHeight, symbol: "square", opacity: 0 },
  };
  const axis = { visible: false, fixedrange: true };
  return plot("graph", [targets], {
    height, shapes, images, annotations,
    xaxis: { ...axis, range: [0, width] },
    yaxis: { ...axis, range: [height, 0] },
  });
}

function describe(node) {
  const photo = pictureOf(node);
  const lines = [node.label, counted(node.users, "person", "people")];
  if (photo) lines.push(`Photo: ${photo.photographer}, ${licence(photo)}`);
  return lines.map(plain).join("<br>");
}
