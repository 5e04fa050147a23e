"""What a study leaves in its folder."""

import csv
import errno
import html
import json
import re
from itertools import islice
from xml.etree import ElementTree

import pytest

import alveus
import alveus.lab
from alveus import cli
from alveus.draw.wear import wear_svg
from alveus.lab import exports
from alveus.lab.plots import Axis, Histograms
from alveus.support.messages import LANGUAGES, speaking
from lab.helping import run

NASTY = '=1+1</title><script>alert("x")</script>{{ 7*7 }}'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    own = {"extends": "rota", "title": NASTY}
    variants = [{"name": NASTY}, {"ruleset": own}, {"ruleset": "tabula", "options": {"men": 2}}]
    run(folder, title=NASTY, question=NASTY, variants=variants, check_games=10, records=3)
    return folder


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_report_needs_nothing_else_and_keeps_text_as_text(folder):
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert NASTY in html.unescape(page)
    references = re.findall(r'(?:href|src)="([^"]*)"|url\(([^)]*)\)', page)
    assert all("".join(found).startswith(("#", "data:")) for found in references)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    sections = re.findall(r'<section[^>]* id="(\w+)"', page)
    wanted = "verdict measures comparisons wear endings samples method repeat rules cite"
    assert " ".join(sections) == wanted


def test_the_tables_agree_with_each_other(folder):
    data = json.loads((folder / "results.json").read_text(encoding="utf-8"))
    games = [g for g in table(folder / "games.csv") if (g["variant"], g["arm"]) == ("3", "main")]
    summary = {(r["variant"], r["arm"], r["measure"]): r for r in table(folder / "summary.csv")}
    score = sum(game["winner"] == "1" for game in games) / 40
    assert float(summary["3", "main", "score"]["value"]) == score
    assert data["variants"][2]["arms"]["main"]["measures"]["score"]["value"] == score
    assert len(table(folder / "comparisons.csv")) == len(data["comparisons"]) == 2 * 17
    assert data == alveus.lab.read_report(folder).data
    recorded = alveus.read_games(folder / "records" / "variant-3.txt")
    assert [len(game.moves) for game in recorded] == [int(game["turns"]) for game in games[:3]]
    wear = [row for row in table(folder / "wear.csv") if row["variant"] == "1"]
    turns = float(summary["1", "main", "turns"]["value"])
    assert sum(float(row["value"]) for row in wear) == pytest.approx(turns)  # a mark a turn


def test_a_spreadsheet_takes_no_label_for_a_formula(folder):
    assert table(folder / "summary.csv")[0]["label"] == f"'{NASTY}"
    assert any(row["low"].startswith("-") for row in table(folder / "comparisons.csv"))


@pytest.mark.parametrize("language", sorted({*LANGUAGES} - {"en"}))
def test_the_report_speaks_each_language(folder, language):
    with speaking(language):
        report = alveus.lab.read_report(folder)
    assert f'<html lang="{language}">' in report.html
    assert "player" not in report.verdict


def test_tables_in_spanish_have_semicolons_and_decimal_commas(tmp_path):
    with speaking("es"):
        run(tmp_path, games=4, options={"turn_limit": 2})
    first = (tmp_path / "summary.csv").read_text(encoding="utf-8-sig").splitlines()[1]
    assert ";main;4;4;score;0,5;0," in first


def test_a_full_disk_leaves_no_table_cut_and_no_mixed_set(tmp_path, monkeypatch):
    def texts():
        files = (path for path in tmp_path.iterdir() if path.is_file())
        return {path.name: path.read_bytes() for path in files if path.suffix != ".sqlite"}

    def until_the_disk_is_full(results):
        yield from islice(games(results), 45)
        assert (tmp_path / "games.csv").read_bytes() == before["games.csv"]  # as a kill leaves it
        raise OSError(errno.ENOSPC, "No space left on device")

    run(tmp_path)
    before, games = texts(), exports._games
    with monkeypatch.context() as patch, pytest.raises(alveus.AlveusError, match="No space left"):
        patch.setattr(exports, "_games", until_the_disk_is_full)
        run(tmp_path, games=50)
    assert texts() == before
    run(tmp_path, games=50)
    assert len(table(tmp_path / "games.csv")) == 50


def test_a_table_that_is_open_in_excel_leaves_no_mixed_set(tmp_path, held):
    run(tmp_path)
    before = (tmp_path / "games.csv").read_bytes()
    held.append(tmp_path / "summary.csv")
    with pytest.raises(alveus.AlveusError, match=r"summary\.csv is in use"):
        run(tmp_path, games=50)
    assert (tmp_path / "games.csv").read_bytes() == before


def test_a_notebook_shows_the_report(folder):
    report = alveus.lab.read_report(folder)
    frame = re.fullmatch(r'<iframe sandbox [^<>]* srcdoc="([^"]*)"></iframe>', report._repr_html_())
    assert html.unescape(frame[1]) == report.html


def test_records_are_split_into_files_that_can_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "MAX_TURNS", 30)
    run(tmp_path, games=10, records=99)
    files = [alveus.read_games(path) for path in (tmp_path / "records").iterdir()]
    assert all(sum(len(game.moves) for game in games) <= 30 for games in files)
    assert sorted(int(game.tags["Game"]) for games in files for game in games) == [*range(1, 11)]


def test_the_command_resumes_by_itself(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for games in ("20", "30"):
        words = "lab rota --vary movement=step,slide --player random --records 0 --json --games"
        with pytest.raises(SystemExit, match="0"):
            cli.run([*words.split(), games])
        data = json.loads(capsys.readouterr().out)
    (made,) = tmp_path.iterdir()
    assert [variant["label"] for variant in data["variants"]] == [
        "moves of one step",
        "slides along a line",
    ]
    assert len(table(made / "games.csv")) == 60


def test_the_area_of_a_mark_goes_with_its_use():
    svg = wear_svg(alveus.load("rota"), {0: (1, "<a>"), 4: (4, "b")}, {(0, 4): (2, "c")})
    layer = next(g for g in ElementTree.fromstring(svg) if g.get("class") == "wear")
    small, large = (float(mark.get("r")) for mark in layer.findall(".//{*}circle"))
    assert large == pytest.approx(2 * small, abs=0.2)
    assert [title.text for title in layer.findall(".//{*}title")] == ["c", "<a>", "b"]


def test_axes_end_on_round_numbers():
    assert [words for _, words in Axis.around([0.5, 0.527, 0.631]).ticks(True)] == [
        "50%", "55%", "60%", "65%",
    ]  # fmt: skip
    assert Axis.around([0, 0]).at(0) == 0
    bars = Histograms.of([[(1, 10), (2, 5)]])
    assert (bars.axis.high, bars.outline(0)) == (2, "M0 100V0.0H50.0V50.0H100.0V100Z")


def test_the_verdict_on_one_variant_is_about_the_measure_asked_for(tmp_path):
    report = run(tmp_path, "rota", measure="turns", options={"turn_limit": 4})
    assert report.verdict.startswith("Length in turns: 4.00 (3.90 to 4.10).")
