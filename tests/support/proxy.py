"""The middle of a reverse proxy."""

import asyncio


async def splice(client_reader, client_writer, bridge_reader, bridge_writer):
    await asyncio.gather(
        _pipe(client_reader, bridge_writer), _pipe(bridge_reader, client_writer), return_exceptions=True
    )


async def _pipe(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()
