// Downloads a game and starts it, and shows the page's messages about how that goes.

/** @param {string} id */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Plays the game for which wasm-bindgen wrote `name.js` and `name_bg.wasm`.
 * @param {string} name
 */
export async function play(name) {
  element("spritekiln").setAttribute("aria-label", document.title);
  listenToGame();
  keepKeyboard();
  if (typeof WebAssembly === "undefined") {
    return showMessage("unsupported", "This browser has no WebAssembly.");
  }
  let bindings, wasm;
  try {
    [bindings, wasm] = await Promise.all([import(`./${name}.js`), download(new URL(`${name}_bg.wasm`, import.meta.url))]);
  } catch (error) {
    return showMessage("offline", String(error));
  }
  await launch(bindings.default, wasm);
}

/**
 * @param {URL} url
 * @returns {Promise<ArrayBuffer>}
 */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${url.pathname}: the server answered with status ${response.status}`);
  }
  // The length of a compressed response counts its compressed bytes, which a page never sees.
  const total = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    chunks.push(step.value);
    received += step.value.length;
    showProgress(received, total);
  }
  // Firefox can end a body that was cut short with no error.
  if (received < total) {
    throw new Error(`${url.pathname}: it was cut short`);
  }
  return new Blob(chunks).arrayBuffer();
}

/**
 * @param {number} received
 * @param {number} total is 0 if it is unknown
 */
function showProgress(received, total) {
  if (total > 0) {
    element("loading").querySelector("progress").value = received / total;
    element("amount").textContent = `${Math.floor((100 * received) / total)}%`;
  } else {
    element("amount").textContent = `${(received / 1e6).toFixed(1)} MB`;
  }
}

/**
 * Runs the game's `main`.
 * @param {(options: {module_or_path: ArrayBuffer}) => Promise<unknown>} start
 * @param {ArrayBuffer} wasm
 */
async function launch(start, wasm) {
  let hasLaunched = false;
  document.addEventListener("spritekiln:launched", () => (hasLaunched = true));
  try {
    await start({ module_or_path: wasm });
  } catch (error) {
    return showMessage("failed", String(error));
  }
  if (!hasLaunched) {
    showMessage("failed", "It ended before it opened its window.");
  }
}

function listenToGame() {
  document.addEventListener("spritekiln:shown", () => (element("status").hidden = true));
  document.addEventListener("spritekiln:unsupported", () => showMessage("unsupported", ""));
  document.addEventListener("spritekiln:failed", event => showMessage("failed", event.detail));
  // A game that runs out of memory stops with no panic.
  const showTrap = (/** @type {unknown} */ error) => {
    if (error instanceof WebAssembly.RuntimeError) {
      showMessage("failed", String(error));
    }
  };
  addEventListener("error", event => showTrap(event.error));
  addEventListener("unhandledrejection", event => showTrap(event.reason));
}

/**
 * Only the first message is shown, since later errors follow from it.
 * @param {"offline" | "unsupported" | "failed"} id
 * @param {string} cause
 */
function showMessage(id, cause) {
  if (element("loading").hidden) {
    return;
  }
  element("loading").hidden = true;
  element("cause").textContent = cause;
  for (const shown of ["status", id, "retry"]) {
    element(shown).hidden = false;
  }
}

/** The game gets the keyboard back after a click on the bare page, and when the visitor comes back from a link. */
function keepKeyboard() {
  const focusGame = () => element("spritekiln").focus({ preventScroll: true });
  addEventListener("click", () => {
    if (document.activeElement === document.body && element("status").hidden) {
      focusGame();
    }
  });
  addEventListener("pageshow", event => {
    if (event.persisted) {
      focusGame();
    }
  });
}
