"""Scores as people type them into a note, a chat or a spreadsheet."""

import pytest

from companion.exchange.spreadsheets import Question
from tests.exchange.spreadsheets.files import NAMES, POINTS, TOTALS, hands, lines, read, refusal

PIDRO = [(9, 5), (-8, 7), (0, 14), (11, 3)]
HEADER, CELLS = "Aino Eero Liisa Onni\n", "Giv;Aino;Eero;Liisa;Onni\n"
SPACED, NAMED = "{0} {1} {2} {3}", "Aino {0}, Eero {1}, Liisa {2}, Onni {3}"


def each(line, game=POINTS, zero=0):
    """`line` has the points as {0} to {3}, the totals as {t[0]} to {t[3]}, and the hand as {n}."""
    return "".join(
        line.format(*(points or zero for points in hand), n=n, t=TOTALS[(n - 1) % 4]) + "\n"
        for n, hand in enumerate(game, 1)
    )


def lists(line, separator):
    return "".join(
        line.format(name, separator.join(map(str, own)), sum(own)) + "\n"
        for name, *own in zip(NAMES, *POINTS, strict=True)
    )


def with_cells(**written):
    """The usual game, with some of its numbers written otherwise: `n17="Q17"`."""
    rows = ([n, *(written.get(f"n{p}", p) for p in hand)] for n, hand in enumerate(POINTS, 1))
    return CELLS + "".join(";".join(map(str, row)) + "\n" for row in rows)


