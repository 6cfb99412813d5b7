/** @import { Blocker } from './types.js' */
import { card, el, pill } from './dom.js';
import { count, duration, qualifiedName } from './words.js';

const SHOWN_AT_FIRST = 3;
/** A ClusterVersion lists no more than this. */
const MAX_LISTED = 50;

/** Failures first, then those with a known cause, then those that hold up the most. @type {(a: Blocker, b: Blocker) => number} */
const byWeight = (a, b) => +b.failed - +a.failed || +!!b.cause - +!!a.cause || b.holdsUp - a.holdsUp;

/** @param {Blocker[]} all @param {number} now @returns {HTMLElement | false} */
export function blockers(all, now) {
  const rows = all.toSorted(byWeight).map((blocker) => row(blocker, now));
  const rest = rows.splice(SHOWN_AT_FIRST);
  return all.length > 0 && card('Blockers', all.length < MAX_LISTED ? count(all.length, 'object') : `the first ${MAX_LISTED}`,
    el('ul.rows', {}, rows),
    rest.length > 0 && el('details.more', {}, el('summary', {}, `${rest.length} more`), el('ul.rows', {}, rest)));
}

/** @param {Blocker} blocker @param {number} now @returns {HTMLElement} */
function row({ object, place, level, since, message, cause, holdsUp, failed }, now) {
  const tone = failed ? 'bad' : 'warn';
  return el('li', {},
    el('div.line', {}, el('span.quiet', {}, object.kind),
      pill(tone, `${failed ? 'Failed' : 'Waiting'} · ${duration(now - Date.parse(since))}`)),
    el('h3', {}, qualifiedName(object)),
    el('p', {}, message),
    cause && !message.includes(cause) && el(`p.cause.${tone}`, {}, el('strong', {}, 'Cause: '), cause),
    el('p.quiet.small', {},
      [`Level ${level}`, holdsUp > 0 && `holds up ${count(holdsUp, 'object')}`].filter(Boolean).join(' · ')),
    el('p.quiet.small', {}, place));
}
