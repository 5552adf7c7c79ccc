"""`companion serve`."""

from pathlib import Path

import click

from companion.cli.data import data_option, in_one_line, using, warn_of_damage
from companion.cli.listening import listen, run_server
from companion.cli.welcome import welcome
from companion.exchange.sweeping import Sweeper
from companion.store.daily import start_daily_copies
from companion.store.reading import open_to_serve
from companion.web.app import create_app
from companion.web.asgi.gateway import Gateway
from companion.web.home.arrivals import forget_arrivals

DEFAULT_PORT = 8000
STOP_WAIT_SECONDS = 10


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="The address to listen on. With 0.0.0.0, phones on the same network can join.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port to listen on, or 0 for any that is free.",
)
@data_option
@click.option("--no-browser", is_flag=True, help="Don't open the start page.")
def command(host: str, port: int, data: Path | None, no_browser: bool) -> None:
    """Run the app, and show the way in for phones."""
    # The port comes first, so that a second copy never migrates the data under a running one.
    with (
        listen(host, port) as listener,
        in_one_line(),
        open_to_serve(data) as installation,
        using(installation.database),
    ):
        app = create_app(installation)
        app.config["LISTENS_ON"], app.config["PORT"] = listener.getsockname()[:2]
        forget_arrivals(installation)
        welcome(app, installation, browser=not no_browser)
        if cause := installation.why_unwritable():
            click.echo(
                f"Warning: pages can be read, but nothing can be saved in {installation.folder}: "
                f"{cause}.",
                err=True,
            )
        warn_of_damage(installation.database)
        stop_copying = start_daily_copies(installation)
        sweeper = Sweeper(installation.database)
        try:
            run_server(Gateway(app, installation.database), listener)
        finally:
            stop_copying(STOP_WAIT_SECONDS)
            sweeper.stop(STOP_WAIT_SECONDS)
