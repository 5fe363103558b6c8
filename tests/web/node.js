// Before a test under Node.js. Older Emscripten would try to fetch its .wasm by a bare path.
delete globalThis.fetch;
