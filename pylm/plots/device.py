"""The current page and panel, kept in pyplot's figures, and the parameters that `par` sets."""

import functools
import sys
from typing import TYPE_CHECKING, Any

from pylm.base.inputs import as_numbers
from pylm.errors import PylmError
from pylm.plots import unseen
from pylm.plots.parameters import IGNORED, OWN, SHARED, Style, check_parameters
from pylm.values.record import Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PANEL_INCHES = 4.0


class Device:
    """What R keeps for each device."""

    def __init__(
        self, file: Any = None, inches: tuple[float, float] | None = None, dpi: float | None = None
    ) -> None:
        self.file, self.inches, self.dpi = file, inches, dpi
        self.parameters: Style = {"mfrow": (1, 1), "mfcol": None, **SHARED, **dict.fromkeys(IGNORED)}
        self.pages: list[Figure] = []
        self.free_panels: list[Any] = []


devices = [Device()]


class Drawn(Record):
    """The numbers behind a plot, which R returns invisibly: only `print` shows them in full."""

    def __repr__(self) -> str:
        return f"<plotted: {', '.join(self.keys())}>"

    def _ipython_display_(self) -> None:
        pass


def pyplot() -> Any:
    """Return matplotlib's pyplot, imported on first use."""
    try:
        import matplotlib.pyplot
    except ImportError as fault:
        raise ImportError("plots need matplotlib: pip install matplotlib") from fault
    return matplotlib.pyplot


def styled(given: Style, **defaults: Any) -> Style:
    """Return every graphical parameter: as given, else the function's default, else as `par` has it."""
    pyplot()
    check_parameters(given, [*SHARED, *OWN, "xpd"])
    chosen = {name: value for name, value in given.items() if value is not None}
    return devices[-1].parameters | OWN | defaults | chosen


def par(saved: Style | str | None = None, /, *, no_readonly: bool = False, **parameters: Any) -> Any:
    """Set parameters for the plots that follow, and return the old values, which `par(old)` restores.

    `mfrow=(rows, columns)` lays the next plots out on one page by rows, and `mfcol` by columns.
    `par("mfrow")` returns one value.

    >>> from pylm import par, plot
    >>> old = par(mfrow=(1, 2))
    >>> plot([1, 4, 9]).figure is plot([1, 8, 27]).figure
    True
    >>> _ = par(old)
    """
    device = devices[-1]
    if isinstance(saved, str):
        check_parameters({saved: None}, list(device.parameters))
        return device.parameters[saved]
    parameters = dict(saved or {}) | parameters
    check_parameters(parameters, list(device.parameters))
    if "mfrow" in parameters or "mfcol" in parameters:
        parameters = {"mfrow": None, "mfcol": None} | parameters
        shape = parameters["mfrow"] if parameters["mfcol"] is None else parameters["mfcol"]
        shape = as_numbers(shape, "mfrow")
        if shape.shape != (2,) or not all(1 <= count <= 30 for count in shape):
            raise PylmError("'mfrow' and 'mfcol' must be two numbers from 1 to 30: the rows and the columns")
        parameters["mfrow"], device.free_panels = (int(shape[0]), int(shape[1])), []
    old = {name: device.parameters[name] for name in parameters or device.parameters}
    device.parameters |= parameters
    return old


def new_page(rows: int, columns: int, panel_inches: float = _PANEL_INCHES) -> "Figure":
    """Open a figure of a size for so many panels."""
    plt, device = pyplot(), devices[-1]
    panel_inches = 5.5 if rows == columns == 1 else min(panel_inches, 16 / max(rows, columns))
    inches = device.inches or (1.1 * panel_inches * columns, panel_inches * rows)
    if hasattr(sys, "ps1"):  # at a prompt, the window opens at once and follows each addition
        plt.ion()
    # R scripts never close their plots, and a plot for a file opens no window.
    with plt.rc_context(
        {"figure.max_open_warning": 0, "interactive": plt.isinteractive() and not device.file}
    ):
        figure = plt.figure(figsize=inches, dpi=device.dpi, layout="constrained")
    figure.get_layout_engine().set(w_pad=0.1, h_pad=0.1)
    if "inline" in plt.get_backend():
        figure._ipython_display_ = functools.partial(_show_once, figure)
    elif not device.file:
        unseen.watch(figure)
    device.pages = [*device.pages, figure] if device.file else [figure]
    device.free_panels = []
    return figure


def _show_once(figure: Any) -> None:
    """Keep a notebook from showing a figure both as the cell's value and at the cell's end."""
    from IPython.display import display

    del figure._ipython_display_
    display(figure)
    pyplot().close(figure)


def new_panel() -> "Axes":
    """Move to the next panel of the page, or to a new page."""
    plt, device = pyplot(), devices[-1]
    if not device.free_panels or not _is_open(device.pages[-1]):
        rows, columns = device.parameters["mfrow"]
        grid = new_page(rows, columns).add_gridspec(rows, columns)
        cells = [(row, column) for row in range(rows) for column in range(columns)]
        by_columns = device.parameters["mfcol"] is not None
        device.free_panels = [
            grid[cell] for cell in sorted(cells, key=lambda cell: cell[::-1] if by_columns else cell)
        ]
    return plt.figure(device.pages[-1]).add_subplot(device.free_panels.pop(0))


def _is_open(page: "Figure") -> bool:
    plt = pyplot()
    return plt.fignum_exists(page.number) and plt.figure(page.number) is page  # numbers are used again


def new_panels(count: int, ax: Any = None) -> "list[Axes]":
    """Return panels for one call's plots: the user's, the next of the layout, or a page of their own."""
    if ax is not None:
        panels = list(ax.flat if hasattr(ax, "flat") else ax if isinstance(ax, list | tuple) else [ax])
        if len(panels) < count:
            raise PylmError(f"'ax' holds {len(panels)} axes, and there are {count} plots to draw")
        return panels[:count]
    if count == 1 or devices[-1].parameters["mfrow"] != (1, 1):
        return [new_panel() for _ in range(count)]
    columns = count if count <= 3 else 2 if count == 4 else 3
    rows = -(-count // columns)
    figure = new_page(rows, columns)
    return [figure.add_subplot(rows, columns, number + 1) for number in range(count)]


def current_panel(ax: "Axes | None") -> "Axes":
    """Return the axes to add to: `ax`, or else pyplot's current ones."""
    plt = pyplot()
    if ax is None and not (plt.get_fignums() and plt.gcf().axes):
        raise PylmError("plot.new has not been called yet: draw a plot first, in the same cell of a notebook")
    return plt.gca() if ax is None else ax
