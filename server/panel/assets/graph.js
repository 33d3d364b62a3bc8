// A note among its neighbours. Arrows show which way the links run.

const GRAPH = { width: 280, reach: 44, row: 40, mostNotes: 12, lineLetters: 14 };

function graph(kms, note) {
  const [linked, backlinked] = [note.links, note.backlinks].map((notes) => new Set(notes.map((each) => each.slug)));
  const pointing = note.backlinks.filter((each) => !linked.has(each.slug));
  const room = Math.max(GRAPH.mostNotes / 2, GRAPH.mostNotes - linked.size);
  const shown = [...pointing.slice(0, room), ...note.links].slice(0, GRAPH.mostNotes);
  const rows = Math.ceil(shown.length / 2);
  const spokes = [shown.slice(0, rows), shown.slice(rows)].map((side, right) =>
    side.map((each, at) => {
      const place = { side: right ? 1 : -1, y: (at - (side.length - 1) / 2) * GRAPH.row };
      return spoke(kms, each, place, linked.has(each.slug), backlinked.has(each.slug));
    }),
  );
  const viewBox = [-GRAPH.width / 2, (-rows * GRAPH.row) / 2, GRAPH.width, rows * GRAPH.row].join(" ");
  // The lists beneath it give the same links to a keyboard and a screen reader.
  return svg("svg", { class: "graph", viewBox, "aria-hidden": "true" }, spokes, svg("circle", { class: "self", r: 7 }));
}

function spoke(kms, note, { side, y }, outward, inward) {
  const x = side * GRAPH.reach;
  const bend = x - side * 18;
  const arrow = (tip, way) => `M${tip - way * 3.5} ${y - 3}l${way * 3.5} 3l${-way * 3.5} 3`;
  const path = [
    `M0 0C${bend * 0.6} 0 ${bend * 0.3} ${y} ${bend} ${y}H${x}`,
    outward ? arrow(x - side * 5, side) : "",
    inward ? arrow(bend, -side) : "",
  ];
  const label = (line, at, lines) =>
    svg("text", { x: x + side * 9, y: y + 4 + (at - (lines.length - 1) / 2) * 15 }, line);
  return svg(
    "a",
    { ...noteLink(kms, note.slug), tabindex: -1, class: side < 0 && "left" },
    svg("title", {}, note.title),
    svg("path", { d: path.join("") }),
    svg("circle", { cx: x, cy: y, r: 4 }),
    labelLines(note.title).map(label),
  );
}

/** At most two lines, broken between words: Thai has no spaces to break at. */
function labelLines(title) {
  const letters = (text) => [...new Intl.Segmenter().segment(text)].map((each) => each.segment);
  const lines = [""];
  for (const { segment } of new Intl.Segmenter("th", { granularity: "word" }).segment(title.slice(0, 100))) {
    const full = letters((lines[0] + segment).trim()).length > GRAPH.lineLetters;
    if (lines.length === 1 && lines[0] && full) lines.push("");
    lines[lines.length - 1] += segment;
  }
  return lines.map((line) => {
    const all = letters(line.trim());
    return all.length > GRAPH.lineLetters ? `${all.slice(0, GRAPH.lineLetters - 1).join("")}…` : all.join("");
  });
}
