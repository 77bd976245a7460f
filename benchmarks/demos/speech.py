from scenarios.speech.scenario import SpeechScenario
from scenarios.speech.takes import Take, Word

DIGITS = {
    "zero": "z iy r ow",
    "one": "w ah n",
    "two": "t uw",
    "three": "th r iy",
    "four": "f ao r",
    "five": "f ay v",
    "six": "s ih k s",
    "seven": "s eh v ah n",
    "eight": "ey t",
    "nine": "n ay n",
}


def larger() -> SpeechScenario:
    words = (
        Word(name=name, takes=tuple(Take(phones=phones, seed=seed) for seed in range(12)))
        for name, phones in DIGITS.items()
    )
    return SpeechScenario(words=tuple(words), heard=Take(phones=DIGITS["seven"], seed=100))


def typed(n: int) -> tuple[str, str]:
    return "Added noise, typed", f"{(n + 1) / 1000}"
