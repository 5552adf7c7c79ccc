"""Every table, gathered for migrations."""

from companion.store import events, imports, models, results, seasons
from companion.store.columns import Base

__all__ = ["events", "imports", "metadata", "models", "results", "seasons"]

metadata = Base.metadata
