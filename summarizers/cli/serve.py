"""`second-opinion serve`."""

from argparse import ArgumentParser, Namespace

from summarizers.cli import console
from summarizers.cli.options import add_model_options, add_own_models
from summarizers.engine.settings import Settings

HELP = "open the page (the default command)"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on; by default this machine only")
    parser.add_argument("--port", type=int, help="by default 8501, or the next that is free")
    parser.add_argument(
        "--name", action="append", default=[], help="another name under which browsers may reach the server"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--raters-only", action="store_true", help="show nothing to a visitor without a rater's or the organiser's link"
    )
    add_model_options(parser)


def run(arguments: Namespace) -> int:
    from summarizers.server import access, launch

    add_own_models(arguments)
    Settings()  # a bad models file is refused here, not on the page
    host, port = arguments.host, arguments.port
    launch.check_address(host, port)
    if host not in launch.LOOPBACK:
        who = "anyone with a link" if arguments.raters_only else "anyone who can reach it"
        console.notice(f"Listening on {host}: {who} can use the page, and traffic is not encrypted.")
    access.raters_only = arguments.raters_only
    launch.launch(host, port, arguments.name, open_browser=not arguments.no_browser)
    return 0
