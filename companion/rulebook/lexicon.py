"""One language's words for the ideas in its vocabulary, however inflected, joined or mistyped."""

import threading
import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from companion.rulebook.contents import RULEBOOKS
from companion.rulebook.spelling import could_slip, folded

Ideas = tuple[str, ...]

_STEMMERS = {"fi": "finnish", "sv": "swedish", "en": "english"}
# A stemmer keeps the word that it is working on, so threads must take turns.
_STEMMING = threading.Lock()
_SHORTEST_PART = 3
_SHORTEST_STEM = 4


@cache
def vocabulary(code: str) -> dict[str, Any]:
    """The words that all games share, with each game's own added, and its `rules` by game."""
    shared: dict[str, Any] = _read(Path(__file__).parent, code) | {"rules": {}}
    for game, rulebook in RULEBOOKS.items():
        own = _read(rulebook.folder, code)
        shared["rules"][game] = own["rules"]
        for idea, forms in own["words"].items():
            shared["words"][idea] = f"{shared['words'].get(idea, '')} {forms}"
    return shared


def _read(folder: Path, code: str) -> dict[str, Any]:
    return tomllib.loads((folder / "vocabulary" / f"{code}.toml").read_text("utf-8"))


@cache
def lexicon(code: str) -> "Lexicon":
    return Lexicon(code)


class Lexicon:
    def __init__(self, code: str) -> None:
        # Not at the start, as it loads every language that it has.
        import snowballstemmer

        self._stemmer = snowballstemmer.stemmer(_STEMMERS[code])
        self.filler = frozenset(folded(vocabulary(code)["filler"]).split())
        self._whole: dict[str, Ideas] = defaultdict(tuple)
        self._roots: dict[str, Ideas] = defaultdict(tuple)
        self._phrases: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        self._written = {
            said: folded(written)
            for written, ways in vocabulary(code)["spoken"].items()
            for said in folded(ways).split()
        }
        for idea, forms in vocabulary(code)["words"].items():
            for form in dict.fromkeys(folded(forms).split()):
                if "_" in form:
                    parts = form.split("_")
                    self._phrases[parts[0]].append((parts, idea))
                else:
                    (self._roots if form[-1] == "*" else self._whole)[form.rstrip("*")] += (idea,)
        self._stems = {self.stem(word): ideas for word, ideas in self._whole.items()}
        self.known = lru_cache(maxsize=8192)(self._known)

    def stem(self, word: str) -> str:
        with _STEMMING:
            return str(self._stemmer.stemWord(word))

    def phrases(self, words: list[str]) -> list[tuple[int, int, str]]:
        """Where each phrase starts and stops, and its idea."""
        return [
            (start, start + len(parts), idea)
            for start, word in enumerate(words)
            for parts, idea in self._phrases_from(word)
            if len(parts) <= len(words) - start and all(map(self._fits, parts, words[start:]))
        ]

    def _phrases_from(self, word: str) -> list[tuple[list[str], str]]:
        roots = (word[:length] + "*" for length in range(1, len(word) + 1))
        firsts = (word, self._written.get(word, ""), *roots)
        return [phrase for first in firsts for phrase in self._phrases.get(first, ())]

    def _fits(self, part: str, word: str) -> bool:
        if part[-1] == "*":
            return word.startswith(part[:-1])
        return part in (word, self._written.get(word))

    def _known(self, word: str) -> Ideas:
        """The ideas in a word that is spelt right: listed, compound or inflected."""
        if word in self._whole:
            return self._whole[word]
        root = self._root(word)
        for cut in range(len(word) - _SHORTEST_PART, max(_SHORTEST_PART, len(root) - 1) - 1, -1):
            head, tail = word[:cut], word[cut:]
            joined = self._whole.get(head) or self._inflected(head, 2)
            if joined and len(root) < len(word) - 2 and (rest := self._tail(tail)):
                return tuple(dict.fromkeys((*self._roots.get(root, ()), *joined, *rest)))
        if root:
            return self._inflected(word, len(word))
        stem = self.stem(word)
        return self._stems.get(stem, ()) if len(stem) >= _SHORTEST_STEM else ()

    def _tail(self, part: str) -> Ideas:
        return self._whole.get(part) or (self.known(part) if len(part) > _SHORTEST_PART else ())

    def _root(self, word: str) -> str:
        starts = (word[:length] for length in range(len(word), 2, -1))
        return next((start for start in starts if start in self._roots), "")

    def _inflected(self, word: str, longest_ending: int) -> Ideas:
        root = self._root(word)
        return self._roots[root] if root and len(word) - len(root) <= longest_ending else ()

    def begun(self, start: str) -> list[Ideas]:
        """The ideas of each word that begins so, shortest first: it is still being typed."""
        forms = [form for form in (*self._roots, *self._whole) if form.startswith(start)]
        return [self._ideas(form) for form in sorted(forms, key=len)]

    def mistyped(self, word: str) -> Ideas:
        """The ideas of the nearest word, of which a root stands for all its forms."""
        if len(word) < _SHORTEST_STEM:
            return ()
        slips = 1 if len(word) < 9 else 2
        forms = [form for form in (*self._whole, *self._roots) if len(form) >= _SHORTEST_STEM]
        near = process.extract(word, forms, scorer=OSA.distance, score_cutoff=slips, limit=None)
        guesses = [(float(far), form) for form, far, _ in near if could_slip(form, word)]
        guesses += [(1.5, root) for root in self._roots if self._mistypes_root(word, root)]
        # People seldom miss the first letter, and short words are too alike without it.
        likely = [guess for guess in guesses if guess[1][0] == word[0] or len(word) > 6]
        if not likely:
            return ()
        form = min(likely, key=lambda guess: (guess[0], -len(guess[1])))[1]
        return (*self._ideas(form), *self._after(form, word))

    def _mistypes_root(self, word: str, root: str) -> bool:
        """What follows the root must be another word, or short enough to be an ending."""
        starts = (word[: len(root) + more] for more in (-1, 0, 1))
        return (
            _SHORTEST_STEM < len(root) < len(word)
            and root[0] == word[0]
            and any(OSA.distance(root, start) <= 1 for start in starts)
            and (len(word) <= 2 * len(root) - 2 or bool(self._after(root, word)))
        )

    def _after(self, form: str, word: str) -> Ideas:
        tails = (word[len(form) + more :] for more in (0, -1, 1))
        return next(filter(None, (self.known(tail) for tail in tails if len(tail) > 3)), ())

    def ending(self, word: str) -> Ideas:
        """The ideas in the last part of a compound whose first part is unknown."""
        tails = (word[cut:] for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_STEM))
        return next(filter(None, map(self.known, tails)), ())

    def _ideas(self, form: str) -> Ideas:
        return self._whole.get(form) or self._roots.get(form, ())
