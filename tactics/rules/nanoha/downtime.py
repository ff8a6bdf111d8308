"""What a campaign is told about the time between battles."""

from collections.abc import Iterator

from tactics.authoring import Downtime
from tactics.rules.nanoha import growth, recovery
from tactics.rules.nanoha.build import build_of
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.recovery import Member
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.rules.nanoha.vocabulary import Species, SpellType, rank


def _level(member: Member) -> int:
    return build_of(member.sheet, member.house).level


def _state(member: Member) -> Iterator[str]:
    yield f"rank {rank(_level(member))}"
    if points := growth.points_left(build_of(member.sheet, member.house)):
        yield f"{points} CP to spend"
    yield from recovery.ailments(member)


def _tags(member: Member) -> Iterator[str]:
    build = build_of(member.sheet, member.house)
    types = {spell.type for spell in build.spells}
    earned = {
        "melee" if growth.fights_close(build) else "shooter": True,
        "cartridges": "cartridge system" in build.perks,
        "full drive": "full drive mode" in build.perks,
        "binds": SpellType.BIND in types,
        "barrier": SpellType.BARRIER in types,
        "cyborg": build.sheet.species is Species.CYBORG,
        "meister": "device meister" in build.perks,
    }
    return (tag for tag, holds in earned.items() if holds)


DOWNTIME: Downtime[NanohaSheet, House] = Downtime(
    currency="credits",
    level=_level,
    level_up=growth.level_up,
    purchases=lambda member: (*recovery.care(member), *growth.improvements(member)),
    mend=recovery.mend,
    breather=recovery.breather,
    rest=recovery.rest,
    state=_state,
    tags=_tags,
)
