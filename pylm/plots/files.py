"""Plots in files: R's `png`, `pdf` and `dev.off`."""

import atexit
import os
import re
from typing import TYPE_CHECKING, Any

from pylm.errors import PylmError
from pylm.plots.device import Device, devices, pyplot
from pylm.plots.unseen import write_pdf

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_PIXELS = 32_767


def png(
    filename: Any = "Rplot%03d.png",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    *,
    res: float = 72,
) -> None:
    """Send the plots that follow to a PNG file, which `dev_off` writes.

    The file holds the last page, unless its name has a place such as `%02d` for the page's number.

    >>> import pathlib, tempfile
    >>> from pylm import dev_off, plot, png
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     png(f"{folder}/squares.png")
    ...     _ = plot([1, 4, 9])
    ...     dev_off()
    ...     print(pathlib.Path(folder, "squares.png").read_bytes()[1:4])
    b'PNG'
    """
    per_inch = {"px": res, "in": 1, "cm": 2.54, "mm": 25.4}.get(units)
    if per_inch is None:
        raise PylmError(f"'units' should be one of 'px', 'in', 'cm', 'mm', not {units!r}")
    _open(filename, "png", (width / per_inch, height / per_inch), res)


def pdf(file: Any = "Rplots.pdf", width: float = 7, height: float = 7) -> None:
    """Send the plots that follow to the pages of a PDF file, which `dev_off` writes. Sizes are in inches.

    >>> import pathlib, tempfile
    >>> from pylm import dev_off, pdf, plot
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     pdf(f"{folder}/squares.pdf")
    ...     _ = plot([1, 4, 9])
    ...     dev_off()
    ...     print(pathlib.Path(folder, "squares.pdf").read_bytes()[:4])
    b'%PDF'
    """
    _open(file, "pdf", (width, height))


def _open(file: Any, kind: str, inches: tuple[float, float], dpi: float | None = None) -> None:
    pyplot()
    if not all(0 < side * (dpi or 72) <= _MOST_PIXELS for side in inches):
        raise PylmError(
            f"invalid 'width' or 'height': each must come to between 1 and {_MOST_PIXELS:,} pixels"
        )
    name = os.path.abspath(os.path.expanduser(file))
    if not os.path.isdir(os.path.dirname(name)):
        raise PylmError(f"could not open file '{name}': its folder does not exist")
    devices.append(Device((name, kind), inches, dpi))
    atexit.unregister(_close_all)
    atexit.register(_close_all)


def _close_all() -> None:
    """As R does when it quits, write the files that are still open."""
    while len(devices) > 1:
        dev_off()


def dev_off() -> None:
    """Write and close the file of `png` or `pdf`. Without one, close the current figure and reset `par`.

    >>> from pylm import dev_off, par
    >>> _ = par(mfrow=(2, 2))
    >>> dev_off()
    >>> par()["mfrow"]
    (1, 1)
    """
    plt, device = pyplot(), devices.pop()
    if not devices:
        devices.append(Device())
        plt.close()
        return
    for page in device.pages:
        plt.close(page)
    name, kind = device.file
    try:
        (write_pdf if kind == "pdf" else _write_png)(name, device.pages)
    except OSError as fault:
        raise PylmError(f"could not open file '{name}': {fault.strerror}") from fault


def _write_png(name: str, pages: "list[Figure]") -> None:
    place = re.search(r"%\d*d(?=[^/\\]*$)", name)
    for number, page in enumerate(pages if place else pages[-1:], 1):
        numbered = name[: place.start()] + place[0] % number + name[place.end() :] if place else name
        page.savefig(numbered, format="png", dpi="figure")
