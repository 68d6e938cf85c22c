"""The example plug-in, installed by pip into a folder of its own, and later taken away."""

import ast
import json
import subprocess
import sys
from contextlib import closing
from random import Random

import pygame
import pytest

from table import api
from table.display.screen import draw_screen
from table.games.installed import GAMES
from table.layout import lights
from table.model.commands import OfferGame
from table.rules.grid import FULL_GRID
from table.store.log import Log
from table.store.warnings import GAME_MISSING
from table.testing.rounds import with_a_piece
from tests.evening import Evening
from tests.games.plugins import BUILT_IN, EXAMPLE, command, installed
from tests.rounds import all_but, deal, position, turn

pytestmark = pytest.mark.long

HANDS = ["4-4 6-0 5-2 2-2", "6-3 1-0 5-5"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", folder, EXAMPLE], check=True)
    return folder


@pytest.fixture
def matador(site):
    with installed(site):
        yield


def test_it_is_one_short_module_that_imports_only_the_api():
    (module,) = EXAMPLE.rglob("*.py")
    source = module.read_text()
    imports = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert len(source.splitlines()) < 120
    assert {ast.unparse(node).split()[1] for node in imports} == {"table.api"}


def test_it_passes_the_invariants(matador):
    api.check_game("matador")


@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        (["4-4 1-1", "3-2 4-0"], "open 4-4", (2, ["play 3-2 on 4-4"])),
        (["4-4 1-1", "4-0 6-5"], "open 4-4", (2, ["draw"])),
        (
            ["2-2 1-1", "0-0 6-1 4-3"],
            "open 2-2",
            (2, [f"play {m} on 2-2" for m in ("0-0", "4-3", "6-1")]),
        ),
        (
            ["4-4 6-0 5-2", "3-0 1-1"],
            "open 4-4, play 3-0 on 4-4",
            (1, ["play 5-2 on 3-0", "play 5-2 on 4-4"]),
        ),
    ],
)
def test_halves_make_seven_and_only_a_matador_goes_anywhere(matador, hands, moves, expected):
    assert turn(position("matador", hands, moves)) == expected


def test_a_matador_makes_seven_if_it_can_and_else_leaves_its_high_half_open(matador):
    def open_number(double):
        moves = f"open {double}, play 5-2 on {double}"
        return position("matador", [f"{double} 1-0", "5-2 2-0"], moves).ends[-1].number

    assert [open_number(double) for double in ("2-2", "5-5", "4-4")] == [2, 5, 5]


def test_a_tile_that_fits_both_ends_of_the_opening_tile_is_one_move(matador):
    round_ = GAMES["matador"].rules(deal("matador", ["6-4 2-2", "3-1 5-5"], winner_opens=True))
    round_.play(api.parse_move("open 6-4"))
    assert round_.legal == (api.parse_move("play 3-1 on 6-4"),)


def test_the_referee_judges_it_under_its_own_house_rule(matador):
    whole_set = map(api.parse_piece, (f"{a}-{b}" for a in range(7) for b in range(a + 1)))
    hands = [all_but(whole_set, "1-0", "2-0", "4-0").split(), ["2-0"]]
    record = {"game": "matador", "hands": hands, "moves": ["open 6-6"]}
    records = [record, record | {"options": {"keep_two": True}}]
    records.append({"game": "draw", "hands": hands, "options": {"keep_two": True}})
    records.append(record | {"moves": ["open 6-6", "play 2-0 on 6-6"]})
    judged = command("referee", "-", "--json", stdin="\n".join(map(json.dumps, records)))
    plain, kept, other, wrong = map(json.loads, judged.stdout.splitlines())
    assert [each["turns"][-1]["legal"] for each in (plain, kept)] == [["draw"], ["pass"]]
    assert other["error"] == 'Draw has no house rule "Keep two back" (keep_two).'
    assert wrong["error"] == "2-0 is no matador, and does not make seven with 6."


@pytest.mark.parametrize("level", api.Level)
def test_bots_of_each_level_finish_a_round(matador, level):
    rng = Random(level)
    round_ = api.start(api.shuffle_and_deal("matador", 3, rng))
    while round_.legal:
        move = api.choose(round_.seat_view(round_.seat), level, seed=0, iterations=10)
        round_.play(with_a_piece(move, round_, rng))
    assert round_.outcome.winners


def test_the_expert_beats_the_beginner(matador):
    arena = command("arena", "hard", "easy", "--game", "matador", "--iterations", 5, "--json")
    assert json.loads(arena.stdout)["bots"][0]["low"] > 0.5


def test_the_lights_and_the_screen_show_what_each_end_takes(matador, table):
    table.start("matador", ["4-4 5-2 2-2", "3-0 1-1"])
    table.lay("4-4", "F6")
    labels = table.screen.labels
    assert {str(cell) for cell in labels if labels[cell] == "3"} == table.lit(lights.PLAYABLE)
    assert table.screen.detail == "Make seven on a bright cell, or lay a matador."
    table.lay("3-0", "G6")
    assert sorted(table.screen.labels.values()) == ["3", "Draw", "M"]
    double, tile = table.screen.layout.values()
    assert (double.is_crosswise, tile.matched) == (False, 3)


