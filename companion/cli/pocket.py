"""`companion pocket`."""

import gzip
from pathlib import Path

import click

from companion.web.offline.pocket import pocket_files

# An earlier pocket edition has this, and is written over. Any other site is left alone.
_OURS = '<meta name="edition" content="pocket">'


@click.command("pocket")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Write the pocket edition, a static site for one phone.

    It keeps score with no server, and works offline after the first visit.
    """
    index, files = folder / "index.html", pocket_files()
    try:
        if index.exists() and _OURS.encode() not in index.read_bytes():
            raise click.ClickException(f"{index} belongs to another site. Choose another folder.")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise click.ClickException(f"Can't write {error.filename}: {error.strerror}.") from error
    size = sum(len(gzip.compress(content)) for content in files.values())
    click.echo(f"Wrote {len(files)} files to {folder}: {size / 1000:.0f} KB compressed.")
    click.echo("Put the folder on any host that serves static files over HTTPS.")
