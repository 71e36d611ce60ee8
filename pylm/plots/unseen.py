"""The plots that a script neither shows nor saves. As `Rscript` does, put them in a PDF file at the end."""

import atexit
import sys
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from pylm.language.scope import user_frame

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CREATOR = "pylm, for plots neither shown nor saved"
_pages: "list[Figure]" = []


def watch(page: "Figure") -> None:
    """Keep a page until something renders it, if the script itself draws it: not a library, nor a test."""
    names = user_frame().f_globals
    script = Path(names.get("__file__", ""))
    if names is not vars(sys.modules["__main__"]) or not script.is_file() or sys.flags.inspect:
        return
    atexit.unregister(_write)
    atexit.register(_write, Path(f"{script.stem}-plots.pdf").absolute())
    _pages.append(page)
    page.canvas.mpl_connect("draw_event", lambda _: _forget(page))


def _forget(page: "Figure") -> None:
    if page in _pages:
        _pages.remove(page)


def _write(file: Path) -> None:
    if not _pages:
        return
    try:
        file = _free_name(file)
        write_pdf(str(file), list(_pages), {"Creator": _CREATOR})
        outcome = f"are in {file}"
    except OSError as fault:
        outcome = f"could not be written to {file}: {fault.strerror}"
    print(f"The plots that were neither shown nor saved {outcome}", file=sys.stderr)


def _free_name(file: Path) -> Path:
    """Return `file`, or a numbered name beside it: only the unseen plots of another run may be replaced."""
    names = chain([file], (file.with_stem(f"{file.stem}-{number}") for number in count(2)))
    return next(name for name in names if not name.exists() or _CREATOR.encode() in name.read_bytes())


def write_pdf(name: str, pages: "list[Figure]", metadata: dict[str, str] | None = None) -> None:
    """Write figures to the pages of one file."""
    from matplotlib.backends.backend_pdf import PdfPages

    with PdfPages(name, metadata=metadata) as document:
        for page in pages:
            document.savefig(page, dpi=200)
