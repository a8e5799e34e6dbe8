"""`escoba learn`."""

from argparse import ArgumentParser
from functools import partial

from escoba.commands.course_options import add_serving_options, open_course
from escoba.launch.server import run_lab


def add_learn(parser: ArgumentParser) -> None:
    add_serving_options(parser)
    parser.set_defaults(run=partial(open_course, run_lab))
