// @ts-check
// Headless Chromium on a folder that is served on loopback, driven over its debugging pipe.
import {spawn, spawnSync} from "node:child_process";
import {once} from "node:events";
import {readFile} from "node:fs/promises";
import {createServer} from "node:http";
import {extname, join, normalize} from "node:path";
import {setTimeout as sleep} from "node:timers/promises";

/** @type {Record<string, string>} */
const TYPES = {".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm"};
/** @type {Record<string, number>} */
const KEY_CODES = {Enter: 13, Escape: 27, Space: 32, ArrowLeft: 37, ArrowRight: 39, ArrowDown: 40};

/** @param {string} folder */
async function serve(folder) {
    const server = createServer(async (request, response) => {
        const path = join(folder, normalize(decodeURIComponent(request.url ?? "/")));
        const bytes = await readFile(path).catch(() => null);
        const type = TYPES[extname(path)] ?? "application/octet-stream";
        response.writeHead(bytes ? 200 : 404, {"Content-Type": type}).end(bytes);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return server;
}

/** @param {string} profile @param {string[]} extraFlags */
function launch(profile, extraFlags) {
    const program = ["chromium", "chromium-browser"].find((name) => !spawnSync(name, ["--version"]).error);
    if (!program) throw new Error("chromium is not on the PATH");
    const flags = [
        "--headless", "--disable-quic", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--remote-debugging-pipe",
        "--window-size=1000,860", `--user-data-dir=${profile}`, ...extraFlags,
    ];
    if (process.getuid?.() === 0) flags.push("--no-sandbox");
    return spawn(program, flags, {stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"]});
}

/** @param {string} folder @param {string} profile @param {string[]} flags */
export async function openBrowser(folder, profile, flags) {
    const server = await serve(folder), chromium = launch(profile, flags);
    const [, , , input, output] = /** @type {any[]} */ (chromium.stdio);
    /** @type {Map<number, (reply: any) => void>} */
    const pending = new Map();
    /** @type {string[]} What the page has logged as an error, or thrown. */
    const errors = [];
    let lastId = 0, unread = "", crashed = false, sessionId;

    output.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
        const messages = (unread + text).split("\0");
        unread = messages.pop() ?? "";
        for (const message of messages.map((json) => JSON.parse(json))) {
            const {id, method, params} = message;
            pending.get(id)?.(message);
            if (method === "Runtime.exceptionThrown") {
                crashed = true;
                errors.push(params.exceptionDetails.exception?.description);
            }
            if (method === "Runtime.consoleAPICalled" && params.type === "error")
                errors.push(params.args[0].value);
        }
    });

    /** @param {string} method @param {object} params @returns {Promise<any>} */
    async function send(method, params = {}) {
        input.write(JSON.stringify({id: ++lastId, sessionId, method, params}) + "\0");
        const reply = await new Promise((resolve) => pending.set(lastId, resolve));
        if (reply.error) throw new Error(`${method}: ${reply.error.message}`);
        return reply.result;
    }

    /** @param {string} expression @returns {Promise<any>} */
    async function evaluate(expression) {
        return (await send("Runtime.evaluate", {expression, returnByValue: true})).result.value;
    }

    const {targetId} = await send("Target.createTarget", {url: "about:blank"});
    ({sessionId} = await send("Target.attachToTarget", {targetId, flatten: true}));
    await send("Runtime.enable");
    await send("Page.enable");
    const {port} = /** @type {import("node:net").AddressInfo} */ (server.address());

    return {
        errors, send, evaluate,
        open: () => send("Page.navigate", {url: `http://127.0.0.1:${port}/index.html`}),
        /** The limit only matters to a test that is failing. @param {string} expression */
        async waitFor(expression) {
            for (const giveUp = Date.now() + 60000; !(await evaluate(expression)); await sleep(20))
                if (Date.now() > giveUp || crashed)
                    throw new Error(`never: ${expression}\n${errors.join("\n")}`);
        },
        /** @param {"keyDown" | "keyUp"} type @param {string} code */
        key: (type, code) => send("Input.dispatchKeyEvent", {
            type, code, key: code === "Space" ? " " : code, windowsVirtualKeyCode: KEY_CODES[code],
        }),
        async close() {
            const closed = once(chromium, "close");
            input.end();
            await closed;
            server.close().closeAllConnections();
        },
    };
}
