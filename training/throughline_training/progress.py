"""Where a run's progress goes."""

import logging


def show_progress() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
