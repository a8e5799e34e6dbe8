"""`escoba class`."""

import threading
import webbrowser
from argparse import SUPPRESS, ArgumentParser, Namespace
from contextlib import suppress

from escoba.classroom.book.backups import keep_daily_copy
from escoba.classroom.classes.enrolling import AnotherClassError, Listing, check_same_class
from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.classroom.classes.matching import who_are
from escoba.classroom.upgrading import open_classes
from escoba.commands.console import Console, help_text
from escoba.commands.course_options import add_serving_options, chosen_folder, prepare_course
from escoba.commands.list_options import add_list, asking, read_list
from escoba.course import folder_language, shown_languages
from escoba.engine.errors import IllegalError
from escoba.text import msg


def add_class(parser: ArgumentParser) -> None:
    add_serving_options(parser)
    add_list(parser)
    host = help_text(msg("the laptop's address that the phones use"))
    parser.add_argument("--host", metavar="ADDRESS", help=host)
    parser.add_argument("--unattended", action="store_true", help=SUPPRESS)  # the notebook's button
    parser.set_defaults(run=_run)


def _class_of(listing: Listing, title: str, classes: Classes, lang: str) -> ClassFolder:
    """The one class that has most of these pupils, or else a new one."""
    known, fitting = classes.survey().whole, []
    for home in known:
        found = who_are(roster := home.read().roster, listing.people)
        with suppress(AnotherClassError):
            check_same_class(roster, listing.people, found)
            fitting += [home] * (sum(map(bool, found)) >= min(2, len(found)))
    if len(fitting) > 1:
        names = [home.title for home in fitting]
        raise IllegalError(
            msg(
                "The list fits {names}. Say which with {option}", names=names, option="--class NAME"
            )
        )
    if fitting:
        return fitting[0]
    titled = classes.called(title)
    if titled and not titled.read().roster.everyone:
        return titled
    return classes.add(title if any(map(str.isalnum, title)) and not titled else None, lang)


def _run(options: Namespace, console: Console) -> None:
    import asyncio

    from escoba.room.server.room_server import RoomServer
    from escoba.room.state.room import Room
    from escoba.room.state.room_file import LOOPBACK, RoomFile, is_open, occupy

    def announce() -> None:
        file = RoomFile.read(folder)
        link = file.pupils_link(
            open_classes(folder, in_room=lock is not None).folder(file.present).read().code
        )
        console.say(msg("The teacher's page, on this laptop:"))
        print(f"\n    {file.teachers_link}\n", flush=True)
        console.say(msg("The pupils' address, which ends in the room's code:"))
        print(f"\n    {link}\n", flush=True)
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[file.teachers_link]).start()

    def ready() -> None:
        announce()
        if room.file.address == LOOPBACK:
            console.say(msg("No phone can reach this address."))
        console.say(
            msg("This is plain http, for a room's own network. To stop, press Ctrl+C here.")
        )

    (listing, listed), name = read_list(options, console), vars(options)["class"]
    folder, lock = chosen_folder(options, console), None
    if not is_open(folder):  # or its lessons would change under the pupils
        folder = prepare_course(options, console).folder
        lock = occupy(folder, patience=0.5)
    if not lock:
        other_language = options.lang not in (None, folder_language(folder))
        if listed or name or other_language or options.host or options.port is not None:
            raise IllegalError(
                msg("This room is open already. Close it first, on the teacher's page.")
            )
        console.say(msg("This room is open already."))
        return announce()
    try:
        classes = open_classes(folder, in_room=True)
        for why in (survey := classes.survey()).troubles:
            console.warn(why)
        for each in survey.whole:
            keep_daily_copy(each)
        lang = shown_languages(options.lang or folder_language(folder))[0]
        home = classes.find_or_add(name, lang) if name else None
        if listed:
            home = home or _class_of(listing, options.roster.stem, classes, lang)
            with asking(console):
                for said in (*listed.account(), *home.take_list(listing)):
                    console.say(said)
        room = Room(classes, lang, home)
        server = RoomServer(room, lang, options.host, options.port)
        with suppress(KeyboardInterrupt):
            asyncio.run(server.serve(ready, unattended=options.unattended))
    finally:
        lock.release()
    return None