ONE_GAME = {
    "aligned left": "Aino  Eero  Liisa  Onni\n" + each("{0:<6}{1:<6}{2:<7}{3}", zero=""),
    "aligned right": " Aino  Eero Liisa  Onni\n" + each("{0:>5} {1:>5} {2:>5} {3:>5}", zero=""),
    "aligned, with a total": "#     Aino  Eero  Liisa  Onni\n"
    + each("{n:<6}{0:<6}{1:<6}{2:<7}{3}", zero="")
    + "----------\nYht.  19    48    55     34",
    "aligned, with talk": "Aino  Eero  Liisa  Onni\n"
    + each("{0:<6}{1:<6}{2:<7}{3}\nkahvia", zero=""),
    "a tab too many": "Aino\tEero\tLiisa\tOnni\n" + each("{0}\t{1}\t{2}\t\t{3}"),
    "a sentence of names": "Pelaajat: Aino, Eero, Liisa ja Onni\n" + each("{0}, {1}, {2} ja {3}"),
    "names one to a line": "\n".join(NAMES) + "\n" + each(SPACED),
    "words before the first name": each("Sitten " + NAMED),
    "the pass before the first name": each("vasemmalle " + NAMED),
    "a word after a name": each(NAMED).replace("Onni 0", "Onni voitti 0"),
    "to each": each("{0} to Aino, {1} to Eero, {2} to Liisa, {3} to Onni"),
    "zero in a word": each(NAMED, zero="nolla"),
    "one score for two": each(NAMED).replace("Eero 26, Liisa 26", "Eero ja Liisa 26"),
    "totals under each hand": HEADER + each(SPACED + "\n---\n{t[0]} {t[1]} {t[2]} {t[3]}"),
    "dashes": "Aino - Eero - Liisa - Onni\n" + each("{0} - {1} - {2} - {3}"),
    "totals after each hand": HEADER + each(SPACED + " ({t[0]} {t[1]} {t[2]} {t[3]})"),
    "totals first": CELLS + each("{n};{t[0]} (+{0});{t[1]} (+{1});{t[2]} (+{2});{t[3]} (+{3})"),
    "Markdown": "# Hjärter\n|*Aino*|Eero|Liisa|Onni|\n|:-|:-:|-:|-|\n" + each("|{0}|{1}|{2}|{3}|"),
    "WhatsApp on an iPhone": each("[2.5.2025 20.1{n}.08] Åsa: " + NAMED),
    "WhatsApp on Android": f"5/22/25, 8:00 PM - Mum: {HEADER}"
    + each("5/22/25, 8:1{n} PM - Mum: " + SPACED + "\n5/22/25, 8:1{n} PM - Dad: Oh no!"),
    "each sends their own": each(
        "[20:1{n}] Aino: {0}\n[20:1{n}] Eero: {1}\n[20:1{n}] Liisa: {2}\n[20:1{n}] Onni: {3}"
    ),
    "times of day": each("klo 20.1{n} " + NAMED),
    "prose": each("Aino sai {0}, Eero {1}, Liisa {2} ja Onni {3}."),
    "names after": each("{0} Aino {1} Eero {2} Liisa {3} Onni"),
    "initials after the first hand": each(NAMED, POINTS[:1])
    + each("A{0} E{1} L{2} O{3}", POINTS[1:]),
    "the others": each(NAMED).replace("0, Eero 26, Liisa 26, Onni 26", "0, muut 26"),
    "blocks": each("## Giv {n}\n- Aino: {0}\n- Eero: {1}\n- Liisa: {2}\n- Onni: {3}\n"),
    "blocks with blanks": each("{n}.\nAino {0}\nEero {1}\nLiisa {2}\nOnni {3}\n", zero=""),
    "lists": lists("{0}: {1} (yht. {2})", ", "),
    "lists that wrap": "".join(
        "{}: {}, {},\n{}, {}\n".format(*own) for own in zip(NAMES, *POINTS, strict=True)
    ),
    "sums": lists("{0} {1} = {2}", " + "),
    "lists with commas under names": lists("{0}\n{1}", ", "),
    "lists under names": lists("{0}\n{1}\n", "\n"),
    "the queen before": with_cells(n17="Q17", n22="♠ 22"),
    "the queen apart": with_cells(n17="4+13", n22="9 + dam", n15="2*"),
    "the moon in words": with_cells().replace("0;26;26;26", "ampui kuun;;;"),
    "the moon as all the points": with_cells().replace("0;26;26;26", "26 (moon);0;0;0"),
    "talk of a moon that is written": HEADER + each(SPACED) + "Aino shot the moon!",
    "units": with_cells(n3="3 poäng", n0="x", n1="1 piste"),
    "a letter for the queen, and for zero": with_cells(n17="17D", n22="D22", n0="o"),
    "full stops": "Aino. Eero. Liisa. Onni 🏆\n" + each(SPACED),
    "towns under the names": "Nimi;Aino;Eero;Liisa;Onni\nKoti;Vaasa;Oulu;Turku;Pori\n"
    + each("{n};{0};{1};{2};{3}"),
    "a page that goes on": HEADER
    + each(SPACED, POINTS[:2])
    + f"\nJatkuu\n{HEADER}"
    + each(SPACED, POINTS[2:]),
    "an average with decimals": with_cells() + "Medel;4,8;12,1;13,8;8,5",
    "a capital X for zero": HEADER + each(SPACED, zero="X"),
    "an o for zero, aligned": "Aino  Eero  Liisa  Onni\n" + each("{0:<6}{1:<6}{2:<7}{3}", zero="o"),
    "slashes, with a total": "Jako / Aino / Eero / Liisa / Onni\n"
    + each("{n} / {0} / {1} / {2} / {3}")
    + "Yhteensä / 19 / 48 / 55 / 34",
    "square brackets": HEADER + each("{0} [{t[0]}] {1} [{t[1]}] {2} [{t[2]}] {3} [{t[3]}]"),
    "the moon in three words": HEADER + each(SPACED).replace("0 26", "shot the moon 26"),
    "the pass, aligned": "Vaihto   Aino   Eero   Liisa   Onni\n"
    + "".join(
        each(way.ljust(9) + "{0:<7}{1:<7}{2:<8}{3}", [hand])
        for way, hand in zip(("vasen", "oikea", "yli", "hold"), POINTS, strict=True)
    ),
    "players down, aligned": "       Jako 1  Jako 2  Jako 3  Jako 4\n"
    + lists("{0:<7}{1}", " " * 6),
    "a total with no colon": each(NAMED) + "Yhteensä " + NAMED.format(*TOTALS[-1]),
    "a total before commas": "Aino, Eero, Liisa, Onni\n"
    + each("{0}, {1}, {2}, {3}")
    + "Yhteensä 19, 48, 55, 34",
    "dashes after the names": each("Jako {n}: Aino - {0}; Eero - {1}; Liisa - {2}; Onni - {3}"),
    "dashes before signs": each("Aino - {0}\nEero - {1}\nLiisa - {2}\nOnni - {3}\n").replace(
        "17", "Q17"
    ),
    "lists that end in a sign": lists("{0}: {1} (yhteensä: {2})", "; ").replace(" 0 (", " x ("),
    "ditto marks": CELLS + lines(TOTALS, "{n},").replace(",", ";").replace("3;4;", '3;";'),
    "a blank before its total": CELLS
    + each("{n};{0} ({t[0]});{1} ({t[1]});{2} ({t[2]});{3} ({t[3]})", zero=""),
    "talk under the names": HEADER + "Ok, hyvä, nyt mennään, jee\n" + each(SPACED),
    "rounds for hands": CELLS + each("1.{n};{0};{1};{2};{3}"),
    "standings first": "Sija;Nimi;Pisteet\n" + lists("1;{0};{2}", "") + "\n" + with_cells(),
}
for label in ["{n})", "({n})", "{n}:", "#{n}", "R{n}", "{n} -", "{n}. giv", "Hand {n}:", "-", "•"]:
    ONE_GAME[f"{label} before numbers"] = HEADER + each(f"{label} {SPACED}")
    ONE_GAME[f"{label} before names"] = each(f"{label} {NAMED}")
