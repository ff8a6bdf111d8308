from random import Random

import pytest

from tactics.training.reward_trials import Trial, next_trial
from tactics.training.rewards import Worth, measure, write_worths
from tests.campaign.support import content


def test_the_fit_finds_a_dead_reward_and_a_strong_one_that_were_written_as_ordinary():
    own, random = content("magitech"), Random(1)
    rewards = [each.but(worth=1.0, rare=False) for each in own.rewards[:8]]
    dead, strong, *_ = names = [each.name for each in rewards]
    margins = dict.fromkeys(names, 0.1) | {dead: 0.0, strong: 0.2}
    trials = []
    for number in range(2000):
        held, levels, luck = random.sample(names, random.randint(1, 6)), random.randint(0, 4), random.gauss(0, 1)
        margin = sum(map(margins.get, held)) - 0.15 * levels + 0.3 * luck + 0.2 * (number % 3) + random.gauss(0, 0.05)
        trials.append(Trial(number % 3, number % 4, levels, False, [(name, "") for name in held], 0, [], margin, luck))
    found = measure(own.but(rewards=rewards), trials)
    assert found.ordinary == pytest.approx(0.1, abs=0.01)
    assert [found.rewards[name].worth for name in names[:3]] == pytest.approx([0, 2, 1], abs=0.2)
    assert found.others["enemy level"].worth == pytest.approx(-1.5, abs=0.1)


def test_a_trial_is_the_same_each_time_and_its_enemies_grow_after_walkovers():
    first = next_trial(content(), [])
    assert first == next_trial(content(), [])
    assert first.held and -1 <= first.margin <= 1
    assert next_trial(content(), [first._replace(enemy_levels=8, margin=1.0)] * 12).enemy_levels >= 10


def test_writing_worths_keeps_the_rest_of_the_file(tmp_path):
    path = tmp_path / "campaign.toml"
    path.write_text('# Loot\n[[rewards]]\nname = "Axe"\nworth = 1.0  # sharp\n\n[[rewards]]\nname = "Bow"\n')
    write_worths(path, {"Axe": Worth(1.66, 0.3), "Bow": Worth(-0.2, 0.3)})
    assert (
        path.read_text()
        == '# Loot\n[[rewards]]\nname = "Axe"\nworth = 1.7  # sharp\n\n[[rewards]]\nname = "Bow"\nworth = 0.1\n'
    )
