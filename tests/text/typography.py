"""The rules of Persian typography that a program can check."""

import re

from escoba.drills.round.table_talk import MEANINGS

LETTER = "[آ-غف-يپچژکگی]"
RULES = {
    "Arabic yeh or kaf": "[يكى]",
    "a space or nothing after a verb prefix": (
        rf"(?<![\w\u200c])ن?می(?: {LETTER}|(?:شو|شد|کن|کرد|توان|گیر|ده|خواه|ماند|رو|زن|برد))"
    ),
    "a space before a suffix": rf"{LETTER} (?:ها|های|هایی|تر|ترین)(?!\w)",
    "a plural joined without a non-joiner": r"(?:کارت|خال|درس|پرسش|پاسخ|بازیکن|حریف|دست)ها",
    "Latin punctuation": rf"{LETTER} ?[,;?\"]|\"{LETTER}",
    "a space before punctuation": r"[^\s|] [،؛؟»]|« ",
    "Latin or Arabic digits in prose": "[0-9٠-٩]",
    "a sum that is not isolated": "[۰-۹] ?[+−=×] ?[۰-۹]",
}
NOT_PROSE = [
    r"```.*?```",
    r"<bdi.*?</bdi>",
    "\u2066.*?\u2069",
    r"`[^`]*`",
    r"\]\([^)]*\)",
    r"\{\w+\}",
    r"(?m)^\d+\. ",
]


def faults(text):
    for pattern in NOT_PROSE:
        text = re.sub(pattern, "X", text, flags=re.S)
    text = re.sub(r"<[^>]+>", "", text)
    found = ((rule, re.search(pattern, text)) for rule, pattern in RULES.items())
    return [f"{rule}: {text[max(0, m.start() - 15) : m.end() + 15]}" for rule, m in found if m]


def without_spanish(text):
    """Without the phrases that one drill teaches."""
    for phrase in sorted(MEANINGS, key=len, reverse=True):
        text = text.replace(phrase, "")
    return text