for header in [
    "Aino Eero Liisa ja Onni",
    "Aino/Eero/Liisa/Onni",
    "Mukana olivat Aino, Eero, Liisa ja Onni.",
    "Spelare: Aino, Eero, Liisa, Onni",
    "Hertta 14.3.2025 Aino, Eero, Liisa, Onni",
    "Peli 1 Aino (jakaa) Eero Liisa Onni",
    "\x1b[1mAino\x1b[0m Eero Liisa \x1b[1;31mOnni\x1b[0m",
]:
    for between in " ", ", ", "\t":
        ONE_GAME[f"{header!r} over {between!r}"] = f"{header}\n" + each(
            SPACED.replace(" ", between)
        )


@pytest.mark.parametrize("style", ONE_GAME)
def test_a_game_is_read_however_it_is_typed(style):
    assert [(game.players, hands(game)) for game in read(ONE_GAME[style]).games] == [
        (NAMES, POINTS)
    ]


BIDS = [("Vi", 7, 9, 5), ("Vi", 8, 7, 7), ("De", 9, 0, 14), ("Vi", 6, 11, 3)]
PIDRO_GAMES = {
    "tight dashes": "Vi-De\n" + each("{0}-{1}", PIDRO),
    "names around the score": each("Vi {0} – {1} De", PIDRO),
    "aligned": "Giv    Vi   De\n" + each("Giv {n}  {0:<5}{1}", PIDRO, zero=""),
    "trumps and stars": "Vi;De\n9♠;5\n-8;7\n0;14*\n11♥;3",
    "bids and points taken": "Budgivare,Bud,Vi,De\n" + lines(BIDS),
    "a bidder under any heading": "Vem,Bud,Vi,De\n" + lines(BIDS),
    "bids in notes": "Vi De\n" + each("{2} {3} ({0} bjöd {1})", BIDS),
    "bids in brackets": "Vi;De\n9 (7);5\n7 (8);7\n0;14 (9)\n11 (6);3",
    "sums with a minus": "Vi: 9 - 8 + 0 + 11\nDe: 5 + 7 + 14 + 3",
    "minus in a word": each("Me {0}, te {1}", PIDRO).replace("-", "miinus "),
    "bids in sentences": "Aino&Liisa vs Eero&Onni\nAino huusi 7, sai 9\nLiisa huusi 8, sai 7\n"
    "Onni huusi 9 ja sai 14\nAino huusi 6, sai 11",
    "a capital X": "Vi De\n" + each("{0} {1}", PIDRO, zero="X"),
    "dashes after the names": each("Giv {n}\nVi - {0}\nDe - {1}\n", PIDRO),
    "totals that could be hands": "Vi De\n9 5\n-8 7\n1 12\n0 14\n1 26\n11 3\n12 29",
    "a bid before the scores": "        Budgivare  Bud  Vi   De\n"
    + each("Giv {n}   {0:<11}{1:<5}{2:<5}{3}", BIDS),
    "a note after a minus": "Vi   De   Anm.\n9    5\n-8   7    kaffe\n0    14\n11   3",
    "a space after the minus": "Vi De\n9 5\n- 8 7\n0 14\n11 3",
    "numbered hands with only the bidders' points": "Giv,Budgivare,Bud,Tog\n"
    + lines([("Vi", 7, 9), ("Vi", 8, 7), ("De", 9, 14), ("Vi", 6, 11)], "{n},"),
    "only the bidders' points": "Budgivare,Bud,Tog\nVi,7,9\nVi,8,7\nDe,9,14\nVi,6,11",
}


