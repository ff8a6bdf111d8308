"""The choices of a run's camps and events."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.content import Content

from tactics.campaign.members import Member, Members
from tactics.campaign.party import Card
from tactics.campaign.run.camps import Camp, enemy_gain, newcomer
from tactics.campaign.run.events import Option
from tactics.campaign.run.run import Run
from tactics.engine.rulebook.presentation import Fact
from tactics.engine.text.wording import counted
from tactics.ui.campaign.choices import Choice, Way
from tactics.ui.campaign.party import member_rows, party_changes, party_growth
from tactics.ui.campaign.scene import Choosing, Scene, Stage
from tactics.ui.campaign.shelves import Shelves
from tactics.ui.campaign.telling import tale_lines


def camp_scene(run: Run, stage: Stage) -> Scene:
    camp = run.camp()
    intro = Content.assemble(("Camp", "bold $good"), "  There is time for just one of these.")
    return Choosing([intro], [_rest(run, stage, camp), _train(run, stage, camp), _recruit(run, stage, camp)])


def event_scene(run: Run, stage: Stage) -> Scene:
    intro = [Content.styled(run.state.stop.title, "bold $magic"), *tale_lines([run.event_text()])]
    return Choosing(intro, [_event_choice(run, stage, option) for option in run.options()], stacked=True)


def _pairs(run: Run, after: Members) -> Iterator[tuple[Member, Member]]:
    return ((was, now) for was, now in zip(run.state.members, after, strict=True) if was.is_present)


def _rest(run: Run, stage: Stage, camp: Camp) -> Choice:
    rules, lines = run.state.rules, [Content(f"Restore {run.state.numbers.rest}% of full health."), Content()]
    for was, now in _pairs(run, camp.rested):
        gain = rules.vitals(now).health - rules.vitals(was).health
        lines += [Content.assemble(now.name, (f" +{gain}", "$good"))] * (gain > 0)
    if not any(rules.differences(*pair) for pair in _pairs(run, camp.rested)):
        lines.append(Content.styled("Nobody needs it.", "$warning"))
    return Choice(
        "Rest",
        lines,
        [
            Way(
                "",
                "rest",
                partial(stage.change, run.rest),
                party_changes(run.state.rules, run.state.members, camp.rested),
            )
        ],
    )


def _train(run: Run, stage: Stage, camp: Camp) -> Choice:
    state = run.state
    levels, for_all = (
        counted(state.numbers.training_levels, "level"),
        party_growth(state.rules, state.members, camp.trained),
    )
    if not camp.lessons:
        return Choice(
            "Train",
            [Content(f"Everyone gains {levels}.")],
            [Way("", "train", partial(stage.change, run.train), for_all)],
        )

    def pick_lesson() -> None:
        intro = Content(f"Everyone gains {levels}, and one of them learns one of these.")
        lessons = Shelves("Train", intro, state.rules, camp.trained, camp.lessons)
        stage.ask(lessons, lambda ware: run.train(ware.member, ware.purchase.name))

    told = Content(f"Everyone gains {levels}, and one takes a lesson.")
    return Choice("Train", [told], [Way("", "look at the lessons", pick_lesson, for_all)])


def _recruit(run: Run, stage: Stage, camp: Camp) -> Choice:
    rules, refusal = run.state.rules, camp.recruit_refusal
    price, ways = rules.money(camp.recruit_price), []
    for card in map(rules.card, camp.recruits):
        hire = partial(stage.change, partial(run.recruit, card.name))
        ways.append(Way(card.name, f"pay {price} for {card.name}", hire, _introduction(card), refusal=refusal))
    catch = refusal or enemy_gain(run.state)
    lines = [Content(f"A new member, for {price}."), *[Content.styled(f"But {catch}.", "$warning")] * bool(catch)]
    return Choice("Recruit", lines, ways or [Way("", "", lambda: None, refusal=refusal)])


def _introduction(card: Card) -> list[Content]:
    return [Content("  ").join([*member_rows([card]), Content(", ".join(card.tags))]), _run_on(card.facts)]


def _run_on(facts: Iterable[Fact]) -> Content:
    told = (Content.assemble((f"{fact.label} ", "$muted"), fact.value) for fact in facts)
    return Content.styled(" · ", "$faint").join(told)


def _event_choice(run: Run, stage: Stage, option: Option) -> Choice:
    label, refusal = option.choice.label, option.refusal
    lines = [Content.styled(option.stakes, "$muted" if refusal else "$accent")]
    lines += [Content.styled(f"But {refusal}.", "$warning")] * bool(refusal)
    gifts = [run.state.content.reward(each.reward) for each in (option.choice, option.choice.otherwise) if each.reward]
    about = [Content.assemble((each.name, "bold $magic"), f": {each.about}") for each in gifts]
    for name in filter(None, (option.choice.recruit, option.choice.otherwise.recruit)):
        about += _introduction(run.state.rules.card(newcomer(run.state, name)))
    ways = [
        Way(
            name,
            f"{label}: {name}",
            partial(stage.change, partial(run.choose, label, name)),
            about,
            refusal=refusal,
        )
        for name in option.members
    ]
    for_all = Way("", label, partial(stage.change, partial(run.choose, label)), about, refusal=refusal)
    return Choice(label, lines, ways or [for_all])
