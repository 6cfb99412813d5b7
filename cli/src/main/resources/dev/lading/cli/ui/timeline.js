/** @import { Blocker, Component, Level, Progress, Tone } from './types.js' */
import { card, el } from './dom.js';
import { duration } from './words.js';

/** Distances between the axis's marks, in seconds. */
const STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200, 86400];
const MAX_MARKS = 6;
/** Running levels open by themselves when all their components fit in this many rows. */
const MAX_OPEN_ROWS = 30;

/**
 * @typedef {{start: number, last: number, length: number}} Axis `last` is where unfinished bars end
 * @typedef {{from: number, to: number}} Span
 */

/** @param {Progress} progress @param {boolean} moving @param {number} now @returns {HTMLElement | false} */
export function timeline({ levels, blockers }, moving, now) {
  const times = levels.flatMap((level) => level.components)
    .flatMap(({ started, finished }) => [started, finished])
    .flatMap((time) => (time ? [Date.parse(time)] : []));
  if (!times.length) return false;
  const start = Math.min(...times);
  const last = Math.max(...times, moving ? now : start);
  const seconds = (last - start) / 1000;
  const step = STEPS.find((size) => size * MAX_MARKS >= seconds) ?? Math.ceil(seconds / MAX_MARKS);
  const marks = Math.max(1, Math.ceil(seconds / step));
  const axis = { start, last, length: marks * step * 1000 };
  const running = levels.filter((level) => level.active + level.failed > 0 && level.components.length > 1);
  const fit = running.flatMap((level) => level.components).length <= MAX_OPEN_ROWS;
  const rows = levels.map((level) =>
    levelRows(level, fit && running.includes(level), axis, blockers.filter((blocker) => blocker.level === level.level)));
  const finished = levels.filter((level) => level.done === level.total).length;
  return card('Timeline', `${finished} of ${levels.length} run levels done`,
    el('div.timeline', { '--marks': marks },
      el('div.lane.axis', { 'aria-hidden': 'true' }, el('span', {}),
        el('span.marks', {}, Array.from({ length: marks }, (_, i) => el('span', {}, duration(i * step * 1000))))),
      rows));
}

/** @param {Level} level @param {boolean} open @param {Axis} axis @param {Blocker[]} blockers @returns {HTMLElement} */
function levelRows(level, open, axis, blockers) {
  const spans = level.components.flatMap((component) => spanOf(component, axis) ?? []);
  const whole = spans.length
    ? { from: Math.min(...spans.map((span) => span.from)), to: Math.max(...spans.map((span) => span.to)) }
    : undefined;
  const names = level.components.map(nameOf);
  const label = el('span.label', { title: names.join(', ') }, el('b', {}, String(level.level).padStart(2, '0')),
    names.length === 1 ? names[0] : el('span.quiet', {}, `${names.length} components`));
  return el('details', { 'data-key': level.level, open },
    lane('summary', label, level, whole, axis, blockers),
    level.components.map((component) =>
      lane('div.inner', el('span.label', { title: component.name }, nameOf(component)), component,
        spanOf(component, axis), axis, blockers.filter((blocker) => blocker.component === component.name))));
}

/**
 * @param {string} shape @param {HTMLElement} label @param {{done: number, total: number}} part
 * @param {Span | undefined} span @param {Axis} axis @param {Blocker[]} blockers @returns {HTMLElement}
 */
function lane(shape, label, { done, total }, span, axis, blockers) {
  const [tone, word] = stateOf(done === total, !!span, blockers);
  return el(`${shape}.lane.${tone}`, {}, label,
    el('span.track', { title: word }, el('span.unseen', {}, word),
      span && el('i', { '--from': (span.from - axis.start) / axis.length, '--size': (span.to - span.from) / axis.length })),
    el('span.figure', {}, `${done}/${total}`),
    el('span.figure.quiet', {}, span && (span.to - span.from < 1000 ? '<1s' : duration(span.to - span.from))));
}

/** @param {boolean} done @param {boolean} started @param {Blocker[]} blockers @returns {[Tone, string]} */
function stateOf(done, started, blockers) {
  if (blockers.some((blocker) => blocker.failed)) return ['bad', 'failed'];
  if (blockers.length) return ['warn', 'waiting'];
  if (done) return ['good', 'done'];
  return started ? ['busy', 'running'] : ['idle', 'not started'];
}

/** @param {Component} component @param {Axis} axis @returns {Span | undefined} */
function spanOf({ started, finished }, axis) {
  return started ? { from: Date.parse(started), to: finished ? Date.parse(finished) : axis.last } : undefined;
}

/** @param {Component} component @returns {string} */
function nameOf({ name }) {
  return name || 'other files';
}