@pytest.mark.parametrize("style", PIDRO_GAMES)
def test_pidro_is_read_with_its_failed_bids(style):
    assert [(g.kind, hands(g)) for g in read(PIDRO_GAMES[style]).games] == [("pidro", PIDRO)]


def test_a_column_may_name_who_took_the_queen():
    text = "Aino,Eero,Liisa,Onni,Musta Maija\n3,4,0,6,Eero\n1,1,9,2,L\n"
    assert hands(read(text).games[0]) == POINTS[:2]


def test_a_slip_beside_the_queen_does_not_lose_her():
    assert hands(read(with_cells(n17="4+Q", n6=9)).games[0])[0] == (3, 17, 0, 9)


def test_a_label_does_not_swallow_a_first_player_who_has_no_points():
    (game,) = read("Aino; Eero; Liisa\nHand 1: x; 4; 22").games
    assert (game.players, hands(game)) == (NAMES[:3], [(0, 4, 22)])


@pytest.mark.parametrize("line", [";;kuu;", "-;-;Moon;-"])
def test_a_moon_may_be_only_a_word_under_the_shooter(line):
    assert hands(read(f"Aino;Eero;Liisa;Onni\n3;17;0;6\n{line}").games[0])[1] == (26, 26, 0, 26)


def test_a_word_about_a_moon_that_is_scored_is_only_talk():
    assert hands(read(HEADER + "26 26 0 26\nkuu!\n3 17 0 6").games[0])[1:] == [(3, 17, 0, 6)]


def test_names_may_be_listed_with_an_and():
    text = "Aino, Eero, Liisa ja Onni\n" + each("{0}, {1}, {2}, {3}")
    assert read(text).games[0].players == NAMES


@pytest.mark.parametrize(
    "talk", ["Eeron kuu", "kuu Matille", "Eero 🌙", "Eero tog alla", "Eero took them all"]
)
def test_a_moon_that_is_only_told_of_is_not_lost(talk):
    assert "Row 3: This tells of a moon" in str(refusal(f"Aino Eero Matti\n3 17 6\n{talk}\n1 3 22"))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (HEADER.lower() + "kivaa oli\n" + each(SPACED), "Row 3: No names were made out"),
        (HEADER + "Vaasa Oulu Turku Pori\n" + each(SPACED), "Row 1: These may be names too"),
        (HEADER + each(SPACED, POINTS[:1] * 2), "Row 3: This hand is the same as the one above"),
        ("Aino Eero Liisa Onni Kahvit\n" + each(SPACED + " 0"), "Kahvit never takes a point"),
    ],
)
def test_what_may_have_been_meant_otherwise_gets_a_warning(text, warning):
    assert warning in " ".join(read(text).warnings)


def test_a_dated_title_in_capitals_does_not_rename_the_players():
    text = HEADER + each(SPACED) + "\nBy The Old Lake 14.3.2024\n" + each(SPACED)
    assert [game.players for game in read(text).games] == [NAMES, NAMES]


@pytest.mark.parametrize("title", ["Uusinta", "Revansch!", "Rematch:"])
def test_a_rematch_is_a_new_game(title):
    assert len(read(f"{HEADER}{each(SPACED)}{title}\n{each(SPACED)}").games) == 2


def test_a_dash_after_only_one_of_the_names_is_a_minus():
    assert hands(read("Me 9, Te 5\nMe - 8, Te 7").games[0]) == PIDRO[:2]
    assert hands(read("Me - 9, Te - 5\nMe - -8, Te - 7").games[0]) == PIDRO[:2]


def test_a_name_spelt_in_two_ways_is_doubted():
    text = "Aino 3, Liisa 17, Onni 6\nEero 4, Lisa 22\nAino 13, Eero 13"
    assert any("Liisa and Lisa never score" in each for each in read(text).warnings)


