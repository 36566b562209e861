// Places and flows on a Leaflet map.
"use strict";

const LIMITS = matchMedia("(max-width: 600px)").matches
  ? { arrowWidth: 8, dotRadius: 9, dots: 35, arrows: 20, labels: 12, busiest: 5, flows: 3 }
  : { arrowWidth: 12, dotRadius: 11, dots: 70, arrows: 34, labels: 26, busiest: 10, flows: 7 };
const NEGLIGIBLE = 0.06, SHORTEST_ARROW = 9, ONE_DOT = 4;

const isPlaced = (node) => node.lat !== null;
const position = (node) => L.latLng(node.lat, node.lon);

class FlowMap {
  constructor(data, choose) {
    this.data = data;
    this.choose = choose;
    this.map = L.map("map", { zoomSnap: 0.05, minZoom: 0, maxZoom: 19, scrollWheelZoom: false, attributionControl: false });
    // Leaflet rounds to whole pixels, which makes curves ragged.
    this.map.latLngToLayerPoint = (at) => this.map.project(at).subtract(this.map.getPixelOrigin());
    this.map.fitWorld();
    // The wheel scrolls the page until the map is clicked.
    this.map.on("click", () => this.map.scrollWheelZoom.enable());
    this.map.on("mouseout", () => this.map.scrollWheelZoom.disable());
    this.map.on("moveend", () => this.draw());
    L.control.scale({ imperial: false }).addTo(this.map);
    this.drawn = L.layerGroup().addTo(this.map);
    this.dots = new Map();
  }

  /** The part of the map that the details leave free. */
  get room() {
    const size = this.map.getSize(), map = byId("map").getBoundingClientRect(), details = byId("details").getBoundingClientRect();
    return L.bounds([0, 0], [details.top < map.bottom ? details.left - map.left : size.x, size.y]);
  }

  show(scene, isNewSubject) {
    const isFirst = !this.scene;
    this.scene = scene;
    this.places = scene.view.nodes.filter(isPlaced);
    this.map.invalidateSize({ pan: false });
    if (isNewSubject || isFirst) this.frame();
    else this.draw();
    if (isFirst) new Backdrop(this.map, this.data);
  }

  /** Bring the route, or the chosen place and its main flows, or else the busiest places into view. */
  frame() {
    const { view, chosen, route, allDay } = this.scene;
    const ends = (flows) => flows.flatMap((flow) => [flow.source, flow.target]);
    let wanted = route?.stops ?? [];
    if (chosen && isPlaced(chosen)) {
      const onward = ends(allDay.filter((flow) => flow.source === chosen).slice(0, 3));
      const distance = (place) => position(place).distanceTo(position(chosen));
      wanted = onward.length ? onward : this.places.toSorted((a, b) => distance(a) - distance(b)).slice(0, 4);
    }
    if (!wanted.some(isPlaced)) wanted = [...this.places.slice(0, LIMITS.busiest), ...ends(allDay.slice(0, view.isThin ? 0 : LIMITS.flows))];
    const size = this.map.getSize(), margin = size.multiplyBy(chosen || route ? 0.16 : 0.07);
    this.map.fitBounds(wanted.filter(isPlaced).map(position), {
      paddingTopLeft: margin, paddingBottomRight: margin.add(size).subtract(this.room.max), maxZoom: 17, animate: false,
    });
    this.draw();
  }

  point(place) {
    return this.map.latLngToContainerPoint(position(place));
  }

  radius(place) {
    return Math.max(3.5, LIMITS.dotRadius * Math.sqrt(place.users / Math.max(this.scene.solidUsers, this.places[0].users)));
  }

