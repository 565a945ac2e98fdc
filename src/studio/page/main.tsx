import { render } from "preact";
import { complain } from "./model/notices.ts";
import { start } from "./model/session.ts";
import { App } from "./parts/app.tsx";
import { listenForShortcuts } from "./parts/shortcuts.tsx";

render(<App />, document.body);
listenForShortcuts();
start().catch(complain);
