"""The process that a `Thinker` starts. It answers requests on its standard input until that closes."""

import pickle
import sys
from typing import NamedTuple

from tactics.ai.decisions import Decision, decide
from tactics.ai.levels import Level
from tactics.engine.battle import Snapshot
from tactics.engine.rulebook.registry import add_book


class Request(NamedTuple):
    book_source: str
    """The book need not be an installed one."""
    snapshot: Snapshot
    level: Level
    step: int
    explain: bool

    def decide(self) -> Decision:
        return decide(self.snapshot.game(), self.level, self.step, explain=self.explain)


def serve() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    # Whatever a book prints must not get among the replies.
    sys.stdout = sys.stderr
    while True:
        try:
            request: Request = pickle.load(requests)
        except EOFError:
            return
        add_book(request.snapshot.scenario.rules, request.book_source)
        pickle.dump(request.decide(), replies)
        replies.flush()
