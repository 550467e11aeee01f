/** What the worker runs. */

import { takeOrders } from "./jobs.js";

const take = takeOrders((outcome) => postMessage(outcome));
addEventListener("message", ({ data }) => take(data));
