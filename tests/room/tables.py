"""Seat pupils at tables, and play for them."""

import re

from tests.room.direct import Class


def seated(folder, names, seating, **terms):
    room = Class(folder, *names)
    room.teacher.press("tab:play").press("seating", seating).press("bot", "greedy")
    for key, value in terms.items():
        room.teacher.press(key.replace("_", "-"), *([value] if value else []))
    room.teacher.press("deal")
    return room


def play_on(room, table, moves=99):
    """Each pupil checks that they can see no hidden card, and plays by clicking."""
    phones = {room.key_of(name): phone for name, phone in room.phones.items()}
    for _ in range(moves):
        table.tick({key for key in phones if room.live.state(key).is_about})
        match = table.played.match
        if match.round.is_over:
            break
        for player, key in enumerate(table.people):
            if key in phones:
                phones[key].send()
                shown = set(re.findall(r'data-(?:card|art|key)="(\d+[oceb])', phones[key].html))
                assert not shown & {*map(str, match.round.view(match.seat_of(player)).unseen)}
        if (phone := phones.get(table.people[match.turn])) and not table.showing:
            move = table.played.bots_move()
            for card in (move.card, *move.taken):
                phone.press(f"card:{card}")
            phone.press("confirm")
    table.showing = False
