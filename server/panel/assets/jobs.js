// Jobs, kept up to date for as long as they run.

const POLL_MS = { busy: 500, idle: 3000 };

const isActive = (job) => job.state === "queued" || job.state === "running";
const hasNote = (job) => job.state === "done" && !job.dry_run && Boolean(job.topic);

const board = { jobs: [], running: new Set(), timer: 0, turn: 0, painters: new WeakMap() };

/** `started` is a job of ours, which may end before we first see it run. */
async function watchJobs(started) {
  if (started) board.running.add(started);
  const turn = stopWatching();
  let busy = board.running.size > 0;
  try {
    if (document.hidden) return;
    const { jobs, active } = await read("jobs");
    if (turn !== board.turn) return;
    const ended = jobs.filter((job) => board.running.has(job.id) && hasNote(job));
    Object.assign(board, { jobs, running: new Set(jobs.filter(isActive).map((job) => job.id)) });
    busy = active > 0;
    put(byId("active"), busy && active.toLocaleString(locale));
    for (const list of document.querySelectorAll(".jobs")) board.painters.get(list)();
    if (ended.length) notesChanged(ended);
  } finally {
    if (turn === board.turn && (busy || host.watchesIdleJobs)) {
      board.timer = setTimeout(
        reporting(() => watchJobs()),
        busy ? POLL_MS.busy : POLL_MS.idle,
      );
    }
  }
}

function stopWatching() {
  clearTimeout(board.timer);
  return ++board.turn;
}

/** A live list of the `wanted` jobs. One that it has shown stays, so that its reader sees how it ended. */
function jobList(route, wanted, known = []) {
  const list = el("div.jobs");
  const cards = new Map();
  const paint = (jobs) => {
    route.jobs ??= [];
    for (const job of jobs.filter((job) => wanted(job) || route.jobs.includes(job.id)).reverse()) {
      if (!cards.has(job.id)) {
        cards.set(job.id, jobCard(job, route));
        list.prepend(cards.get(job.id).element);
        route.jobs = [...new Set([...route.jobs, job.id])];
      }
      cards.get(job.id).update(job);
    }
  };
  board.painters.set(list, () => paint(board.jobs));
  paint(known.length ? known : board.jobs);
  return list;
}

async function jobsView(route) {
  const { jobs } = await read("jobs", { id: route.id });
  if (jobs.some(isActive)) await watchJobs();
  const list = jobList(route, (job) => !route.id || job.id === route.id, jobs);
  return el(
    "div.column",
    {},
    !route.id && jobs.length > 0 && el("h1", {}, say("jobs")),
    list,
    !jobs.length && nothingYet("noJobs"),
  );
}

/** Each part is drawn again only when what it shows has changed, so that no click or focus is lost. */
function jobCard({ id, query }, route) {
  const parts = [
    [el("div.state", { role: "status" }), (job) => [job.state, job.phase], stateOf],
    [el("div"), (job) => [job.sources, job.notes, job.input_tokens], factsOf],
    [el("div"), (job) => [job.state, job.novelty, job.round], roundsOf],
    [el("div"), (job) => [job.warnings, job.error, job.answered], troublesOf],
    [el("div.actions"), (job) => [isActive(job), hasNote(job), job.has_log], (job) => actionsOf(job, route)],
  ];
  const [state, ...others] = parts.map(([slot]) => slot);
  const element = el("section.job", { id, tabindex: -1 }, state, el("h2", { lang: scriptOf(query) }, query), others);
  const drawn = new Map();
  const update = (job) => {
    element.dataset.state = job.state;
    for (const [slot, shows, content] of parts) {
      const now = JSON.stringify(shows(job));
      if (drawn.get(slot) === now) continue;
      if (slot.contains(document.activeElement)) element.focus({ preventScroll: true });
      drawn.set(put(slot, content(job)), now);
    }
  };
  return { element, update };
}

function stateOf(job) {
  return [el("strong", {}, say(job.state)), job.phase !== job.state && el("span", { lang: "en" }, job.phase)];
}

function factsOf(job) {
  const tokens = job.input_tokens + job.output_tokens;
  return facts(
    job.refresh && say("refresh"),
    job.dry_run && say("dryRun"),
    moment(job.created),
    job.worker,
    job.sources && say("sourceCount", job.sources),
    job.notes.length && say("noteCount", job.notes.length),
    tokens && say("tokenCount", tokens),
    job.cost_usd && job.cost_usd.toLocaleString(locale, { style: "currency", currency: "USD" }),
  );
}

function roundsOf(job) {
  const count = isActive(job) ? job.max_iter : job.novelty.length;
  const stops = job.threshold > 0 && job.threshold < 1;
  const bar = (_, at) => {
    const share = job.novelty[at];
    const name = say("round", at + 1);
    const meter = share !== undefined && {
      role: "meter",
      "aria-label": name,
      "aria-valuenow": Math.round(share * 100),
    };
    const track = el(
      "div.track",
      { ...meter, title: stops && say("threshold", percent(job.threshold)) },
      stops && el("i"),
    );
    track.style.setProperty("--share", share ?? 0);
    track.style.setProperty("--threshold", job.threshold);
    track.classList.toggle("under-way", !meter && at + 1 === job.round);
    return el("div.round", {}, el("span", {}, name), el("b", {}, meter && percent(share)), track);
  };
  return count && [el("h3.label", {}, say("novelty")), el("div.rounds", {}, Array.from({ length: count }, bar))];
}

function troublesOf(job) {
  const warnings = el(
    "ul",
    {},
    job.warnings.map((warning) => el("li", {}, warning)),
  );
  return [
    job.error && el("p.verdict.mismatch", {}, icon("warning"), job.error),
    job.answered === false && el("p.verdict.superseded", {}, icon("warning"), say("unanswered")),
    job.warnings.length &&
      el(
        "details",
        { open: job.warnings.length < 3 && "open" },
        el("summary", {}, say("warningCount", job.warnings.length)),
        warnings,
      ),
  ];
}

function actionsOf(job, route) {
  const cancel = async ({ currentTarget: button }) => {
    button.closest(".job").focus({ preventScroll: true });
    button.disabled = true;
    await host.call("research_cancel", { id: job.id }).finally(() => (button.disabled = false));
    await watchJobs();
  };
  const result = { view: "note", kms: job.kms, slug: job.topic };
  return [
    isActive(job) && el("button", { click: cancel }, say("cancel")),
    hasNote(job) && route.view !== "note" && el("button.primary", { click: () => go(result) }, say("open")),
    job.has_log && el("button", { click: () => go({ view: "log", id: job.id }) }, say("log")),
  ];
}
