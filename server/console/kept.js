// Work in progress that outlives its view, a reload of the page and a restart of the daemon.

/**
 * The object as it was last left, or else `fresh`. It is stored whenever the page is hidden or closed.
 * @template {object} T
 * @param {string} name
 * @param {T} fresh
 * @returns {T}
 */
export function kept(name, fresh) {
  const state = { ...fresh, ...JSON.parse(sessionStorage.getItem(name) ?? "{}") };
  document.addEventListener("visibilitychange", () => sessionStorage.setItem(name, JSON.stringify(state)));
  return state;
}
