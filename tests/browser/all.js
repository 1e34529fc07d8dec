// Every test, in one process, so that they share a browser. MENAGERIE names the program.

import { after } from "node:test";
import { shutDown } from "./harness.js";

await import("./moves.js");
await import("./playing.js");
await import("./analysing.js");
await import("./keeping.js");
await import("./whole-games.js");

after(shutDown);
