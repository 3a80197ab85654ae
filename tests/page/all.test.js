// One process, so that all tests share a server and a browser.

import "./play.js";
import "./friends.js";
import "./study.js";
import "./training.js";
import "./prepare.js";
import "./records.js";
import "./coach.js";
import "./faults.js";
import "./screens.js";
import "./firefox.js";
