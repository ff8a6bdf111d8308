"""Answering a question. Its book has priced each choice from what the asked side knows."""

from tactics.ai.weights import LATER, Features, Weights, score
from tactics.engine.commands.questions import Choice, Question


def face_value_choice(question: Question) -> str:
    return max(question.choices, key=lambda choice: choice.worth).id


def fitted_choice(question: Question, weights: Weights) -> str:
    return max(question.choices, key=lambda choice: score(weights.reaction, choice_features(question, choice))).id


def choice_features(question: Question, choice: Choice) -> Features:
    """Against the default, which is worth 0."""
    default = question.choices[0]
    gain = choice.worth - default.worth
    features = {"worth": gain, LATER: choice.later - default.later}
    if choice.kind and choice is not default:
        features |= {
            choice.kind: 1.0,
            f"worth of {choice.kind}": gain,
            f"stake of {choice.kind}": abs(default.worth),
            "saves": choice.saves,
        }
    return features
