// Games between browsers, and what the network and the server can do to them.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import {
  MARKUP,
  PHONE,
  click,
  faultyLine,
  friends,
  hasStones,
  menu,
  newGame,
  place,
  play,
  sees,
  server,
  startServer,
  stones,
  visit,
} from "./harness.js";

test("friends play, ask for an undo in view on a phone, draw and swap colours, and a third watches", async () => {
  const [host, guest] = await friends(server.url, PHONE);
  const watcher = await visit(host.url());
  await host.fill("#name", MARKUP);
  await host.press("#name", "Enter");
  await sees(guest, "#player-black .name", MARKUP);
  await click(guest, "A1");
  await sees(guest, "#message", "not your turn");
  await click(watcher, "A1");
  await sees(watcher, "#message", "only watching");
  await play(host, "H8");
  await sees(guest, "#status", "Your move");
  await guest.touchscreen.tap(...(await place(guest, "I9")));
  await hasStones(host, 2);

  await host.click("#study");
  await sees(host, "#message", "once it is over");
  assert.equal(await host.isVisible("#tabs, #graph >> visible=true"), false);

  await guest.reload();
  await guest.locator("#steps").scrollIntoViewIfNeeded();
  await host.click("#undo");
  await sees(guest, "#status", `${MARKUP} asks to take back 2 moves: H8, I9.`);
  const { x, y, width, height } = await guest.locator("#agree").boundingBox();
  await guest.touchscreen.tap(x + width / 2, y + height / 2);
  await Promise.all([host, guest, watcher].map((page) => hasStones(page, 0)));
  assert.equal(await guest.locator("img").count(), 0);

  await menu(guest, "draw");
  await host.click("#agree");
  await sees(watcher, "#status", /^Draw$/);
  await guest.press("#rematch", "Enter");
  await host.press("#agree", "Enter");
  await sees(guest, "#status", "Your move (Black)");
});

test("the host frees a seat that the wrong browser took", async () => {
  const [host, wrong] = await friends();
  await menu(host, "free-seat");
  await host.press("#confirm-yes", "Enter");
  await sees(wrong, "#invitation-label", "Send this link");
  await wrong.reload();
  await wrong.locator("#take-seat").waitFor();
  const friend = await visit(host.url());
  await play(host, "H8");
  await sees(friend, "#status", "Your move");
  await click(wrong, "A1");
  await sees(wrong, "#message", "only watching");
});

test("a connection that dies without closing is noticed, and the page rejoins", async () => {
  const line = faultyLine();
  const [host, guest] = await friends(server.url, {}, line.attach);
  line.cut();
  await play(host, "H8");
  await sees(guest, "#status", "No connection");
  line.mend();
  await sees(guest, "#status", "Your move");
});

test("a game between friends is back after a restart, even for a page that reloaded meanwhile", async (t) => {
  let own = await startServer();
  t.after(() => own.stop());
  const [host, guest] = await friends(own.url);
  const link = guest.url();
  await play(host, "C3");
  await own.stop();
  await sees(host, "#status", "Reconnecting");
  await assert.rejects(guest.reload());
  own = await startServer(own.port);
  const again = await guest.context().newPage();
  await again.goto(link);
  await sees(again, "#status", "Your move");
  await play(again, "D4");
  await hasStones(host, 2);
});

test("a dead or bad link leaves the present game and the Back button alone", async () => {
  const page = await visit(`${server.url}#moves=h8h8`);
  await sees(page, "#message", "occupied");
  await newGame(page, { opponent: "human" });
  await play(page, "C3");
  await newGame(page, { opponent: "human" });
  await play(page, "D4 E5");
  const present = page.url();
  await page.evaluate("location.hash = 'game=1234'");
  await sees(page, "#message", "no such game");
  await page.waitForURL(present);
  await play(page, "F6");
  await page.goBack();
  await hasStones(page, 1);
  assert.deepEqual(await stones(page), ["C3"]);
});

test("128 deserted games between friends stop no new one, and are not lost", async () => {
  const page = await visit();
  const first = await page.evaluate(
    async (url) => {
      const [host, guest] = [0, 1].map(() => new WebSocket(url));
      await Promise.all([host, guest].map((socket) => new Promise((open) => (socket.onopen = open))));
      const enter = (socket, message) =>
        new Promise((joined) => {
          socket.onmessage = ({ data }) => JSON.parse(data).type === "joined" && joined(JSON.parse(data).game);
          socket.send(JSON.stringify(message));
        });
      const games = [];
      while (games.length < 130) {
        games.push(await enter(host, { type: "new", white: "friend", record: "h8" }));
        await enter(guest, { type: "join", game: games.at(-1) });
      }
      return games[0];
    },
    `${server.url.replace("http", "ws")}ws`,
  );
  await newGame(page, { opponent: "friend" });
  await page.goto(`${server.url}#game=${first}`);
  await hasStones(page, 1);
});

test("a header that trickles in is cut off", { timeout: 60_000 }, async () => {
  const socket = connect(Number(server.port), "127.0.0.1")
    .on("error", () => {})
    .resume();
  socket.write("GET / HTTP/1.1\r\nX-Slow: ");
  const drip = setInterval(() => socket.write("x"), 500);
  await once(socket, "close").catch(() => {});
  clearInterval(drip);
  assert.ok(socket.bytesWritten > 30, "it was cut off at once");
});