def test_pairs_may_be_named_on_two_lines():
    assert read("Aino,Eero\nLiisa,Onni\n" + lines(PIDRO)).games[0].players == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "Me = Aino ja Liisa\nTe = Eero ja Onni\n\nMe Te\n{}",
        "De: Eero och Onni\nVi: Aino och Liisa\nVi De\n{}",
        "Us Them\n{}\nUs = Aino & Liisa, Them = Eero & Onni",
        "Vi: Aino och Liisa\nDe: Eero och Onni\n{}",
        "Aino & Liisa - Eero & Onni\nMökin Mestaruus\n{}",
        "Giv  Aino & Liisa  Eero & Onni\n{1}",
        "Giv  Vi    De\n     Aino  Eero\n     Liisa Onni\n{1}",
    ],
)
def test_the_sides_may_be_named_apart_from_their_columns(text):
    (game,) = read(text.format(each("{0} {1}", PIDRO), each("{n:<5}{0:<6}{1}", PIDRO))).games
    assert (game.players, hands(game)) == (NAMES, PIDRO)


@pytest.mark.parametrize(
    "text",
    [
        lines([NAMES]) + each("{0},{1},{0},{1}", PIDRO),
        "Aino,Liisa,Eero,Onni\n" + each("{0},,{1},", PIDRO),
    ],
)
def test_partners_may_have_a_column_each(text):
    (game,) = read(text).games
    assert (game.players, hands(game)) == (NAMES, PIDRO)


def test_a_long_dash_among_short_ones_was_two():
    assert hands(read("Vi De\n8-6\n9—7").games[0]) == [(8, 6), (9, -7)]


@pytest.mark.parametrize("name", ["Helmi", "June", "May"])
def test_a_player_may_be_called_like_a_month(name):
    text = each("{n}.\nAino {0}\nEero {1}\nLiisa {2}\nOnni {3}\n").replace("Eero", name)
    assert hands(read("June 20\n\n" + text, year=2024).games[0]) == POINTS


def test_a_player_who_joins_for_the_second_game_is_not_in_the_first():
    first = [*POINTS, *POINTS, (0, 0, 13, 13)]
    second = lines((*hand, 0) for hand in POINTS)
    reading = read(lines([(*NAMES, "Pia"), *first]) + "\n" + second)
    assert [game.players for game in reading.games] == [NAMES, (*NAMES, "Pia")]


def test_hands_counted_in_fours_are_one_game_if_it_ends_at_the_last():
    game = [*POINTS, *POINTS[:2], (1, 20, 5, 0), (2, 20, 4, 0)]
    text = CELLS + each("{n};{0};{1};{2};{3}", game[:4]) + each("{n};{0};{1};{2};{3}", game[4:])
    assert [hands(each) for each in read(text).games] == [game]


def test_hands_counted_in_fours_are_one_game_if_a_total_adds_them_all():
    text = with_cells() + each("{n};{0};{1};{2};{3}", POINTS[:2]) + "Summa;23;66;77;42"
    assert [len(game.rows) for game in read(text).games] == [6]


def test_totals_run_on_past_a_slip_where_the_hands_are_counted_again():
    text = CELLS + each("{n};{t[0]};{t[1]};{t[2]};{t[3]}") + "1;22;65;55;42\n2;23;66;77;44"
    assert [hands(game)[4:] for game in read(text).games] == [[(3, 17, 0, 8), (1, 1, 22, 2)]]


def test_a_slip_beside_a_ditto_mark_among_totals_is_kept():
    text = "Aino;Eero;Liisa\n1;11;14\n8;〃;35\n34;37;〃\n35;40;57"
    assert hands(read(text).games[0])[1] == (7, 0, 21)


def test_two_numbered_hands_above_a_total_stay_under_their_names():
    text = "Hand   Aino  Eero  Liisa  Onni\n" + each("{n:<7}{0:<6}{1:<6}{2:<7}{3}", POINTS[:2])
    assert hands(read(text + "Total  4     18    22     8").games[0]) == POINTS[:2]


