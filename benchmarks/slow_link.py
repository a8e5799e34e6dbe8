"""A slow network between a browser and a server on loopback."""

import asyncio
import threading
from contextlib import suppress


class SlowLink:
    """1.6 Mbit/s and a round trip of 150 ms, for WebSockets too. It counts the bytes."""

    RATE, DELAY = 1.6e6 / 8, 0.075

    def __init__(self, target):
        self.target, self.carried, self.free_at = target, 0, {True: 0.0, False: 0.0}

    async def _carry(self, reader, writer, down):
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while data := await reader.read(4096):
                self.carried += len(data)
                self.free_at[down] = max(self.free_at[down], loop.time()) + len(data) / self.RATE
                loop.call_at(self.free_at[down] + self.DELAY, writer.write, data)
        loop.call_at(max(self.free_at[down], loop.time()) + 1, writer.close)

    async def _connect(self, reader, writer):
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(2 * self.DELAY)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
            await asyncio.gather(
                self._carry(reader, far_writer, False), self._carry(far_reader, writer, True)
            )

    def __enter__(self):
        async def serve():
            self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
            server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
            self.port = server.sockets[0].getsockname()[1]
            ready.set()
            await self._stop.wait()
            server.close()

        ready = threading.Event()
        threading.Thread(target=asyncio.run, args=[serve()]).start()
        ready.wait()
        return self

    def __exit__(self, *error):
        self._loop.call_soon_threadsafe(self._stop.set)
