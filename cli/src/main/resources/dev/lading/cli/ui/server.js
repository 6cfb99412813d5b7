const KEY = 'lading-key';

/** The server does not know this browser, and asking again will not help. */
export class SignedOut extends Error {}

/**
 * @param {string} name
 * @param {object} [body] makes it a POST
 * @returns {Promise<any>}
 */
export async function call(name, body) {
  const response = await fetch(`/api/${name}`, {
    method: body ? 'POST' : 'GET',
    headers: { 'Lading-Key': localStorage.getItem(KEY) ?? '' },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error('`lading ui` is not running any more');
  });
  const reply = await response.json();
  if (response.ok) return reply;
  throw response.status === 401 ? new SignedOut(reply.error) : new Error(reply.error);
}

/** Trades the link's token for a session. A spent one is no error yet: this browser may be the one that spent it. */
export async function signIn() {
  const token = location.hash.slice(1);
  if (!token) return;
  history.replaceState(null, '', '/');
  const session = await call('session', { token }).catch(() => null);
  if (session) localStorage.setItem(KEY, session.key);
}
