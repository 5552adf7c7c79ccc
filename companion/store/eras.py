"""A restore takes versions back, so that a number can come to mean two things. The era tells."""

from sqlalchemy import Connection, update

from companion.store.announcing import notify
from companion.store.columns import new_id
from companion.store.models import Club


def begin_era(connection: Connection) -> None:
    """It is random, as the same backup may be restored twice, or over a database that is lost."""
    connection.execute(update(Club).values(era=new_id()))
    notify(connection)
