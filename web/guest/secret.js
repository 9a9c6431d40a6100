// The secret that holds this browser's seat. A browser keeps each host's storage apart.

const KEY = "game-night-seat";

function randomSecret() {
  const [bits = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  // Zero is not a secret.
  return String(bits | 1n);
}

/** @returns {string} */
export function loadSecret() {
  // Where storage is blocked, the tab's history still lasts through a reload.
  let secret = history.state?.[KEY] ?? randomSecret();
  try {
    secret = localStorage.getItem(KEY) ?? secret;
    localStorage.setItem(KEY, secret);
  } catch {
    history.replaceState({ [KEY]: secret }, "");
  }
  return secret;
}
