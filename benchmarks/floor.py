"""The baseline: bare Flask routes, on the app's own server and SQLite settings."""

import socket
import sys
from pathlib import Path

from flask import Flask, render_template, request
from sqlalchemy import select
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from companion.cli.listening import run_server
from companion.store.database import Database
from companion.web.asgi.gateway import Gateway


class Base(DeclarativeBase):
    pass


class Entry(Base):
    __tablename__ = "entries"

    id: Mapped[int] = mapped_column(primary_key=True)
    points: Mapped[str]


database = Database.in_file(Path(sys.argv[2]))
app = Flask("floor")
app.config["MAX_CONTENT_LENGTH"] = 1024
page = app.jinja_env.from_string("{% for entry in entries %}<li>{{ entry.points }}{% endfor %}")


@app.post("/save")
def save():
    with database.writing() as db:
        db.add(Entry(points=request.form["points"]))
        entries = db.scalars(select(Entry).order_by(Entry.id.desc()).limit(10)).all()
    return render_template(page, entries=entries)


@app.get("/empty")
def empty():
    return "", 204


@app.get("/healthz")
def health():
    return "ok"


Base.metadata.create_all(database.engine)
run_server(Gateway(app, database), socket.create_server(("127.0.0.1", int(sys.argv[1]))))
