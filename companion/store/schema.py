"""Every table, gathered for migrations."""

from companion.store import events, imports, models, results
from companion.store.columns import Base

__all__ = ["events", "imports", "metadata", "models", "results"]

metadata = Base.metadata
