// The same moves by position. There are no tiles, as the page asks the network for nothing.
"use strict";

const MAP_HEIGHT = 400, METRES_PER_DEGREE = 111195;

const isPlaced = (node) => node.is_place && node.lat !== null;

/** Pixels from degrees, framing the `nodes` but for a few that lie far from all the others. */
function projection(nodes, width) {
  const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
  const lat = median(nodes.map((node) => node.lat)), lon = median(nodes.map((node) => node.lon));
  const flat = (a, b) => [(((b - lon + 540) % 360) - 180) * Math.cos((lat * Math.PI) / 180), a - lat];
  const points = nodes.map((node) => flat(node.lat, node.lon));
  const usual = median(points.map((point) => Math.hypot(...point)));
  const near = points.filter((point) => Math.hypot(...point) <= 4 * usual);
  const framed = near.length >= 0.8 * points.length ? near : points;
  const [[left, right], [bottom, top]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((extreme) => extreme(...framed.map((point) => point[axis]))));
  const scale = Math.min((width - 110) / (right - left), (MAP_HEIGHT - 80) / (top - bottom), 2e5);
  const project = (a, b) => {
    const [x, y] = flat(a, b);
    return {
      x: width / 2 + scale * (x - (left + right) / 2),
      y: MAP_HEIGHT / 2 + scale * (y - (bottom + top) / 2),
    };
  };
  return { project, pixelsPerMetre: scale / METRES_PER_DEGREE };
}

/** Labels above or below as many places as have room, the first ones first. */
function mapLabels(nodes, at, width) {
  ruler.font = `11px ${FONT}`;
  const dots = nodes.map((node) => ({ ...at(node), half: 4 })), labels = [];
  nodes.forEach((node, index) => {
    const text = shorten(node.label, 24), half = ruler.measureText(text).width / 2 + 3, dot = dots[index];
    const x = Math.max(half, Math.min(width - half, dot.x));
    const isFree = (y) =>
      ![...dots, ...labels].some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 13);
    const y = [dot.y + 16, dot.y - 16].find(isFree) ?? (index ? undefined : dot.y + 16);
    if (y !== undefined && dot.x > 0 && dot.x < width) labels.push({ x, y, half, text });
  });
  return labels.map(({ x, y, text }) => (
    { x, y, text: plain(text), showarrow: false, font: { size: 11 }, bgcolor: "#ffffffb0", borderpad: 0 }
  ));
}

function drawMap(view) {
  const shown = [...view.story.cells.keys()].filter(isPlaced);
  const nodes = shown.length > 2 ? shown : [...new Set([...shown, ...data.nodes.filter(isPlaced).slice(0, MOST_SHOWN)])];
  byId("map-panel").hidden = data.positions.length < 2;
  if (byId("map-panel").hidden) return null;
  const framed = nodes.length > 2 ? nodes : data.positions.map(([lat, lon]) => ({ lat, lon }));
  const width = byId("map").clientWidth, { project, pixelsPerMetre } = projection(framed, width);
  const at = (node) => project(node.lat, node.lon);
  const dots = (points) => ({ x: points.map((p) => p.x), y: points.map((p) => p.y), mode: "markers" });

  const arrows = view.drawnEdges().filter((edge) => isPlaced(edge.source) && isPlaced(edge.target)).map((edge) => ({
    ...at(edge.target), ax: at(edge.source).x, ay: at(edge.source).y, axref: "x", ayref: "y", text: "",
    arrowhead: 2, arrowsize: 0.7, arrowwidth: 1 + view.chance(edge) / 22, standoff: 7, startstandoff: 7,
    arrowcolor: edge.source === view.chosen ? CHOSEN : `rgba(31,111,139,${0.1 + 0.3 * view.liveliness(edge.source)})`,
  }));
  const metres = 10 ** Math.floor(Math.log10(200 / pixelsPerMetre)), length = metres * pixelsPerMetre;
  const scaleBar = { type: "line", x0: 10, x1: 10 + length, y0: 10, y1: 10, line: { color: MUTED, width: 2 } };
  const scaleText = metres < 1000 ? `${metres} m` : `${number(metres / 1000)} km`;
  const busiest = Math.max(1, ...nodes.map((node) => node.users));
  const byImportance = nodes.toSorted((a, b) => (b === view.chosen) - (a === view.chosen) || b.users - a.users);

  const backdrop = {
    ...dots(data.positions.map((position) => project(...position))),
    hoverinfo: "skip",
    marker: { size: 4, color: "#dadee3" },
  };
  const places = {
    ...dots(nodes.map(at)),
    customdata: nodes.map((node) => node.codeword_id),
    hovertext: nodes.map((node) => plain(node.label)),
    hoverinfo: "text",
    marker: {
      size: nodes.map((node) => 7 + 11 * Math.sqrt(node.users / busiest)),
      color: nodes.map((node) => (node === view.chosen ? CHOSEN : ACCENT)),
      line: { color: "#fff", width: 1.5 },
      opacity: 1,
    },
  };
  return plot("map", [backdrop, places], {
    height: MAP_HEIGHT,
    dragmode: false,
    shapes: [scaleBar],
    annotations: [
      ...arrows,
      ...mapLabels(byImportance, at, width),
      { x: 14 + length, y: 10, xanchor: "left", text: scaleText, showarrow: false, font: { color: MUTED } },
    ],
    xaxis: { visible: false, range: [0, width] },
    yaxis: { visible: false, range: [0, MAP_HEIGHT] },
  });
}
