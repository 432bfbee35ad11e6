// JSON in the browser's storage. Where that is switched off or full, values last for the page.

const unstored = new Map();

export function readStored(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(`batak.${key}`));
  } catch {
    return null;
  }
}

export function keysStartingWith(prefix) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(`batak.${prefix}`) ? key.slice("batak.".length) : []));
  } catch {
    return [];
  }
}

/** Null forgets the key. */
export function writeStored(key, value) {
  try {
    if (value === null) localStorage.removeItem(`batak.${key}`);
    else localStorage.setItem(`batak.${key}`, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
