"""The GM's powers over distant players."""

from tactics.ui.gm.run.gm import Gm


def players(gm: Gm) -> None:
    """The first use starts the server."""
    # Importing the server would slow every launch.
    from tactics.ui.gm.run.hosting import Hosting

    if gm.hosting is not None:
        gm.hosting.open_players()
        return
    with gm.hud.app.reporting_errors():
        gm.hosting = Hosting(gm.hud, gm.session, gm.server)
        gm.hud.mount(gm.hosting, before="#status")


def chat(gm: Gm) -> None:
    if gm.hosting is None:
        gm.hud.say(f"Nobody is there yet; {gm.hud.keys['players'].key} gives each player a link.", "$muted")
    else:
        gm.hosting.open_chat()
