// Ties the controls, the address, the map, the diagram and the details to one state.
"use strict";

class Explorer {
  constructor(data) {
    this.data = data;
    this.nodes = new Map(data.views.flatMap((view) =>
      view.nodes.map((node) => [String(node.codeword_id), Object.assign(node, { view })])));
    this.routes = new Map(data.views.flatMap((view) =>
      view.itineraries.map((itinerary) => [String(itinerary.itinerary_id), this.route(itinerary, view)])));
    this.untimed = new Set(data.untimed);
    byId("explorer").hidden = false;
    byId("clock").style.setProperty("--slot", `${100 / data.minutes.length}cqw`);
    if (byId("basemap")) this.map = new FlowMap(data, (node) => this.choose(node));
    new Search(data.views, (node) => this.choose(node));
    this.listen();
    this.readAddress();
  }

  route(itinerary, view) {
    const stops = itinerary.stop_ids.map((id) => this.nodes.get(String(id)));
    const legs = stops.slice(1).map((target, index) => ({ source: stops[index], target, users: itinerary.users }));
    return { ...itinerary, view, stops, legs };
  }

  listen() {
    const slidTo = () => this.data.minutes[byId("time").value];
    // Browsers limit how often the address may change, so a drag writes it only at its end.
    byId("time").oninput = () => this.draw({ minute: slidTo() });
    // A click on the thumb, where it already is, changes no value.
    byId("time").onchange = byId("time").onclick = () => this.change({ minute: slidTo() });
    byId("all-day").onclick = () => this.change({ minute: null });
    byId("as-map").onclick = () => this.change({ asDiagram: false });
    byId("as-diagram").onclick = () => this.change({ asDiagram: true });
    byId("view").onchange = ({ target }) => this.change({ view: this.data.views[target.selectedIndex], chosen: null, route: null });
    addEventListener("hashchange", () => this.readAddress());
    for (const button of document.querySelectorAll("[data-itinerary]")) {
      const route = this.routes.get(button.dataset.itinerary);
      button.hidden = false;
      button.onclick = () => this.reveal({ view: route.view, route, chosen: null, asDiagram: false });
    }
    document.addEventListener("click", (event) => {
      const name = event.target.closest("a[data-node]"), section = event.target.closest("nav a");
      if (name || section) event.preventDefault();
      if (name) this.choose(this.nodes.get(name.dataset.node));
      // Following the link would drop the choice from the address.
      if (section) document.querySelector(section.hash).scrollIntoView();
    });
  }

  readAddress() {
    const given = new URLSearchParams(location.hash.slice(1)), { views, minutes } = this.data;
    const chosen = this.nodes.get(given.get("show")) ?? null, route = this.routes.get(given.get("route")) ?? null;
    const state = {
      chosen, route,
      view: (chosen ?? route)?.view ?? views.find((view) => view.descriptor === given.get("view")) ?? views[0],
      minute: minutes.find((minute) => clock(minute) === given.get("at")) ?? null,
      asDiagram: given.get("as") === "diagram",
    };
    if (chosen || route) this.reveal(state);
    else this.draw(state);
  }

  writeAddress() {
    const { view, chosen, route, minute, asDiagram } = this.state;
    const parts = {
      view: view === this.data.views[0] || chosen ? null : encodeURIComponent(view.descriptor),
      show: chosen?.codeword_id, route: route?.itinerary_id, at: minute === null ? null : clock(minute), as: asDiagram ? "diagram" : null,
    };
    const given = Object.entries(parts).filter(([, value]) => value !== null && value !== undefined);
    history.replaceState(null, "", `#${given.map((pair) => pair.join("=")).join("&")}`);
  }

  choose(node) {
    this.reveal({ view: node.view, chosen: node, route: null });
  }

  reveal(changes) {
    this.change(changes);
    const explorer = byId("explorer");
    explorer.scrollIntoView({ block: explorer.offsetHeight > innerHeight ? "start" : "nearest" });
    // The keyboard goes on from the numbers, unless it is on a dot or a card.
    if (!document.activeElement.matches(".dot, .card")) byId("details").focus({ preventScroll: true });
  }

