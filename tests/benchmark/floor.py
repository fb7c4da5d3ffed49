"""The least that any durable bridge could do: parse the message, commit one row, reply."""

import asyncio
import json
import sqlite3
import sys
from pathlib import Path

from websockets.asyncio.server import serve


async def main(home):
    db = sqlite3.connect(home / "floor.sqlite3", isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE events (id, body)")
    (home / "key").write_text("none", encoding="utf-8")

    async def handle(socket):
        await socket.recv()
        await socket.send('{"type": "welcome", "protocol": 1, "version": "floor"}')
        async for frame in socket:
            message = json.loads(frame)
            if message["type"] == "damage":
                db.execute("INSERT INTO events VALUES (?, ?)", (message["id"], frame))
                await socket.send(json.dumps({"type": "resolved", "id": message["id"]}))

    async with serve(handle, "127.0.0.1", 0, compression=None, backlog=1000) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[sys.argv.index("--home") + 1])))
