// Joins the page's controls to the player, the hand and the stage. Text from the
// scene is only ever assigned to textContent or value.

import { Hand } from './hand.js';
import { Player } from './player.js';
import { Stage } from './stage.js';

const ui = Object.fromEntries([...document.querySelectorAll('[id]')].map(element => [element.id, element]));
const stage = new Stage(ui.stage, ui.picture);
const view = {
  get debug() { return ui.debug.checked; },
  get object() { return Math.max(ui.object.selectedIndex, 0); },
  get gain() { return Math.max(-10, Math.min(ui.gain.valueAsNumber || player.scene.gain, 10)); },
  show: frame => stage.show(frame),
  changed: showControls,
};
const player = new Player(view);
const hand = new Hand(view, player);
const marks = () => player.scene.marks[view.object] ?? [];

function showStatus({ title, problem, scene }) {
  document.title = `${title} – tumble`;
  ui.title.textContent = title;
  ui.problem.textContent = problem;
  ui.problem.hidden = !problem;
  showState(problem ? 'Mistake' : 'Watching', !problem);
  if (!scene) return;
  const first = !player.scene;
  player.load(scene);
  showScene(scene);
  if (first) {
    ui.debug.checked = scene.debug;
    ui.gain.value = scene.gain;
  }
  if (!problem) hand.release();
  if (first && !matchMedia('(prefers-reduced-motion)').matches) player.play();
  else refresh();
  showControls();
}

function showState(text, good) {
  ui.state.textContent = text;
  ui.state.classList.toggle('good', good);
}

function showScene({ width, height, fps, frames, marks }) {
  ui.facts.textContent = `${width} × ${height} · ${Number(fps.toFixed(3))} fps`;
  ui.frames.textContent = frames;
  ui.length.textContent = (frames / fps).toFixed(2);
  ui.scrub.max = frames - 1;
  const chosen = Math.min(view.object, marks.length - 1);
  ui.object.replaceChildren(...marks.map((_, i) => new Option(i)));
  ui.object.selectedIndex = chosen;
  ui['object-row'].hidden = marks.length < 2;
  showMarks();
}

function along(index) { return 100 * index / Math.max(player.scene.frames - 1, 1); }

function showMarks() {
  ui.marks.replaceChildren(...marks().map(({ step, frame }, i) => {
    const button = document.createElement('button'), next = marks()[i + 1];
    button.appendChild(document.createElement('span')).textContent = `step ${step}`;
    button.title = `Step ${step}, from frame ${frame}`;
    button.tabIndex = -1;
    button.style.left = `${along(frame)}%`;
    button.style.width = `${(next ? along(next.frame) : 100) - along(frame)}%`;
    button.onclick = () => seek(frame);
    return button;
  }));
}

function showControls() {
  const { index, playing, scene } = player;
  ui.frame.textContent = ui.scrub.value = index;
  ui.time.textContent = (index / scene.fps).toFixed(2);
  ui.scrub.style.setProperty('--played', `${along(index)}%`);
  const current = marks().findLastIndex(mark => mark.frame <= index);
  [...ui.marks.children].forEach((mark, i) => { mark.ariaCurrent = i === current; });
  ui.play.ariaPressed = playing;
  ui.steer.ariaPressed = hand.mode === 'steering';
  ui.record.ariaPressed = hand.mode === 'recording';
  ui.reset.disabled = hand.mode === 'off';
  ui.stage.classList.toggle('steering', hand.steering);
  ui.hint.textContent = hint();
  ui.hint.hidden = !hint();
  ui.result.hidden = !hand.yaml;
  if (ui.yaml.value !== hand.yaml) {
    ui.yaml.value = hand.yaml;
    ui.yaml.rows = Math.min(hand.yaml.split('\n').length, 9);
    ui.copy.textContent = 'Copy';
  }
}

function hint() {
  if (hand.mode === 'steering') return 'Point away from the centre to turn. Click to stop.';
  if (hand.mode !== 'recording') return player.scene.warning;
  const frames = hand.recording.moves.length;
  return frames ? `Recording frame ${frames}. Click to stop.` : 'Recording starts when the pointer is on the picture.';
}

function refresh() { (hand.mode === 'off' ? player : hand).refresh(); }

function seek(index) {
  hand.release();
  player.seek(index);
}

function step(by) {
  const { frames } = player.scene;
  seek(((player.index + by) % frames + frames) % frames);
}

