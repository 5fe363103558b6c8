// @ts-check
// What a game needs from its page: its files, somewhere to keep the player's, and its frames. The
// page has a #canvas and a #status, and loads this before game.js.
"use strict";

/** @type {any} Emscripten's settings, and then its exports. A page may give `arguments`. */
var Module = Module ?? {};

/** SDL calls this: a browser plays no sound before a key or a click. @param {AudioContext} sound */
function autoResumeAudioContext(sound) {
    for (const type of ["keydown", "pointerup"]) addEventListener(type, () => sound.resume(), true);
}

/** And this, for samples. @param {string} types @param {number} to @param {number[]} values */
function dynCall(types, to, values) {
    return Module[`dynCall_${types}`](to, ...values);
}

(() => {
    const GAME_FOLDER = "/game/", USER_FOLDER = "/home/web_user/kept/";
    const NO_SPACE = 51; // ENOSPC
    const HIDDEN_FRAME_MS = 100; // a hidden page gets no animation frames

    const canvas = /** @type {HTMLElement} */ (document.getElementById("canvas"));
    const status = /** @type {HTMLElement} */ (document.getElementById("status"));
    let lastError = "";

    /** @param {string} text */
    const show = (text) => { status.textContent = text; };

    /** @param {string} path @param {Uint8Array} bytes */
    function createFile(path, bytes) {
        Module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        Module.FS.writeFile(path, bytes);
    }

    /** @param {string} name @returns {Promise<Response>} */
    async function download(name) {
        const response = await fetch(name.split("/").map(encodeURIComponent).join("/"));
        if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
        return response;
    }

    async function loadGameFiles() {
        if (location.protocol === "file:") throw new Error("this folder has to be on a web server");
        const names = (await (await download("files.txt")).text()).split(/\r?\n/).filter(Boolean);
        let loaded = 0;
        await Promise.all(names.map(async (name) => {
            const bytes = await (await download(name)).arrayBuffer();
            createFile(GAME_FOLDER + name, new Uint8Array(bytes));
            show(`Loading ${++loaded} of ${names.length}`);
        }));
    }

    function loadUserFiles() {
        try {
            for (const [path, text] of Object.entries(localStorage))
                if (path.startsWith(USER_FOLDER))
                    createFile(path, Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
        } catch (error) {
            console.warn("The browser allows no storage, so there are no saves:", error);
        }
    }

    // The engine writes a file by renaming a finished draft. localStorage, unlike IndexedDB, has
    // the bytes before the call returns, so a failure is the write's own and a closing page can save.
    function keepUserFiles() {
        const {FS} = Module, {rename, unlink} = FS;
        FS.rename = (/** @type {string} */ from, /** @type {string} */ to) => {
            if (to.startsWith(USER_FOLDER)) {
                const text = Array.from(FS.readFile(from), (byte) => String.fromCharCode(byte));
                try {
                    localStorage.setItem(to, btoa(text.join("")));
                } catch {
                    throw new FS.ErrnoError(NO_SPACE);
                }
            }
            rename(from, to);
            if (from.startsWith(USER_FOLDER)) localStorage.removeItem(from);
        };
        FS.unlink = (/** @type {string} */ path) => {
            unlink(path);
            if (path.startsWith(USER_FOLDER)) localStorage.removeItem(path);
        };
    }

    /** @type {((goesOn: boolean) => void) | null} */
    let waiting = null;
    let frame = 0, timer = 0;

    /** @param {boolean} goesOn */
    function wake(goesOn) {
        cancelAnimationFrame(frame);
        clearTimeout(timer);
        const resume = waiting;
        waiting = null;
        resume?.(goesOn);
    }

    Object.assign(Module, {
        canvas,
        /** @param {(goesOn: boolean) => void} resume */
        awaitFrame(resume) {
            waiting = resume;
            frame = requestAnimationFrame(() => wake(true));
            timer = setTimeout(() => wake(true), HIDDEN_FRAME_MS);
        },
        /** @param {number} exitStatus */
        finished(exitStatus) {
            show(exitStatus ? lastError : "Click to play again");
            addEventListener("click", () => location.reload());
        },
        /** @param {string} line */
        printErr(line) {
            console.error(line);
            if (line.startsWith("koma: error")) lastError = line;
        },
        onExit: (/** @type {number} */ exitStatus) => Module.finished(exitStatus),
        preRun() {
            loadUserFiles();
            keepUserFiles();
            Module.addRunDependency("files");
            loadGameFiles().then(() => {
                show("");
                canvas.focus();
                Module.removeRunDependency("files");
            }, (error) => show(`The game cannot load: ${error.message}`));
        },
    });

    addEventListener("error", (event) => show(`The game has crashed: ${event.message}`));
    addEventListener("pagehide", () => wake(false));
    addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", () => canvas.focus()); // inside a frame too
})();
