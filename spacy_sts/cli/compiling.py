"""`compile`: preparing a machine, so that no job waits for the compiler."""

import spacy

from ..arrays.kernels import cache_folder
from ..errors import InputError
from ..tables.messages import note


def compile() -> None:
    """Compile what scoring and search need, and keep it for later runs.

    Run it once after installing, or in a Dockerfile. The result is for one kind of processor.
    """
    folder = cache_folder()
    if folder is None:
        raise InputError(
            "Neither the package's folder nor the home folder is writable, so the result could not "
            "be kept. Set NUMBA_CACHE_DIR to a writable folder, here and wherever spacy-sts runs."
        )
    spacy.blank("en").add_pipe("sts").warm_up()  # type: ignore[attr-defined]
    note(f"The kernels are compiled, and kept under {folder}.")


COMMANDS = (compile,)