  change(changes) {
    this.draw(changes);
    this.writeAddress();
  }

  /** The flows of a minute, or of the whole day, within a view. Those of most people come first. */
  flows(view, minute) {
    const columns = this.data.flows[minute ?? "all"] ?? { source_id: [] }, names = Object.keys(columns);
    return columns.source_id.flatMap((id, index) => {
      const source = this.nodes.get(String(id));
      if (source.view !== view) return [];
      const flow = Object.fromEntries(names.map((name) => [name, columns[name][index]]));
      return [Object.assign(flow, { source, target: this.nodes.get(String(flow.target_id)) })];
    });
  }

  /** For each of the slider's stops, the people of each flow, from the chosen codeword or from any. */
  usersByTime(view, chosen) {
    const ids = new Set((chosen ? [chosen] : view.nodes).map((node) => node.codeword_id));
    return this.data.minutes.map((minute) => {
      const columns = this.data.flows[minute];
      return columns?.users.filter((_, index) => ids.has(columns.source_id[index])) ?? [];
    });
  }

  draw(changes) {
    const before = this.state ?? {};
    const { view, chosen, minute, asDiagram } = (this.state = { ...before, ...changes });
    const isNewSubject = ["view", "chosen", "route", "asDiagram"].some((key) => before[key] !== this.state[key]);
    if (before.view !== view) {
      this.allDay = this.flows(view, null);
      this.mostAtOnce = largest(this.usersByTime(view, null).map(largest));
    }
    const scene = {
      ...this.state, untimed: this.untimed, solidUsers: this.data.solidUsers, allDay: this.allDay, flows: minute === null ? this.allDay : this.flows(view, minute),
      // Where the evidence is thin, so are all the arrows.
      mostUsers: Math.max(this.data.solidUsers, minute === null ? this.allDay[0]?.users ?? 0 : this.mostAtOnce),
    };
    const asMap = view.hasMap && !(asDiagram && !view.whyEmpty);
    this.drawControls(asMap);
    if (isNewSubject) this.drawActivity(this.usersByTime(view, chosen));
    drawDetails(scene, this.data.photos, () => this.change({ chosen: null, route: null }));
    if (asMap) this.map.show(scene, isNewSubject);
    byId("legend").replaceChildren(...(asMap ? this.map.legend(scene) : drawDiagram(scene, this.nodes, this.data.photos)));
    if (!asMap && isNewSubject) centreCard(chosen ?? this.allDay[0]?.source);
  }

  drawControls(asMap) {
    const { view, minute } = this.state;
    byId("find").placeholder = `Find a ${view.noun}`;
    byId("view").value = view.descriptor;
    byId("forms").hidden = !view.hasMap || Boolean(view.whyEmpty);
    byId("timing").hidden = Boolean(view.whyEmpty);
    byId("map").hidden = !asMap;
    byId("diagram").hidden = asMap;
    byId("streets")?.toggleAttribute("hidden", !asMap);
    byId("as-map").ariaPressed = String(asMap);
    byId("as-diagram").ariaPressed = String(!asMap);
    byId("all-day").ariaPressed = String(minute === null);
    byId("when").value = minute === null ? "" : clock(minute);
    byId("time").ariaValueText = minute === null ? "All day" : clock(minute);
    if (minute !== null) byId("time").value = this.data.minutes.indexOf(minute);
  }

  drawActivity(usersByTime) {
    const totals = usersByTime.map((users) => users.reduce((total, count) => total + count, 0));
    [...byId("activity").children].forEach((slot, stop) => (slot.style.height = `${(100 * totals[stop]) / largest(totals)}%`));
  }
}

unpacked(byId("data").textContent).then((data) => {
  for (const figure of document.querySelectorAll("[data-photo]")) fillFigure(figure, data.photos[figure.dataset.photo]);
  if (data.views.length) new Explorer(data);
  document.body.ariaBusy = "false";
});
