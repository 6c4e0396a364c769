// Fetches frames from the server. Every picture on the page comes through here.

/**
 * Resolves to {index, bitmap, pose}, where pose is null unless the frame was steered. It resolves to
 * null if it was cancelled, or if the scene or the server has gone, after which a new status follows.
 */
export async function fetchFrame({ index, debug, steer }, signal) {
  const query = new URLSearchParams({ index, debug });
  if (steer) query.set('steer', JSON.stringify(steer));
  try {
    const response = await fetch(`frame?${query}`, { signal });
    // Without conversion the canvas holds the very values that the file does.
    const bitmap = await createImageBitmap(await response.blob(), { colorSpaceConversion: 'none' });
    if (!signal.aborted) return { index, bitmap, pose: JSON.parse(response.headers.get('Pose')) };
    bitmap.close();
    return null;
  } catch {
    return null;
  }
}

/**
 * Keeps one request under way. Changes that come meanwhile are answered by a
 * single request for the state after all of them, so a slow scene never queues up.
 */
export class Latest {
  #request;
  #show;
  #running = null;
  #stale = false;

  /** Request returns what to fetch now, and show is given the frame and that request. */
  constructor(request, show) {
    this.#request = request;
    this.#show = show;
  }

  async update() {
    this.#stale = true;
    if (this.#running) return;
    const running = this.#running = new AbortController();
    while (this.#running === running && this.#stale) {
      this.#stale = false;
      const request = this.#request();
      const frame = await fetchFrame(request, running.signal);
      if (frame) this.#show(frame, request);
    }
    if (this.#running === running) this.#running = null;
  }

  cancel() {
    this.#running?.abort();
    this.#running = null;
  }
}
