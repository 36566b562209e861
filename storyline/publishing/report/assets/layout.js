// Chooses the few codewords that tell the story, and sets them in columns from left to right.
// It looks at the whole day, so that the slider changes the lines and not the places.
"use strict";

const COLUMNS = 8, ROWS = 5, MOST_SHOWN = 18;
const ROUNDS = 4, HEAT = 1.2;

const strength = (edge) => Math.max(edge.allDay, Math.max(...edge.byTime) / 2) / 100;

/** Follow the likeliest moves from the first of `openings`; when they run out, from the next. */
function grow(openings) {
  const shown = [], reach = new Map();
  while (shown.length < MOST_SHOWN) {
    const opening = openings.find((node) => !shown.includes(node));
    if (!reach.size && (!opening || shown.length > MOST_SHOWN - 2)) break;
    if (!reach.size) reach.set(opening, 1);
    const [node, share] = [...reach].reduce((best, each) => (each[1] > best[1] ? each : best));
    reach.delete(node);
    shown.push(node);
    for (const edge of node.edges.filter((each) => !shown.includes(each.target))) {
      // The root keeps a long likely path ahead of many unlikely side steps.
      const gain = share * Math.sqrt(strength(edge));
      reach.set(edge.target, (reach.get(edge.target) ?? 0) + gain);
    }
  }
  return shown;
}

/** The edges that shape the layout, by index into `shown`. The first moves and each way in count extra. */
function ties(shown, edges) {
  const all = edges
    .map((edge) => ({ from: shown.indexOf(edge.source), to: shown.indexOf(edge.target), weight: strength(edge) + 0.2 * (edge.source === shown[0]) }))
    .sort((a, b) => b.weight - a.weight);
  shown.forEach((_, node) => {
    const way = all.find((tie) => tie.to === node && tie.from < node);
    if (way) way.weight += 0.5;
  });
  return all.sort((a, b) => b.weight - a.weight).slice(0, 2 * shown.length);
}

/** How hard a placing is to read. The ideal line goes one column right and crosses nothing. */
function clutter(ties, x, y) {
  const side = (a, b, c) => (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
  let total = 0;
  for (let node = 0; node < x.length; node++) total += 0.03 * (y[node] - (ROWS - 1) / 2) ** 2;
  ties.forEach(({ from, to, weight }, index) => {
    const dx = x[to] - x[from], dy = Math.abs(y[to] - y[from]);
    const length = dx > 0 ? (0.6 + 0.15 * dx + 0.3 * !dy) * (dx - 1) : dx < 0 ? 2.2 - 0.5 * dx : dy > 1 ? 2.5 : 1;
    total += weight * (length + 0.18 * dy * dy);
    for (let other = 0; other < index; other++) {
      const { from: a, to: b, weight: theirs } = ties[other];
      const crosses = side(from, to, a) * side(from, to, b) < 0 && side(a, b, from) * side(a, b, to) < 0;
      if (crosses) total += 0.6 * Math.min(weight, theirs);
    }
  });
  return total;
}

/** Simulated annealing on a grid, as real stories have cycles. Seeded, so the page never varies. */
function place(count, ties) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const below = (limit) => Math.floor(random() * limit);
  // The first codeword keeps the first column to itself.
  const columns = Array.from({ length: count }, (_, node) => Math.ceil(node / 3));
  let now = { x: columns, y: columns.map((_, node) => (node ? 1 + (node % 3) : (ROWS - 1) / 2)), cost: Infinity };
  let best = now;
  const steps = 400 * (count - 1);
  for (let step = 0; step < ROUNDS * steps; step++) {
    const x = [...now.x], y = [...now.y], node = 1 + below(count - 1);
    // Mostly next to a codeword that it is tied to. Whoever is there takes its place.
    const own = ties.filter((tie) => tie.from === node || tie.to === node), tie = own[below(own.length + 1)];
    const other = tie && tie.from + tie.to - node;
    const column = tie ? x[other] + (tie.to === node ? 1 : -1) * below(2) : below(COLUMNS);
    const row = tie ? y[other] + below(3) - 1 : below(ROWS);
    if (column < 1 || column >= COLUMNS || row < 0 || row >= ROWS) continue;
    const holder = x.findIndex((_, each) => x[each] === column && y[each] === row);
    if (holder >= 0) [x[holder], y[holder]] = [x[node], y[node]];
    [x[node], y[node]] = [column, row];
    const cost = clutter(ties, x, y), heat = HEAT * 0.1 ** ((step % steps) / steps);
    if (cost < now.cost - heat * Math.log(random())) now = { x, y, cost };
    if (now.cost < best.cost) best = now;
  }
  return [best.x, best.y];
}

/** The cells of the codewords, `row` counted from the middle, and the edges between them. */
function arrange(openings) {
  const shown = grow(openings);
  const edges = shown.flatMap((node) => node.edges).filter((edge) => shown.includes(edge.target));
  const [x, y] = place(shown.length, ties(shown, edges));
  const [columns, rows] = [x, y].map((used) => [...new Set(used)].sort());
  const cell = (node) => ({ column: columns.indexOf(x[node]), row: rows.indexOf(y[node]) - (rows.length - 1) / 2 });
  const cells = new Map(shown.map((node, index) => [node, cell(index)]));
  return { cells, edges, columns: columns.length, rows: rows.length };
}
