// Brings the diagram, which is laid out already, to the chosen time and codeword.
"use strict";

const WIDEST_LINE = 8, MOST_NEIGHBOURS = 6;

/** Returns the diagram's legend. */
function drawDiagram(scene, nodes, photos) {
  const { view, chosen, flows, mostUsers } = scene;
  const drawings = [...byId("diagram").querySelectorAll("svg")];
  const drawing = drawings.find((each) => each.dataset.descriptor === view.descriptor);
  const cards = new Map([...(drawing?.querySelectorAll(".card") ?? [])].map((card) => [nodes.get(card.dataset.node), card]));
  const isWhole = drawing && (!chosen || cards.has(chosen));
  for (const each of drawings) each.toggleAttribute("hidden", each !== drawing || !isWhole);
  byId("around").hidden = isWhole;
  if (!isWhole) return drawSurroundings(scene);

  for (const arrow of drawing.querySelectorAll(".arrow")) {
    const source = nodes.get(arrow.dataset.source), target = nodes.get(arrow.dataset.target);
    const flow = flows.find((each) => each.source === source && each.target === target) ?? { source, target, users: 0 };
    arrow.style.strokeWidth = Math.max(1, (WIDEST_LINE * flow.users) / mostUsers);
    arrow.classList.toggle("chosen", source === chosen);
    arrow.classList.toggle("unused", !flow.users);
    arrow.querySelector("text").textContent = flow.users ? number(flow.users) : "";
    arrow.querySelector("title").textContent = described(flow);
  }
  const credits = [];
  for (const [node, card] of cards) {
    card.classList.toggle("chosen", node === chosen);
    const photo = photos[node.photos[0]?.photo_id];
    if (!photo?.picture) continue;
    card.querySelector("image").setAttribute("href", photo.picture);
    credits.push(`${photo.photographer} (${photo.license})`);
  }
  return [
    `The main flows between ${cards.size < view.nodes.length ? `${cards.size} of` : "the"} ${number(view.nodes.length)} ${view.nouns}. Each arrow counts the people who went that way, and darker cards have more people.`,
    credits.length ? element("span", { id: "credits" }, ` Photos by ${[...new Set(credits)].join(", ")}.`) : "",
  ];
}

/** Scrolls a diagram that is larger than its window. */
function centreCard(node) {
  const card = byId("diagram").querySelector(`:scope > :not([hidden]) [data-node="${node?.codeword_id}"]`);
  if (!card) return;
  const inner = card.getBoundingClientRect(), outer = byId("diagram").getBoundingClientRect();
  byId("diagram").scrollBy((inner.left + inner.right - outer.left - outer.right) / 2, (inner.top + inner.bottom - outer.top - outer.bottom) / 2);
}

/** For a codeword that the diagram lacks: where its people came from, and where they went. */
function drawSurroundings({ view, chosen, flows }) {
  if (!chosen) {
    byId("around").replaceChildren(view.whyEmpty);
    return [];
  }
  const card = (node, users) => link(node, element("small", {}, people(users)));
  const side = (end, other) => flows
    .filter((flow) => flow[end] === chosen && flow.users)
    .slice(0, MOST_NEIGHBOURS)
    .map((flow) => card(flow[other], flow.users));
  const before = side("target", "source"), after = side("source", "target");
  byId("around").replaceChildren(
    ...(before.length ? [element("div", {}, ...before), "→"] : []),
    Object.assign(card(chosen, chosen.users), { className: "chosen" }),
    ...(after.length ? ["→", element("div", {}, ...after)] : []));
  return [`What comes before and after this ${view.noun}.`];
}
