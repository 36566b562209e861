// Ties the controls to the graph, the map and the details of the chosen codeword.
"use strict";

class Explorer {
  constructor() {
    this.nodes = new Map(data.nodes.map((node) => [node.codeword_id, Object.assign(node, { edges: [] })]));
    for (const [sourceId, targetId, users, allDay, byTime] of data.edges) {
      const source = this.nodes.get(sourceId);
      source.edges.push({ source, target: this.nodes.get(targetId), users, allDay, byTime });
    }
    /** The slider's position, or null for the whole day. */
    this.time = null;

    const moving = data.nodes.filter((node) => node.edges.length);
    const descriptors = [...new Set(data.nodes.map((node) => node.descriptor))].sort();
    byId("descriptor").append(...descriptors.map((name) => element("option", { value: name }, `By ${name}`)));
    byId("descriptor").hidden = descriptors.length < 2;
    // Words and places have labels that read best.
    const tellsAStory = (name) => moving.filter((node) => node.descriptor === name).length >= 4;
    byId("descriptor").value = ["text", "position"].find(tellsAStory) ?? moving[0].descriptor;
    byId("labels").append(...data.nodes.map((node) => element("option", { value: node.label })));
    this.listen();
    this.startFrom(null);
  }

  listen() {
    byId("time").oninput = (event) => this.change({ time: Number(event.target.value) });
    byId("all-day").onclick = () => this.change({ time: this.time === null ? Number(byId("time").value) : null });
    byId("descriptor").onchange = () => this.startFrom(null);
    byId("find").oninput = ({ target }) => {
      const node = data.nodes.find((each) => each.label === target.value);
      if (node || !target.value) this.startFrom(node ?? null);
    };
    addEventListener("resize", () => this.draw());
  }

  /** Lay the story out from a codeword, or from where outings usually start. */
  startFrom(first) {
    if (first) byId("descriptor").value = first.descriptor;
    byId("find").value = first?.label ?? "";
    this.kin = data.nodes.filter((node) => node.descriptor === byId("descriptor").value);
    const openings = this.kin.filter((node) => node.edges.length).sort((a, b) => b.starts - a.starts);
    const chosen = first ?? openings[0] ?? this.kin[0];
    this.story = arrange(first || !openings.length ? [chosen] : openings);
    this.change({ chosen });
  }

  choose(node) {
    if (this.story.cells.has(node)) this.change({ chosen: node });
    else this.startFrom(node);
  }

  change(state) {
    Object.assign(this, state);
    this.draw();
  }

  chance(edge) {
    return this.time === null ? edge.allDay : edge.byTime[this.time];
  }

  get hour() {
    return this.time === null ? null : Math.floor(data.minutes[this.time] / 60);
  }

  /** From 0 to 1: the visits around this hour against those around the codeword's busiest. */
  liveliness({ by_hour: visits }) {
    const around = (hour) => visits.at(hour - 1) + 2 * visits[hour] + visits[(hour + 1) % 24];
    if (this.time === null) return 1;
    return Math.sqrt(around(this.hour) / Math.max(1, ...visits.map((_, hour) => around(hour))));
  }

  /** Each codeword's likeliest moves on and its likeliest way in; all of the chosen one's, on top. */
  drawnEdges() {
    const span = (edge) => this.story.cells.get(edge.target).column - this.story.cells.get(edge.source).column;
    const isChosen = (edge) => edge.source === this.chosen;
    const likely = this.story.edges.filter((edge) => this.chance(edge)).sort((a, b) => this.chance(b) - this.chance(a));
    const rank = (edges, edge, end) => edges.filter((other) => other[end] === edge[end]).indexOf(edge);
    const ahead = likely.filter((edge) => span(edge) >= 0);
    const most = likely.length > 2.5 * this.story.cells.size ? 2 : 4;
    const isOnlyWayIn = (edge) => this.story.cells.get(edge.target).column > 0 &&
      rank(likely, edge, "target") === 0 && !ahead.some((other) => other.target === edge.target);
    const isWorthIt = (edge) => span(edge) < 0
      ? (span(edge) === -1 && rank(likely, edge, "source") === 0) || isOnlyWayIn(edge)
      : rank(likely, edge, "source") < most || rank(ahead, edge, "target") === 0;
    const drawn = likely.filter((edge) => isChosen(edge) || isWorthIt(edge));
    for (const node of this.story.cells.keys()) {
      const touches = (edge) => edge.source === node || edge.target === node;
      if (!drawn.some(touches)) drawn.push(...likely.filter(touches).slice(0, 1));
    }
    return drawn.sort((a, b) => isChosen(a) - isChosen(b));
  }

