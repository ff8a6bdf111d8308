"""Reading what is on screen."""


def strips(app):
    return app.screen._compositor.render_strips()


def lines(app):
    return [strip.text for strip in strips(app)]


def text(app):
    return "\n".join(lines(app))


async def click_text(pilot, words):
    """Click the last place on screen where `words` are written."""
    y, line = [(y, line) for y, line in enumerate(lines(pilot.app)) if words in line][-1]
    await pilot.click(offset=(line.index(words), y))
