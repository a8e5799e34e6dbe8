"""Bring what earlier releases stored into ledgers, once. Nothing else knows their formats.

No old file is changed. Each ledger is made under another name and then put in place, so an upgrade
that is cut short is done again at the next start.
"""

from escoba.classroom.upgrading.folders import open_classes, open_quiz, upgrade_quiz

__all__ = ["open_classes", "open_quiz", "upgrade_quiz"]
