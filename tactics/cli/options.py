"""Options that several commands share."""

import click

from tactics.engine.limits import MAX_NUMBER

SEED = click.IntRange(-MAX_NUMBER, MAX_NUMBER)

seed_option = click.option("--seed", type=SEED, default=0, metavar="N", help="The same seed gives the same dice.")
