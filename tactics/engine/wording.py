"""Numbers as log lines and sheets print them."""


def counted(count: int, noun: str, ending: str = "s") -> str:
    return f"{count} {noun}{ending * (count != 1)}"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")
