"""What someone does on a preview, and what the club then holds."""

from sqlalchemy import select

SHEET = "aino;Eero;Liisa;Vaino\n3;5;15;3\n13;4;4;5\n3;5;13;3\n1;2;3;20\n"


def answer(host, page, **fields):
    return host.form(page, "#answers").submit(fields, follow_redirects=True)


def accept(host, page, **fields):
    return answer(host, page, **fields, **{"import": "1"})


def stored(venue, column):
    with venue.database.session() as db:
        return sorted(db.scalars(select(column)), key=str)
