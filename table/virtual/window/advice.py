"""The window's own words: how to use it, and what to click next."""

from table.play.lights import WRONG
from table.play.outputs import name_of
from table.virtual.window.user import User

YOUR_SEAT = "You are at seat {number}"
YOUR_PIECES = "Your pieces"
PILE = "Pile"
DEAL_FOR_ME = "Deal for me"
HOODED = "Click to sit here"
BUTTONS = {"next": "Next", "ok": "OK"}
KEYS = {"next": "or Space", "ok": "or Enter"}
ALWAYS = "Hold Next to go back. Hold OK for the table menu. Esc quits."
WATCHING = "Bots are playing by laying tags on the grid and pressing the seats' buttons."
WATCHING_KEYS = "Click a seat to see its hand. Esc quits."


def advise(user: User) -> tuple[str, str]:
    return (WATCHING, WATCHING_KEYS) if user.is_watching else (_next_step(user), ALWAYS)


def _next_step(user: User) -> str:
    scene, table = user.table.loop.scene, user.table.loop.table
    if user.carried:
        return "Click a lit cell to put the piece there, or click off the grid to put it back."
    if not scene.players:
        return "Click OK to join. Next and OK then choose a game, and a bot to play against."
    if scene.menu:
        return "Click Next to change the choice, and OK to take it. A friend can join at any seat."
    if user.may_deal:
        return "Click Deal for me, or drag pieces from the pile to the lit cells yourself."
    if scene.view is None or table.live is None:
        return "The pieces are being moved for you."
    if scene.view.outcome:
        return "Click OK to play again, or Next for the other choices."
    if WRONG in scene.lights.values():
        return "Drag the piece on the red cell to a lit cell, or off the grid."
    return _turn_step(user)


def _turn_step(user: User) -> str:
    live = user.table.loop.table.live
    assert live
    player, first = live.player, live.round.legal[0]
    if player.is_bot:
        return f"{name_of(player)} is playing. The window moves its pieces."
    if player.console != user.console:
        return f"It is {name_of(player)}'s turn. Click that seat to sit there and see its hand."
    if first.piece:
        return "Drag one of your pieces to a bright cell, or click the piece and then the cell."
    if first.verb == "draw" and live.draw_cell:
        return "Click the blue cell to draw, or drag a piece from the pile to it."
    return f"Click OK to {first.verb}."
