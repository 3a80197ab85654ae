// Runs jobs and queries, one at a time. Its first message is the compiled module.

/** @import { Call } from "./instance.js" */
import { instantiate } from "./instance.js";

/** @type {Promise<Call> | undefined} */
let ready;

/** The number of the job that runs. */
let number = 0;

onmessage = async ({ data }) => {
  if (!ready)
    return void (ready = instantiate(data, ({ is_last }, finding) => postMessage({ number, finding, is_last })));
  try {
    const call = await ready;
    number = data.number;
    call({ call: data.call }, data.payload);
    postMessage({ number, is_last: true });
  } catch (cause) {
    postMessage({ number: data.number, failure: String(cause) });
  }
};
