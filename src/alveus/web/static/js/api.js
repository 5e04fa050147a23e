/** @import { Delete, ErrorBody, Get, Post } from "#server" */
import { t } from "./texts.js";

const OFFLINE = 0;
const STALE = 409;
const TOO_MANY = 429;
const NO_SERVER = [502, 503, 504]; // a proxy's ways of saying so
const SILENCE = 3000; // milliseconds, after which the server is asked whether it is still at work
const GRACE = 7000; // for it to say so, or for an answer that is on its way
const SLOWEST_UPLOAD = 20; // bytes a millisecond: a proxy may take in a whole file first

/** The server said no, or said nothing. The message is fit to show. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.offline = status === OFFLINE;
    this.stale = status === STALE;
    this.badInput = status === 400;
    this.forbidden = status === 403;
    this.missing = status === 404;
  }
}

// Leaving the page hangs up on every request, which is what stops a search.
const leaving = new AbortController();
addEventListener("pagehide", () => leaving.abort());

/**
 * Aborts when any of them does, and then lets go of them all. Safari 15 lacks `AbortSignal.any`.
 * @param {...(AbortSignal | undefined)} signals
 */
export function firstOf(...signals) {
  const first = new AbortController();
  for (const signal of signals) {
    if (signal?.aborted) first.abort();
    signal?.addEventListener("abort", () => first.abort(), { signal: first.signal });
  }
  return first.signal;
}

/** Gives up on a request whose answer is lost. One that the server works on may take any time. */
class Watchdog {
  name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #lost = new AbortController();
  signal = this.#lost.signal;
  #timer = 0;

  /** There is a sign of life, so the wait begins anew. */
  wait(longer = 0) {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#timer = setTimeout(() => this.#ask(), SILENCE + longer);
  }

  async #ask() {
    this.#timer = setTimeout(() => this.end(), GRACE);
    const working = await fetch(`/api/pending/${this.name}`, { signal: this.signal })
      .then((response) => response.status === TOO_MANY || response.json())
      .catch(() => false);
    if (working === true) this.wait();
  }

  /** @param {Response} response */
  read(response) {
    const watched = new TransformStream({
      transform: (chunk, onward) => {
        this.wait();
        onward.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(watched)).json();
  }

  end() {
    clearTimeout(this.#timer);
    this.#lost.abort();
  }
}

/**
 * The server's routes. Each is named by its path as the server declares it, which gives the types
 * of its parameters (those in the path, and those of the query), its body and its response.
 */
export const api = {
  /**
   * @template {keyof Get} Route
   * @param {Route} route
   * @param {Get[Route]["params"]} [params]
   * @param {AbortSignal} [signal]
   */
  get: (route, params, signal) =>
    /** @type {Promise<Get[Route]["response"]>} */ (
      request("GET", pathOf(route, params), null, signal)
    ),

  /**
   * @template {keyof Post} Route
   * @param {Route} route
   * @param {Post[Route]["body"]} body
   * @param {Post[Route]["params"]} [params]
   * @param {AbortSignal} [signal]
   */
  post: (route, body, params, signal) =>
    /** @type {Promise<Post[Route]["response"]>} */ (
      request("POST", pathOf(route, params), body, signal)
    ),

  /**
   * @template {keyof Delete} Route
   * @param {Route} route
   * @param {Delete[Route]["params"]} [params]
   */
  delete: (route, params) => request("DELETE", pathOf(route, params), null),
};

/**
 * A route with its parameters filled in. Those that its path does not name make the query.
 * @param {string} route
 * @param {object} [params]
 */
export function pathOf(route, params = {}) {
  const query = new URLSearchParams();
  let path = route;
  for (const [name, value] of Object.entries(params)) {
    if (route.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(value));
    else for (const each of [value ?? []].flat()) query.append(name, each);
  }
  return `${query}` ? `${path}?${query}` : path;
}

/**
 * It always ends: with the answer, a `Refusal`, or an abort. It knows no types, so it is for `api`,
 * and for requests that come back from the browser's storage.
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {object | null} body sent as JSON, unless it is a file
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
export async function request(method, path, body, signal) {
  const raw = body instanceof Blob;
  const watchdog = new Watchdog();
  let response;
  let answer;
  try {
    watchdog.wait(raw ? body.size / SLOWEST_UPLOAD : 0);
    response = await fetch(`/api${path}`, {
      method,
      headers: {
        "content-type": raw ? "application/octet-stream" : "application/json",
        "alveus-request": watchdog.name,
      },
      body: raw ? body : body && JSON.stringify(body),
      signal: firstOf(signal, leaving.signal, watchdog.signal),
    });
    answer = await watchdog.read(response);
  } catch {
    if (response?.ok) response = undefined; // the answer broke off
  } finally {
    watchdog.end();
  }
  for (const stop of [signal, leaving.signal]) stop?.throwIfAborted();
  if (!response || NO_SERVER.includes(response.status)) {
    throw new Refusal(t("trouble.offline"), OFFLINE);
  }
  if (response.ok) return answer;
  /** @type {Partial<ErrorBody>} a crash or a proxy gives none */
  const { error = t("trouble.server") } = answer ?? {};
  throw new Refusal(error, response.status);
}

/** Work of which only the newest matters: beginning anew aborts what went before. */
export class LatestTask {
  #controller = new AbortController();

  begin() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/** @param {unknown} error */
export const aborted = (error) => error instanceof DOMException && error.name === "AbortError";
