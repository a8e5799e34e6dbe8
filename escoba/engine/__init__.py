"""The rules of Escoba. Read them in this order: cards, capturing, round, scoring, match, rules.

The other modules (chance, errors, hooks, message, typed) and `positions/` hold no rule of the game.
"""
