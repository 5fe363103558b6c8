// @ts-check
// Packs Breakout for the web, and plays it in headless Chromium with real key presses. What was
// played is read from the page's recording, replayed by this machine's own build.
// Usage: node breakout.mjs SOURCE-FOLDER NATIVE-BUILD-FOLDER
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";

import {openBrowser} from "./browser.mjs";

const [source, native] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "koma-web-"));
const release = join(scratch, "breakout-web"), probe = join(scratch, "probe.so");

/** @param {string} program @param {string[]} words */
const run = (program, ...words) => execFileSync(program, words, {stdio: "inherit"});
/** @param {string[]} words */
const koma = (...words) => run(join(native, "bin/koma"), ...words);

// Runs before the page's own scripts. It counts animation frames and keeps the loudest sample.
const WATCHER = `
    var Module = {arguments: ["--seed", "1", "--record", "/tmp/played.krec"]}, frameCount = 0, loudest = 0;
    const request = requestAnimationFrame;
    requestAnimationFrame = (step) => request(() => { frameCount++; step(); });
    const create = AudioContext.prototype.createScriptProcessor;
    AudioContext.prototype.createScriptProcessor = function (...sizes) {
        const node = create.apply(this, sizes);
        setTimeout(() => node.addEventListener("audioprocess", ({outputBuffer}) => {
            loudest = Math.max(loudest, ...outputBuffer.getChannelData(0));
        }));
        return node;
    };`;

/** @typedef {Awaited<ReturnType<typeof openBrowser>>} Browser */

/** @param {Browser} page @param {number} count */
const waitFrames = async (page, count) => page.waitFor(`frameCount >= ${await page.evaluate("frameCount") + count}`);

/** @param {Browser} page @param {string} key @param {number} frames */
async function hold(page, key, frames = 2) {
    await page.key("keyDown", key);
    await waitFrames(page, frames);
    await page.key("keyUp", key);
    await waitFrames(page, 2);
}

/** @param {Browser} page */
async function start(page) {
    await page.evaluate("frameCount = 0");
    await page.open();
    await page.waitFor("frameCount > 10 && document.title.startsWith('Breakout')");
}

/** Ends the game as leaving the page does, and returns its last state. @param {Browser} page */
async function leave(page) {
    await page.evaluate("dispatchEvent(new Event('pagehide'))");
    const recording = join(scratch, "played.krec"), state = join(scratch, "state");
    writeFileSync(recording, Buffer.from(await page.evaluate("[...Module.FS.readFile('/tmp/played.krec')]")));
    koma("replay", "breakout", recording, "--verify");
    koma("replay", "breakout", recording, "--headless", "--with", probe, "--set", `probe.file=${state}`);
    return Object.fromEntries(readFileSync(state, "utf8").split("\n").map((line) => line.split(" ")));
}

/** @param {Browser} page */
async function playsSoundsAndContinues(page) {
    await start(page);
    await hold(page, "Enter");
    await waitFrames(page, 150);
    await hold(page, "Space");
    await hold(page, "ArrowLeft", 20);
    await waitFrames(page, 100);
    await page.waitFor("loudest > 0.01");
    const first = await leave(page);
    assert.ok(Number(first["breakout.match.score"]) > 0, "the serve scored");

    // Continue is chosen when there is a save. A new game would have no score without a serve.
    await start(page);
    await hold(page, "Enter");
    await waitFrames(page, 60);
    const second = await leave(page);
    assert.ok(Number(second["breakout.match.score"]) >= Number(first["breakout.match.score"]), "the saved game went on");
}

/** @param {Browser} page */
async function namesAMissingFile(page) {
    writeFileSync(join(release, "files.txt"), "lost #1.png\n");
    await page.open();
    await page.waitFor("document.getElementById('status')?.textContent.includes('lost #1.png')");
}

try {
    cpSync(join(source, "examples/breakout"), join(scratch, "project"), {recursive: true});
    koma("pack", join(scratch, "project"), "--target", "web", "--out", scratch);
    run("cc", "-shared", "-fPIC", `-I${source}/include`, `${source}/tests/window/probe.c`, "-o", probe);

    const page = await openBrowser(release, join(scratch, "profile"), ["--disable-gpu"]);
    try {
        await page.send("Page.addScriptToEvaluateOnNewDocument", {source: WATCHER});
        await playsSoundsAndContinues(page);
        assert.deepEqual(page.errors, []);
        await namesAMissingFile(page);
    } finally {
        await page.close();
    }
} finally {
    rmSync(scratch, {recursive: true, force: true, maxRetries: 5});
}
