/** @import { State } from './types.js' */
import { blockers } from './blockers.js';
import { draw, el } from './dom.js';
import { conditionList, overview, pastReleases, standing } from './overview.js';
import { planCard } from './plan.js';
import { call, signIn, SignedOut } from './server.js';
import { timeline } from './timeline.js';
import { confirmApproval, confirmPick, updates } from './updates.js';
import { capitalised } from './words.js';

/** A run writes its status at most once a second. */
const POLL_MILLIS = 1000;
const HIDDEN_POLL_MILLIS = 10_000;

/** @type {State | undefined} */
let shown;
/** The history entry that the plan was made against. @type {string | undefined} */
let plannedAgainst;
let planning = false;

/** @param {unknown} error @returns {string} */
const sentence = (error) => capitalised(/** @type {Error} */ (error).message);

/** @param {State} state */
function show(state) {
  shown = state;
  const now = Date.now();
  const { release } = state;
  const { label, moving } = standing(state);
  const newest = release?.history[0];
  document.title = `${moving ? `${release?.percent}%` : label} · ${state.name} · Lading`;
  draw('where', 'Release ', el('b', {}, state.name), ' · Context ', el('b', {}, state.context));
  draw('announcement', `${label} ${newest?.version ?? ''}`);
  draw('overview', overview(state, now));
  draw('blockers', release?.progress && blockers(release.progress.blockers, now));
  draw('timeline', release?.progress && timeline(release.progress, moving, now));
  draw('updates', release && updates(release, state.writer));
  draw('history', release && pastReleases(release, moving));
  draw('conditions', release && conditionList(release));
  const against = JSON.stringify(newest ?? null);
  if (state.hasPayload && !planning && against !== plannedAgainst && !(moving && plannedAgainst)) {
    plannedAgainst = against;
    plan();
  }
}

async function plan() {
  if (planning) return;
  planning = true;
  draw('plan', planCard(null));
  draw('plan', planCard(await call('plan').catch(sentence)));
  planning = false;
}

/** What is confirmed is what is sent, whatever the page has come to show meanwhile. @param {HTMLButtonElement} button @param {State} state */
async function act({ dataset: { action }, value }, { release, context }) {
  const step = release?.pending;
  const choice = release?.choices.find(({ version }) => version === value);
  if (action === 'plan') {
    await plan();
  } else if (action === 'approve' && step && (await confirmApproval(step, context))) {
    show(await call('approve', { image: step.image }));
  } else if (action === 'pick' && choice && (await confirmPick(choice, context))) {
    show(await call('pick', { version: choice.version, acceptsRisks: !choice.recommended }));
  }
}

async function poll() {
  try {
    show(await call('state'));
    draw('trouble');
  } catch (error) {
    draw('trouble', el('p.note.bad', {}, `${sentence(error)}.`, shown && ' What you see may be out of date.'));
    if (error instanceof SignedOut) return;
  }
  setTimeout(poll, document.hidden ? HIDDEN_POLL_MILLIS : POLL_MILLIS);
}

document.addEventListener('click', (event) => {
  const button = /** @type {Element} */ (event.target).closest('button');
  if (!button?.dataset.action || !shown) return;
  draw('refusal');
  act(button, shown).catch((error) => draw('refusal', el('p.note.bad', {}, sentence(error))));
});
// A new link for the same port differs only in its fragment, which loads nothing by itself.
addEventListener('hashchange', () => location.reload());
await signIn();
await poll();
