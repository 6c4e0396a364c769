// Writes poses and recordings as keys of an object in a scene file.

const INDENT = '    ';

/** Rounds angles to what is worth writing down. */
export function tidy(angles) {
  return angles.map(angle => Number(angle.toFixed(1)) || 0);
}

export function orientationYaml(angles) {
  return `${INDENT}orientation: [${angles.join(', ')}]\n`;
}

/** Moves holds the pointer's offset in each frame. */
export function recordingYaml({ angles, moves, gain, fps }) {
  const points = moves.flatMap(([x, y], i) => isImplied(moves, i) ? [] : [`      - [${Number((i / fps).toFixed(9))}, ${x}, ${y}]`]);
  // The step's first frame is unturned, so it takes one more to show the last move.
  const lines = ['rotation:', `  - duration: ${moves.length + 1}f`, `    gain: ${gain}`, '    pointer:', ...points];
  return orientationYaml(angles) + lines.map(line => `${INDENT}${line}\n`).join('');
}

// The pointer moves linearly between points and rests after the last.
function isImplied(moves, i) {
  const before = moves[i - 1], after = moves[i + 1] ?? moves[i];
  return before && moves[i].every((value, axis) => 2 * value === before[axis] + after[axis]);
}
