// The numbers beside the map: of the chosen codeword or route, or else of the strongest flows.
"use strict";

const MOST_PLACES = 10, MOST_FLOWS = 7;

const row = (heading, figures, properties = {}) => element("tr", properties,
  element("th", {}, ...heading), ...figures.map((figure) => element("td", {}, figure)));
const bar = (share) => element("div", { className: "bar" }, element("i", { style: `width: ${share}%` }));
const table = (id, headings, rows) => element("table", { id, className: "figures" },
  element("tr", {}, ...headings.map((heading) => element("th", {}, heading))), ...rows);
const around = (minute) => (minute === null ? "" : ` around ${clock(minute)}`);

function drawDetails(scene, photos, close) {
  const closing = element("button", { id: "close", ariaLabel: "Back to the overview", onclick: close }, "✕");
  const parts = scene.route ? [closing, ...routeDetails(scene.route)]
    : scene.chosen ? [closing, ...nodeDetails(scene, photos)]
    : overview(scene);
  byId("details").replaceChildren(...parts);
}

function overview({ view, flows, minute, mostUsers }) {
  const hint = view.whyEmpty ? "" : note(`Choose a ${view.noun} to see where people go next.`);
  // Where the flows are thin, the places are the finding.
  if (view.isThin && minute === null) {
    const [column, heading] = view.measure;
    const rows = view.nodes.slice(0, MOST_PLACES).map((node) =>
      row([link(node), bar((100 * node[column]) / view.nodes[0][column])], [number(node[column])]));
    return [element("h3", {}, `The busiest ${view.nouns}`), hint, table("busiest", ["", heading], rows)];
  }
  const rows = flows.filter((flow) => flow.users).slice(0, MOST_FLOWS).map((flow) =>
    row([link(flow.source), " → ", link(flow.target), bar((100 * flow.users) / mostUsers)], [number(flow.users)]));
  return [
    element("h3", {}, `The strongest flows${around(minute)}`),
    hint,
    rows.length ? table("strongest", ["", "People"], rows) : element("p", {}, "Nobody took any of the flows at this time of day."),
  ];
}

function routeDetails(route) {
  return [
    element("h3", {}, "Itinerary"),
    note(`${people(route.users)} went this way, with other stops allowed between.`),
    element("ol", {}, ...route.stops.map((stop) => element("li", {}, link(stop)))),
  ];
}

function nodeDetails(scene, photos) {
  const { chosen, minute, view } = scene;
  const facts = Object.entries(chosen.facts).filter(([, value]) => value);
  const isOffTheMap = view.hasMap && !isPlaced(chosen);
  return [
    element("h3", {}, chosen.label),
    note(`${people(chosen.users)} · ${number(chosen.photo_count)} ${chosen.photo_count === 1 ? "photo" : "photos"}${isOffTheMap ? " · no position" : ""}`),
    element("h4", {}, `Where people go next${around(minute)}`),
    ...nextMoves(scene),
    element("dl", {}, ...facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)])),
    element("div", { className: "gallery" }, ...chosen.photos.map((each) => fillFigure(element("figure", {}), photos[each.photo_id]))),
  ];
}

function nextMoves({ view, chosen, flows, minute, untimed }) {
  if (minute !== null && untimed.has(chosen.codeword_id)) {
    return [note(`This page has room for times of day only at the busier ${view.nouns}. Choose “All day”, or ask what_follows in SQL.`)];
  }
  const moves = flows.filter((flow) => flow.source === chosen).sort((a, b) => a.rank - b.rank);
  if (!moves.length) return [note(view.whyEmpty ?? "Too few people went on from here in the same way.")];
  const [{ other, source_users: leavers, is_all_day: isAllDay }] = moves;
  const rows = moves.map((move) => row(
    [link(move.target), bar(move.share)],
    [perCent(move.share), move.low === null ? "" : `${move.low}–${move.high}%`, move.users === null ? "" : number(move.users)]));
  rows.push(row(["Other", bar(other)], [`${other}%`, "", ""], { className: "other" }));
  const counted = leavers === null ? "" : `${people(leavers)} moved on from here${around(minute)}. `;
  return [
    element("p", { id: "basis", className: "note" }, counted, isAllDay && "That is too few to tell, so the shares are the whole day’s."),
    table("moves", ["", "Share", "Range", "People"], rows),
  ];
}