  draw() {
    if (!this.scene || byId("map").hidden) return;
    const { view, chosen, route, flows, mostUsers } = this.scene, room = this.room;
    const isSeen = (place) => isPlaced(place) && room.contains(this.point(place));
    const drawable = flows.filter((flow) => flow.users && isPlaced(flow.source) && isPlaced(flow.target));
    const own = route ? route.legs.filter((leg) => isPlaced(leg.source) && isPlaced(leg.target)) : drawable.filter((flow) => flow.source === chosen);
    const hasRoom = ({ source, target }) => this.point(source).distanceTo(this.point(target)) > this.radius(source) + this.radius(target) + SHORTEST_ARROW;
    const inView = drawable.filter((flow) => !own.includes(flow) && (isSeen(flow.source) || isSeen(flow.target)));
    const others = inView.filter(hasRoom).filter((flow, _, [strongest]) => flow.users >= NEGLIGIBLE * strongest.users).slice(0, LIMITS.arrows);
    const stressed = [chosen, ...(route?.stops ?? own.map((flow) => flow.target))].filter(Boolean);
    const busiest = this.places.filter(isSeen), joined = others.flatMap((flow) => [flow.source, flow.target]);
    const seen = [...new Set([...stressed, ...busiest.slice(0, view.isThin ? LIMITS.labels : LIMITS.busiest), ...joined, ...busiest.slice(0, LIMITS.dots)])].filter(isSeen);

    this.drawn.clearLayers();
    const width = (flow) => (LIMITS.arrowWidth * flow.users) / mostUsers;
    const strength = (flow) => (chosen || route ? 0.14 : 0.35 + (0.6 * flow.users) / mostUsers);
    const busy = [
      ...others.reverse().flatMap((flow) => this.drawArrow(flow, width(flow), themeColour("accent"), strength(flow))),
      ...own.flatMap((flow) => this.drawArrow(flow, route ? 5 : width(flow), themeColour("chosen"), 0.9)),
    ];
    const named = this.drawLabels(seen, busiest, new Set(stressed), busy, room);
    this.drawDots(seen, named);
  }

  /** An arrow keeps to its right, so that the way back lies apart. Returns points along it. */
  drawArrow(flow, width, color, opacity) {
    const source = this.point(flow.source), target = this.point(flow.target), length = source.distanceTo(target);
    const head = Math.min(6 + 1.1 * width, length / 3);
    const ahead = target.subtract(source).divideBy(length || 1), right = L.point(-ahead.y, ahead.x);
    const [from, to] = [source, target].map((end) => end.add(right.multiplyBy(1.5 + 0.45 * width)));
    // A chosen place's flow to a dot that touches it has to swing out to be seen.
    const isCramped = length <= this.radius(flow.source) + this.radius(flow.target) + SHORTEST_ARROW;
    const bend = from.add(to).divideBy(2).add(right.multiplyBy(isCramped ? 55 : Math.min(0.13 * length, 60)));
    const at = (t) => from.multiplyBy((1 - t) ** 2).add(bend.multiplyBy(2 * t * (1 - t))).add(to.multiplyBy(t * t));
    const curve = Array.from({ length: 241 }, (_, step) => at(step / 240));
    const outside = curve.filter((point) => point.distanceTo(to) > this.radius(flow.target));
    const tip = outside.at(-1), shaft = outside.filter((point) => point.distanceTo(tip) > head);
    if (shaft.length < 2) return [];
    const neck = shaft.at(-1), along = tip.subtract(neck);
    const wing = L.point(-along.y, along.x).multiplyBy((3 + 0.7 * width) / neck.distanceTo(tip));
    const onMap = (points) => points.map((point) => this.map.containerPointToLatLng(point));
    const line = L.polyline(onMap(shaft), { className: "flow", weight: Math.max(1, width), color, opacity, lineCap: "butt", smoothFactor: 0.1 });
    line.bindTooltip(() => element("span", {}, described(flow)), { sticky: true }).addTo(this.drawn);
    line.getElement().ariaLabel = described(flow);
    L.polygon(onMap([neck.add(wing), tip, neck.subtract(wing)]), { stroke: false, color, fillOpacity: opacity, interactive: false, smoothFactor: 0 }).addTo(this.drawn);
    return outside.filter((_, step) => step % 12 === 0).map((point) => ({ point, weight: (opacity * width * length) / 100 }));
  }

