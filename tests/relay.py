"""A network between a browser and a local server, which can be slow, or cut without a reset."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace


@contextmanager
def relay(port):
    """Yields its `url`, with `delay`, in seconds each way, and `cut`, which may both be changed."""
    network, ready = SimpleNamespace(delay=0, cut=False), threading.Event()

    async def carry(reader, writer):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - time.monotonic())
                while network.cut:
                    await asyncio.sleep(0.05)
                if not data:
                    return writer.close()
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(2**16):
                on_the_way.put_nowait((time.monotonic() + network.delay, data))
        on_the_way.put_nowait((0, b""))
        await delivering

    async def join(near_reader, near_writer):
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(carry(near_reader, far_writer), carry(far_reader, near_writer))
        near_writer.close()

    async def serve():
        server = await asyncio.start_server(join, "127.0.0.1", 0)
        network.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        network.loop, network.done = asyncio.get_running_loop(), asyncio.Event()
        ready.set()
        await network.done.wait()
        server.close()

    (thread := threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)).start()
    ready.wait()
    try:
        yield network
    finally:
        network.loop.call_soon_threadsafe(network.done.set)
        thread.join()
