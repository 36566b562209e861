// Finds room on the map for names, which Leaflet leaves to its user.
"use strict";

const LABEL_HEIGHT = 18, CROSSING_COST = 30, DOUBT_COST = 40;
const DIRECTIONS = [-90, 90, 0, 180, -45, -135, 45, 135, -68, -112, 68, 112, -22, -158, 22, 158]
  .map((degrees) => (degrees * Math.PI) / 180)
  .map((angle) => ({ x: Math.cos(angle), y: Math.sin(angle) }));

const ruler = document.createElement("canvas").getContext("2d");

/** Points on the line from a dot to its label. */
const along = (from, to) => [0.2, 0.4, 0.6, 0.8].map((t) => from.multiplyBy(1 - t).add(to.multiplyBy(t)));

/** From a box to the rim of a dot. */
function clearance(box, { point, radius }) {
  const apart = (axis) => Math.max(box.min[axis] - point[axis], 0, point[axis] - box.max[axis]);
  return Math.hypot(apart("x"), apart("y")) - radius;
}

function labelWidth(text, font) {
  ruler.font = font;
  return Math.ceil(ruler.measureText(text).width) + 8;
}

/**
 * A box for each label that has room, in the order given. No box touches another, or one of `dots`.
 * A label may move as far as its `reach` from its dot, and prefers to cover few of `busy`.
 * It shuns a spot where it could be taken for another dot's name.
 */
function placeLabels(labels, dots, busy, room) {
  const taken = [...dots], boxes = [], obstacles = [...busy];
  return labels.flatMap((label) => {
    const half = L.point(labelWidth(label.text, label.font) / 2, LABEL_HEIGHT / 2);
    let best = null;
    for (let gap = 3; gap <= label.reach; gap += 14) {
      for (const { x, y } of DIRECTIONS) {
        const foot = label.point.add(L.point(x, y).multiplyBy(label.radius + gap));
        const lean = (part) => Math.max(-1, Math.min(1, 1.5 * part));
        const centre = foot.add(L.point(lean(x), lean(y)).scaleBy(half));
        const box = L.bounds(centre.subtract(half), centre.add(half));
        if (!room.contains(box) || taken.some((other) => other.overlaps(box))) continue;
        const crossings = along(label.point, foot).filter((point) => boxes.some((other) => other.contains(point)));
        const isMistakable = (other) => other !== label
          && (clearance(box, other) < 7 || L.LineUtil.pointToSegmentDistance(other.point, label.point, foot) < other.radius);
        const cost = gap + DOUBT_COST * labels.filter(isMistakable).length + CROSSING_COST * crossings.length + obstacles.reduce((total, { point, weight }) => total + (box.contains(point) ? weight : 0), 0);
        if (!best || cost < best.cost) best = { ...label, box, foot, cost, isApart: gap > 3 };
      }
    }
    if (!best) return [];
    taken.push(L.bounds(best.box.min.subtract([2, 2]), best.box.max.add([2, 2])));
    boxes.push(best.box);
    obstacles.push(...along(label.point, best.foot).map((point) => ({ point, weight: CROSSING_COST })));
    return [best];
  });
}
