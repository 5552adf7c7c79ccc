"""Carrying out an accepted file. A big one runs in the background, and notes how far it is."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import update
from sqlalchemy.exc import OperationalError

from companion.engine.violation import Violation
from companion.exchange.importing.files import Progress
from companion.exchange.importing.storing import import_into
from companion.exchange.importing.uploads import data_of
from companion.exchange.spreadsheets import Unreadable
from companion.limits import Refusal
from companion.scoring.log import Actor
from companion.stats.results import update_statistics
from companion.store.columns import Record, now
from companion.store.database import Database
from companion.store.imports import Upload
from companion.store.steps import step
from companion.web.core.replies import problem_of
from companion.web.imports.answers import choices_of, hints_of
from companion.web.imports.recalling import remember, said_of
from companion.web.imports.sender import read_upload
from companion.web.imports.sharing import sharing_the_interpreter
from companion.wording.language import _, language, speaking

NOTE_EVERY_SECONDS = 1.0
# A job that has noted nothing for so long went down with its server.
SILENT_FOR = timedelta(minutes=3)


def is_running(upload: Upload) -> bool:
    noted = upload.progress or {}
    return "stage" in noted and abs(now().timestamp() - noted["at"]) < SILENT_FOR.total_seconds()


def why_stopped(upload: Upload) -> str | None:
    """For a job that is neither running nor done."""
    return upload.progress.get("refused", _stopped()) if upload.progress else None


@dataclass
class Job:
    """`upload.progress` has its `stage`, and at last its `import_id` or why it was `refused`."""

    database: Database
    upload: Upload
    answers: Record
    actor: Actor
    _noted: float | None = None

    def run(self) -> str | None:
        """Returns the import's id, or None if the club had it all already."""
        upload, database = self.upload, self.database
        with database.session() as db:
            data = data_of(db, upload)
        contents = read_upload(upload, data, hints_of(self.answers), self._counting("checking"))
        said = None if upload.sender else said_of(data, self.answers)
        del data
        choices, storing = choices_of(self.answers), self._counting("storing")
        done = import_into(
            database,
            upload.club_id,
            contents,
            choices,
            upload.name,
            self.actor,
            upload.sender,
            storing,
        )
        if said and done.import_id:
            remember(database, upload.club_id, done.import_id, said)
        update_statistics(database, upload.club_id, self._counting("statistics"), done.scored)
        return done.import_id if done.adds else None

    def start(self) -> None:
        """Unless another tap has started it just now."""
        with step(self.database, self.upload.club_id) as db:
            upload = db.get(Upload, self.upload.id)
            if upload is None or is_running(upload):
                return
            upload.answers, upload.progress = self.answers, _stage("checking", 0, 0)
        self._noted = time.monotonic()
        threading.Thread(
            target=self._work, args=[language.get()], name="import", daemon=True
        ).start()

    def _work(self, spoken: str) -> None:
        with speaking(spoken), sharing_the_interpreter():
            try:
                outcome: Record = {"import_id": self.run()}
            except (Refusal, Violation) as error:
                outcome = {"refused": problem_of(error).message}
            except Unreadable as error:
                outcome = {"refused": str(error)}
            except Exception:
                logging.getLogger(__name__).exception("An import failed")
                outcome = {"refused": _stopped()}
            self._note(outcome)

    def _counting(self, stage: str) -> Progress:
        def count(done: int, games: int) -> None:
            if self._noted and time.monotonic() - self._noted > NOTE_EVERY_SECONDS:
                self._note(_stage(stage, done, games))
                self._noted = time.monotonic()

        return count

    def _note(self, progress: Record) -> None:
        with suppress(OperationalError), step(self.database, self.upload.club_id) as db:
            db.execute(update(Upload).filter_by(id=self.upload.id).values(progress=progress))


def _stage(stage: str, done: int, games: int) -> Record:
    return {"stage": stage, "done": done, "games": games, "at": now().timestamp()}


def _stopped() -> str:
    return _("The import was interrupted. Try again: no game comes in twice.")
