// Turns an object by hand: dragging, steering and recording. The page only
// collects the pointer's offsets; the server turns them into a pose.

import { Latest } from './frames.js';
import { orientationYaml, recordingYaml, tidy } from './yaml.js';

const DRAG_GAIN = 0.4;
const MOVES_PER_REQUEST = 200;
const LONGEST_RECORDING = 5000;

export class Hand {
  /** One of off, held, dragging, steering and recording. */
  mode = 'off';
  yaml = '';
  /** The pointer's offset from the centre in the canvas's pixels, or null if it is away. */
  offset = null;
  recording = null;
  #view;
  #player;
  #latest;
  #pose = null;
  #moves = [];
  #gain = 0;
  #timer = 0;

  /** The view has debug, object, gain, show(frame) and changed(). */
  constructor(view, player) {
    this.#view = view;
    this.#player = player;
    this.#latest = new Latest(() => this.#request(), (frame, request) => this.#arrived(frame, request));
  }

  get steering() { return this.mode === 'steering' || this.mode === 'recording'; }

  /** Turns by so many pixels of the screen. */
  drag(x, y) {
    if (this.mode !== 'dragging') this.#begin('dragging', DRAG_GAIN);
    this.#moves.push([x, y]);
    this.#latest.update();
  }

  steer() {
    this.#begin('steering', this.#view.gain);
    this.#run();
  }

  record() {
    const { gain } = this.#view;
    this.#begin('recording', gain, { angles: null, moves: [], gain, fps: this.#player.scene.pointerFps });
    this.#run();
  }

  /** Ends a drag or a steering, and keeps the pose. */
  stop() {
    if (this.mode === 'off') return;
    clearInterval(this.#timer);
    if (this.recording?.moves.length) this.yaml = recordingYaml(this.recording);
    this.mode = 'held';
    this.#view.changed();
  }

  /** Gives the object back to its schedule. The YAML stays, to be copied. */
  release() {
    this.stop();
    this.#latest.cancel();
    this.mode = 'off';
    this.#pose = this.recording = null;
    this.#moves = [];
    this.#view.changed();
  }

  refresh() { this.#latest.update(); }

  #begin(mode, gain, recording = null) {
    this.stop();
    this.#latest.cancel();
    this.#player.pause();
    this.mode = mode;
    this.#gain = gain;
    this.#moves = [];
    this.recording = recording;
    this.#view.changed();
  }

  // Takes the pointer's offset once for each frame of the scene file's own rate.
  #run() {
    const { pointerFps } = this.#player.scene;
    const started = performance.now();
    let taken = 0;
    this.#timer = setInterval(() => {
      const due = Math.floor((performance.now() - started) / 1000 * pointerFps);
      // Time spent in a hidden tab is not made up for.
      for (taken = Math.max(taken, due - Math.ceil(pointerFps)); taken < due && this.steering; taken++) this.#take();
    }, 4);
    this.#latest.update();
  }

  #take() {
    const { recording, offset } = this;
    // A recording waits for its starting pose, and for the pointer to come.
    if (recording ? !recording.angles || !(offset || recording.moves.length) : !offset) return;
    const move = offset ?? [0, 0];
    this.#moves.push(move);
    this.#latest.update();
    if (recording?.moves.push(move) === LONGEST_RECORDING) this.stop();
  }

  #request() {
    const steer = {
      object: this.#view.object,
      from: this.#pose?.quaternion,
      angles: this.#pose?.angles,
      gain: this.#gain,
      moves: this.#moves.slice(0, MOVES_PER_REQUEST),
    };
    return { index: this.#player.index, debug: this.#view.debug, steer };
  }

  #arrived(frame, request) {
    this.#moves.splice(0, request.steer.moves.length);
    this.#pose = frame.pose;
    const angles = tidy(frame.pose.angles);
    if (!this.recording) {
      this.yaml = orientationYaml(angles);
    } else if (!this.recording.angles) {
      // It starts from the angles as they will be written, so that a render replays it exactly.
      this.recording.angles = angles;
      this.#pose = { angles };
    }
    if (this.#moves.length) this.#latest.update();
    this.#view.show(frame);
    this.#view.changed();
  }
}
