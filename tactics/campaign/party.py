"""What a book's rules do to a member between battles. This is the only caller of `Rulebook.downtime`."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from tactics.campaign.changes import Change
from tactics.campaign.members import Member, Reward
from tactics.campaign.vitals import Vitals, as_an_enemy_sees, vitals_of
from tactics.campaign.wording import Difference, as_growth
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form, overlay
from tactics.engine.forms.validation import checked_sheet
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.rulebook.downtime import Purchase, PurchaseKind, Veteran
from tactics.engine.rulebook.presentation import Fact
from tactics.engine.text.names import fold

FLYER = "flyer"


class Card(NamedTuple):
    """A member, as a screen shows her."""

    name: str
    level: int
    health: int
    max_health: int
    state: tuple[str, ...]
    tags: tuple[str, ...]
    rewards: tuple[Reward, ...]
    facts: tuple[Fact, ...]
    """Her whole sheet."""
    about: str = ""
    health_is_known: bool = True


@dataclass(frozen=True)
class PartyRules:
    book: AnyBook
    house_rules: dict[str, Any]

    @property
    def house(self) -> Form:
        house: Form = self.book.house_type.read_cached(self.house_rules)
        return house

    def money(self, amount: int) -> str:
        return f"{amount:,} {self.book.downtime.currency}"

    def checked(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Every field of the sheet that `fields` describe, or an InputError."""
        return checked_sheet(self.book, fields, self.house).plain()

    # How she is

    def vitals(self, member: Member) -> Vitals:
        vitals = vitals_of(self.book, member.sheet, self.house_rules)
        return vitals._replace(health=0, stands=False) if member.dead else vitals

    def can_fight(self, member: Member) -> bool:
        return member.is_present and self.vitals(member).stands

    def level(self, member: Member) -> int:
        return self.book.downtime.level(self.veteran(member))

    def tags(self, member: Member) -> tuple[str, ...]:
        veteran = self.veteran(member)
        flyer = [FLYER] * self.book.sheets.flies(veteran.sheet, veteran.house)
        earned = (tag for reward in member.rewards for tag in reward.tags)
        return tuple(dict.fromkeys((*member.tags, *flyer, *self.book.downtime.tags(veteran), *earned)))

    def card(self, member: Member) -> Card:
        veteran, vitals = self.veteran(member), self.vitals(member)
        why_out = ["absent"] if member.absent else ["cannot fight"] * (not vitals.stands)
        state = ("dead",) if member.dead else (*why_out, *self.book.downtime.state(veteran))
        level, tags, facts = self.level(member), self.tags(member), tuple(self._facts(member))
        about = veteran.sheet.about
        return Card(member.name, level, vitals.health, vitals.max_health, state, tags, member.rewards, facts, about)

    def enemy_card(self, member: Member) -> Card:
        """With no more than a battle would show of her, and nothing of her life between battles."""
        facts, health_is_known = as_an_enemy_sees(self.book, member.sheet, self.house_rules)
        card = self.card(member)
        # Any other section is about the battle that was staged to ask.
        sections = {fact.section for fact in card.facts}
        facts = tuple(fact for fact in facts if fact.section in sections)
        return card._replace(state=(), facts=facts, health_is_known=health_is_known)

    def differences(self, before: Member, after: Member, sections: Container[str] = ()) -> tuple[Difference, ...]:
        """What has changed for her, a line each, in the words of her sheet: all of it, or some `sections`."""
        was, now = self.vitals(before), self.vitals(after)
        shown = f"{was.health}/{was.max_health}", f"{now.health}/{now.max_health}"
        lines = [Difference("Health", *shown, full_health=(was.max_health, now.max_health))] * (was[:2] != now[:2])
        old, new = (
            self._facts(before),
            [each for each in self._facts(after) if not sections or each.section in sections],
        )
        replaced = {fact.label: fact.value for fact in old if fact not in new}
        lines += [Difference(fact.label, replaced.get(fact.label, ""), fact.value) for fact in new if fact not in old]
        return tuple(lines)

    def growth(self, member: Member, levels: int) -> list[Difference]:
        """The chief things that so many levels would bring her."""
        return as_growth(self.differences(member, self.levelled(member, levels), self.book.downtime.level_sections))

    def veteran(self, member: Member) -> Veteran[Any, Any]:
        sheet, first = (self.book.sheet_type.read_cached(each) for each in (member.sheet, member.first_sheet))
        health, most, _ = self.vitals(member)
        return Veteran(sheet, self.house, first, health, most, member.levels_gained, member.bought)

    def _facts(self, member: Member) -> list[Fact]:
        return list(self.book.sheets.facts(self.book.sheet_type.read_cached(member.sheet), self.house))

    # What happens to her

    def levelled(self, member: Member, levels: int = 1) -> Member:
        for _ in range(levels):
            sheet = self.book.downtime.level_up(self.veteran(member))
            member = member.but(sheet=sheet.plain(), levels_gained=member.levels_gained + 1)
        return member

    def mended(self, member: Member, percent: int) -> Member:
        """By a share of her full health, rounded away from 0. Below 0 it hurts, but leaves her standing."""
        if not percent:
            return member
        veteran = self.veteran(member)
        amount = -(-veteran.max_health * abs(percent) // 100)
        return member.but(sheet=self.book.downtime.mend(veteran, amount if percent > 0 else -amount).plain())

    def rested(self, member: Member, percent: int) -> Member:
        return self.mended(member.but(sheet=self.book.downtime.rest(self.veteran(member)).plain()), percent)

    def after_battle(self, member: Member, survivor: Form | None, percent: int) -> Member:
        """With what she carried out of a battle, and then a breather that mends so much."""
        if survivor is None:
            return member.but(dead=True)
        member = member.but(sheet=survivor.plain())
        if self.book.downtime.is_dead(veteran := self.veteran(member)):
            return member.but(dead=True)
        return self.mended(member.but(sheet=self.book.downtime.breather(veteran).plain()), percent)

    def changed(self, member: Member, change: Change) -> Member:
        """Raises InputError if the change does not fit her sheet, or would do nothing to it."""
        if (sheet := self.checked(change.applied_to(member.sheet))) == member.sheet:
            raise InputError("it would change nothing")
        after = member.but(sheet=sheet)
        if not self.vitals(after).stands and self.vitals(member).stands:
            raise InputError("it would leave her unable to fight")
        return after

    def rewarded(self, member: Member, reward: Reward) -> Member:
        """Raises InputError if she cannot take it. One that is only words changes no sheet, and anyone can hold it."""
        tags = self.tags(member)
        if lacking := [tag for tag in reward.needs if tag not in tags]:
            raise InputError(f"it is only for “{lacking[0]}” members")
        if barring := [tag for tag in reward.not_for if tag in tags]:
            raise InputError(f"it is not for “{barring[0]}” members")
        if not (reward.set or reward.add or reward.append or reward.abilities):
            return member.but(rewards=(*member.rewards, reward))
        after = self.changed(member, reward)
        had = _ability_names(member)
        if any(name in had for name in _ability_names(after)[len(had) :]):
            raise InputError("she has that ability already")
        return after.but(rewards=(*member.rewards, reward))

    def purchases(
        self, member: Member, kinds: Container[PurchaseKind] = (*PurchaseKind,)
    ) -> list[tuple[Purchase, Member]]:
        """Each with her as it would leave her."""
        offered = []
        for purchase in (each for each in self.book.downtime.purchases(self.veteran(member)) if each.kind in kinds):
            with suppress(InputError):
                sheet = self.checked(overlay(member.sheet, dict(purchase.fields)))
                offered.append((purchase, member.but(sheet=sheet, bought=(*member.bought, purchase.name))))
        return offered


def _ability_names(member: Member) -> list[str]:
    return [fold(ability["name"]) for ability in member.sheet.get("abilities", ())]
