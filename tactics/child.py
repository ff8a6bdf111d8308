"""Running a `tactics` command in another process, for work that would hold up a screen."""

import asyncio
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress

from tactics.engine.errors import InputError


async def output_of(*arguments: str) -> str:
    """What the command prints, or an InputError with its last complaint. Cancelling this ends the process."""
    command = sys.executable, "-P", "-m", "tactics", *arguments
    try:
        child = await asyncio.create_subprocess_exec(*command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE)
    except OSError as error:
        raise InputError(f"cannot start a process: {error.strerror}") from None
    try:
        output, complaints = await child.communicate()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if child.returncode:
        complaint = complaints.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(complaint.removeprefix("Error: ") or "it was stopped")
    return output.decode()
