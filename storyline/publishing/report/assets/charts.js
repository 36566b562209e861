// The figures that do not follow the slider.
"use strict";

function drawOrder() {
  const place = new Map(data.events.map((event, index) => [event.id, index]));
  const grid = () => data.events.map(() => data.events.map(() => null));
  const z = grid(), text = grid();
  for (const [source, target, perCent] of data.order.filter(([a, b]) => place.has(a) && place.has(b))) {
    const a = place.get(source), b = place.get(target);
    for (const [row, column, chance] of [[a, b, perCent], [b, a, 100 - perCent]]) {
      z[row][column] = chance;
      text[row][column] = `${plain(data.events[row].name)}<br>before ${plain(data.events[column].name)}: ${chance}%`;
    }
  }
  const count = data.events.length, ticks = data.events.map((_, index) => index);
  const cell = Math.max(13, Math.min(30, 640 / count));
  const axis = { tickvals: ticks, showgrid: false, zeroline: false, fixedrange: true, automargin: true, ticks: "" };
  plot("order", [{
    type: "heatmap", z, text, hoverinfo: "text", hoverongaps: false, xgap: 1, ygap: 1, zmin: 0, zmax: 100,
    texttemplate: count <= 32 ? "%{z}" : "", textfont: { size: 11 },
    colorscale: [[0, CHOSEN], [0.5, "#f4f2ee"], [1, ACCENT]],
    colorbar: { tickvals: [0, 50, 100], ticktext: ["after", "either", "before"], thickness: 12, outlinewidth: 0, len: 160, lenmode: "pixels" },
  }], {
    height: count * cell + 44,
    margin: { l: 0, r: 0, t: 34, b: 10 },
    xaxis: { ...axis, side: "top", ticktext: ticks.map((index) => String(index + 1)), tickangle: count > 50 ? -90 : 0 },
    yaxis: { ...axis, autorange: "reversed", ticktext: data.events.map((event, index) => `${plain(shorten(event.name, 32))}  <b>${index + 1}</b> `) },
  });
}

function drawTimeline() {
  const unit = data.timeline[0].step === "day" ? "%e %b %Y" : "%b %Y";
  plot("timeline", [{
    type: "bar",
    x: data.timeline.map((row) => row.start),
    y: data.timeline.map((row) => row.photo_count),
    marker: { color: ACCENT },
    hovertemplate: `%{x|${unit}}: %{y:,}<extra></extra>`,
  }], {
    height: 220,
    margin: { l: 0, r: 16, t: 12, b: 28 },
    xaxis: { type: "date", automargin: true, fixedrange: true },
    yaxis: { automargin: true, fixedrange: true, tickformat: ",d" },
  });
}

for (const figure of document.querySelectorAll("[data-photo]")) {
  fillFigure(figure, photos.get(figure.dataset.photo));
}
if (byId("order")) drawOrder();
if (byId("timeline")) drawTimeline();