@pytest.mark.parametrize("level", ["Beginner", "Regular", "Expert"])
def test_guests_find_it_in_the_lobby_and_play_it_to_the_log(matador, table, level):
    surface, drawn = pygame.Surface((640, 360)), []

    def draw():
        scene = table.virtual.scene
        if scene.game and scene.position.layout not in drawn:
            drawn.append(scene.position.layout)
            draw_screen(surface, scene, FULL_GRID)

    table.call_attendant()
    table.watch(draw)
    table.ok(1)
    listed = [title for title in table.choices(1) if title not in ("All Fives", "Partners")]
    assert listed[:8] == [str(GAMES[name].title) for name in (*BUILT_IN, "matador")]
    draw_screen(surface, table.virtual.scene, FULL_GRID)
    table.pick(1, "Matador", "How to play")
    for page in GAMES["matador"].lesson:
        assert table.seat(1).detail == str(page.caption)
        draw_screen(surface, table.virtual.scene, FULL_GRID)
        table.ok(1)
    table.virtual.run(table.guests.pick(0, "level"))
    table.pick(1, level)
    table.virtual.run(table.guests.start(0, 2, by_hand=False))
    table.play_round()
    assert table.screen.view.outcome
    assert str(table.live.dealt.level.label) == level
    assert table.top.pieces == {cell: placed.piece for cell, placed in drawn[-1].items()}
    assert table.moves == [str(move) for _, move in table.live.round.history]
    exported = command("export", "--data", table.folder).stdout
    assert json.loads(command("referee", "-", "--json", stdin=exported).stdout)["result"]


def test_a_round_in_play_is_put_away_if_another_is_dealt_while_it_is_gone(site, tmp_path):
    with installed(site), closing(Evening(tmp_path)) as table:
        table.start("matador", HANDS, by_hand=False)
        table.lay("5-5", "F6")
    with closing(Evening(tmp_path)) as table:
        table.call_attendant()
        table.sit_down("block", [1, 2], by_hand=False)
    with installed(site), closing(Evening(tmp_path)) as table:
        code = dict(table.virtual.loop.table.context.inputs.house.saved[0].logged.visit.codes)
        table.menu(1, "End this game")
        table.wait(10)
        table.pick(1, "A saved game")
        table.ok(1)
        for seat in (1, 2):
            table.claim(seat, code[seat - 1])
        table.lay("5-5", "F6")
        table.wait(5)
        assert (table.screen.game, table.seat(1).prompt) == ("matador", "Your turn")


def save_own_rules(table):
    table.ok(1)
    table.pick(1, "Matador", "Rules", "Change the rules", "Keep two back", "Yes")
    table.pick(1, "Save these rules")
    table.type(1, "AB")


def test_its_house_rule_is_edited_saved_and_logged(matador, table):
    save_own_rules(table)
    table.restart()
    table.call_attendant()
    table.sit_down("matador", [1, 2], by_hand=False, rules="Ab")
    table.restart()
    assert table.live.round.options == api.Options(keep_two=True)
    assert "The last two tiles are never drawn." in table.screen.notes


def test_taking_it_away_loses_nothing_and_all_goes_on_when_it_is_back(site, tmp_path):
    with installed(site), closing(Evening(tmp_path)) as table:
        save_own_rules(table)
        table.virtual.loop.post(OfferGame("matador", is_offered=False))
        table.wait()
        table.start("matador", ["4-4", "3-0"], by_hand=False)
        table.lay("4-4", "F6")
        table.start("matador", HANDS, by_hand=False)
        table.menu(1, "Put away for later")
        table.ok(2)
        table.start("matador", HANDS, by_hand=False, options=api.Options(keep_two=True))
        table.lay("5-5", "F6")
    settings = json.loads((tmp_path / "settings.json").read_text())
    assert (settings["hidden_games"], len(settings["presets"])) == (["matador"], 1)

    with closing(Evening(tmp_path)) as table:
        assert table.screen.headline == "Press OK to join"
        assert str(GAME_MISSING.problem) in table.screen.warning
        table.virtual.loop.post(OfferGame("draw", is_offered=False))
        table.ok(1)
        table.pick(1, "A saved game")
        assert table.seat(1).choice.endswith(" matador")
        table.ok(1)
        assert table.says(1) == (
            "It cannot go on",
            'It is kept until "matador" is installed again.',
        )
    with closing(Log(tmp_path)) as log:
        assert (log.latest(), log.faults) == (None, (GAME_MISSING,))
    history, report = (command(name, "--data", tmp_path) for name in ("history", "report"))
    assert (history.stdout.count("matador"), "matador" in report.stdout) == (3, True)
    checked = command("config", "check", "--config", "full", "--data", tmp_path)
    assert '"matador" stays hidden, but is not installed.' in checked.stdout
    assert [(each.returncode, each.stderr) for each in (history, report, checked)] == [(0, "")] * 3
    now = json.loads((tmp_path / "settings.json").read_text())
    assert now == settings | {"hidden_games": ["draw", "matador"]}

    with installed(site), closing(Evening(tmp_path)) as table:
        assert table.moves == ["open 5-5"]
        assert (table.live.round.options, table.screen.warning) == (api.Options(keep_two=True), "")
        with closing(Log(tmp_path)) as log:
            assert [saved.logged.dealt.deal.game for saved in log.house().saved] == ["matador"]
        checked = command("config", "check", "--config", "full", "--data", tmp_path)
        assert (checked.returncode, "not installed" in checked.stdout) == (0, False)
