// What this browser remembers for a host. A browser keeps each host's storage apart.

const SECRET = "game-night-seat";
const LANGUAGE = "game-night-language";

/**
 * Where storage is blocked, the tab's history still lasts through a reload.
 *
 * @param {string} key
 * @returns {string | undefined}
 */
function load(key) {
  try {
    return localStorage.getItem(key) ?? history.state?.[key];
  } catch {
    return history.state?.[key];
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function save(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    history.replaceState({ ...history.state, [key]: value }, "");
  }
}

/** Returns the secret that holds this browser's seat. */
export function loadSecret() {
  const [bits = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  // Zero is not a secret.
  const secret = load(SECRET) ?? String(bits | 1n);
  save(SECRET, secret);
  return secret;
}

/** Returns the language that the player chose, if any. */
export function loadLanguage() {
  return load(LANGUAGE);
}

/** @param {string} code */
export function saveLanguage(code) {
  save(LANGUAGE, code);
}