@pytest.mark.parametrize(
    "game",
    [
        "Hertta\n" + each(NAMED),
        each("Jako {n}\nJakaja: Eero\nAino {0}\nEero {1}\nLiisa {2}\nOnni {3}\n", POINTS[:2]),
        "Jako    Pelaaja  Pisteet\n"
        + each("#{n}      Aino     {0}\n#{n}      Eero     {1}", [(6, 20), (1, 25), (9, 17)]),
    ],
)
def test_a_second_game_may_show_only_by_its_title_or_its_hands_numbers(game):
    first, second = read(f"{game}\n{game}").games
    assert hands(first) == hands(second)


@pytest.mark.parametrize(
    "text",
    [
        "Aino: 6; 1\nEero: 20; 4\nPer: 0; 21\n\nLiisa: 6; 1\nOnni: 20; 4\nPia: 0; 21",
        "Aino ja Per 9, Eero ja Pia 5\n\nLiisa ja Bo 4, Onni ja Siv 10",
        each("Aino {0}, Eero {1}, Per {2}", [(6, 19, 1), (2, 4, 20)] * 2)
        + "\n"
        + each("Liisa {0}, Onni {1}, Per {2}", [(6, 19, 1), (2, 4, 20)] * 2),
    ],
)
def test_a_second_game_may_have_other_players(text):
    assert [{*game.players} & {*NAMES} for game in read(text).games] == [{*NAMES[:2]}, {*NAMES[2:]}]


def test_the_next_day_of_a_chat_dates_its_game():
    chat = each("[14.7.2025 20.1{n}] Bo: #{n} " + SPACED, POINTS[:2])
    text = f"[14.7.2025 20.00] Bo: {HEADER}{chat}{chat.replace('14.7', '15.7')}"
    assert [game.date.day for game in read(text).games] == [14, 15]


def test_scores_that_happen_to_count_up_are_no_hand_numbers():
    played = [(1, 13), (-7, 8), (1, 13), (2, 12)]
    assert hands(read("Me   He\n" + each("{0:<5}{1}", played)).games[0]) == played
    assert hands(read(HEADER + "Jako 1 2 3 17 4\nJako 2 2 3 4 17").games[0])[0] == (2, 3, 17, 4)


def test_hands_counted_in_fours_are_asked_about_if_no_game_ends():
    text = with_cells() + each("{n};{0};{1};{2};{3}", POINTS[:2])
    assert isinstance(refusal(text), Question)
    assert [len(read(text, restarts=what).games) for what in ("round", "game")] == [1, 2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + each(SPACED) + "3 17 6", "Cell D6: This line is a score short"),
        (each(NAMED) + "Aino 3, Eero 17, Lisa 0, Onni 6", "Cell D5: “Lisa 0” is not a score"),
        (HEADER + each(SPACED) + "Onni ampui kuun", "Row 6: This tells of a moon"),
        (HEADER + "3 17 0 6\n- - kuu -\n1 1 22 2", "Row 3: This tells of a moon"),
        ("Aino;Eero;Liisa;Onni\n3;17;0;6\nkuu;;;", "Row 3: This tells of a moon"),
        ("Aino;Eero;Liisa;Onni\n3;17;0;6\n;;Q;", "Row 3: This marks the queen"),
        (HEADER + each(SPACED) + "\n3.17.0.6", "Row 7: “3.17.0.6” looks like scores"),
        ("Aino: kuu / 7\nEero: 26 / 14\nLiisa: 26 / 4\nOnni: 26 / 1", "“26 / 4” has two numbers"),
        (HEADER + each(SPACED) + "samma igen", "Row 6: “samma igen” looks like scores"),
        (each(NAMED) + "Aino säästyi, Eero 13, Liisa 13", "“Aino säästyi Eero 13” is not a score"),
        (each(NAMED) + "Aino 3, Eero 17, Lisa 0, Oni 6", "Cell D5: “Lisa 0” is not a score"),
        (with_cells(n22='"'), "Cell D3: “”” is not a score"),
        ("Aino,Eero,Liisa,Onni,Otti\n3,4,0,6,Eero\n1,1,9,2,Onni", "it isn't clear who took her"),
        ("Bud,Vi,De\n7,9,5\n8,7,7", "Row 2: To tell whether this bid failed"),
    ],
)
def test_what_cannot_be_told_is_refused_with_its_cause_and_place(text, message):
    assert message in str(refusal(text))
