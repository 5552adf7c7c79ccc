"""A club's seasons. No game points to one: it belongs by its night's date."""

import datetime as dt

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from companion.store.columns import Base, Id


class Season(Base):
    """Both days are included, and no two of a club's seasons share a day."""

    __tablename__ = "seasons"

    id: Mapped[Id]
    club_id: Mapped[str] = mapped_column(ForeignKey("clubs.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    first_day: Mapped[dt.date]
    last_day: Mapped[dt.date]
