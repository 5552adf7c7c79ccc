"""The messages in the source, and the catalogues that translate them. See scripts/translations."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from companion.wording.language import CATALOGUES, LANGUAGES

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code in LANGUAGES if code != "en"]
SOURCES = {
    "python": "companion/**/*.py",
    "jinja2.ext:babel_extract": "templates/**/*.*",
    "javascript": "static/[!v]*/**/*.js",
}
OPTIONS = {"newstyle_gettext": "true", "silent": "false", "parse_template_string": True}
HEADER = """\
# Model-written. scripts/translations keeps the messages in step with the source.
msgid ""
msgstr ""
"Language: {code}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

"""


def forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    """A message or a translation, with its plural if it has one."""
    return (text,) if isinstance(text, str) else tuple(text)


def key(message: Message) -> tuple[str | None, tuple[str, ...]]:
    return message.context, forms(message.id)


@cache
def in_source() -> list[Message]:
    """A message that is also some plural's singular shares that entry, as it does in gettext."""
    messages = list(_extracted())
    plurals = {(each.context, each.id[0]): each.id for each in messages if each.pluralizable}
    for message in messages:
        message.id = plurals.get((message.context, message.id), message.id)
    return messages


def _extracted() -> Iterator[Message]:
    for method, pattern in SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            place = (path.relative_to(ROOT).as_posix(), None)
            found = extract_from_file(method, path, DEFAULT_KEYWORDS, options=OPTIONS)
            for _line, text, _comments, context in found:
                yield Message(text, locations=[place], context=context)


def read(code: str) -> list[Message]:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return [message for message in pofile.read_po(file, abort_invalid=True) if message.id]


def updated(messages: list[Message]) -> Catalog:
    """The source's messages in the source's order. One whose English has changed is empty."""
    known = {key(message): message.string for message in messages if not message.fuzzy}
    catalogue = Catalog()
    for message in in_source():
        catalogue.add(message.id, locations=message.locations, context=message.context)
    for message in catalogue:
        if message.id:
            message.string = known.get(key(message), ("", "") if message.pluralizable else "")
            message.flags.clear()
    return catalogue


def write(code: str, catalogue: Catalog) -> None:
    entries = pofile.generate_po(catalogue, width=100, omit_header=True, include_lineno=False)
    text = HEADER.format(code=code) + "".join(entries).rstrip() + "\n"
    # A running server may read the catalogue at any moment.
    draft = CATALOGUES / f"{code}.draft"
    draft.write_text(text, encoding="utf-8")
    draft.replace(CATALOGUES / f"{code}.po")


def untranslated(messages: list[Message]) -> list[Message]:
    return [message for message in messages if not all(forms(message.string))]


def main() -> None:
    for code in TRANSLATED:
        write(code, updated(read(code)))
        messages = read(code)
        missing = untranslated(messages)
        print(f"{code}: {len(missing)} of {len(messages)} messages untranslated")
        for message in missing:
            print(f"  {message.locations[0][0]}: {message.id!r}")


if __name__ == "__main__":
    main()
