// Shows frames at a zoom, and tells where on them the pointer is.

const MARGIN = 16;

export class Stage {
  #element;
  #canvas;
  #zoom = 'fit';

  constructor(element, canvas) {
    this.#element = element;
    this.#canvas = canvas;
    new ResizeObserver(() => this.#layOut()).observe(element);
  }

  show({ index, bitmap }) {
    const canvas = this.#canvas, context = canvas.getContext('2d');
    if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
      this.#layOut();
    }
    context.globalCompositeOperation = 'copy';
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    canvas.dataset.frame = index;
  }

  /** Takes 'fit' or a number, and keeps the middle of the view in place. */
  set zoom(zoom) {
    const view = this.#element;
    const across = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    const down = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
    this.#zoom = zoom;
    this.#layOut();
    view.scrollTo(across * view.scrollWidth - view.clientWidth / 2, down * view.scrollHeight - view.clientHeight / 2);
  }

  /** CSS pixels for each pixel of the frame. */
  get scale() {
    if (this.#zoom !== 'fit') return Number(this.#zoom);
    const { offsetWidth, offsetHeight } = this.#element, { width, height } = this.#canvas;
    const fit = Math.min((offsetWidth - 2 * MARGIN) / width, (offsetHeight - 2 * MARGIN) / height) * devicePixelRatio;
    // Enlarging by whole device pixels keeps all of the frame's the same size.
    return (fit < 1 ? fit : Math.floor(fit)) / devicePixelRatio;
  }

  /** The event's offset from the frame's centre, in the frame's pixels. */
  offset({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2].map(offset => Math.round(offset / this.scale) || 0);
  }

  #layOut() {
    const { scale } = this, canvas = this.#canvas;
    canvas.style.width = `${canvas.width * scale}px`;
    canvas.style.height = `${canvas.height * scale}px`;
    canvas.classList.toggle('enlarged', scale * devicePixelRatio >= 1);
  }
}
