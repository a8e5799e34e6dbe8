"""`escoba serve`."""

from argparse import ArgumentParser, Namespace

from escoba.commands.console import Console, help_text
from escoba.commands.file_options import add_path
from escoba.engine.typed import whole_number
from escoba.files.user_files import at
from escoba.text import msg


def add_serve(parser: ArgumentParser) -> None:
    add_path(parser, "dir", "DIR", msg("the folder for the site"))
    where = help_text(msg("this computer's address, so that others can reach it"))
    parser.add_argument("--host", metavar="ADDRESS", default="127.0.0.1", help=where)
    parser.add_argument("--port", metavar="N", default=8000, help=help_text(msg("the port to use")))
    parser.set_defaults(run=_serve)


def _serve(options: Namespace, console: Console) -> None:
    import asyncio  # here, so that other commands start sooner

    from escoba.site.serving import serve_site

    with at("--port"):
        port = whole_number(options.port)

    def ready(port: int) -> None:
        console.say(msg("Open this address in your browser. To stop, press Ctrl+C here."))
        print(f"\n    http://{options.host}:{port}/\n", flush=True)

    asyncio.run(serve_site(options.dir, options.host, port, ready))
