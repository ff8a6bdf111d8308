"""Checking that all of a book's content can come up in a run, and means something."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tactics.campaign.changes import Change
from tactics.campaign.members import Member, Reward
from tactics.campaign.party import FLYER
from tactics.campaign.run.content import SQUAD, Act, Boss, Content, Effects, StopKind
from tactics.engine.board.cells import cell_name, parse_point, parse_zone
from tactics.engine.board.grid import Grid
from tactics.engine.errors import InputError, located
from tactics.engine.text.names import fold, pick
from tactics.files.scenarios.faults import Faults


def check_content(content: Content) -> None:
    """Raises InputError, with a line for each fault."""
    _Checker(content).check()


class _Checker:
    def __init__(self, content: Content) -> None:
        self._content, self._rules, self._faults = content, content.party_rules, Faults()
        self._recruits = [each.as_member() for each in content.recruits]
        self._enemies = [each.as_member() for each in content.enemies]
        self._earned = tuple(dict.fromkeys(tag for reward in content.rewards for tag in reward.tags))
        self._tags = {FLYER, *self._earned, *(tag for each in self._recruits for tag in self._rules.tags(each))}

    def check(self) -> None:
        content, at = self._content, self._faults.at
        self._check_names()
        self._check_squads()
        self._check_what_members_get()
        for trait in content.traits:
            with at(f'trait "{trait.name}"'):
                self._require_a_fit(trait, self._enemies)
        for tier in content.tiers:
            with at(f'tier "{tier.name}"'):
                content.numbers.changed(tier.numbers)
                for change in tier.boost:
                    self._require_a_fit(change, self._enemies)
        for number, act in enumerate(content.acts):
            with at(f'act "{act.name}"'):
                self._check_act(act, number)
            for boss in act.bosses:
                with at(f'act "{act.name}", boss "{boss.name}"'):
                    self._check_boss(boss)
        self._faults.raise_any()

    def _check_names(self) -> None:
        content = self._content
        lists = {
            "recruits, enemies and wards": [
                each.name for each in (*content.recruits, *content.enemies, *content.wards)
            ],
            **{
                key: [each.name for each in getattr(content, key)]
                for key in ("squads", "tiers", "traits", "rewards", "combinations", "events")
            },
        }
        for key, names in lists.items():
            counts = Counter(map(fold, names))
            for name in {fold(name): name for name in names if counts[fold(name)] > 1}.values():
                with self._faults.at(key):
                    raise InputError(f'more than one is named "{name}"')

    def _check_squads(self) -> None:
        content = self._content
        for squad in content.squads:
            with self._faults.at(f'squad "{squad.name}"'):
                if len({content.recruit(name).name for name in squad.members}) < len(squad.members):
                    raise InputError("a member is named twice")
                if len(squad.members) > content.numbers.squad_limit:
                    raise InputError(f"it has more members than the squad_limit of {content.numbers.squad_limit}")
        with self._faults.at("squads"):
            if all(squad.wins for squad in content.squads):
                raise InputError("one must need no wins")

    def _check_what_members_get(self) -> None:
        content, at = self._content, self._faults.at
        for reward in content.rewards:
            with at(f'reward "{reward.name}"'):
                self._check_reward(reward)
        for combination in content.combinations:
            with at(f'combination "{combination.name}"'):
                self._require_known(combination.tags)
        for event in content.events:
            for choice in event.choices:
                with at(f'event "{event.name}", choice "{choice.label}"'):
                    self._require_known(choice.needs)
                    self._check_effects(choice)
                    self._check_effects(choice.otherwise)

    def _check_reward(self, reward: Reward) -> None:
        self._require_known((*reward.needs, *reward.not_for, *reward.suits))
        # What it needs may come of another reward, so that one is tried first.
        firsts = [each for each in self._content.rewards if each is not reward and set(each.tags) & set(reward.needs)]
        lacks_only_tags = reward.but(needs=tuple(tag for tag in reward.needs if tag not in self._earned))
        faults = []
        for first in (None, *firsts):
            for member in self._recruits:
                try:
                    self._rules.rewarded(self._rules.rewarded(member, first) if first else member, lacks_only_tags)
                except InputError as error:
                    faults.append(f"{member.name}: {error}")
                else:
                    return
        telling = next((fault for fault in faults if "the tag" not in fault), faults[0])
        raise InputError(f"no recruit can take it; {telling}")

    def _check_effects(self, effects: Effects) -> None:
        if effects.recruit:
            self._content.recruit(effects.recruit)
        if effects.reward:
            self._content.reward(effects.reward)
        if effects.reward and effects.offer:
            raise InputError('give either "reward" or "offer", not both')
        if effects.change:
            self._require_a_fit(effects.change, self._recruits)

    def _check_act(self, act: Act, number: int) -> None:
        enemies = [self._content.enemy(name).as_member() for name in act.enemies]
        for change in act.boost:
            with located("boost"):
                self._require_a_fit(change, enemies)
        kinds = {kind for row in act.rows for kind in row}
        if StopKind.BOSS in kinds:
            raise InputError("rows: the boss comes by itself, after the last row")
        if StopKind.EVENT in kinds and not self._content.events_of(number):
            raise InputError("rows: no event can come in this act")

    def _check_boss(self, boss: Boss) -> None:
        content = self._content
        if (scenario := boss.scenario) is None:
            content.enemy(boss.leader or "")
            return
        if all(unit.side == SQUAD or unit.reserve for unit in scenario.units):
            raise InputError("its scenario has no enemy on the board")
        recruits = {fold(each.name) for each in content.recruits}
        if twins := [unit.name for unit in scenario.units if fold(unit.name) in recruits]:
            raise InputError(f'the unit "{twins[0]}" has the name of a recruit')
        grid, taken = Grid(scenario.rows), {parse_point(each.at).cell for each in scenario.units if not each.reserve}
        limit = max(content.numbers.changed(tier.numbers).squad_limit for tier in content.tiers)
        for key, zone, least in (("deploy", boss.deploy, limit), ("escort_at", boss.escort_at, 1)):
            cells = parse_zone(zone) if zone else ()
            if outside := [cell for cell in cells if not grid.contains(cell)]:
                raise InputError(f"{key}: {cell_name(outside[0])} is off the map")
            if zone and sum(grid.surface(cell) == 0 and cell not in taken for cell in cells) < least:
                raise InputError(f"{key}: it needs free ground for {least}")

    def _require_known(self, tags: Iterable[str]) -> None:
        for tag in tags:
            pick("tag", tag, sorted(self._tags))

    def _require_a_fit(self, change: Change, members: Sequence[Member]) -> None:
        faults = []
        for member in members:
            try:
                self._rules.changed(member, change)
            except InputError as error:
                faults.append(f"{member.name}: {error}")
            else:
                return
        raise InputError(f"it fits no sheet; {faults[0]}")
