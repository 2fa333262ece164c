"""`second-opinion serve`."""

import socket
from argparse import ArgumentParser, Namespace

from summarizers.cli import console
from summarizers.cli.options import add_model_options, add_own_models
from summarizers.engine.settings import Settings
from summarizers.errors import InputError

HELP = "open the page (the default command)"
LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_INTERFACE = ("0.0.0.0", "::")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default=LOOPBACK[0], help="the address to listen on; by default this machine only")
    parser.add_argument("--port", type=int, help="by default 8501, or the next that is free")
    parser.add_argument(
        "--name", action="append", default=[], help="another name under which browsers may reach the server"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_model_options(parser)


def run(arguments: Namespace) -> int:
    add_own_models(arguments)
    Settings()  # a bad models file is refused here, not on the page
    host, port = arguments.host, arguments.port
    try:
        socket.create_server((host, port or 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}, port {port or 'any'}: {error}") from None
    names = [*LOOPBACK, *arguments.name, *(_own_names() if host in EVERY_INTERFACE else [host])]
    if host not in LOOPBACK:
        console.notice(f"Listening on {host}: anyone who can reach it can use the page, and traffic is not encrypted.")

    from summarizers.server.launch import launch

    launch(host, port, list(dict.fromkeys(names)), open_browser=not arguments.no_browser)
    return 0


def _own_names() -> list[str]:
    import psutil

    addresses = [address for card in psutil.net_if_addrs().values() for address in card]
    internet = [
        found.address.partition("%")[0] for found in addresses if found.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return [socket.gethostname(), f"{socket.gethostname()}.local", *internet]
