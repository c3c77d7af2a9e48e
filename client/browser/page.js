// The page around the client: loading it, keeping its files, and what only a page can see of keys and failures.
/* global createMyriad */
"use strict";

// CMake fills these in. A compressed download does not tell its own size.
const SIZES = { "myriad.wasm": Number("@wasm_size@"), "myriad.data": Number("@data_size@") };
const HOME = "/home/web_user/";
// Settings and seats. Downloaded maps would soon fill the storage.
const KEPT_FOLDERS = [".config/myriad", ".local/state/myriad/seats"];
const SCREENSHOT_FOLDER = ".local/share/myriad/screenshots";
const STORAGE_PREFIX = "myriad:";
const SAVE_MS = 1000;

const element = (id) => document.getElementById(id);
const canvas = element("canvas");

// Only the first failure shows, since later ones follow from it.
function fail(message, advice) {
    if (!element("reload").hidden) return;
    element("message").textContent = message;
    element("advice").textContent = advice;
    element("progress").hidden = true;
    element("cover").hidden = element("reload").hidden = false;
}

async function download(name) {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
    const pieces = [];
    const reader = response.body.getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        pieces.push(piece.value);
        element("progress").value += piece.value.length;
    }
    return new Blob(pieces).arrayBuffer();
}

function filesIn(FS, folder) {
    if (!FS.analyzePath(HOME + folder).exists) return [];
    return FS.readdir(HOME + folder).map((name) => `${folder}/${name}`)
        .filter((path) => FS.isFile(FS.stat(HOME + path).mode));
}

// Only what this tab has changed is stored, so that it does not undo what another tab did.
function keepFiles(FS) {
    const stored = new Map();
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(STORAGE_PREFIX))) {
        const path = key.slice(STORAGE_PREFIX.length);
        stored.set(path, localStorage.getItem(key));
        FS.mkdirTree(HOME + path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(HOME + path, stored.get(path));
    }
    const save = () => {
        for (const path of KEPT_FOLDERS.flatMap((folder) => filesIn(FS, folder))) {
            const text = FS.readFile(HOME + path, { encoding: "utf8" });
            if (text !== stored.get(path)) localStorage.setItem(STORAGE_PREFIX + path, text);
            stored.set(path, text);
        }
    };
    setInterval(save, SAVE_MS);
    addEventListener("pagehide", save);
}

function handOverScreenshots(FS) {
    for (const path of filesIn(FS, SCREENSHOT_FOLDER)) {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob([FS.readFile(HOME + path)], { type: "image/png" }));
        link.download = `myriad-${path.split("/").pop()}`;
        link.click();
        FS.unlink(HOME + path);
    }
}

// SDL would swallow these, and with Ctrl+V the paste event.
function belongsToBrowser(event) {
    if (["F5", "F11", "F12"].includes(event.key)) return true;
    return (event.ctrlKey || event.metaKey) && !event.altKey && /^[vrlt0-9+=-]$/i.test(event.key);
}

function shareKeys(client) {
    addEventListener("keydown", (event) => {
        if (belongsToBrowser(event)) event.stopImmediatePropagation();
        // Alt would open the browser's menu, and with a digit choose a tab. On a Mac it also types letters.
        else if (event.key === "Alt" || (event.altKey && !event.ctrlKey && event.code.startsWith("Digit")))
            event.preventDefault();
    }, { capture: true });
    addEventListener("paste", (event) => {
        // The text is passed on the client's stack.
        client.ccall("myr_page_paste", null, ["string"], [event.clipboardData.getData("text").slice(0, 1000)]);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

async function load() {
    element("progress").max = Object.values(SIZES).reduce((sum, size) => sum + size);
    element("progress").value = 0;
    const [wasmBinary, data] = await Promise.all(Object.keys(SIZES).map(download));
    return createMyriad({
        canvas,
        wasmBinary,
        getPreloadedPackage: () => data,
        onAbort: (cause) => fail(`The game has stopped: ${cause}`, "Reload to take your seat back."),
    });
}

function start(client) {
    try {
        keepFiles(client.FS);
    } catch (refusal) {
        console.warn(`The browser keeps no settings or seats for this page: ${refusal}`);
    }
    setInterval(handOverScreenshots, SAVE_MS, client.FS);
    shareKeys(client);
    const query = new URLSearchParams(location.search);
    const words = [location.origin + location.pathname, query.get("name"), query.get("seat")];
    const problem = client.ccall("myr_page_start", "string", ["string", "string", "string", "boolean"],
        [...words.map((word) => (word || "").slice(0, 1000)), query.has("spectate")]);
    if (problem) {
        fail(problem, "Check the link, or try another browser.");
        return;
    }
    element("cover").hidden = true;
    canvas.focus();
}

element("reload").addEventListener("click", () => location.reload());
addEventListener("error", (event) => fail(`The game has stopped: ${event.message}`, "Reload to take your seat back."));
canvas.addEventListener("webglcontextlost", () => fail("The browser took the graphics away from the game.",
    "This happens when a graphics driver restarts or memory runs out. Reload to take your seat back."));

if (!window.WebAssembly || !document.createElement("canvas").getContext("webgl2")) {
    fail("This browser does not offer WebGL 2 and WebAssembly, which the game needs.",
        "Turn on graphics acceleration in its settings, or open the link in a current Chrome, Edge or Firefox.");
} else {
    load().then((client) => {
        window.myriad = client; // for the browser's console
        start(client);
    }).catch((cause) => fail(`The game could not be loaded: ${cause.message}`,
        "Ask the host whether the server is still running, and reload."));
}