  draw() {
    this.drawClock();
    this.drawNotes();
    this.drawDetails();
    for (const drawn of [drawGraph(this), drawMap(this)]) {
      drawn?.then((chart) => {
        chart.removeAllListeners("plotly_click");
        chart.on("plotly_click", ({ points }) => this.choose(this.nodes.get(points[0].customdata)));
      });
    }
  }

  drawClock() {
    const minute = data.minutes[this.time];
    byId("when").value = this.time === null ? "" : `${this.hour}:${String(minute % 60).padStart(2, "0")}`;
    byId("all-day").ariaPressed = String(this.time === null);
    const visits = data.nodes[0].by_hour.map((_, hour) => sum(this.kin.map((node) => node.by_hour[hour])));
    byId("activity").replaceChildren(...visits.map((count, hour) => element("i", {
      className: hour === this.hour ? "now" : "",
      style: `height: ${(100 * count) / Math.max(1, ...visits)}%`,
    })));
  }

  drawNotes() {
    const shown = [...this.story.cells.keys()];
    const part = `${shown.length} of ${number(this.kin.length)} codewords are shown; start from any other by its name. `;
    byId("graph-note").textContent =
      `${this.kin.length > shown.length ? part : ""}Orange lines leave the chosen codeword, and grey ones lead back.` +
      (this.time === null ? "" : " Pale cards are seldom photographed at this hour.");
    const byLicence = Map.groupBy(shown.filter(pictureOf), (node) => licence(pictureOf(node)));
    const credits = [...byLicence].map(([name, nodes]) =>
      `${nodes.map((node) => `${node.label} by ${pictureOf(node).photographer}`).join("; ")} (${name}).`);
    byId("graph-credits").textContent = credits.length ? `Photos: ${credits.join(" ")}` : "";
  }

  drawDetails() {
    const node = this.chosen;
    const moves = node.edges.filter((edge) => this.chance(edge)).sort((a, b) => this.chance(b) - this.chance(a));
    const row = (edge) => element("tr", {},
      element("th", {}, element("button", { onclick: () => this.choose(edge.target) }, edge.target.label)),
      element("td", {}, element("div", { className: "bar" }, element("i", { style: `width: ${this.chance(edge)}%` }))),
      element("td", {}, `${this.chance(edge)}%`),
      element("td", { className: "note" }, counted(edge.users, "person", "people")));
    const facts = [counted(node.users, "person", "people"), counted(node.photo_count, "photo", "photos")];
    if (sum(node.by_hour)) facts.push(`busiest from ${node.by_hour.indexOf(Math.max(...node.by_hour))}:00`);
    const figures = node.photos.map((each) => fillFigure(element("figure", {}), photos.get(each.photo_id)));
    byId("details").replaceChildren(
      element("button", { onclick: () => this.startFrom(node) }, "Start from here"),
      element("h3", {}, node.label),
      element("p", { className: "note" }, facts.join(" · ")),
      element("div", { className: "gallery" }, ...figures),
      element("h4", {}, `What follows${this.time === null ? "" : ` at ${byId("when").value}`}`),
      moves.length
        ? element("table", { className: "bars" }, ...moves.map(row))
        : element("p", { className: "note" }, "No move from here was learned."));
  }
}

if (byId("graph")) new Explorer();
