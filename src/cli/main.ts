#!/usr/bin/env node
import { loadQuickRender } from "./launch.ts";

const args = process.argv.slice(2);
if (args[0] === "render") loadQuickRender().run(args);
else import("./program.ts").then(({ runCommandLine }) => runCommandLine(args));