  /** Of places that fall on one dot, only the first has a label, unless they are stressed. */
  drawLabels(seen, inView, stressed, busy, room) {
    const { chosen, route } = this.scene, family = getComputedStyle(document.body).fontFamily;
    const chief = seen.slice(0, Math.max(stressed.size, LIMITS.busiest)), covered = new Set();
    const points = new Map(inView.map((place) => [place, this.point(place)]));
    const labels = seen.slice(0, LIMITS.labels).flatMap((place) => {
      if (covered.has(place) && !stressed.has(place)) return [];
      const point = points.get(place), alike = inView.filter((other) => other !== place && points.get(other).distanceTo(point) < ONE_DOT);
      for (const other of alike) covered.add(other);
      const isChief = chief.includes(place), isBold = stressed.size ? stressed.has(place) : isChief;
      const step = route?.stops.indexOf(place) + 1;
      const more = !stressed.has(place) && alike.some((other) => chief.includes(other)) ? ` and ${number(alike.length)} more` : "";
      return [{
        place, point, radius: this.radius(place), reach: isChief ? 130 : 17,
        text: step ? `${step}. ${place.name}` : place.name + more,
        font: `${isBold ? "600 13px" : "12px"}/${LABEL_HEIGHT}px ${family}`,
      }];
    });
    const dots = labels.map(({ point, radius }) => L.bounds(point.subtract([radius, radius]), point.add([radius, radius])));
    const controls = [L.bounds([0, 0], [48, 78]), L.bounds([0, room.max.y - 44], [130, room.max.y])];
    const onMap = (point) => this.map.containerPointToLatLng(point);
    return placeLabels(labels, [...dots, ...controls], busy, room).map(({ place, text, font, box, foot, isApart }) => {
      if (isApart) L.polyline([position(place), onMap(foot)], { color: themeColour("ink"), weight: 1, opacity: 0.7, interactive: false }).addTo(this.drawn);
      const html = element("div", { className: place === chosen ? "label chosen" : "label", style: `font: ${font}` }, text);
      const icon = L.divIcon({ html, className: "", iconSize: box.getSize() });
      L.marker(onMap(box.getCenter()), { icon, keyboard: false, zIndexOffset: 2000 }).on("click", () => this.choose(place)).addTo(this.drawn);
      return place;
    });
  }

  /** Dots that stay in view are kept, and so is the keyboard's focus. */
  drawDots(seen, named) {
    for (const [place, dot] of this.dots) {
      if (!seen.includes(place) && this.dots.delete(place)) dot.remove();
    }
    for (const place of seen) {
      if (!this.dots.has(place)) this.dots.set(place, this.addDot(place));
      const classes = this.dots.get(place).getElement().classList;
      classes.toggle("chosen", place === this.scene.chosen);
      classes.toggle("minor", !named.includes(place));
      this.dots.get(place).setZIndexOffset(named.includes(place) ? 1000 - named.indexOf(place) : 0);
    }
  }

  addDot(place) {
    const size = Math.round(2 * this.radius(place)) + 2, title = `${place.name}: ${people(place.users)}`;
    const icon = L.divIcon({ className: "dot", iconSize: [size, size] });
    const dot = L.marker(position(place), { icon, title, autoPanOnFocus: false });
    dot.on("click", () => this.choose(place));
    dot.on("keydown", ({ originalEvent: event }) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      this.choose(place);
    });
    return dot.addTo(this.map);
  }

  legend({ flows, mostUsers }) {
    const sample = (className, style, count) => element("span", {}, element("i", { className, style }), people(count));
    const line = (users) => sample("line", `height: ${Math.max(1, (LIMITS.arrowWidth * users) / mostUsers)}px`, users);
    const strongest = largest(flows.map((flow) => flow.users));
    const [busiest] = this.places, size = 2 * this.radius(busiest) + 2;
    return [
      "Places", sample("dot", `width: ${size}px; height: ${size}px`, busiest.users),
      ...(flows.length ? [" · Flows", ...[...new Set([strongest, Math.ceil(strongest / 4)])].map(line)] : []),
      this.data.spots.length ? " · Grey specks are photos" : "",
      " · Zoom in for more",
    ];
  }
}
