/** @import { Level, Release, State, Tone } from './types.js' */
import { card, el, pill } from './dom.js';
import { count, duration, moment } from './words.js';

/** The status in which each of these conditions needs the reader's attention. */
const ALARMS = new Map([
  ['Failing', 'True'],
  ['Invalid', 'True'],
  ['Contested', 'True'],
  ['Paused', 'True'],
  ['ReleaseAccepted', 'False'],
  ['Upgradeable', 'False'],
]);

/** @param {State} state @returns {{tone: Tone, label: string, moving: boolean}} */
export function standing({ release, writer }) {
  const newest = release?.history[0];
  if (!release || !newest) return { tone: 'idle', label: 'Not installed', moving: false };
  const moving = !newest.completed && !release.paused && writer !== 'none';
  if (release.paused) return { tone: 'warn', label: 'Paused', moving };
  if (release.conditions.some(({ type, status }) => type === 'Failing' && status === 'True')) {
    return { tone: 'bad', label: 'Failing', moving };
  }
  if (newest.completed) return { tone: 'good', label: 'Completed', moving };
  if (!moving) return { tone: 'warn', label: 'Stopped', moving };
  return { tone: 'busy', label: release.history.some((past) => past.completed) ? 'Upgrading' : 'Installing', moving };
}

/** @param {State} state @param {number} now @returns {HTMLElement} */
export function overview(state, now) {
  const { release } = state;
  const { tone, label, moving } = standing(state);
  const newest = release?.history[0];
  if (!release || !newest) {
    return el('section.card.hero', {}, el('h1', {}, 'Nothing is installed yet'),
      el('p.quiet', {}, `The release “${state.name}” shows here as soon as `, el('code', {}, 'lading apply'),
        ' or an operator starts on it.'),
      release && alarms(release));
  }
  const from = !newest.completed && release.history.find((past) => past.completed)?.version;
  const { progress, percent } = release;
  const facts = [
    progress && `${progress.done} of ${count(progress.total, 'object')}`,
    moving ? `running for ${duration(now - Date.parse(newest.started))}` : `started ${moment(newest.started)}`,
    newest.completion && `took ${duration(Date.parse(newest.completion) - Date.parse(newest.started))}`,
    state.writer === 'operator' && 'managed by an operator',
    label === 'Stopped' && 'apply again to resume',
  ];
  return el(`section.card.hero.${tone}`, { 'aria-label': 'Progress' },
    el('div.headline', {},
      el('h1', {}, from && el('span.quiet', {}, `${from} → `), newest.version),
      pill(tone, label),
      el('span.percent', {}, `${percent}%`)),
    el('div.meter', { role: 'progressbar', 'aria-label': label, 'aria-valuenow': percent },
      progress?.levels.length ? progress.levels.map(segment) : el('i', { '--size': 1, '--done': percent / 100 })),
    el('p.quiet', {}, facts.filter(Boolean).join(' · ')),
    alarms(release));
}

/** @param {Level} level @returns {HTMLElement} */
function segment({ level, done, active, failed, total }) {
  return el(failed ? 'i.bad' : active ? 'i.active' : 'i',
    { '--size': total, '--done': done / total, title: `Level ${level}: ${done} of ${total}` });
}

/** @param {Release} release @returns {HTMLElement[]} */
function alarms({ conditions, progress }) {
  const saidByBlockers = progress?.blockers.some((blocker) => blocker.failed);
  return conditions
    .filter(({ type, status }) => ALARMS.get(type) === status)
    .filter(({ type, reason }) => reason !== 'UpdateInProgress' && !(type === 'Failing' && saidByBlockers))
    .map(({ type, reason, message }) =>
      el(`p.note.${type === 'Failing' ? 'bad' : 'warn'}`, {}, el('strong', {}, `${reason || type}: `), message));
}

/** @param {Release} release @param {boolean} moving @returns {HTMLElement | false} */
export function pastReleases({ history }, moving) {
  return history.length > 0 && card('History', null, el('ol.rows.scrolls', { tabindex: 0 }, history.map((past, i) =>
    el('li', {},
      el('div.line', {}, el('strong', {}, past.version),
        past.completed ? pill('good', 'Completed') : moving && i === 0 ? pill('busy', 'Under way') : pill('idle', 'Partial')),
      el('p.quiet.small', { title: past.image }, [
        moment(past.started),
        past.completion && duration(Date.parse(past.completion) - Date.parse(past.started)),
        past.verified && 'signature verified',
      ].filter(Boolean).join(' · ')),
      past.acceptedRisks && el('p.note.warn.small', {}, past.acceptedRisks)))));
}

/** @param {Release} release @returns {HTMLElement | false} */
export function conditionList({ conditions }) {
  return conditions.length > 0 && card('Conditions', null, el('div.rows', {}, conditions.map((condition) =>
    el('details', { 'data-key': condition.type },
      el('summary.line', {}, el('span.grows', {}, condition.type), el('span.quiet', {}, condition.status)),
      el('p.quiet.small', {}, [condition.reason, condition.message].filter(Boolean).join(': ') || 'No message.')))));
}
