"""Options that several commands share."""

import argparse


class UsageError(Exception):
    """Input that cannot be used. The message names the cause."""


def add_setting(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--setting",
        metavar="NAME",
        type=_setting_name,
        help="the model that the notes use, such as simple-regression",
    )


def _setting_name(name: str) -> str:
    from derivations import PACKAGES

    if name.lower() not in PACKAGES:
        known = ", ".join(PACKAGES)
        raise argparse.ArgumentTypeError(f"there is no setting “{name}”; the settings are: {known}")
    return name