function togglePlay() {
  if (player.playing) return player.seek(player.index);
  hand.release();
  player.play();
}

function reset() {
  hand.release();
  player.refresh();
}

function choosePage(chosen) {
  ui.stage.dataset.page = chosen.value;
  for (const button of ui.pages.children) button.ariaPressed = button === chosen;
}

function zoomTo(value) {
  if (value) stage.zoom = ui.zoom.value = value;
}

const zooms = [...ui.zoom.options].slice(1).map(option => option.value);
const zoomIn = () => zoomTo(zooms.find(zoom => zoom > stage.scale));
const toggleSteer = () => hand.mode === 'steering' ? hand.stop() : hand.steer();
const toggleRecord = () => hand.mode === 'recording' ? hand.stop() : hand.record();

const keys = {
  ' ': togglePlay,
  arrowleft: event => step(event.shiftKey ? -10 : -1),
  arrowright: event => step(event.shiftKey ? 10 : 1),
  home: () => seek(0),
  end: () => seek(player.scene.frames - 1),
  '[': () => seek(marks().findLast(mark => mark.frame < player.index)?.frame ?? 0),
  ']': () => seek(marks().find(mark => mark.frame > player.index)?.frame ?? player.scene.frames - 1),
  '+': zoomIn,
  '=': zoomIn,
  '-': () => zoomTo(zooms.findLast(zoom => zoom < stage.scale)),
  0: () => zoomTo('fit'),
  b: () => choosePage(ui.pages.querySelector('[aria-pressed=true] + *') ?? ui.pages.firstElementChild),
  d: () => ui.debug.click(),
  s: toggleSteer,
  r: toggleRecord,
  escape: () => hand.steering ? hand.stop() : reset(),
};

/** Handles an event, once there is a scene to act on. */
function on(target, type, handle) {
  target.addEventListener(type, event => player.scene && handle(event));
}

on(document, 'keydown', event => {
  const act = keys[event.key.toLowerCase()];
  const typing = event.key !== 'Escape' && event.target.matches('textarea, select, [type=number]');
  const pressing = event.key === ' ' && event.target.matches('button, [type=checkbox]');
  // AltGr, which some keyboards need for brackets, counts as Ctrl and Alt on Windows.
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (!act || typing || pressing || shortcut) return;
  event.preventDefault();
  act(event);
});
// A control that was clicked would otherwise keep the space bar for itself.
on(document, 'click', event => event.detail && event.target.closest('button, [type=checkbox]')?.blur());

on(ui.play, 'click', togglePlay);
on(ui.back, 'click', () => step(-1));
on(ui.forward, 'click', () => step(1));
on(ui.scrub, 'input', () => seek(ui.scrub.valueAsNumber));
on(ui.debug, 'change', refresh);
on(ui.zoom, 'change', () => { zoomTo(ui.zoom.value); ui.zoom.blur(); });
on(ui.object, 'change', () => { showMarks(); reset(); });
on(ui.steer, 'click', toggleSteer);
on(ui.record, 'click', toggleRecord);
on(ui.reset, 'click', reset);
on(ui.copy, 'click', () => navigator.clipboard.writeText(hand.yaml).then(() => { ui.copy.textContent = 'Copied'; }, () => ui.yaml.select()));
for (const button of ui.pages.children) on(button, 'click', () => choosePage(button));

let grip = null;
function track(event) {
  // Steering starts on the picture, and may then go on beside it.
  if (hand.offset || event.target === ui.picture) hand.offset = stage.offset(event);
}
on(ui.stage, 'pointerdown', event => {
  track(event);
  if (event.button !== 0) return;
  if (hand.steering) {
    // A finger steers while it is down, and stops when it lifts.
    if (event.pointerType === 'mouse') hand.stop();
  } else if (event.target === ui.picture) {
    grip = event;
    ui.picture.setPointerCapture(event.pointerId);
  }
});
on(ui.stage, 'pointermove', event => {
  track(event);
  if (!grip) return;
  const x = Math.round(event.clientX - grip.clientX), y = Math.round(event.clientY - grip.clientY);
  if (!x && !y) return;
  hand.drag(x, y);
  grip = event;
});
on(ui.stage, 'lostpointercapture', () => {
  grip = null;
  hand.stop();
});
on(ui.stage, 'pointerleave', () => { hand.offset = null; });

const statuses = new EventSource('status');
statuses.onmessage = event => showStatus(JSON.parse(event.data));
statuses.onerror = () => showState('Not running', false);
