// The program, as the page's server and as a UCI engine to compare the page with.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export const PROGRAM = process.env.MENAGERIE ?? "menagerie";

function start(...words) {
  const child = spawn(PROGRAM, words, { stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const exited = once(child, "exit");
  return {
    send: (line) => child.stdin.write(`${line}\n`),
    async expect(pattern) {
      for (;;) {
        const { value, done } = await lines.next();
        if (done) throw new Error(`the program ended before it said ${pattern}`);
        const match = pattern.exec(value);
        if (match) return match[1];
      }
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}

export async function startServer(port = 0) {
  const { expect, stop } = start("web", "--no-open", "--port", String(port));
  const url = await expect(/^(.*)$/);
  const running = async () => (await fetch(`${url}api/running`, { method: "POST" })).json();
  return { url, port: new URL(url).port, running, stop };
}

export function startReferee() {
  const { send, expect, stop } = start();
  send("uci");
  const setUp = ({ variant, fen }, moves) => {
    send(`setoption name UCI_Variant value ${variant}`);
    send(`position ${fen ? `fen ${fen}` : "startpos"} moves ${moves.join(" ")}`);
  };
  return {
    fen(game, moves) {
      setUp(game, moves);
      send("d");
      return expect(/^Fen: (.*)$/i);
    },
    bestMove(game, moves) {
      setUp(game, moves);
      send("go nodes 10000");
      return expect(/^bestmove (\S+)/);
    },
    stop,
  };
}
