// The two places that the page runs in. Each can start, call a tool, open a link and keep a history.

/** A browser tab on `citewell ui`. */
class BrowserHost {
  watchesIdleJobs = true;

  async start() {
    // The token leaves the address bar, and lasts as long as the tab.
    if (location.hash.length > 1) sessionStorage.token = location.hash.slice(1);
    history.replaceState(history.state, "", "/");
    addEventListener("hashchange", () => location.hash.length > 1 && location.reload());
    addEventListener("popstate", () => history.state && show(history.state.route));
    useLocale(navigator.language);
    return history.state?.route ?? { view: "index" };
  }

  async call(name, given) {
    const headers = { authorization: `Bearer ${sessionStorage.token}`, "content-type": "application/json" };
    const reply = await fetch(`/tools/${name}`, { method: "POST", headers, body: JSON.stringify(given) }).catch(() => {
      throw new Error(say("offline"));
    });
    if (!reply.ok) throw new Error(reply.status === 401 ? say("noKey") : await reply.text());
    return reply.json();
  }

  openLink(url) {
    open(url, "_blank", "noopener,noreferrer");
  }

  get depth() {
    return history.state?.depth ?? 0;
  }

  push(route) {
    history.pushState({ route, depth: this.depth + 1 }, "");
  }

  replace(route) {
    history.replaceState({ route, depth: this.depth }, "");
  }

  back() {
    history.back();
  }
}

/** A frame in an MCP client, which relays JSON-RPC by the MCP Apps protocol. */
class AppHost {
  static TALLEST = 640;

  // A long conversation holds many panels, and those that have nothing to watch must be quiet.
  watchesIdleJobs = false;
  #context = {};
  #routes = [{}];
  #asked = new Map();
  #lastId = 0;
  #input = Promise.withResolvers();
  #result = Promise.withResolvers();
  #height = 0;

  async start() {
    addEventListener(
      "message",
      ({ source, data }) => source === parent && data?.jsonrpc === "2.0" && this.#receive(data),
    );
    const { hostContext } = await this.#request("ui/initialize", {
      protocolVersion: "2026-01-26",
      appInfo: { name: "Citewell", version: document.documentElement.dataset.version },
      appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
    });
    this.#adopt(hostContext);
    this.#send({ method: "ui/notifications/initialized", params: {} });
    const sizes = new ResizeObserver(() => this.#askForRoom());
    for (const id of ["view", "source"]) sizes.observe(byId(id));
    return this.#firstRoute();
  }

  async call(name, given) {
    return this.#unwrapped(await this.#request("tools/call", { name, arguments: given }));
  }

  openLink(url) {
    return this.#request("ui/open-link", { url });
  }

  get canFillScreen() {
    return this.#context.availableDisplayModes?.includes("fullscreen");
  }

  async toggleFullScreen() {
    const mode = this.#context.displayMode === "fullscreen" ? "inline" : "fullscreen";
    this.#adopt({ displayMode: (await this.#request("ui/request-display-mode", { mode })).mode });
  }

  get depth() {
    return this.#routes.length - 1;
  }

  push(route) {
    this.#routes.push(route);
  }

  replace(route) {
    this.#routes[this.depth] = route;
  }

  back() {
    this.#routes.pop();
    return show(this.#routes.at(-1));
  }

  /** What the model's call was about. */
  async #firstRoute() {
    const result = await this.#result.promise;
    if (!result) return { view: "jobs" };
    const jobs = this.#unwrapped(result)?.jobs;
    if (jobs) return { view: "jobs", id: jobs.length === 1 ? jobs[0].id : undefined };
    const { id, kms, slug } = await Promise.race([this.#input.promise, {}]);
    if (!id) return { view: slug ? "note" : "index", kms, slug };
    const [job] = (await read("jobs", { id })).jobs;
    return hasNote(job) ? { view: "note", kms: job.kms, slug: slug || job.topic } : { view: "log", id };
  }

  #unwrapped(result) {
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  }

  #receive({ id, method, params, result, error }) {
    if (!method) {
      const asked = this.#asked.get(id);
      this.#asked.delete(id);
      return error ? asked?.reject(new Error(error.message)) : asked?.resolve(result);
    }
    switch (method) {
      case "ui/notifications/tool-input":
        return this.#input.resolve(params.arguments ?? {});
      case "ui/notifications/tool-result":
        return this.#result.resolve(params);
      case "ui/notifications/tool-cancelled":
        return this.#result.resolve(null);
      case "ui/notifications/host-context-changed":
        return this.#adopt(params);
      case "ui/resource-teardown":
        stopWatching();
        return this.#send({ id, result: {} });
      case "ping":
        return this.#send({ id, result: {} });
      default:
        if (id !== undefined) this.#send({ id, error: { code: -32601, message: `Unknown method ${method}` } });
    }
  }

  #adopt(changes) {
    const { theme, locale } = Object.assign(this.#context, changes);
    if (theme) document.documentElement.dataset.theme = theme;
    useLocale(locale ?? navigator.language);
  }

  #askForRoom() {
    const most = Math.min(AppHost.TALLEST, this.#context.containerDimensions?.maxHeight ?? Infinity);
    const needed = byId("source").hidden ? byId("bar").offsetHeight + byId("view").offsetHeight + 1 : most;
    const height = Math.min(needed, most);
    if (height !== this.#height) this.#send({ method: "ui/notifications/size-changed", params: { height } });
    this.#height = height;
  }

  #request(method, params) {
    const id = ++this.#lastId;
    this.#asked.set(id, Promise.withResolvers());
    this.#send({ id, method, params });
    return this.#asked.get(id).promise;
  }

  #send(message) {
    parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }
}

const host = parent === window ? new BrowserHost() : new AppHost();
const read = (view, given = {}) => host.call("panel", { view, ...given });
